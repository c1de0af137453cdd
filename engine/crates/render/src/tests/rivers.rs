use landloom_world::{Distances, River, RiverEnd, RiverPoint, Waters};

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
