//! The terraces stage, and the stages that stand on it.

use glam::{DVec2, Vec3, Vec3Swizzles};
use landloom_world::{SizeLayer, StructureKind};

use super::*;

const ISLAND: &str = "world.size_m=600 world.resolution=129 terraces.enabled=true erosion.enabled=false \
                      settlements.enabled=false underground.enabled=false";

#[test]
fn caps_lie_at_the_users_levels_and_water_and_plants_keep_to_them() {
    let world = build(&format!("{ISLAND} terraces.levels_m=12,2,6.5,-3,20"));
    let (ground, land) = (&world.ground, world.ground.terraces.as_ref().unwrap());
    assert_eq!(land.levels_m(), [2.0, 6.5, 12.0, 20.0]);
    let (water_m, mut met) = (&world.drainage.as_ref().unwrap().water_m, [0; 5]);
    for (column, row) in (0..129 * 129).map(|at| (at % 129, at / 129)) {
        let (at, source_m) = ((column, row), land.source.height_m[(column, row)]);
        let [x_m, z_m] = ground.layout.world_from_grid([column as f64, row as f64]);
        let level_m = land.levels_m().iter().copied().rfind(|&level_m| source_m >= level_m);
        let cut_m = ground.spline_at(x_m, z_m) as f32;
        assert!(level_m.map_or(cut_m <= 0.8, |level_m| cut_m == level_m), "{cut_m} m at {at:?}");
        assert!((ground.height_m[at] - cut_m).abs() < 0.03);
        // A sample is wet only if the surface is under the water too.
        assert!(water_m[at].is_nan() || water_m[at] >= cut_m - 1e-4, "{at:?}");
        met[land.terrace_of(source_m)] += 1;
    }
    assert!(met.iter().all(|&samples| samples > 20), "{met:?}");

    let trees = world.instances_near(SizeLayer::Large, 0.0, 0.0, 1e3);
    assert!(trees.len() > 100);
    for tree in trees {
        let place_m = tree.position.xz();
        let terrace_at = |by_m: DVec2| land.terrace_at(place_m + by_m);
        let is_clear = |way: &DVec2| terrace_at(*way * 0.15) == terrace_at(*way * -0.15);
        assert!(DVec2::AXES.iter().all(is_clear), "a tree stands in the wall at {place_m}");
        assert!((-0.41..=0.0).contains(&(tree.position.y - world.height_at(place_m.x, place_m.y))));
    }
}

#[test]
fn every_parameter_changes_the_world_and_no_extreme_stops_it() {
    let mut pipeline = Pipeline::default();
    let small = format!("{ISLAND} world.resolution=64 vegetation.enabled=false");
    let mut digest = |setting| {
        build_with(&mut pipeline, &recipe(&format!("{small} terraces.{setting}")), None).digest()
    };
    let mut digests = vec![digest("enabled=true")];
    for setting in [
        "enabled=false",
        "levels_m=-20000,20000",
        "levels_m=0.01,0.06,0.11",
        "count=1",
        "count=64",
        "growth=10",
        "smoothing_m=0",
        "smoothing_m=10000",
        "beach_width_m=0.1",
        "beach_width_m=100000",
        "beach_rise=0.95",
        "wet_beach=0.05",
        "seabed_depth_m=10000",
        "anchor_spacing_m=10000",
    ] {
        let changed = digest(setting);
        assert!(!digests.contains(&changed), "{setting}");
        digests.push(changed);
    }
    for land in ["world.land=0", "world.edge=open", "world.edge=open world.peak_height_m=0"] {
        let world = build_with(&mut pipeline, &recipe(&format!("{small} {land}")), None);
        assert!(
            world.ground.height_m.cells().iter().all(|height_m| height_m.is_finite()),
            "{land}"
        );
    }
}

#[test]
fn the_preset_has_a_harbour_village_whose_houses_keep_off_the_walls() {
    let recipe = landloom_recipe::Preset::find("world", "terraces").unwrap().recipe();
    let world = build_with(&mut Pipeline::default(), &recipe, None);
    let (works, land) =
        (world.places.as_ref().unwrap().works(), world.ground.terraces.as_ref().unwrap());
    assert!(works.settlements.iter().any(|settlement| settlement.harbour_m.is_some()));
    assert!(works.structures.iter().any(|structure| structure.kind == StructureKind::Dock));
    let is_home =
        |kind| matches!(kind, StructureKind::Hut | StructureKind::House | StructureKind::Hall);
    let homes: Vec<_> =
        works.structures.iter().filter(|structure| is_home(structure.kind)).collect();
    assert!(homes.len() >= 6, "{}", homes.len());
    for home in homes {
        let terraces = [[0.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [-0.5, -0.5]].map(|[x, z]| {
            land.terrace_at(home.world_from_own(home.size_m * Vec3::new(x, 0.0, z)).xz())
        });
        assert_eq!(terraces, [terraces[0]; 4], "{home:?}");
    }
}
