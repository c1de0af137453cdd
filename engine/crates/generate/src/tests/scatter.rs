//! Plants and rocks in whole worlds, checked against the world's other queries.

use std::collections::HashSet;
use std::sync::LazyLock;

use landloom_recipe::sections::FeatureKind;
use landloom_recipe::{Preset, Recipe};
use landloom_world::{Instance, InstanceClass, SizeLayer, World};

use super::{build_with, hills, recipe};
use crate::Pipeline;

pub(super) static PRESETS: LazyLock<Vec<(&str, World)>> = LazyLock::new(|| {
    let names = ["highlands", "tropical", "desert", "polar", "volcanic", "island"];
    let build = |name| {
        let mut recipe = Preset::find("world", name).unwrap().recipe();
        recipe.world.resolution = 257;
        (name, build_with(&mut Pipeline::default(), &recipe, None))
    };
    names.map(build).into()
});

/// The instances of about `side` by `side` tiles, spread over the world, with their species.
fn sample(world: &World, layer: SizeLayer, side: i32) -> Vec<(&str, Instance)> {
    let ([first, last], kinds) = (world.tiles(layer), &world.scatter.as_ref().unwrap().kinds);
    let step = ((last.x - first.x) / side).max(1) as usize;
    let rows = (first.y..=last.y).step_by(step);
    let tiles = rows.flat_map(|row| (first.x..=last.x).step_by(step).map(move |x| [x, row]));
    let found = tiles.flat_map(|tile| world.instances_in_tile(layer, tile.into(), 1.0));
    found.map(|it| (kinds[usize::from(it.kind)].species.as_str(), it)).collect()
}

fn class(world: &World, instance: &Instance) -> InstanceClass {
    world.kind_of(instance).unwrap().class
}

#[test]
fn the_default_world_holds_half_a_million_trees() {
    let census = build_with(&mut Pipeline::default(), &Recipe::default(), None).census();
    assert!(census.trees >= 500_000 && census.large_rocks > 0 && !census.is_estimate, "{census:?}");
}

#[test]
fn nothing_floats_is_buried_or_stands_in_deep_water() {
    for (name, world) in &*PRESETS {
        for &layer in SizeLayer::ALL {
            let found = sample(world, layer, 24);
            assert!(!found.is_empty(), "{name} has no {layer:?}");
            for (species, it) in found {
                let ([x, y, z], at) = (it.position.to_array(), (name, species, it.position));
                assert!(world.ground.layout.contains([x, z]), "{at:?}");
                let (ground_m, top_m) = (world.height_at(x, z), world.top_at(x, z));
                let floor_m = if species == "ice_block" { top_m } else { ground_m };
                assert!((0.0..0.41).contains(&(floor_m - y)), "{at:?} is off {floor_m}");
                let depth_m = top_m - floor_m;
                match species.trim_start_matches("sandstone_").trim_start_matches("basalt_") {
                    _ if species.starts_with("coral") => assert!(depth_m > 1.5, "{at:?}"),
                    "mangrove" | "reed" | "cattail" | "boulder" | "stone" | "pebble" => {
                        assert!(depth_m < 0.81, "{at:?}");
                    }
                    _ => assert_eq!(depth_m, 0.0, "{at:?}"),
                }
                // No daylight shows under the downhill side of a trunk.
                if class(world, &it) == InstanceClass::Tree {
                    let around = [[0.2, 0.0], [-0.2, 0.0], [0.0, 0.2], [0.0, -0.2]];
                    let gaps_m =
                        around.map(|[east, south]| y - world.height_at(x + east, z + south));
                    assert!(gaps_m.iter().all(|&gap_m| gap_m < 0.3), "{at:?}: {gaps_m:?}");
                }
            }
        }
    }
}

#[test]
fn no_tree_stands_in_a_river_s_channel_however_fine() {
    let world = &PRESETS[0].1;
    let points = world.waters.as_ref().unwrap().rivers.iter().flat_map(|river| &river.points);
    let mut on_banks = 0;
    for point in points.step_by(7) {
        let (half_m, at) = (f64::from(point.width_m) / 2.0, point.place_m);
        assert_eq!(world.instances_near(SizeLayer::Large, at.x, at.y, 0.9 * half_m), []);
        on_banks += world.instances_near(SizeLayer::Large, at.x, at.y, half_m + 8.0).len();
    }
    assert!(on_banks > 100, "{on_banks}");
}

#[test]
fn the_canopy_is_closed_where_the_cover_has_woods_and_open_where_it_has_few_trees() {
    let world = &PRESETS[0].1;
    let mut tallies = [[0.0; 2]; 2];
    for index in 0..10_000 {
        let [x, z] = [index % 100, index / 100].map(|step| f64::from(step - 50) * 150.0);
        let trees = world.cover_at(x, z).unwrap().trees;
        if trees > 0.6 || (0.01..0.1).contains(&trees) {
            let is_shaded = !world.instances_near(SizeLayer::Large, x, z, 6.0).is_empty();
            let [shaded, all] = &mut tallies[usize::from(trees > 0.6)];
            (*shaded, *all) = (*shaded + f64::from(u8::from(is_shaded)), *all + 1.0);
        }
    }
    let [open, wooded] = tallies.map(|[shaded, all]| shaded / all);
    assert!(wooded > 0.85 && (0.005..0.15).contains(&open), "{wooded} and {open}");
}

#[test]
fn each_country_has_its_own_species() {
    let expected = [
        ("spruce oak birch willow bush log fern reed flower_white boulder outcrop", "palm cactus"),
        ("jungle_tree jungle_giant palm mangrove vine fern coral_branch driftwood", "spruce oak"),
        ("cactus palm dry_shrub tumbleweed spire stone", "spruce jungle_tree ice_block"),
        ("ice_spike ice_block boulder", "oak palm fern"),
        ("vent dry_shrub", "cactus"),
    ];
    for ((name, world), (has, lacks)) in PRESETS.iter().zip(expected) {
        let found = SizeLayer::ALL.iter().flat_map(|&layer| sample(world, layer, 40));
        let found: HashSet<_> = found.map(|(species, _)| species).collect();
        let missing: Vec<_> = has.split(' ').filter(|species| !found.contains(species)).collect();
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
        assert!(lacks.split(' ').all(|species| !found.contains(species)), "{name}: {found:?}");
    }
}

#[test]
fn trees_shrink_toward_the_tree_line_and_reeds_keep_to_water() {
    let world = &PRESETS[0].1;
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let scale_at = |heats: std::ops::Range<f32>| {
        let heat = |it: &Instance| world.climate_at(it.position.x, it.position.z).unwrap()[0];
        let trees = sample(world, SizeLayer::Large, 30).into_iter();
        let spruces =
            trees.filter(|(species, it)| *species == "spruce" && heats.contains(&heat(it)));
        mean(spruces.map(|(_, it)| it.scale.into()).collect())
    };
    assert!(scale_at(0.0..0.33) < 0.7 * scale_at(0.42..1.0));
    for (_, it) in sample(world, SizeLayer::Small, 80).iter().filter(|it| it.0 == "cattail") {
        assert!(world.shore_at(it.position.x, it.position.z).unwrap().distance_m.abs() < 25.0);
    }
}

#[test]
fn the_tables_cover_every_biome_feature_and_species() {
    let Recipe { biomes, vegetation, flora, .. } = Recipe::default();
    let macros = biomes.macros.iter().map(|(name, _)| name);
    for name in macros.chain(biomes.subs.iter().map(|(name, _)| name)) {
        assert!(vegetation.biomes.get(name).is_some(), "{name} has no planting");
    }
    let habitats = || vegetation.habitats.iter().map(|(_, row)| row);
    for (name, feature) in biomes.features.iter() {
        let is_placed = habitats().any(|row| row.features.iter().any(|listed| listed == name));
        let is_effect = feature.kind == FeatureKind::Other && ["surf", "soot"].contains(&name);
        let mut places =
            biomes.subs.iter().filter(|(_, sub)| sub.features.iter().any(|it| it == name));
        let is_built =
            feature.kind == FeatureKind::Other && places.all(|(_, sub)| sub.parent == "urban");
        assert!(is_placed || is_effect || is_built, "{name} has no habitat");
    }
    let models = flora.species.iter().map(|(name, _)| name);
    let models: HashSet<_> = models.chain(flora.props.iter().map(|(name, _)| name)).collect();
    assert_eq!(habitats().map(|row| row.species.as_str()).collect::<HashSet<_>>(), models);
}

#[test]
fn each_control_does_what_it_says() {
    let mut pipeline = Pipeline::default();
    let mut build = |settings: &str| build_with(&mut pipeline, &recipe(settings), None);
    let count = |world: &World, wanted: InstanceClass| {
        let found = sample(world, wanted.layer(), 24);
        found.iter().filter(|(_, it)| class(world, it) == wanted).count() as f64
    };
    let usual = build("");
    for (setting, class, ratios) in [
        ("trees=0.5", InstanceClass::Tree, 0.47..0.53),
        ("trees=0.5", InstanceClass::Bush, 1.0..1.001),
        ("size=2", InstanceClass::Tree, 0.22..0.28),
        ("glades=0.4", InstanceClass::Tree, 0.5..0.75),
        ("lone_trees=4", InstanceClass::Tree, 1.01..1.4),
        ("undergrowth=0.5", InstanceClass::SmallPlant, 0.45..0.56),
        ("rocks=2", InstanceClass::Rock, 1.8..2.2),
        ("biomes.temperate.density=0", InstanceClass::Tree, 0.1..0.9),
        ("biomes.cold_temperate.rocks=0", InstanceClass::Rock, 0.1..0.95),
        ("seed=1", InstanceClass::Tree, 0.9..1.1),
    ] {
        let world = build(&format!("vegetation.{setting}"));
        let ratio = count(&world, class) / count(&usual, class);
        assert!(ratios.contains(&ratio), "{setting} gives {ratio} times the {class:?}");
        assert_ne!(world.digest(), usual.digest(), "{setting}");
    }

    let has =
        |world: &World, name| sample(world, SizeLayer::Large, 24).iter().any(|it| it.0 == name);
    let swapped = build(
        "vegetation.biomes.temperate.without=beech vegetation.biomes.cold_temperate.without=beech \
         vegetation.biomes.mixed_forest.with=palm",
    );
    assert!(has(&usual, "beech") && !has(&swapped, "beech") && has(&swapped, "palm"));
    assert!(build("vegetation.enabled=false").scatter.is_none());
}

#[test]
fn imported_ground_gets_plants_too() {
    let world = build_with(&mut Pipeline::default(), &recipe(""), Some(&hills(120, 90)));
    assert!(world.census().trees > 1000);
}
