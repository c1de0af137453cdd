use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::{Camera, Grid, Ground, Key, Layout, World};

use super::profile::Profile;
use super::visit::visiting;

/// Two kilometres square.
fn world(height_m: impl Fn(f64, f64) -> f64) -> World {
    let layout = Layout::new(201, 201, [10.0; 2]);
    let heights_m = Grid::from_fn(201, 201, |column, row| {
        let [x, z] = layout.world_from_grid([column as f64, row as f64]);
        height_m(x, z) as f32
    });
    World::new(Arc::new(Ground::new(Key::builder("map").finish(), layout, heights_m)))
}

#[test]
fn a_path_over_a_plane_has_the_figures_of_its_triangles() {
    // Up 300 over 400, along the level for 200, and down 75 over 100.
    let points_m = [[0.0, 0.0], [400.0, 0.0], [400.0, 0.0], [400.0, 200.0], [300.0, 200.0]];
    let profile = Profile::along(&points_m.map(DVec2::from), &world(|x, _| 0.75 * x)).unwrap();
    let figures = [profile.length_m, profile.walked_m, profile.ascent_m, profile.descent_m];
    for (got, wanted) in figures.into_iter().zip([700.0, 825.0, 300.0, 75.0]) {
        assert!((got - wanted).abs() < 1e-6, "{got} for {wanted}");
    }
    assert!((profile.steepest_degrees - 0.75_f64.atan().to_degrees()).abs() < 1e-6);
    assert!((profile.station_at(500.0).ground_m - 300.0).abs() < 1e-6);
}

#[test]
fn a_path_that_goes_nowhere_has_no_profile() {
    let world = world(|_, _| 0.0);
    assert!((0..3).all(|points| Profile::along(&vec![DVec2::ONE; points], &world).is_none()));
}

#[test]
fn a_visit_climbs_until_it_sees_the_floor_of_a_canyon() {
    let canyon = world(|_, z| (2.0 * z.abs()).min(300.0));
    let before = Camera::new(DVec3::new(0.0, 900.0, 3000.0), 0.0, -20.0);
    let camera = visiting(before, &canyon, DVec2::new(250.0, 0.0));
    let seen = canyon.ray_cast(camera.position, camera.forward()).unwrap().position;
    assert!(seen.distance(DVec3::X * 250.0) < 15.0, "{seen}");
    assert!(camera.pitch_degrees < -60.0 && camera.yaw_degrees == before.yaw_degrees);
}

#[test]
fn a_camera_that_looks_out_stands_on_the_place_at_its_own_height() {
    let before = Camera::new(DVec3::new(0.0, 1.7, 0.0), 45.0, 0.0);
    let camera = visiting(before, &world(|x, _| 0.5 * x), DVec2::new(600.0, -80.0));
    assert_eq!(
        (camera.position.xz(), camera.forward()),
        (DVec2::new(600.0, -80.0), before.forward())
    );
    assert!((camera.position.y - 301.7).abs() < 1e-6);
}
