use landloom_base::scramble;
use landloom_world::Drainage;

use super::*;
use crate::{RenderError, View};

fn is_black(colour: [i32; 3]) -> bool {
    colour.iter().all(|&channel| channel < 8)
}

#[test]
fn no_sky_shows_between_patches_on_jagged_ground() {
    let jagged = |x: f64, z: f64| f64::from(scramble((x * 977.0 + z + 2e6) as u32) % 60);
    let world = World::new(Arc::new(ground_on(Layout::new(333, 210, [6.0, 11.0]), jagged)));
    let mut studio = Studio::painted("vec3f(0.0)");
    for turn in 0..8 {
        let share = |lane: u32| f64::from(scramble(turn * 4 + lane) % 1000) / 1000.0;
        let position = DVec3::new(200.0 * share(0), 90.0 + 60.0 * share(1), 200.0 * share(2));
        let picture = studio.shoot(&world, Camera::new(position, 360.0 * share(3), -33.0));
        let gaps = pixels().filter(|&pixel| !is_black(colour_at(&picture, pixel))).count();
        assert_eq!(gaps, 0, "turn {turn}");
    }
}

#[test]
fn the_drawn_skyline_is_where_rays_say_it_is() {
    let hill =
        |x: f64, z: f64, at_x: f64, top_m: f64| top_m * (-((x - at_x).powi(2) + z * z) / 2e4).exp();
    let world = world(None, |x, z| hill(x, z, -150.0, 220.0) + hill(x, z, 200.0, 130.0));
    let camera = Camera::new(DVec3::new(0.0, 2.0, 750.0), 0.0, 21.0);
    let picture = Studio::painted("vec3f(0.0)").shoot(&world, camera);
    let hits = |pixel| world.ray_cast(camera.position, camera.ray(pixel, SIZE_PX)).is_some();
    let mut hill_pixels = 0;
    for pixel in
        pixels().filter(|&pixel| hits(pixel - DVec2::Y * 2.0) == hits(pixel + DVec2::Y * 2.0))
    {
        if pixel.y < SIZE_PX.y - 3.0 {
            assert_eq!(is_black(colour_at(&picture, pixel)), hits(pixel), "{pixel}");
            hill_pixels += u32::from(hits(pixel));
        }
    }
    assert!(hill_pixels > 1000, "{hill_pixels}");
}

#[test]
fn water_is_drawn_just_where_queries_find_it() {
    // A ring of land, with a lake inside that lies above the sea outside.
    let mut world = world(Some(0.0), |x, z| 100.0 - (x.hypot(z) - 400.0).abs() / 3.0);
    let ground = Arc::clone(&world.ground);
    let water_m = Grid::from_fn(201, 201, |column, row| {
        let inside = (column as f32 - 100.0).hypot(row as f32 - 100.0) < 40.0;
        let level_m = if inside { 50.0 } else { 0.0 };
        if ground.height_m[(column, row)] < level_m { level_m } else { f32::NAN }
    });
    let (outlets, flow) = (Grid::from_fn(201, 201, |_, _| 8), Grid::from_fn(201, 201, |_, _| 1));
    let drainage = Drainage::new(ground.key, ground.height_m.clone(), outlets, flow, water_m, 1);
    world.drainage = Some(Arc::new(drainage));

    let picture = Studio::painted("vec3f(0.5, 0.0, 0.0)").shoot(&world, from_above());
    for radius_m in [0.0, 200.0, 290.0, 400.0, 660.0, 750.0, 950.0] {
        for place in [[radius_m, 0.0], [-0.6 * radius_m, 0.8 * radius_m]] {
            let [red, _, blue] = colour_of(&picture, &world, from_above(), place);
            assert_eq!(blue > red, world.water_at(place[0], place[1]).is_some(), "{place:?}");
        }
    }
}

#[test]
fn level_ground_shows_its_legends_colour() {
    let world = world(None, |x, _| if x < 0.0 { 100.0 } else { 300.0 });
    let mut studio = Studio::new();
    studio.overlay = Overlay::Height;
    let picture = studio.shoot(&world, from_above());
    let colours = Overlay::Height.legend(&world).unwrap().colours;
    for (x, wanted) in [(-500.0, colours[0]), (500.0, colours[colours.len() - 1])] {
        let found = colour_of(&picture, &world, from_above(), [x, 0.0]);
        let miss =
            found.iter().zip(wanted).map(|(found, wanted)| (found - i32::from(wanted)).abs());
        assert!(miss.max() <= Some(2), "{found:?} against {wanted:?}");
    }
}

#[test]
fn odd_worlds_draw_under_every_overlay_with_no_new_pipeline() {
    let strip = ground_on(Layout::new(2, 700, [0.5, 3.0]), |_, z| z.abs() / 9.0);
    let worlds =
        [world(None, |_, _| 0.0), world(Some(0.0), |_, _| -50.0), World::new(Arc::new(strip))];
    let mut studio = Studio::new();
    for (index, &overlay) in Overlay::ALL.iter().enumerate() {
        for world in &worlds {
            studio.overlay = overlay;
            studio.recipe.render.quality = [Quality::Medium, Quality::Low, Quality::Low][index % 3];
            let picture = studio.shoot(world, View::Overview.camera(world, 4.0 / 3.0).unwrap());
            assert_eq!(picture.stats.pipelines_created_after_warmup, 0);
            assert!(!pixels().any(|pixel| is_black(colour_at(&picture, pixel))), "{overlay}");
        }
    }
}

#[test]
fn an_impossible_picture_is_refused() {
    let (world, mut studio) = (world(None, |_, _| 0.0), Studio::new());
    let scene = Scene::new(&world, &studio.recipe, from_above());
    for size in [[0, 10], [10, 1 << 20]] {
        assert!(matches!(studio.renderer.picture(&scene, size), Err(RenderError::Size { .. })));
    }
    let lost = Scene { camera: Camera::new(DVec3::NAN, 0.0, 0.0), ..scene };
    assert!(matches!(studio.renderer.picture(&lost, SIZE), Err(RenderError::Camera)));
}

#[test]
fn the_sea_shows_no_seam_where_an_islands_grid_and_mesh_end() {
    let world = world(Some(0.0), |x, z| (200.0 - x.hypot(z) / 2.0).max(-9.0));
    let camera = Camera::new(DVec3::new(0.0, 700.0, 1500.0), 0.0, -22.0);
    let mut studio = Studio::new();
    studio.recipe.sky.haze = 1.0;
    for overlay in [Overlay::None, Overlay::Height] {
        studio.overlay = overlay;
        let picture = studio.shoot(&world, camera);
        let sea = (900..1600).step_by(50).map(|away_m| [500.0, -f64::from(away_m)]);
        let blues: Vec<_> =
            sea.map(|place| colour_of(&picture, &world, camera, place)[2]).collect();
        assert!(blues.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 9), "{overlay} {blues:?}");
    }

    // From over one corner, the mesh's far corner lies where the sea fades into the sky.
    studio.overlay = Overlay::None;
    let camera = Camera::new(DVec3::new(-1600.0, 1400.0, 1600.0), 45.0, -33.0);
    let picture = studio.shoot(&world, camera);
    for pixel in pixels().filter(|pixel| (8.0..20.0).contains(&pixel.y) && pixel.x > 1.0) {
        let [red, left] = [pixel, pixel - DVec2::X].map(|at| colour_at(&picture, at)[0]);
        assert!((red - left).abs() < 9, "{red} beside {left} at {pixel}");
    }
}

#[test]
fn the_chequerboard_does_not_show_on_smooth_ground_of_any_size() {
    let world = world(None, |x, z| 45.0 * (x / 170.0).sin() * (z / 210.0).cos());
    let mut studio = Studio::new();
    (studio.recipe.look.texture, studio.recipe.look.variation) = (0.0, 0.0);
    (studio.recipe.picture.smooth_edges, studio.recipe.sky.hour) = (false, 15.0);
    let camera = Camera::new(DVec3::Y * 700.0, 0.0, -90.0);
    for (quality, [width, height]) in [(Quality::Low, [121, 90]), (Quality::Medium, [120, 91])] {
        studio.recipe.render.quality = quality;
        let scene = Scene::new(&world, &studio.recipe, camera);
        let picture = studio.renderer.picture(&scene, [width, height]).unwrap();
        let green = |x: u32, y: u32| colour_at(&picture, DVec2::new(x.into(), y.into()))[1];
        let blocks = (1..height).flat_map(|y| (1..width).map(move |x| (x, y)));
        // A slope adds nothing to this, and a square that is unlike its neighbours does.
        let twists: Vec<_> = blocks
            .map(|(x, y)| {
                (green(x, y) + green(x - 1, y - 1) - green(x - 1, y) - green(x, y - 1)).abs()
            })
            .collect();
        let shades: Vec<_> = (0..width).map(|x| green(x, height / 2)).collect();
        assert!(shades.iter().max().unwrap() - shades.iter().min().unwrap() > 10, "{shades:?}");
        let mean = f64::from(twists.iter().sum::<i32>()) / twists.len() as f64;
        let worst = twists.into_iter().max().unwrap();
        assert!(mean < 1.5 && worst < 16, "{quality:?}: {mean} and {worst}");
    }
}
