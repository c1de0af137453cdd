//! What holds of biomes and their cover, over seeds and over the shipped presets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use landloom_recipe::Preset;
use landloom_world::{Biome, Cover, PlotUse, SettlementKind, SizeLayer};

use super::*;
use crate::Observer;

/// Worlds of several seeds and sizes, each with every climate.
static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let world = |(seed, size_m)| {
        let climate = "climate.latitude_degrees=38 climate.latitude_span_degrees=100";
        build(&format!("seed={seed} world.size_m={size_m} {climate}"))
    };
    [(2, 16_000), (5, 3_000), (11, 90_000)].map(world).into()
});

/// One sample of a finished world.
struct Spot<'a> {
    world: &'a World,
    cover: &'a Cover,
    at: (usize, usize),
    biome: &'a Biome,
    heat: f32,
    moisture: f32,
}

impl Spot<'_> {
    fn share(&self, grounds: &[&str]) -> f32 {
        let named =
            |[index, _]: &&[u8; 2]| grounds.contains(&&*self.cover.grounds[*index as usize]);
        let shares = self.cover.shares[self.at];
        shares.iter().filter(named).map(|[_, share]| f32::from(*share) / 255.0).sum()
    }

    fn height_m(&self, east: isize, south: isize) -> f32 {
        self.world.ground.height_m.clamped(self.at.0 as isize + east, self.at.1 as isize + south)
    }

    fn slope_degrees_by(&self, east: isize, south: isize) -> f32 {
        let across = self.height_m(east + 1, south) - self.height_m(east - 1, south);
        let down = self.height_m(east, south + 1) - self.height_m(east, south - 1);
        (across.hypot(down) / 2.0 / self.cover.layout.spacing_m[0] as f32).atan().to_degrees()
    }

    fn slope_degrees(&self) -> f32 {
        self.slope_degrees_by(0, 0)
    }

    fn is_dry(&self) -> bool {
        self.cover.water[self.at] == 0
    }
}

fn spots(world: &World) -> impl Iterator<Item = Spot<'_>> {
    let (cover, climate) = (world.cover.as_deref().unwrap(), world.climate.as_deref().unwrap());
    let Layout { width, height, .. } = cover.layout;
    (0..height).flat_map(move |z| (0..width).map(move |x| (x, z))).map(move |at| Spot {
        world,
        cover,
        at,
        biome: &cover.biomes[usize::from(cover.biome[at])],
        heat: climate.heat[at],
        moisture: climate.moisture[at],
    })
}

/// The mean of a value over the spots of [`WORLDS`] that have one. There must be some.
fn mean(value: impl Fn(&Spot) -> Option<f32>) -> f32 {
    let values: Vec<_> = WORLDS.iter().flat_map(spots).filter_map(|spot| value(&spot)).collect();
    assert!(values.len() >= 10, "only {} samples", values.len());
    values.iter().sum::<f32>() / values.len() as f32
}

/// The share of the world that each sub-biome has.
fn shares(world: &World) -> BTreeMap<String, f64> {
    let cover = world.cover.as_ref().unwrap();
    cover.biomes.iter().map(|biome| biome.name.clone()).zip(cover.biome_shares()).collect()
}

#[test]
fn a_sub_biome_stays_within_its_parents_climate() {
    // A border is soft, so where three biomes meet the chief one may be just past its edge.
    const SLACK: f32 = 0.04;
    let macros = Recipe::default().biomes.macros;
    for world in WORLDS.iter() {
        let mut seen = BTreeSet::new();
        for spot in spots(world) {
            let parent = macros.get(&spot.biome.parent).unwrap();
            for ([low, high], value) in [(parent.heat, spot.heat), (parent.moisture, spot.moisture)]
            {
                let name = &spot.biome.name;
                assert!((low - SLACK..=high + SLACK).contains(&value), "{name} at {value}");
            }
            assert!(spot.heat > 0.3 || spot.share(&["red_sand", "sandstone", "coral"]) == 0.0);
            seen.insert(&spot.biome.parent);
        }
        assert!(seen.len() >= 7, "{seen:?}");
    }
}

#[test]
fn a_sample_is_all_covered_and_its_masks_agree_with_its_water() {
    for spot in WORLDS.iter().flat_map(spots) {
        let (cover, at) = (spot.cover, spot.at);
        let shares = cover.shares[at].map(|[_, share]| u32::from(share));
        assert!(shares.iter().sum::<u32>() == 255 && shares.is_sorted_by(|a, b| a >= b));
        let level_m = spot.world.drainage.as_ref().unwrap().water_m[at];
        if level_m - spot.height_m(0, 0) > 1.0 {
            assert_eq!((cover.water[at], cover.trees[at], cover.foliage[at]), (255, 0, 0));
            assert!(cover.obstacle[at] == 255 || spot.share(&["ice"]) > 0.0 || spot.heat < 0.3);
        }
        if spot.is_dry() {
            assert!(level_m.is_nan() && !["sea", "lake", "river"].contains(&&*spot.biome.name));
            assert!(spot.slope_degrees() < 47.0 || cover.obstacle[at] == 255);
        }
        if spot.share(&["rock", "sandstone", "ice"]) == 1.0 || spot.heat < 0.25 {
            assert!(cover.trees[at] <= 3, "no more than the shares' rounding hides");
        }
    }
}

#[test]
fn the_ground_follows_slope_and_climate() {
    let share = |grounds: &[&str], place: fn(&Spot) -> bool| {
        mean(|spot| (spot.is_dry() && place(spot)).then(|| spot.share(grounds)))
    };
    assert!(share(&["rock", "sandstone"], |s| s.slope_degrees() > 55.0) > 0.6);
    assert!(share(&["rock", "sandstone"], |s| s.slope_degrees() < 10.0) < 0.02);
    assert!(share(&["snow", "ice"], |s| s.heat < 0.12 && s.slope_degrees() < 25.0) > 0.9);
    assert!(share(&["snow", "ice"], |s| s.heat > 0.45) < 0.001);
    let desert = |s: &Spot| s.heat > 0.6 && s.moisture < 0.14 && s.slope_degrees() < 4.0;
    assert!(share(&["sand", "red_sand"], desert) > 0.6);
    let mild =
        |s: &Spot| (0.5..0.75).contains(&s.heat) && s.moisture > 0.5 && s.slope_degrees() < 12.0;
    assert!(share(&["grass", "leaf_litter"], mild) > 0.75);

    let foliage = |low, high| {
        let suits = |s: &Spot| s.is_dry() && s.heat > 0.5 && (low..high).contains(&s.moisture);
        mean(|spot| suits(spot).then(|| spot.cover.foliage[spot.at].into()))
    };
    assert!(foliage(0.0, 0.15) < foliage(0.25, 0.35) && foliage(0.25, 0.35) < foliage(0.5, 1.0));
}

#[test]
fn sub_biomes_follow_the_lie_of_the_land() {
    let of = |name: &str, value: &dyn Fn(&Spot) -> f32| {
        mean(|spot| (spot.biome.name == name).then(|| value(spot)))
    };
    let samples_from_water = |spot: &Spot| {
        let distances = &spot.world.waters.as_ref().unwrap().distances;
        let least_m = distances.shore_m[spot.at].min(distances.river_m[spot.at]);
        least_m / spot.cover.layout.spacing_m[0] as f32
    };
    assert!(of("oasis", &samples_from_water) < 2.0 && of("beach", &samples_from_water) < 2.0);
    assert!(of("swamp", &|spot| spot.slope_degrees()) < 3.0);
    assert!(of("cliff_coast", &|spot| spot.slope_degrees()) > 22.0);

    let alps = Preset::find("world", "alpine").unwrap();
    let mut recipe = alps.recipe();
    recipe.world.resolution = 400;
    let world = build_with(&mut Pipeline::default(), &recipe, None);
    let inland = |spot: &Spot| [spot.at.0, spot.at.1].iter().all(|at| (4..396).contains(at));
    let scree: Vec<_> =
        spots(&world).filter(|spot| spot.biome.name == "scree" && inland(spot)).collect();
    assert!(scree.len() > 100);
    for spot in scree {
        let mut around = (-3..=3).flat_map(|south| (-3..=3).map(move |east| (east, south)));
        assert!(around.any(|(east, south)| {
            spot.height_m(east, south) > spot.height_m(0, 0)
                && spot.slope_degrees_by(east, south) > 33.0
        }));
    }
}

#[test]
fn settlements_and_fields_have_their_own_biomes_and_nothing_wild_stands_on_a_road_or_a_plot() {
    let (mut seen, mut standing) = (BTreeSet::new(), 0);
    for world in WORLDS.iter() {
        let works = world.places.as_ref().unwrap().works();
        for settlement in &works.settlements {
            let (x, z) = (settlement.position_m.x, settlement.position_m.z);
            let biome = world.biome_at(x, z).unwrap();
            let wanted = match settlement.kind {
                SettlementKind::City => "city_core",
                SettlementKind::Town => "town",
                SettlementKind::Castle => "castle",
                _ => "village",
            };
            // A coarse sample may fall in the water, or in a neighbour.
            assert!(["urban", "coastal", "freshwater"].contains(&&*biome.parent), "{}", biome.name);
            seen.extend((biome.name == wanted).then_some(wanted));
        }
        for plot in works.plots.iter().filter(|plot| plot.used_as == PlotUse::Grain) {
            let (cover, middle_m) =
                (world.cover.as_ref().unwrap(), plot.corners_m[0].midpoint(plot.corners_m[2]));
            let at = cover.nearest(middle_m.x, middle_m.y);
            assert!(cover.trees[at] < 26, "{} at {middle_m}", cover.trees[at]);
            seen.extend(
                (cover.biomes[usize::from(cover.biome[at])].name == "farmland")
                    .then_some("farmland"),
            );
        }
        for road in works.roads.iter().step_by(works.roads.len().div_ceil(12)) {
            let middle = road.points[road.points.len() / 2].position_m;
            for &layer in SizeLayer::ALL {
                for instance in world.instances_near(layer, middle.x, middle.z, 15.0) {
                    let (x, z) = (instance.position.x, instance.position.z);
                    assert!(world.road_at(x, z).is_none() && world.plot_at(x, z).is_none());
                    standing += 1;
                }
            }
        }
    }
    assert!(seen.len() == 5 && standing > 200, "{seen:?} and {standing}");
}

#[test]
fn biomes_mix_over_the_width_that_is_set() {
    // Level ground that runs from cold country to temperate, each with one plain ground.
    let plain = "world.edge=open world.peak_height_m=0 erosion.enabled=off water.rivers=0 \
        climate.variation=0 climate.latitude_degrees=54 climate.latitude_span_degrees=16 \
        biomes.subs.north.like=cold_steppe biomes.subs.north.ground=basalt \
        biomes.subs.south.like=plains biomes.subs.south.ground=salt \
        biomes.layers.parched_grass.amount=0 biomes.layers.bare_patches.amount=0 \
        biomes.macros.freshwater.heat=0,0.1";
    for width_m in [600.0, 2400.0] {
        let world = wild::build(&format!("{plain} biomes.border_width_m={width_m}"));
        let mixed =
            spots(&world).filter(|spot| spot.share(&["basalt"]) * spot.share(&["salt"]) > 0.0);
        let mixed_m = mixed.count() as f64 / 257.0 * world.ground.layout.spacing_m[1];
        assert!((0.8..1.2).contains(&(mixed_m / width_m)), "{mixed_m} for {width_m}");
    }
}

#[test]
fn a_users_row_takes_its_place_and_no_other() {
    let mut pipeline = Pipeline::default();
    let heath = "biomes.subs.heath.like=hills biomes.subs.heath.when.ridge=0.7,1";
    let [before, after] =
        ["", heath].map(|added| build_with(&mut pipeline, &wild::recipe(added), None));
    assert!(shares(&after)["heath"] > 0.01);
    let changed = spots(&before).zip(spots(&after)).filter(|(_, new)| new.biome.name == "heath");
    assert!(changed.into_iter().all(|(old, _)| old.biome.parent == "temperate"));

    let gap = "biomes.macros.temperate.heat=0.9,1 biomes.fallback=badlands";
    assert!(shares(&build_with(&mut pipeline, &wild::recipe(gap), None))["badlands"] > 0.1);
}

#[test]
fn neither_resolution_nor_a_preview_moves_the_biomes() {
    struct Previews(Vec<World>);
    impl Observer for Previews {
        fn wants_previews(&self) -> bool {
            true
        }

        fn preview(&mut self, world: World) {
            self.0.push(world);
        }
    }
    let mut previews = Previews(Vec::new());
    let order = Order { recipe: &wild::recipe("world.resolution=769"), elevation: None };
    let fine = Pipeline::default().build(order, &mut previews).unwrap().world;
    let agreement = |other: &World| {
        let pairs = spots(other).filter(Spot::is_dry).map(|spot| {
            let [x_m, z_m] =
                spot.cover.layout.world_from_grid([spot.at.0 as f64, spot.at.1 as f64]);
            let biome = fine.cover_at(x_m, z_m).unwrap().biome;
            [true, biome.parent == spot.biome.parent, biome.name == spot.biome.name]
        });
        let [all, parents, subs] =
            pairs.fold([0.0; 3], |sums, same| [0, 1, 2].map(|i| sums[i] + f32::from(same[i])));
        [parents / all, subs / all]
    };
    let [parents, subs] = agreement(&wild::build("world.resolution=385"));
    assert!(parents > 0.9 && subs > 0.75, "{parents} and {subs}");
    let [parents, subs] = agreement(&previews.0[0]);
    assert!(parents > 0.8 && subs > 0.55, "{parents} and {subs} in a preview");
}

#[test]
fn small_worlds_have_varied_cover() {
    for (seed, size_m) in [(3, 500), (4, 1500), (7, 4000)] {
        let shares = shares(&wild::build(&format!("seed={seed} world.size_m={size_m}")));
        let land = 1.0 - shares["sea"];
        let ashore = || shares.iter().filter(|(name, _)| *name != "sea").map(|(_, s)| s / land);
        assert!(ashore().filter(|&share| share > 0.02).count() >= 6, "{shares:?}");
        assert!(ashore().all(|share| share < 0.6), "{shares:?}");
    }
}

#[test]
fn every_sub_biome_appears_in_a_shipped_world() {
    // Each resolution has the same biomes, and a coarse one has fewer samples of the rare ones.
    const LEAST_SAMPLES: f64 = 3.0;
    let subs = Recipe::default().biomes.subs;
    let mut missing: BTreeSet<_> = subs.iter().map(|(name, _)| name.to_owned()).collect();
    assert_eq!(missing.len(), 52);
    for name in ["continent", "volcanic", "tropical", "alpine", "highlands", "desert", "polar"] {
        let mut recipe = Preset::find("world", name).unwrap().recipe();
        recipe.world.resolution = 385;
        (recipe.settlements.enabled, recipe.underground.enabled) = (name == "highlands", false);
        let world = build_with(&mut Pipeline::default(), &recipe, None);
        let shares = shares(&world);
        missing
            .retain(|name| shares[name] * (world.ground.layout.samples() as f64) < LEAST_SAMPLES);
    }
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn extreme_settings_still_cover_everything() {
    let mut pipeline = Pipeline::default();
    for settings in [
        "world.size_m=50 world.aspect=16 biomes.border_width_m=50000",
        "world.size_m=512000 world.aspect=0.0625 biomes.border_width_m=0.1 biomes.patch_scale=0.1",
        "world.land=0 climate.latitude_degrees=-90 climate.latitude_span_degrees=180",
        "world.peak_height_m=20000 climate.altitude_scale=200 climate.rainfall=-1",
        "biomes.macros.temperate.heat=0.7,0.2 biomes.subs.meadow.when.lava=0,0",
    ] {
        let recipe = recipe(&format!("world.resolution=64 erosion.enabled=off {settings}"));
        for spot in spots(&build_with(&mut pipeline, &recipe, None)) {
            assert!([spot.heat, spot.moisture].iter().all(|value| (0.0..=1.0).contains(value)));
            assert!(spot.cover.tint[spot.at] != [0; 3], "{settings}");
        }
    }
}
