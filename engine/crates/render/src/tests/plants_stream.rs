//! A whole wood: its culling against a brute-force twin, and its streaming.

use glam::IVec2;
use landloom_world::rules::{Community, Member, Rules};
use landloom_world::{Biome, Climate, Cover, InstanceClass, InstanceKind, Scatter, SizeLayer};

use super::*;
use crate::plants::Garden;
use crate::plants::blocks::{FADE_RATIO, PAGE_PLANTS};
use crate::plants::reach::{GROWTH_RATIO, REACH_RATIO};
use crate::plumbing::texture;
use crate::{FrameStats, PlantStats};

/// Rolling ground, with spruces all over it.
pub(super) fn wood(seed: u32) -> World {
    let mut world = world(None, |x, z| 20.0 * (x / 200.0).sin() * (z / 170.0).cos());
    let Ground { key, layout, .. } = *world.ground;
    let mild = || Grid::from_fn(layout.width, layout.height, |_, _| 0.6);
    world.climate = Some(Arc::new(Climate::new(key, layout, mild(), mild(), 45.0)));
    let mut cover = Cover::blank(key, layout);
    cover.biomes = vec![Biome::new("wood", "temperate", [0.0; 3], [0.0; 3])];
    cover.grounds = vec!["grass".into()];
    cover.trees.cells_mut().fill(240);
    world.cover = Some(Arc::new(cover));
    sow(&mut world, seed);
    world
}

fn sow(world: &mut World, seed: u32) {
    let spruce = habitat([0.7, 1.3], 0.4);
    let member =
        Member { habitat: 0, per_m2: 0.004, share: 1.0, follows_foliage: false, grounds: vec![] };
    let communities = vec![Community { woods: vec![member], size: 1.0, ..Community::default() }];
    let rules = Rules { seed, habitats: vec![spruce], communities, glades: 0.06, lone_trees: 1.0 };
    let key = Key::builder("wood").key(world.ground.key).number(seed.into()).finish();
    let kinds = vec![InstanceKind::new("spruce", InstanceClass::Tree)];
    world.scatter = Some(Arc::new(Scatter::new(key, kinds, rules)));
}

/// With one model, no wind, and trees that thin out within the wood.
fn studio() -> Studio {
    let mut studio = Studio::new();
    let Recipe { flora, foliage, wind, .. } = &mut studio.recipe;
    (flora.variants, foliage.draw_distance, foliage.detail, wind.enabled) = (1, 0.6, 4.0, false);
    studio
}

fn over_the_trees() -> Camera {
    Camera::new(DVec3::new(-130.0, 34.0, 410.0), 25.0, -12.0)
}

fn in_view(stats: PlantStats) -> u32 {
    stats.meshes.iter().sum::<u32>() + stats.impostors
}

fn garden(renderer: &Renderer) -> &Garden {
    renderer.parts.plants.garden.as_ref().unwrap()
}

fn draw_live(renderer: &mut Renderer, scene: &Scene) -> FrameStats {
    let target = texture::drawable(&GPU, "target", SIZE, Renderer::FORMAT, false);
    let stats = renderer.draw(scene, &target, SIZE);
    GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(GPU.take_errors(), [""; 0]);
    stats
}

fn settle(renderer: &mut Renderer, scene: &Scene) -> PlantStats {
    assert!((0..5000).any(|_| draw_live(renderer, scene).is_settled()), "it never settles");
    renderer.plant_stats().unwrap()
}

#[test]
fn the_gpu_draws_the_trees_and_levels_that_a_search_of_every_tree_finds() {
    let (world, mut studio, camera) = (wood(1), studio(), over_the_trees());
    studio.shoot(&world, camera);
    let stats = studio.renderer.plant_stats().unwrap();
    let Garden { library, .. } = garden(&studio.renderer);
    let spruce = usize::from(library.catalogue.place_of("spruce").unwrap());
    let kind = library.species[spruce].as_ref().unwrap().variants[0].kind;
    let settings = studio.renderer.parts.plants.settings;

    let [first, last] = world.tiles(SizeLayer::Large);
    let tiles = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    let trees: Vec<_> =
        tiles.flat_map(|tile| world.instances_in_tile(SizeLayer::Large, tile, 1.0)).collect();
    let corners = [DVec2::ZERO, SIZE_PX.with_y(0.0), SIZE_PX, SIZE_PX.with_x(0.0)];
    let rays = corners.map(|pixel| camera.ray(pixel, SIZE_PX));
    let sides = [0, 1, 2, 3].map(|side| rays[side].cross(rays[(side + 1) % 4]).normalize());
    // The least count takes the trees that are surely drawn, and the most all that may be.
    let count = |level: usize, is_most: bool| {
        let slack = if is_most { 1.002 } else { 0.998 };
        let drawn = trees.iter().filter(|tree| {
            let (from_eye, scale) = (tree.position - camera.position, f64::from(tree.scale));
            let way_out = from_eye.length() / f64::from(settings.full_m.x);
            let ending = ((way_out / REACH_RATIO - 0.6) / 0.4).clamp(0.0, 1.0);
            let kept =
                GROWTH_RATIO / way_out.powi(2) * (1.0 - ending.powi(2) * (3.0 - 2.0 * ending));
            let middle = from_eye + DVec3::Y * f64::from(kind.middle_m) * scale;
            let near_size = if is_most { 1.1 } else { 0.9 };
            let size = if way_out < 0.9 { near_size } else { 2.0 * f64::from(u8::from(is_most)) };
            let radius_m = f64::from(kind.bound_m) * scale * size;
            let pixel_m = from_eye.length() / camera.focal_length_px(SIZE_PX.y);
            let allowed_m = f64::from(settings.allowed_px) * pixel_m / scale;
            let errors_m = [0.0, kind.errors_m.y, kind.errors_m.z, kind.errors_m.w, f32::INFINITY];
            f64::from(tree.rank) < kept * slack
                && sides.iter().all(|side| side.dot(middle) > -radius_m)
                && f64::from(errors_m[level]) < allowed_m * slack
                && allowed_m < f64::from(errors_m[level + 1] * FADE_RATIO) * slack
        });
        drawn.count() as u32
    };
    let drawn = [stats.meshes[0], stats.meshes[1], stats.meshes[2], stats.impostors];
    for (level, drawn) in drawn.into_iter().enumerate() {
        let (least, most) = (count(level, false), count(level, true));
        assert!((least..=most).contains(&drawn), "level {level}: {drawn} is not {least} to {most}");
        assert!(most <= least + 3 + least / 6, "level {level}: {least} to {most} proves little");
    }
    assert!(
        drawn[2] > 3 && drawn[3] > 200 && in_view(stats) < trees.len() as u32 / 10,
        "{drawn:?}"
    );
}

#[test]
fn hidden_trees_draw_nothing_and_culling_changes_no_pixel() {
    let (world, mut studio) = (wood(1), studio());
    studio.shoot(&world, Camera::new(DVec3::new(0.0, 60.0, 0.0), 0.0, 80.0));
    let skyward = studio.renderer.plant_stats().unwrap();
    assert_eq!((in_view(skyward), skyward.triangles), (0, 0));

    let Studio { renderer, recipe, .. } = &mut studio;
    let scene = Scene::new(&world, recipe, over_the_trees());
    let [(culled, few), (whole, all)] = [true, false].map(|culls| {
        let picture = renderer.picture(&Scene { culls, ..scene }, SIZE).unwrap();
        (picture, in_view(renderer.plant_stats().unwrap()))
    });
    assert!(few > 200 && all > 3 * few, "{few} {all}");
    assert!(culled.rgba == whole.rgba);

    renderer.picture(&Scene { overlay: Overlay::Rings, ..scene }, SIZE).unwrap();
    assert_eq!(renderer.plant_stats().unwrap(), PlantStats::default());
}

#[test]
fn live_frames_settle_on_the_pictures_trees_and_then_upload_nothing() {
    let (mut world, Studio { mut renderer, mut recipe, .. }) = (wood(1), studio());
    let scene = Scene::new(&world, &recipe, over_the_trees());
    assert!(!draw_live(&mut renderer, &scene).is_settled());
    let live = settle(&mut renderer, &scene);
    draw_live(&mut renderer, &scene);
    let still = draw_live(&mut renderer, &scene);
    assert_eq!((still.uploaded_bytes, still.bind_groups_created), (0, 0));
    renderer.picture(&scene, SIZE).unwrap();
    assert_eq!(renderer.plant_stats().unwrap(), live);
    assert!(in_view(live) > 200 && renderer.late_pipelines().is_empty());

    // Only the row that changed is grown again.
    let mut uploads = |path: &str| {
        recipe.set_text(path, "9").unwrap();
        let scene = Scene::new(&world, &recipe, over_the_trees());
        renderer.picture(&scene, SIZE).unwrap().stats.uploaded_bytes
    };
    assert_eq!(uploads("flora.species.palm.height_m"), 0);
    assert!(uploads("flora.species.spruce.height_m") > 10_000);

    // A new seed's trees replace the old ones with no gap, and a preview has none.
    sow(&mut world, 2);
    let scene = Scene::new(&world, &recipe, over_the_trees());
    assert!(!draw_live(&mut renderer, &scene).is_settled());
    assert!(in_view(renderer.plant_stats().unwrap()) > 200);
    assert_ne!(settle(&mut renderer, &scene), live);
    let preview = Scene { streams: false, ..scene };
    assert_eq!(settle(&mut renderer, &preview), PlantStats::default());
    assert_eq!(renderer.parts.plants.settings.shown, 0.0);
}

#[test]
fn a_full_pool_keeps_the_nearest_trees_and_still_settles() {
    const PAGES: usize = 12;
    let (world, Studio { mut renderer, recipe, .. }) = (wood(1), studio());
    let mut scene = Scene::new(&world, &recipe, over_the_trees());
    let mut roomy = Vec::new();
    let places = [DVec3::new(-130.0, 34.0, 410.0), DVec3::new(400.0, 20.0, 150.0)];
    for place in places {
        scene.camera.position = place;
        roomy.push(settle(&mut renderer, &scene));
    }
    renderer.parts.plants.garden = Some(Garden::new(&GPU, &scene, PAGES));
    for (place, roomy) in places.into_iter().zip(roomy) {
        scene.camera.position = place;
        let cramped = settle(&mut renderer, &scene);
        assert!((1..in_view(roomy).min((PAGES * PAGE_PLANTS) as u32)).contains(&in_view(cramped)));
        assert_eq!(cramped.meshes[..2], roomy.meshes[..2]);
        draw_live(&mut renderer, &scene);
        assert_eq!(draw_live(&mut renderer, &scene).uploaded_bytes, 0);
    }
}

#[test]
fn the_picture_brightens_under_the_trees_and_not_over_them() {
    let (world, mut studio) = (wood(1), studio());
    let standing = Camera::new(DVec3::Y * 1.7, 0.0, 0.0);
    for (camera, stops) in [(standing, 1.0), (over_the_trees(), 0.0)] {
        let [adapted, exposed] = [(1.0, 0.0), (0.0, stops)].map(|settings| {
            (studio.recipe.picture.adaptation, studio.recipe.picture.exposure) = settings;
            studio.shoot(&world, camera).rgba
        });
        assert!(adapted == exposed, "{stops}");
    }
}

#[test]
fn one_frame_that_waits_is_settled_where_a_live_one_is_not() {
    let (world, Studio { mut renderer, recipe, .. }) = (wood(1), studio());
    let scene = Scene::new(&world, &recipe, over_the_trees());
    assert!(!draw_live(&mut renderer, &scene).is_settled());
    let target = texture::drawable(&GPU, "target", SIZE, Renderer::FORMAT, false);
    assert!(renderer.draw_settled(&scene, &target, SIZE).is_settled());
    assert!(in_view(renderer.plant_stats().unwrap()) > 0);
}
