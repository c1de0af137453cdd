//! Every parameter does something, and the main ones do what they say.

use landloom_base::param::{Kind, Param, Params, Value};
use landloom_recipe::Recipe;

use super::wild::{build, recipe};
use super::*;

/// A value well away from the parameter's default.
fn other_value(param: &Param) -> Value {
    let range = param.slider.as_ref().or(param.range.as_ref());
    let number =
        || range.map(|range| range.start() + 0.37 * (range.end() - range.start())).unwrap();
    match param.kind {
        Kind::Toggle => Value::Toggle(param.default != Value::Toggle(true)),
        Kind::Whole => Value::Whole(number() as i64),
        Kind::Number => Value::Number(number()),
        Kind::Numbers(count) => Value::List(vec![Value::Number(number()); count]),
        Kind::Choice(variants) => Value::Text(variants[variants.len() - 1].name.to_owned()),
        other => panic!("{} is {other:?}", param.path),
    }
}

#[test]
fn every_parameter_of_the_land_changes_the_world() {
    let mut pipeline = Pipeline::default();
    for param in Recipe::schema().params() {
        let eroded = match param.path.split('.').next().unwrap() {
            "erosion" => true,
            "seed" | "world" | "fractal" | "warp" | "style" => false,
            _ => continue,
        };
        let small = "world.resolution=64 world.aspect=2 style.surreal_share=0.5";
        let mut recipe = recipe(&format!("{small} erosion.enabled={eroded}"));
        let before = build_with(&mut pipeline, &recipe, None).digest();
        recipe.set(&param.path, other_value(param)).unwrap();
        assert_ne!(build_with(&mut pipeline, &recipe, None).digest(), before, "{}", param.path);
    }
}

#[test]
fn the_main_controls_move_the_land_the_way_that_they_say() {
    type Measure = fn(&World) -> f32;
    let steepest: Measure = |world| percentile(slopes_degrees(world), 0.99);
    let dry: Measure = |world| slopes_degrees(world).len() as f32;
    let level: Measure = |world| slopes_degrees(world).iter().filter(|&&s| s < 4.0).count() as f32;
    let covered: Measure = |world| {
        world.ground.sediment.as_ref().unwrap().cells().iter().map(|&cover| f32::from(cover)).sum()
    };
    let lake: Measure = |world| {
        let water_m = world.drainage.as_ref().unwrap().water_m.cells();
        water_m.iter().filter(|&&surface_m| surface_m > 0.0).count() as f32
    };
    let mut pipeline = Pipeline::default();
    for (path, less, more, measure) in [
        ("erosion.talus_degrees", "25", "50", steepest),
        ("erosion.hardness_variation", "0", "1", steepest),
        ("erosion.sediment", "0", "1", covered),
        ("erosion.lakes", "0.2", "1", lake),
        ("world.land", "0.4", "0.9", dry),
        ("world.lowlands", "0.2", "0.8", level),
        ("world.peak_height_m", "600", "1200", |world| world.ground.max_m),
    ] {
        let [less, more] = [less, more].map(|value| {
            measure(&build_with(&mut pipeline, &recipe(&format!("{path}={value}")), None))
        });
        assert!(more > less * 1.1, "{path}: {less} and {more}");
    }
    assert_eq!(lake(&build("erosion.lakes=0")), 0.0);
}
