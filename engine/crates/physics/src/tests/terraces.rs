//! Terraced land: a round table 4 m high and 20 m in radius, on a plain.

use glam::Vec3Swizzles;
use landloom_world::{Beach, TerracedLand};

use super::*;

fn table() -> Colliders {
    let cone = || shaped(|x, z| (8.0 - libm::hypot(x - 0.3, z) / 5.0).max(0.0));
    let source = Arc::into_inner(cone().ground).unwrap();
    let land = TerracedLand::new(source, &[4.0], Beach::new(0.5, 0.5, 1.0), 8.0);
    let mut world = shaped(|x, z| if libm::hypot(x - 0.3, z) <= 20.0 { 4.0 } else { 0.0 });
    Arc::get_mut(&mut world.ground).unwrap().terraces = Some(Arc::new(land));
    of(&world)
}

#[test]
fn rays_and_supports_meet_an_upright_wall_where_queries_do() {
    let (colliders, middle) = (table(), DVec3::new(0.3, 3.0, 0.0));
    for turn in 0..40 {
        let (sine, cosine) = libm::sincos(0.157 * f64::from(turn));
        let out = DVec3::new(cosine, 0.0, sine);
        let hit = colliders.ray_cast(middle + 30.0 * out, -out, 50.0).unwrap();
        assert_near(hit.distance_m, 10.0, 0.03);
        assert!(hit.normal.y.abs() < 1e-6 && hit.normal.dot(out) > 0.7, "{hit:?}");
        let queried = colliders.world().ray_cast(middle + 30.0 * out, -out).unwrap();
        assert!(queried.position.distance(hit.position) < 1e-3, "{queried:?}");
        assert!(queried.normal.y.abs() < 0.02, "{queried:?}");
        for (aside_m, expected_m) in [(-0.01, 4.0), (0.01, 0.0)] {
            let query =
                SupportQuery::at(hit.position.with_y(9.0) + aside_m * out, Footprint::Point, 0.0);
            let sample = colliders.support(&query).unwrap();
            assert_near(sample.position.y, expected_m, 1e-6);
            assert!(sample.error.height_m < 1e-3);
        }
    }
}

#[test]
fn a_walker_stops_at_a_walls_toe_stands_on_its_brink_and_falls_off_it() {
    let (colliders, west) = (table(), WalkerInput::toward(-EAST).running(true));
    let mut walker = Walker::new(DVec3::new(26.0, 0.0, 0.0));
    let feet = go(&mut walker, &colliders, west.jumping(true), 3.0).xz() - DVec2::new(0.3, 0.0);
    assert_near(feet.length(), 20.3, 0.03);
    assert_eq!((stand(&mut walker, &colliders, 1.0).y, walker.is_grounded()), (0.0, true));

    let mut walker = Walker::new(DVec3::new(20.2, 4.0, 0.0));
    assert_eq!(stand(&mut walker, &colliders, 0.5), DVec3::new(20.2, 4.0, 0.0));
    assert_eq!(go(&mut walker, &colliders, WalkerInput::toward(EAST), 1.5).y, 0.0);
}
