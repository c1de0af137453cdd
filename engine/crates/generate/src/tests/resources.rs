//! Strata, veins and aquifers, on made-up land whose biomes and climate are known exactly.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;
use landloom_base::{Grid, Key, Layout};
use landloom_world::{
    Band, Biome, Climate, Column, Cover, Ground, HexCell, Resource, ResourceClass, Resources, Vein,
    World,
};

use super::recipe;

const HALF_M: f64 = 3000.0;

/// Land that rises by `slope` to the east, with one sub-biome on each side of x = 0.
fn land(subs: [&str; 2], slope: f64, [heat, moisture]: [f32; 2], settings: &str) -> World {
    let (key, layout) = (Key::builder("land").finish(), Layout::covering([2.0 * HALF_M; 2], 61));
    let (recipe, mut cover) = (recipe(settings), Cover::blank(key, layout));
    let biome =
        |sub| Biome::new(sub, &recipe.biomes.subs.get(sub).unwrap().parent, [0.0; 3], [0.0; 3]);
    cover.biomes = subs.map(biome).into();
    cover.biome = Grid::from_fn(61, 61, |column, _| u8::from(column > 30));
    let filled = |value| Grid::from_fn(61, 61, |_, _| value);
    let height_m = Grid::from_fn(61, 61, |column, _| (column as f64 * 100.0 * slope) as f32);
    let mut world = World::new(Arc::new(Ground::new(key, layout, height_m)));
    world.climate = Some(Arc::new(Climate::new(key, layout, filled(heat), filled(moisture), 0.0)));
    world.resources = Some(Arc::new(crate::below::compile(key, &recipe, &cover)));
    world.cover = Some(Arc::new(cover));
    world
}

fn under(sub: &str, settings: &str) -> World {
    land([sub; 2], 0.0, [0.5; 2], settings)
}

fn places(count: usize) -> impl Iterator<Item = (f64, f64)> {
    let mut dice = mulberry32(9);
    (0..count).map(move |_| (dice.between(-HALF_M, HALF_M), dice.between(-HALF_M, HALF_M)))
}

fn mean(world: &World, value: impl Fn(&Column) -> f64) -> f64 {
    places(300).map(|(x, z)| value(&world.strata_at(x, z).unwrap())).sum::<f64>() / 300.0
}

fn veins(world: &World, wanted: impl Fn(&Resource) -> bool) -> Vec<Vein<'_>> {
    world.veins_in(DVec2::splat(-HALF_M), DVec2::splat(HALF_M), wanted).collect()
}

/// A vein's count, or a layer's or an aquifer's mean thickness.
fn plenty(world: &World, name: &str) -> f64 {
    match world.resources.as_ref().unwrap().kind(name).unwrap().is_vein() {
        true => veins(world, |kind| kind.name == name).len() as f64,
        false => mean(world, |column| column.amount_m(name)),
    }
}

fn bottom_m(column: &Column, band: Band) -> f64 {
    column.layers.iter().rfind(|layer| layer.band == band).unwrap().bottom_m
}

#[test]
fn each_macro_biome_has_more_or_less_of_what_the_table_of_biomes_says() {
    // A sub-biome with no row of its own, and what it has more and less of than the plains.
    let expected: [(&str, &[&str], &[&str]); 9] = [
        ("polar_desert", &["permafrost", "ice_lenses"], &["iron", "copper", "tin"]),
        ("taiga", &["iron", "copper"], &[]),
        ("savanna", &["sandstone", "salt"], &["coal"]),
        ("jungle", &["topsoil", "compost", "limestone"], &[]),
        ("high_meadow", &["iron", "copper", "silver", "gold"], &["groundwater", "coal"]),
        ("ash_plain", &["basalt", "obsidian", "sulfur", "geothermal_pockets"], &["limestone"]),
        ("lake", &["shale", "clay"], &[]),
        ("beach", &["sand", "brine"], &["iron"]),
        ("town", &["rubble", "old_foundations", "service_tunnels"], &[]),
    ];
    let plains = under("plains", "");
    for (sub, more, less) in expected {
        let world = under(sub, "");
        for name in more {
            let (here, usual) = (plenty(&world, name), plenty(&plains, name));
            assert!(here > 1.5 * usual, "{name} under {sub}: {here} against {usual}");
        }
        for name in less {
            let (here, usual) = (plenty(&world, name), plenty(&plains, name));
            assert!(here < 0.5 * usual, "{name} under {sub}: {here} against {usual}");
        }
    }
    let shore =
        |it: &Column| (it.amount_m("sand") + it.amount_m("clay")) / bottom_m(it, Band::Subsoil);
    assert!(mean(&under("beach", ""), shore) > 0.9);
    let table_m = |sub| mean(&under(sub, ""), |column| column.water_table_m);
    let usual_m = table_m("plains");
    assert!(
        ["taiga", "jungle", "lake", "river_valley"].iter().all(|it| table_m(it) < 0.4 * usual_m)
    );
    assert!(["savanna", "high_meadow"].iter().all(|sub| table_m(sub) > 3.0 * usual_m));
    let soft_m = |sub| mean(&under(sub, ""), |column| bottom_m(column, Band::SoftRock));
    assert!(soft_m("high_meadow") < 12.0 && soft_m("jungle") > 50.0 && soft_m("lake") > 50.0);
}

#[test]
fn temperate_land_has_the_usual_bands_and_some_of_everything_in_proportion_to_its_rarity() {
    let world = under("plains", "");
    for band in Band::ALL {
        let ratio = mean(&world, |column| bottom_m(column, band)) / band.usual_depth_m()[1];
        assert!((0.85..1.2).contains(&ratio), "{band:?}: {ratio}");
    }
    for (name, _) in recipe("").resources.kinds.iter().filter(|(_, row)| !row.local) {
        let is_special =
            world.resources.as_ref().unwrap().kind(name).unwrap().class == ResourceClass::Special;
        assert_eq!(plenty(&world, name) > 0.0, !is_special, "{name}");
    }
    let counts = ["copper", "tin", "silver", "platinum"].map(|name| plenty(&world, name));
    assert!(counts.is_sorted_by(|a, b| a > b), "{counts:?}");
    // Spread evenly, a count is 44 a square kilometre times (1 - rarity) squared, within chance.
    let even = under("plains", "resources.clustering=0 resources.kinds.geodes.rarity=0.5");
    let expected = 44.0 * 36.0 * 0.25;
    assert!((plenty(&even, "geodes") - expected).abs() < 3.0 * f64::sqrt(expected));
}

#[test]
fn height_heat_moisture_and_slope_refine_a_biome() {
    let ramp = land(["plains"; 2], 0.3, [0.5; 2], "resources.clustering=0");
    let east = |name: &str| {
        let all = veins(&ramp, |kind| kind.name == name);
        all.iter().filter(|vein| vein.centre_m.x > 0.0).count() as f64 / all.len() as f64
    };
    assert!(east("copper") > 0.58 && east("coal") < 0.42);
    let topsoil_m = |world| mean(world, |column| bottom_m(column, Band::Topsoil));
    assert!(topsoil_m(&ramp) < 0.87 * topsoil_m(&under("plains", "")));
    let [dry, wet] = [0.1, 0.9].map(|moisture| land(["plains"; 2], 0.0, [0.5, moisture], ""));
    assert!(plenty(&wet, "coal") > 2.0 * plenty(&dry, "coal"));
    assert!(mean(&dry, |it| it.water_table_m) > 1.5 * mean(&wet, |it| it.water_table_m));
    let [cold, mild] = [0.05, 0.6].map(|heat| land(["polar_desert"; 2], 0.0, [heat, 0.5], ""));
    assert!(plenty(&cold, "ice_lenses") > 2.0 * plenty(&mild, "ice_lenses"));
}

#[test]
fn specials_appear_when_switched_on_most_under_towns_and_move_nothing_else() {
    let [off, on] = ["", "resources.specials=true"].map(|settings| under("plains", settings));
    let town = under("town", "resources.specials=true");
    assert!(
        plenty(&on, "lost_technology") > 0.0 && plenty(&town, "ruins") > 5.0 * plenty(&on, "ruins")
    );
    let plain = |kind: &Resource| kind.class != ResourceClass::Special;
    assert_eq!(veins(&off, |_| true), veins(&on, plain));
}

#[test]
fn digging_anywhere_finds_a_whole_column_whatever_the_settings() {
    let barren = "resources.biomes.temperate.without=topsoil,compost,stones,clay,packed_dirt";
    let wild = "resources.floor_m=300 resources.folding_m=400 resources.cell_m=40 \
                resources.water_table_m=200 resources.biomes.arid.soil=5 resources.biomes.arid.soft_rock=4";
    for (settings, floor_m) in [(barren, 400.0), (wild, 300.0)] {
        let world = land(["plains", "sandy_desert"], 0.1, [1.0, 0.0], settings);
        for (x, z) in places(150).chain([(1e30, f64::NEG_INFINITY)]) {
            let Column { layers, veins, aquifers, .. } = world.column_at(x, z).unwrap();
            assert_eq!((layers[0].top_m, layers.last().unwrap().bottom_m), (0.0, floor_m));
            assert!(layers.is_sorted_by(|a, b| a.bottom_m == b.top_m && a.band <= b.band));
            assert!(layers.iter().all(|it| it.top_m < it.bottom_m && it.density_kg_per_m3 > 0.0));
            assert_eq!(BTreeSet::from_iter(layers.iter().map(|layer| layer.band)).len(), 5);
            assert!(veins.iter().all(|it| it.top_m >= 0.0 && it.grade <= it.vein.richness));
            assert!(aquifers.iter().all(|it| it.depth_m + it.thickness_m <= floor_m + 1e-9));
        }
        assert_eq!(world.column_at(f64::NAN, 0.0), None);
    }
}

#[test]
fn layers_change_no_faster_across_a_cells_edge_than_within_it() {
    const STEP_M: f64 = 0.25;
    let world = land(["jungle", "high_meadow"], 0.1, [0.5; 2], "");
    let shape = |column: &Column| {
        let mut metres: BTreeMap<_, f64> = BTreeMap::new();
        for it in &column.layers {
            *metres.entry((it.band, it.material.name.clone())).or_default() +=
                it.bottom_m - it.top_m;
        }
        metres
    };
    // Zigzags over the border between two very different biomes.
    let at = |step: u32| {
        let along_m = f64::from(step) * STEP_M;
        world.strata_at(((along_m * 0.6) % 480.0 - 240.0).abs() - 70.0, along_m * 0.8).unwrap()
    };
    let (mut last, mut changes_m) = (at(0), [Vec::new(), Vec::new()]);
    for next in (1..12_000).map(at) {
        let (a, b) = (shape(&last), shape(&next));
        let change_m = |key| (a.get(key).unwrap_or(&0.0) - b.get(key).unwrap_or(&0.0)).abs();
        let most_m = a.keys().chain(b.keys()).map(change_m).fold(0.0, f64::max);
        let most_m = most_m.max((next.water_table_m - last.water_table_m).abs());
        changes_m[usize::from(last.cell != next.cell)].push(most_m);
        last = next;
    }
    assert!(changes_m[1].len() > 20 && changes_m.concat().iter().all(|&change_m| change_m < 1.5));
    let [within_m, across_m] = changes_m.map(|all| all.iter().sum::<f64>() / all.len() as f64);
    assert!(across_m < 1.6 * within_m, "{across_m} against {within_m}");
}

#[test]
fn a_vein_is_one_body_within_its_radius_and_runs_on_into_other_cells() {
    const SIDE: i32 = 30;
    let (world, mut crossing) = (under("plains", ""), 0);
    for name in ["iron", "copper", "geodes"] {
        for vein in veins(&world, |kind| kind.name == name).iter().step_by(7).take(3) {
            let point_m =
                |at: IVec3| vein.centre_m + at.as_dvec3() * vein.radius_m / f64::from(SIDE - 2);
            let span = || -SIDE..=SIDE;
            let all = span().flat_map(|x| span().flat_map(move |y| span().map(move |z| [x, y, z])));
            let mut left: BTreeSet<_> =
                all.filter(|&at| vein.grade_at(point_m(at.into())) > 0.0).collect();
            let inside: Vec<_> = left.iter().map(|&at| point_m(at.into())).collect();
            assert!(inside.len() > 200 && vein.grade_at(vein.centre_m) == vein.richness);
            assert!(inside.iter().all(|at_m| at_m.distance(vein.centre_m) <= vein.radius_m));
            let mut reached = vec![IVec3::ZERO];
            while let Some(at) = reached.pop() {
                let round = (0..27).map(|n| at + IVec3::new(n % 3, n / 3 % 3, n / 9) - 1);
                reached.extend(round.filter(|next| left.remove(&next.to_array())));
            }
            // A thin rim may slip between the samples.
            assert!(left.len() * 100 <= inside.len(), "{name}: {} of {}", left.len(), inside.len());
            let cell = |at_m: &DVec3| world.strata_at(at_m.x, at_m.z).unwrap().cell;
            crossing +=
                usize::from(BTreeSet::from_iter(inside.iter().step_by(9).map(cell)).len() > 1);
        }
    }
    assert!(crossing >= 3, "{crossing}");
}

#[test]
fn a_drill_finds_what_the_cells_round_it_hold_in_any_order() {
    let world = land(["high_meadow", "plains"], 0.05, [0.5; 2], "");
    let cells = (-5..=5).flat_map(|q| (-5..=5).map(move |r| HexCell { q, r }));
    let mut all = Vec::new();
    for cell in cells {
        let held = world.resources_in(cell).unwrap();
        let is_its_own = |at_m: DVec2| world.strata_at(at_m.x, at_m.y).unwrap().cell == cell;
        assert!(
            held.column.cell == cell && held.veins.iter().all(|it| is_its_own(it.1.centre_m.xz()))
        );
        all.extend(held.veins.into_iter().map(|(_, vein)| vein));
    }
    let holes: Vec<_> = places(60).map(|(x, z)| (x / 25.0, z / 25.0)).collect();
    let columns: Vec<_> =
        holes.iter().rev().map(|&(x, z)| world.column_at(x, z).unwrap()).collect();
    let (mut struck, mut wrong) = (0, 0);
    for (&(x, z), column) in holes.iter().zip(columns.iter().rev()) {
        assert_eq!(world.column_at(x, z).as_ref(), Some(column));
        for depth_m in (0..400).map(|step| f64::from(step) + 0.5) {
            let point_m = DVec3::new(x, column.ground_m - depth_m, z);
            let there = all.iter().filter(|vein| vein.grade_at(point_m) > 0.0).count();
            let found = column.veins.iter().filter(|it| (it.top_m..it.bottom_m).contains(&depth_m));
            (struck, wrong) = (struck + there, wrong + there.abs_diff(found.count()));
        }
    }
    assert!(struck > 100 && wrong * 100 <= struck, "{wrong} of {struck}");
}

#[test]
fn stored_rules_give_the_same_world_and_damaged_ones_are_refused_or_harmless() {
    let world = land(["town", "ash_plain"], 0.1, [0.5; 2], "resources.specials=true");
    let (bytes, key) = (world.resources.as_ref().unwrap().to_bytes(), world.ground.key);
    let read = |bytes: &[u8]| {
        let mut copy = world.clone();
        copy.resources = Some(Arc::new(Resources::from_bytes(key, bytes)?));
        Some(copy)
    };
    let copy = read(&bytes).unwrap();
    assert_eq!(copy.digest(), world.digest());
    assert!(places(20).all(|(x, z)| copy.column_at(x, z) == world.column_at(x, z)));
    assert!((0..bytes.len()).step_by(41).all(|length| read(&bytes[..length]).is_none()));
    for at in (0..bytes.len()).step_by(13) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x4d;
        read(&damaged).inspect(|world| assert!(world.column_at(9.0, 9.0).is_some()));
    }
    let digest = |settings| under("plains", settings).digest();
    assert_eq!(digest("resources.kinds.gold.color=0.1,0.2,0.3"), digest(""));
    assert_ne!(digest("resources.kinds.gold.rarity=0.5"), digest(""));
}

/// Packs store only the rules, so a change here needs a new `Resources::VERSION`.
#[test]
fn the_same_rules_give_the_same_bits() {
    let (world, mut key) = (land(["taiga", "savanna"], 0.2, [0.4, 0.6], ""), Key::builder("below"));
    for column in places(40).map(|(x, z)| world.column_at(x, z).unwrap()) {
        let layers = column.layers.iter().map(|it| it.bottom_m);
        let veins = column.veins.iter().map(|it| it.top_m + f64::from(it.grade));
        let waters = column.aquifers.iter().map(|it| it.thickness_m + f64::from(it.saturation));
        key = layers.chain(veins).chain(waters).fold(key, |key, value| key.float(value));
    }
    assert_eq!((Resources::VERSION, &key.finish().to_string()[..12]), (1, "2bf80345b466"));
}
