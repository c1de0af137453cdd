use glam::Vec3Swizzles;
use landloom_world::rules::{Community, Member, Rules};
use landloom_world::{Biome, Climate, Cover, InstanceClass, InstanceKind, Scatter, SizeLayer};

use super::*;
use crate::View;

fn island() -> World {
    world(Some(0.0), |x, z| 240.0 - x.hypot(z) / 3.0 + 30.0 * (x / 90.0).sin() * (z / 70.0).cos())
}

#[test]
fn every_view_is_above_the_ground_and_sees_some_of_it() {
    let world = island();
    for &view in View::ALL
        .iter()
        .filter(|&&view| ![View::River, View::Forest, View::Town, View::Cave].contains(&view))
    {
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

/// The island, with woods and glades on its western half and lone trees on the rest.
fn wooded_island() -> World {
    planted(island(), "oak", [240, 40])
}

/// A world with one species, at these densities in its western and eastern halves.
fn planted(mut world: World, species: &str, [west, east]: [u8; 2]) -> World {
    let (key, layout) = (world.ground.key, world.ground.layout);
    let mild = || Grid::from_fn(layout.width, layout.height, |_, _| 0.6);
    world.climate = Some(Arc::new(Climate::new(key, layout, mild(), mild(), 45.0)));
    let mut cover = Cover::blank(key, layout);
    cover.biomes = vec![Biome::new("wood", "temperate", [0.0; 3], [0.0; 3])];
    cover.grounds = vec!["grass".into()];
    cover.trees = Grid::from_fn(layout.width, layout.height, |column, row| {
        let is_dry = world.ground.height_m[(column, row)] > 0.0;
        u8::from(is_dry) * if column < layout.width / 2 { west } else { east }
    });
    let tree = habitat([0.7, 1.3], 0.4);
    let woods = vec![Member {
        habitat: 0,
        per_m2: 0.02,
        share: 1.0,
        follows_foliage: false,
        grounds: vec![],
    }];
    let communities = vec![Community { woods, size: 1.0, ..Community::default() }];
    let rules = Rules { seed: 1, habitats: vec![tree], communities, glades: 0.06, lone_trees: 1.0 };
    let kinds = vec![InstanceKind::new(species, InstanceClass::Tree)];
    world.scatter = Some(Arc::new(Scatter::new(key, kinds, rules)));
    world.cover = Some(Arc::new(cover));
    world
}

/// How far off each trunk is that stands in the middle `width` of a camera's picture.
fn trunks_ahead_m(world: &World, camera: &Camera, width: f64) -> Vec<f64> {
    let eye = camera.position;
    let trees = world.instances_near(SizeLayer::Large, eye.x, eye.z, 80.0).into_iter();
    let ahead = trees.filter(|tree| {
        let pixel = camera.project(tree.position.with_y(eye.y), SIZE_PX);
        pixel.is_some_and(|at| (at.x / SIZE_PX.x - 0.5).abs() < width / 2.0)
    });
    ahead.map(|tree| tree.position.xz().distance(eye.xz())).collect()
}

#[test]
fn the_forest_view_stands_at_eye_height_among_trees() {
    assert_eq!(
        View::Forest.camera(&island(), 1.0).unwrap_err().to_string(),
        "this world has no forest view: it has no woods"
    );
    let world = wooded_island();
    let camera = View::Forest.camera(&world, 4.0 / 3.0).unwrap();
    let DVec3 { x, y, z } = camera.position;
    assert!((y - world.height_at(x, z) - 1.7).abs() < 1e-6);
    assert!(trunks_ahead_m(&world, &camera, 1.0).len() > 20);
    let near = world.instances_near(SizeLayer::Large, x, z, 20.0);
    for side in [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z] {
        assert!(
            near.iter().any(|tree| (tree.position - camera.position).dot(side) > 3.0),
            "{side}"
        );
    }
}

#[test]
fn no_view_on_foot_has_a_trunk_in_its_face() {
    let world = wooded_island();
    for view in [View::Vista, View::Ground, View::Shore, View::Forest] {
        let camera = view.camera(&world, 4.0 / 3.0).unwrap();
        let DVec3 { x, z, .. } = camera.position;
        // An oak is under 20 m tall, so a vista may pass over one.
        if view == View::Vista {
            assert!(camera.position.y > world.height_at(x, z) + 22.0);
            continue;
        }
        assert_eq!(world.instances_near(SizeLayer::Large, x, z, 2.5), [], "{view}");
        assert!(trunks_ahead_m(&world, &camera, 0.5).iter().all(|&away_m| away_m > 10.0), "{view}");
    }
}

#[test]
fn willows_furnish_the_open_views_and_do_not_fill_them() {
    let world = planted(island(), "willow", [50, 50]);
    for view in [View::Ground, View::Shore] {
        let camera = view.camera(&world, 4.0 / 3.0).unwrap();
        let eye = camera.position;
        let trees = world.instances_near(SizeLayer::Large, eye.x, eye.z, 80.0);
        // A willow is near enough a ball of 6 m radius that rests on the ground.
        let hits = |pixel: &DVec2| {
            let ray = camera.ray(*pixel, SIZE_PX).normalize();
            let land = world.ray_cast(eye, ray);
            let land_m = land.map_or(f64::MAX, |hit| hit.position.distance(eye));
            trees.iter().any(|tree| {
                let radius_m = 6.0 * f64::from(tree.scale);
                let way = tree.position + DVec3::Y * radius_m - eye;
                way.distance(ray * way.dot(ray).max(0.0)) < radius_m
                    && way.dot(ray) - radius_m < land_m
            })
        };
        let share = pixels().filter(hits).count() as f64 / pixels().count() as f64;
        assert!((0.01..0.2).contains(&share), "{view}: {share}");
    }
}

#[test]
fn the_ground_view_stands_on_level_ground_in_the_sun() {
    // A valley whose floor is 300 m wide, and is shaded along its western side.
    let world = world(None, |x, z| {
        (x.abs() - 150.0).max(0.0) * if x < 0.0 { 0.4 } else { 0.25 } + 2.0 * (z / 60.0).sin()
    });
    let camera = View::Ground.camera(&world, 4.0 / 3.0).unwrap();
    let low = camera.ray(SIZE_PX * DVec2::new(0.5, 0.8), SIZE_PX);
    let seen = world.ray_cast(camera.position, low).unwrap().position;
    assert!(world.slope_degrees_at(seen.x, seen.z) < 5.0, "{seen}");
    assert!(world.ray_cast(seen + DVec3::Y * 0.5, crate::view::usual_sun()).is_none(), "{seen}");
}
