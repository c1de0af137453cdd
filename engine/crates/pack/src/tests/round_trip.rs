//! What goes in comes out.

use std::sync::Arc;

use glam::DVec2;
use landloom_base::{Grid, Key, Layout, scramble};
use landloom_recipe::Recipe;
use landloom_world::{Clearing, Detail, Georeference, Ground, SizeLayer, World};

use super::*;

fn packed(world: &World) -> Vec<u8> {
    let pack = Pack::gather(world, &Recipe::default(), ".".as_ref(), &<_>::default());
    pack.unwrap().to_bytes().unwrap()
}

fn trees(world: &World) -> Vec<landloom_world::Instance> {
    world.instances_near(SizeLayer::Large, 0.0, 0.0, 1e4)
}

/// The figures are those that `landloom build` and `query` gave for the pack's recipe.
#[test]
fn a_pack_of_format_1_gives_the_world_that_it_was_made_from() {
    let pack = frozen();
    let world = pack.world();
    assert_eq!(&pack.digest().to_string()[..16], "f9179583a25a2c88");
    assert_eq!(world.height_at(123.5, -20.0), 12.277267752926702);
    let census = world.census();
    assert_eq!((census.total(), trees(world).len()), (1406, 1406));
    assert_eq!(pack.recipe().look.grounds.get("grass").unwrap().color_image, "textures/turf.png");
    assert!(pack.files().read("textures/turf.png").unwrap().starts_with(b"\x89PNG"));
    assert!(pack.files().read("shaders/hooks/ground.wgsl").is_ok());
    assert_eq!(pack.preset("sky", "Late").unwrap().recipe().sky.hour, 21.5);
}

#[test]
fn a_world_that_is_packed_again_has_the_same_entries() {
    let (mut first, second) = (entries(FROZEN), entries(&frozen().to_bytes().unwrap()));
    assert!(first.keys().eq(second.keys()));
    // A later release writes its new parameters into the text.
    first.retain(|name, _| !name.ends_with(".ron") && !name.ends_with(".json"));
    assert!(first.iter().all(|(name, content)| second[name] == *content));
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let pack = frozen();
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| pack.to_bytes().unwrap())
    });
    assert!(one == five);
}

#[test]
fn bare_ground_of_any_shape_keeps_every_bit() {
    for (width, height) in [(2, 2), (3, 64), (70, 65), (5, 200)] {
        let layout = Layout::new(width, height, [0.1 + 0.2, 1.0 / 3.0]);
        // Any sign and any size, so that every prediction wraps round.
        let wild = |x: usize, z: usize| scramble((x * 999 + z) as u32) & 0xcfff_ffff | 1;
        let heights = Grid::from_fn(width, height, |x, z| f32::from_bits(wild(x, z)));
        let mut ground = Ground::new(Key::builder("bare").finish(), layout, heights);
        ground.sediment = Some(Grid::from_fn(width, height, |x, z| (wild(z, x) >> 8) as u8));
        let mut world = World::new(Arc::new(ground));
        world.detail = Detail::new(9, 0.7);
        world.georeference = Some(Georeference::new(Some(32611), false, [0.1, 7e6], [1e-9, 0.3]));

        let pack = Pack::from_bytes(&packed(&world)).unwrap();
        let (loaded, ground) = (pack.world(), &world.ground);
        assert!(loaded.ground.height_m == ground.height_m);
        assert!(loaded.ground.sediment == ground.sediment);
        assert_eq!((loaded.ground.layout, loaded.detail), (layout, world.detail));
        assert_eq!(loaded.georeference, world.georeference);
        assert!(loaded.cover.is_none() && loaded.drainage.is_none() && loaded.scatter.is_none());
    }
}

#[test]
fn both_zeros_and_every_nan_give_the_same_bytes() {
    let [plain, odd] = [(0.0, f32::NAN), (-0.0, f32::from_bits(0xffc0_1234))].map(|(zero, nan)| {
        let mut world = frozen().world().clone();
        Arc::get_mut(&mut world.ground).unwrap().height_m[(0, 0)] = zero;
        Arc::get_mut(world.drainage.as_mut().unwrap()).unwrap().water_m[(0, 0)] = nan;
        packed(&world)
    });
    assert!(plain == odd);
}

#[test]
fn cleared_ground_stays_clear_and_has_keys_of_its_own() {
    let whole = frozen().world().clone();
    let cleared = whole.cleared(&[Clearing::new(DVec2::ZERO, DVec2::new(300.0, 0.0), 200.0)]);
    let loaded = Pack::from_bytes(&packed(&cleared)).unwrap().world().clone();
    assert!(trees(&loaded) == trees(&cleared) && trees(&loaded).len() < trees(&whole).len());
    let key = |world: &World| world.scatter.as_ref().unwrap().key;
    assert!(key(&loaded) != key(&whole) && key(&whole) == key(frozen().world()));
}

#[test]
fn terraced_ground_keeps_its_walls_and_levels_that_do_not_rise_are_refused() {
    use landloom_world::{Beach, TerracedLand};
    let (key, layout) = (Key::builder("test").finish(), Layout::new(9, 7, [3.0, 2.0]));
    let source_m =
        Grid::from_fn(9, 7, |x, z| (scramble((9 * z + x) as u32) % 90) as f32 / 10.0 - 2.0);
    let [mut source, mut ground] = [(); 2].map(|()| Ground::new(key, layout, source_m.clone()));
    (source.sea_level_m, ground.sea_level_m) = (Some(0.0), Some(0.0));
    let land = TerracedLand::new(source, &[2.0, 5.0], Beach::new(0.3, 0.6, 1.5), 7.0);
    ground.terraces = Some(Arc::new(land));
    let world = World::new(Arc::new(ground));
    let bytes = packed(&world);
    let pack = Pack::from_bytes(&bytes).unwrap();
    assert_eq!(pack.world().digest(), world.digest());
    assert!(
        (-12..12)
            .map(f64::from)
            .all(|m| pack.world().anchor_at(m, 0.4 * m) == world.anchor_at(m, 0.4 * m))
    );

    let (mut entries, table) = (entries(&bytes), "world/terraces/table");
    entries.get_mut(table).unwrap()[4..8].copy_from_slice(&9.0_f32.to_le_bytes());
    assert_refused(Pack::from_bytes(&resealed(&entries)), table, "do not rise");
}
