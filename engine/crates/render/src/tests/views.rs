use super::*;
use crate::View;

fn island() -> World {
    world(Some(0.0), |x, z| 240.0 - x.hypot(z) / 3.0 + 30.0 * (x / 90.0).sin() * (z / 70.0).cos())
}

#[test]
fn every_view_is_above_the_ground_and_sees_some_of_it() {
    let world = island();
    for &view in View::ALL.iter().filter(|&&view| view != View::River) {
        let camera = view.camera(&world, 4.0 / 3.0).unwrap();
        let DVec3 { x, y, z } = camera.position;
        assert!(y > world.top_at(x, z) + 1.0, "{view}");
        let low = camera.ray(SIZE_PX * DVec2::new(0.5, 0.8), SIZE_PX);
        assert!(world.ray_cast(camera.position, low).is_some(), "{view}");
        assert_eq!(view.name().to_uppercase().parse(), Ok(view));
    }
}

#[test]
fn the_map_shows_every_corner_with_north_up() {
    let world = World::new(Arc::new(ground_on(Layout::new(90, 140, [20.0, 20.0]), |x, _| x / 5.0)));
    let camera = View::Map.camera(&world, 4.0 / 3.0).unwrap();
    for [x, z] in [[-890.0, -1390.0], [890.0, -1390.0], [-890.0, 1390.0], [890.0, 1390.0]] {
        let pixel = camera.project(DVec3::new(x, world.height_at(x, z), z), SIZE_PX).unwrap();
        let offset = (pixel / SIZE_PX - 0.5) * DVec2::new(x, z).signum();
        assert!(offset.min_element() > 0.2 && offset.max_element() < 0.501, "{pixel}");
    }
}

#[test]
fn a_world_without_the_place_says_so() {
    let (dry, drowned) = (world(None, |x, _| x / 9.0), world(Some(0.0), |_, _| -9.0));
    let error = View::Shore.camera(&dry, 1.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "this world has no shore view: it has no land beside a sea or a lake"
    );
    assert!(View::River.camera(&dry, 1.0).is_err() && View::Ground.camera(&drowned, 1.0).is_err());
    assert!(View::Overview.camera(&drowned, 1.0).unwrap().position.y > 0.0);
}

#[test]
fn the_overview_is_mostly_land_with_the_sun_to_one_side_or_behind() {
    let world = island();
    let camera = View::Overview.camera(&world, 4.0 / 3.0).unwrap();
    let hits =
        pixels().step_by(7).map(|at| world.ray_cast(camera.position, camera.ray(at, SIZE_PX)));
    let land: Vec<_> = hits.map(|hit| hit.is_some_and(|hit| hit.position.y > 1.0)).collect();
    let share = land.iter().filter(|&&dry| dry).count() as f64 / land.len() as f64;
    assert!(share > 0.33, "{share}");
    let sun = crate::view::usual_sun();
    assert!((-0.75..0.1).contains(&sun.dot(camera.forward())), "{}", camera.yaw_degrees);
}
