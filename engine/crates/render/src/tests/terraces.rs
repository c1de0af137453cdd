//! Terraced land is drawn from its mesh: a round table 120 m high, on a plain.

use landloom_world::{Beach, TerracedLand};

use super::*;

pub(super) fn table() -> World {
    let layout = Layout::new(41, 41, [50.0; 2]);
    let source = ground_on(layout, |x, z| (240.0 - 0.4 * x.hypot(z)).max(0.0));
    let mut ground = ground_on(layout, |x, z| if x.hypot(z) <= 300.0 { 120.0 } else { 0.0 });
    ground.terraces =
        Some(Arc::new(TerracedLand::new(source, &[120.0], Beach::new(0.5, 0.5, 1.0), 50.0)));
    World::new(Arc::new(ground))
}

#[test]
fn a_wall_stands_upright_where_queries_say_and_shades_the_ground_behind_it() {
    let (world, mut studio) = (table(), Studio::new());
    for path in ["shader.cliff_colour", "shader.cliff_beds"] {
        studio.recipe.set_text(path, "0,0,1").unwrap();
    }
    studio.recipe.set_text("shader.cliff_turf", "0").unwrap();

    // A wall that leant across its 50 m cell would be out by several pixels.
    let camera = Camera::new(DVec3::new(120.0, 200.0, 620.0), 10.0, -22.0);
    let (picture, mut walls) = (studio.shoot(&world, camera), 0);
    for index in (0..SIZE[0] * SIZE[1]).step_by(7) {
        let pixel = DVec2::new((index % SIZE[0]).into(), (index / SIZE[0]).into()) + 0.5;
        let is_wall = |by: DVec2| {
            let hit = world.ray_cast(camera.position, camera.ray(pixel + by, SIZE_PX));
            hit.map(|hit| hit.normal.y < 0.5)
        };
        let round = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| is_wall(1.5 * way));
        if let Some(expected) = round[0].filter(|_| round.iter().all(|it| *it == round[0])) {
            let [red, _, blue] = colour_at(&picture, pixel);
            assert_eq!(blue > red + 50, expected, "{red} and {blue} at {pixel}");
            walls += usize::from(expected);
        }
    }
    assert!(walls > 100, "{walls}");

    studio.recipe.sky.hour = 16.5;
    let sun = Scene::new(&world, &studio.recipe, camera).moment.current.sky.key_direction;
    let toward = DVec2::new(sun.x.into(), sun.z.into()).normalize();
    let picture = studio.shoot(&world, from_above());
    let [sunny, shaded] =
        [380.0, -380.0].map(|m| colour_of(&picture, &world, from_above(), (toward * m).into())[0]);
    assert!(4 * shaded < 3 * sunny, "{shaded} and {sunny}");
}
