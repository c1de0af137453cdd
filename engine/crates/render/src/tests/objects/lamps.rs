use super::*;
use crate::{Lamp, SceneError};

struct Night {
    studio: Studio,
    world: World,
}

impl Night {
    fn new() -> Self {
        Self { studio: studio(Quality::Low, 0.0), world: plain() }
    }

    /// The ground's red at distances east of the origin, and that of a tile that lies on it.
    fn under<const N: usize>(&mut self, lamp: Option<Lamp>, east_m: [f64; N]) -> [i32; N] {
        let (mut handle, camera) = (SceneHandle::new(&GPU), over(DVec3::ZERO, 20.0));
        let tile = add_grey(&mut handle, [1.0, 0.01, 1.0]);
        handle.attach(tile, Placement::at(DVec3::X * -2.0)).unwrap();
        lamp.into_iter().for_each(|lamp| _ = handle.add_lamp(lamp).unwrap());
        let picture = self.studio.shoot_with(&self.world, camera, &handle);
        east_m.map(|x| red(&picture, camera, DVec3::X * x))
    }
}

#[test]
fn a_lamp_falls_off_with_the_square_of_distance_and_the_cosine_and_ends_at_its_range() {
    let mut night = Night::new();
    let lamp = |height_m, light, range_m| {
        Some(Lamp::point(DVec3::Y * height_m, Vec3::splat(light), range_m))
    };
    let dark = night.under(None, [0.0, 5.0]);
    let [low] = night.under(lamp(2.0, 2.0, 1e3), [0.0]);
    let [high, ground, tile] = night.under(lamp(4.0, 8.0, 1e3), [0.0, 2.0, -2.0]);
    // Five metres away, with a cosine of 4 / 5.
    let [slanted] = night.under(lamp(4.0, 0.5 * 25.0 / 0.8, 1e3), [3.0]);
    assert!(low > dark[0] + 40, "{low} {dark:?}");
    assert!((high - low).abs() <= 2 && (slanted - low).abs() <= 3, "{low} {high} {slanted}");
    assert!((ground - tile).abs() <= 4 && ground < high - 5, "{ground} {tile} {high}");
    let [within, beyond] = night.under(lamp(2.0, 50.0, 5.0), [0.0, 5.0]);
    assert!(within > low && beyond == dark[1]);
}

#[test]
fn a_spot_is_a_point_lamp_inside_its_cone_and_dark_outside() {
    let mut night = Night::new();
    let (place, light) = (DVec3::Y * 4.0, Vec3::splat(12.0));
    // At 10, 38 and 50 degrees, and at 27 on the far side, from an axis that leans east by 5.
    let east_m = [15.0, 43.0, 55.0, -22.0_f64].map(|degrees| 4.0 * degrees.to_radians().tan());
    let axis = Vec3::new(5_f32.to_radians().tan(), -1.0, 0.0);
    let spot = night.under(Some(Lamp::spot(place, light, 30.0, axis, 45.0)), east_m);
    let point = night.under(Some(Lamp::point(place, light, 30.0)), east_m);
    let dark = night.under(None, east_m);
    assert_eq!([spot[0], spot[2], spot[3]], [point[0], dark[2], point[3]]);
    assert!(dark[1] + 5 < spot[1] && spot[1] + 5 < point[1], "{dark:?} {spot:?} {point:?}");
}

#[test]
fn a_lamp_that_makes_no_sense_gives_no_light() {
    let mut night = Night::new();
    let (good, dark) = (Lamp::point(DVec3::Y, Vec3::ONE, 9.0), night.under(None, [0.0]));
    for lamp in [
        Lamp { position: DVec3::NAN, ..good },
        Lamp { light: Vec3::new(f32::NAN, -1.0, 0.0), ..good },
        Lamp { range_m: f32::NAN, ..good },
        Lamp { outer_degrees: f32::NAN, ..good },
        Lamp { direction: Vec3::ZERO, outer_degrees: 30.0, ..good },
    ] {
        assert_eq!(night.under(Some(lamp), [0.0]), dark, "{lamp:?}");
    }
}

#[test]
fn a_full_pool_refuses_a_lamp_and_moving_all_of_them_makes_nothing() {
    let (Night { mut studio, world }, camera) = (Night::new(), over(DVec3::ZERO, 20.0));
    let mut handle = SceneHandle::new(&GPU);
    let lamp = |x: f64| Lamp::point(DVec3::new(x, 1.0, 0.0), Vec3::ONE, 3.0);
    let ids: Vec<_> =
        (0..SceneHandle::MOST_LAMPS).map(|_| handle.add_lamp(lamp(-5.0)).unwrap()).collect();
    assert_eq!(handle.add_lamp(lamp(0.0)), Err(SceneError::Full { things: "lamps", most: 32 }));
    assert!(handle.remove_lamp(ids[0]));
    let last = handle.add_lamp(lamp(0.0)).unwrap();
    assert!(!handle.set_lamp(ids[0], lamp(5.0)) && !handle.remove_lamp(ids[0]));
    let before = studio.shoot_with(&world, camera, &handle);
    studio.live_with(&world, camera, &handle);
    assert!(ids[1..].iter().chain([&last]).all(|&id| handle.set_lamp(id, lamp(5.0))));
    let after = studio.live_with(&world, camera, &handle);
    let at = |picture, x| red(picture, camera, DVec3::X * x);
    assert!(at(&before, 0.0) > at(&after, 0.0) + 40 && at(&after, 5.0) > at(&before, 5.0) + 40);
    let FrameStats { bind_groups_created, pipelines_created_after_warmup, .. } = after.stats;
    assert_eq!((bind_groups_created, pipelines_created_after_warmup), (0, 0));
}
