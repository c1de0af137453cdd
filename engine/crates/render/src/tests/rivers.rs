use landloom_world::{Distances, River, RiverEnd, RiverPoint, Waters};

use super::water::{Take, take};
use super::*;
use crate::View;

/// The x of the river's middle.
fn course_m(z_m: f64) -> f64 {
    150.0 * (z_m / 170.0).sin()
}

/// A river 12 m wide that winds south down a gentle slope, and is dry north of the centre.
fn valley(carved: bool) -> World {
    let mut world = world(None, |_, z| -z / 100.0);
    let point = |step: i32| {
        let (z_m, mut point) = (f64::from(step) * 5.0, RiverPoint::default());
        point.place_m = DVec2::new(course_m(z_m), z_m);
        point.level_m = (-z_m / 100.0) as f32 + if carved { -0.5 } else { 0.3 };
        (point.width_m, point.depth_m, point.bank_m, point.reach_m) = (12.0, 1.2, 0.5, 9.0);
        (point.wet, point.hold, point.speed_m_per_s) = (f32::from(z_m > 0.0), 1.0, 1.0);
        point.discharge_m3_per_s = 3.0;
        point
    };
    let rivers = vec![River::new((-200..=200).map(point).collect(), None, RiverEnd::Edge)];
    let far = Distances::new([(); 4].map(|()| Grid::from_fn(201, 201, |_, _| 2000.0)));
    let (key, layout, limit_m) = (world.ground.key, world.ground.layout, 5.0 * f32::from(carved));
    world.waters = Some(Arc::new(Waters::new(key, layout, rivers, Vec::new(), far, limit_m)));
    world
}

const RED: &str = "vec3f(0.4, 0.0, 0.0)";

#[test]
fn a_river_narrower_than_a_pixel_is_an_unbroken_thread_and_its_dry_bed_has_no_water() {
    let (world, camera) = (valley(true), Camera::new(DVec3::new(0.0, 700.0, 200.0), 0.0, -90.0));
    let camera = Camera { fov_degrees: 100.0, ..camera };
    let picture = Studio::painted(RED).shoot(&world, camera);
    let bluest = |x: f64, z: f64| {
        let blue = |step| colour_of(&picture, &world, camera, [x + f64::from(step) * 7.0, z])[2];
        (-2..=2).map(blue).max().unwrap()
    };
    for z in (3..40).map(|step| f64::from(step) * 14.0) {
        assert!(bluest(course_m(z), z) > bluest(course_m(z) + 90.0, z) + 15, "{z}");
        assert!(bluest(course_m(-z), -z) < bluest(course_m(-z) + 90.0, -z) + 8, "{z}");
    }
}

#[test]
fn close_up_water_is_drawn_where_a_query_finds_it_and_only_a_carved_river_has_a_mesh() {
    let mut studio = Studio::painted(RED);
    let aim = DVec3::new(course_m(500.0), -5.0, 500.0);
    let camera = Camera::looking_at(aim + DVec3::new(3.0, 14.0, 9.0), aim);
    let [carved, uncarved] = [true, false].map(|carved| {
        let world = valley(carved);
        let picture = studio.shoot(&world, camera);
        let mut counts = [0; 2];
        for pixel in pixels().step_by(11) {
            let hit = world.ray_cast(camera.position, camera.ray(pixel, SIZE_PX)).unwrap();
            let shore = world.shore_at(hit.position.x, hit.position.z).unwrap();
            if shore.distance_m.abs() > 0.06 * hit.distance_m {
                let is_wet = shore.distance_m < 0.0;
                let [red, _, blue] = colour_at(&picture, pixel);
                assert_eq!(2 * blue > red, is_wet, "{pixel}: {shore:?}");
                counts[usize::from(is_wet)] += 1;
            }
        }
        assert!(counts[0] > 200 && counts[1] > 200, "{counts:?}");
        studio.shoot(&world, camera).stats.draw_calls
    });
    assert!(carved > uncarved);
}

#[test]
fn the_river_view_looks_along_running_water() {
    let world = valley(true);
    let camera = View::River.camera(&world, 4.0 / 3.0).unwrap();
    let hit = |pixel| world.ray_cast(camera.position, camera.ray(pixel, SIZE_PX));
    let hits = pixels().step_by(23).filter_map(hit);
    let wet = hits.filter(|hit| world.water_at(hit.position.x, hit.position.z).is_some()).count();
    assert!(wet > 15, "{wet}");
}

/// A straight river 8 m wide that runs south. `course` gives its speed and level at each z.
fn straight(course: impl Fn(f64) -> (f32, f64)) -> World {
    let mut world = world(None, |_, z| 0.5 + course(z).1);
    let point = |step: i32| {
        let (z_m, mut point) = (f64::from(step) * 2.0, RiverPoint::default());
        let (speed_m_per_s, level_m) = course(z_m);
        (point.place_m, point.level_m) = (DVec2::new(0.0, z_m), level_m as f32);
        (point.width_m, point.depth_m, point.bank_m, point.reach_m) = (8.0, 1.2, 0.5, 9.0);
        (point.wet, point.hold, point.speed_m_per_s) = (1.0, 1.0, speed_m_per_s);
        point
    };
    let rivers = vec![River::new((-500..=500).map(point).collect(), None, RiverEnd::Edge)];
    let far = Distances::new([(); 4].map(|()| Grid::from_fn(201, 201, |_, _| 2000.0)));
    let (key, layout) = (world.ground.key, world.ground.layout);
    world.waters = Some(Arc::new(Waters::new(key, layout, rivers, Vec::new(), far, 5.0)));
    world
}

/// A river that falls into a slack pool at the world's centre.
pub(super) fn chute() -> World {
    straight(|z| if z < -2.0 { (2.0, -0.2 * (z + 2.0)) } else { (0.2, 0.0) })
}

#[test]
fn foam_runs_downstream_at_the_rivers_speed_and_neither_snaps_nor_pulses() {
    const STEPS: u32 = 16;
    let world = straight(|z| (2.0, -0.15 * z));
    let camera = Camera::new(DVec3::Y * 33.0, 0.0, -90.0);
    let mut studio = Studio::for_water("vec3f(0.0)");
    studio.adjust("reflection.glints=0");
    // The middle of the river, row by row, over one cycle across the wrap of the shaders' clock.
    let frames: Vec<Vec<f32>> = (0..=STEPS)
        .map(|step| {
            let clock_s = 1023.0 + 2.0 * f64::from(step) / f64::from(STEPS);
            let picture = studio.shoot_water(Take { clock_s, ..take(&world, camera) });
            let middle = pixels().filter(|pixel| (pixel.x - 80.0).abs() < 8.0);
            middle.map(|pixel| colour_at(&picture, pixel)[0] as f32).collect()
        })
        .collect();
    let unlike = |before: &[f32], after: &[f32], rows: isize| -> f32 {
        let moved = |at: usize| (after[at.wrapping_add_signed(16 * rows)] - before[at]).abs();
        (160..before.len() - 160).map(moved).sum()
    };
    // A pixel is 0.2 m, and in a quarter of a second the water goes 0.5 m.
    for pair in frames.windows(3) {
        let best = (-8..=8).min_by_key(|&rows| unlike(&pair[0], &pair[2], rows) as u32);
        assert!(matches!(best, Some(2 | 3)), "{best:?}");
    }
    let spread = |values: Vec<f32>| {
        values.iter().copied().fold(0.0, f32::max) / values.into_iter().fold(f32::MAX, f32::min)
    };
    let changes = spread(frames.windows(2).map(|pair| unlike(&pair[0], &pair[1], 0)).collect());
    let contrasts = spread(frames.iter().map(|frame| unlike(frame, frame, 4)).collect());
    assert!(changes < 1.5 && contrasts < 1.25, "{changes} {contrasts}");
}

#[test]
fn a_river_is_white_where_it_drops_but_never_wholly() {
    let (world, mut studio) = (chute(), Studio::for_water("vec3f(0.0)"));
    studio.adjust("reflection.glints=0");
    let mut reds = |z_m: f64, settings| {
        studio.adjust(settings);
        let camera = Camera::new(DVec3::new(0.0, world.top_at(0.0, z_m) + 4.0, z_m), 0.0, -90.0);
        let picture = studio.shoot(&world, camera);
        let reds: Vec<_> = pixels().map(|pixel| colour_at(&picture, pixel)[0]).collect();
        (reds.iter().sum::<i32>() / reds.len() as i32, reds.into_iter().max().unwrap())
    };
    let (pool, fall) = (reds(60.0, ""), reds(-60.0, ""));
    assert!(fall.0 > pool.0 + 20, "{fall:?} {pool:?}");
    assert!(reds(-60.0, "rivers.most_foam=1").1 > fall.1 + 8);
}

#[test]
fn a_river_has_its_deep_colour_alone_from_the_ramps_depth_down() {
    let (world, mut studio) = (straight(|_| (0.0, 0.0)), Studio::new());
    let camera = Camera::new(DVec3::Y * 4.0, 0.0, -90.0);
    let mut shallows_show = |ramp: &str| {
        let [black, red] = ["0,0,0", "1,0,0"].map(|colour| {
            studio.adjust(&format!("rivers.ramp_m={ramp} rivers.shallow_color={colour}"));
            colour_at(&studio.shoot(&world, camera), SIZE_PX / 2.0)[0]
        });
        red > black + 2
    };
    // It is 1.2 m deep.
    assert!(!shallows_show("1.1") && shallows_show("1.5"));
}
