//! The climate against figures from the Earth, on simple imported shapes.

use landloom_world::Georeference;

use super::wild::recipe;
use super::*;

/// Sixty-four kilometres of ground at a latitude, whose height follows the distance east.
fn strip(latitude: f64, lift: f64, height_m: impl Fn(f32) -> f32) -> Elevation {
    let height_m = Grid::from_fn(65, 33, |x, _| height_m((x as f32 - 32.0) * 1000.0) * lift as f32);
    let corners = ([10.0, latitude + 0.1], [10.8, latitude - 0.1]);
    Elevation {
        key: Key::builder("strip").floats(height_m.cells()).finish(),
        layout: Layout::new(65, 33, [1000.0; 2]),
        height_m,
        source_spacing_m: 1000.0,
        lift,
        georeference: Some(Georeference::new(Some(4326), true, corners.0, corners.1)),
        notices: Vec::new(),
    }
}

fn import(elevation: &Elevation, settings: &str) -> World {
    let plain = "erosion.enabled=off landforms.enabled=off climate.variation=0";
    build_with(&mut Pipeline::default(), &recipe(&format!("{plain} {settings}")), Some(elevation))
}

fn celsius(world: &World, x_m: f64) -> f32 {
    world.climate_at(x_m, 0.0).unwrap()[0] * 45.0 - 15.0
}

fn moisture(world: &World, x_m: f64) -> f32 {
    world.climate_at(x_m, 0.0).unwrap()[1]
}

fn ridge_m(x_m: f32) -> f32 {
    (2000.0 - x_m.abs() / 5.0).max(0.0)
}

#[test]
fn an_import_has_the_climate_of_its_true_latitude() {
    for (latitude, mean_celsius, parent) in [
        (1.3, 27.0, "tropical"),
        (-25.0, 22.0, "arid"),
        (48.9, 11.0, "temperate"),
        (60.0, 3.0, "cold_temperate"),
        (-78.0, -15.0, "polar"),
    ] {
        let world = import(&strip(latitude, 1.0, |_| 0.0), "water.rivers=0");
        assert!((celsius(&world, 0.0) - mean_celsius).abs() < 2.0, "{latitude}");
        assert_eq!(world.cover_at(0.0, 0.0).unwrap().biome.parent, parent);
    }
    let moved = import(&strip(-78.0, 1.0, |_| 0.0), "climate.latitude_degrees=0");
    assert!(celsius(&moved, 0.0) > 25.0);
}

#[test]
fn air_cools_with_true_height_however_it_is_exaggerated() {
    for lift in [1.0, 4.0] {
        let world = import(&strip(40.0, lift, ridge_m), &format!("import.exaggeration={lift}"));
        let cooling = celsius(&world, 20_000.0) - celsius(&world, 0.0);
        assert!((cooling - 2.0 * 6.5).abs() < 0.1, "{cooling} at {lift}");
    }
}

#[test]
fn a_range_is_wet_to_windward_and_leaves_a_shadow() {
    let ridge = strip(45.0, 1.0, ridge_m);
    let east_less_west = |settings| {
        let world = import(&ridge, settings);
        moisture(&world, 7_000.0) - moisture(&world, -7_000.0)
    };
    assert!(east_less_west("climate.wind_heading_degrees=0") < -0.1);
    assert!(east_less_west("climate.wind_heading_degrees=180") > 0.1);
    assert!(east_less_west("climate.rain_shadow=0").abs() < 0.01);
}

#[test]
fn the_sea_moistens_and_tempers_its_coast() {
    let coast = strip(65.0, 1.0, |x_m| if x_m < -15_000.0 { -50.0 } else { 5.0 });
    let world = import(&coast, "import.sea_level_m=0 climate.water_influence=1");
    assert!(moisture(&world, -14_000.0) > moisture(&world, 15_000.0) + 0.05);
    assert!(celsius(&world, -14_000.0) > celsius(&world, 15_000.0) + 0.5);
}

#[test]
fn every_parameter_of_climate_and_biomes_changes_the_cover() {
    let mut pipeline = Pipeline::default();
    let mut cover = |setting: &str| {
        let recipe = recipe(&format!("world.resolution=65 erosion.enabled=off {setting}"));
        let cover = build_with(&mut pipeline, &recipe, None).cover.unwrap();
        (cover.shares.clone(), cover.foliage.clone(), cover.trees.clone())
    };
    let usual = cover("");
    for setting in [
        "climate.latitude_degrees=55",
        "climate.latitude_span_degrees=20",
        "climate.warmth_celsius=5",
        "climate.rainfall=-0.2",
        "climate.altitude_scale=1",
        "climate.wind_heading_degrees=200",
        "climate.rain_shadow=1",
        "climate.water_influence=0",
        "climate.variation=1",
        "biomes.border_width_m=2000",
        "biomes.woodland=0.7",
        "biomes.foliage=0.5",
        "biomes.patch_scale=2",
        "biomes.macros.alpine.above_m=3000",
        "biomes.subs.hills.ground=clay",
        "biomes.layers.crags.amount=0.5",
        "biomes.layers.crags.softness=3",
        "biomes.features.conifers.grounds=ice",
    ] {
        assert!(cover(setting) != usual, "{setting}");
    }
}
