//! Rays against every triangle in turn.

use landloom_base::maths::mulberry32;

use super::*;
use crate::triangle;

#[test]
fn a_ray_stops_at_the_first_of_all_the_triangles_that_face_it() {
    let (colliders, mut random) = (&HIGHLANDS.0, mulberry32(7));
    let mut on_solids = 0;
    for class in [InstanceClass::Tree, InstanceClass::LargeRock] {
        let foot = some(colliders.world(), class, 1)[0].position;
        let proxies = colliders.proxies_in(Area::around(foot.x, foot.z, 31.0)).unwrap();
        let all: Vec<_> = proxies.iter().map(|proxy| (proxy.id, triangles(proxy))).collect();
        for ray in 0..60 {
            let mut about = |m: f64| DVec3::from([(); 3].map(|()| random.between(-m, m)));
            let origin = foot + about(9.0) + DVec3::Y * 12.0;
            let direction =
                (foot + about(if ray % 2 == 0 { 0.7 } else { 9.0 }) - origin).normalize();
            let met = all.iter().flat_map(|(id, faces)| {
                let facing = faces.iter().filter(|&&it| triangle::normal(it).dot(direction) < 0.0);
                facing.filter_map(|&it| Some((triangle::crossing(it, origin, direction)?, *id, it)))
            });
            let first =
                met.filter(|it| (0.0..=22.0).contains(&it.0)).min_by(|a, b| a.0.total_cmp(&b.0));
            let hit = colliders.ray_cast(origin, direction * 5.0, 22.0);
            assert_eq!(hit.map(|hit| hit.id), first.map(|it| it.1), "ray {ray}");
            if let (Some(hit), Some((distance_m, _, face))) = (hit, first) {
                assert_near(hit.distance_m, distance_m, 1e-3);
                assert!(hit.normal.abs_diff_eq(triangle::normal(face), 1e-2));
                on_solids += u32::from(hit.kind != ProxyKind::Ground);
            }
        }
    }
    assert!((30..110).contains(&on_solids), "{on_solids}");
}

#[test]
fn a_ray_through_the_sky_loads_nothing_but_still_meets_an_obstacle() {
    let mut colliders = level();
    let airship = block(&mut colliders, [80.0, 299.0, -9.0], [90.0, 309.0, 9.0]);
    let hit = colliders.ray_cast(DVec3::new(-90.0, 300.0, 0.0), DVec3::X, f64::INFINITY).unwrap();
    assert_eq!((hit.id, hit.distance_m, colliders.loaded_tiles()), (airship, 170.0, 0));
}

#[test]
fn rays_on_seams_from_afar_from_within_and_from_nowhere() {
    let mut colliders = level();
    let wall = block(&mut colliders, [16.0, 0.0, -1.0], [17.0, 2.0, 1.0]);
    let cast = |origin: [f64; 3], direction: DVec3, most_m| {
        let hit = colliders.ray_cast(origin.into(), direction, most_m)?;
        Some((hit.id == wall, (hit.distance_m * 1e6).round() / 1e6))
    };
    assert_eq!(cast([32.0, 5.0, -16.0], DVec3::NEG_Y, f64::INFINITY), Some((false, 5.0)));
    assert_eq!(cast([100.0, 5.0, 100.0], DVec3::NEG_Y, 9.0), Some((false, 5.0)));
    assert_eq!(cast([-500.0, 1.0, 0.0], DVec3::X, f64::INFINITY), Some((true, 516.0)));
    assert_eq!(cast([0.0, 1.0, 0.0], DVec3::X, 15.9), None);
    assert_eq!(cast([16.5, 1.0, 0.0], DVec3::X, f64::INFINITY), None);
    assert_eq!(cast([0.0, -5.0, 0.0], DVec3::Y, f64::INFINITY), None);
    assert_eq!(cast([101.0, 5.0, 0.0], DVec3::NEG_Y, 9.0), None);
    assert_eq!(cast([f64::NAN; 3], DVec3::NEG_Y, 9.0), None);
    assert_eq!(cast([0.0, 5.0, 0.0], DVec3::ZERO, 9.0), None);
    assert_eq!(cast([0.0, 5.0, 0.0], DVec3::NEG_Y, f64::NAN), None);
}
