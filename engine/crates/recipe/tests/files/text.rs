//! What is written reads back, and what people write reads too.

use landloom_base::param::{Kind, Params, Value};
use landloom_recipe::{Quality, Recipe, RecipeFile};

use crate::random::Dice;

#[test]
fn every_default_and_slider_lies_within_its_range() {
    for (param, _) in Recipe::default().values() {
        assert_eq!(param.check(&param.default).as_ref(), Ok(&param.default));
        assert_eq!(param.parse(&param.format(&param.default)).as_ref(), Ok(&param.default));
        if let (Some(slider), Some(range)) = (&param.slider, &param.range) {
            assert!(
                range.contains(slider.start()) && range.contains(slider.end()),
                "{}",
                param.path
            );
        }
        assert!(!param.log || *param.slider_range().unwrap().start() >= 0.0, "{}", param.path);
    }
}

#[test]
fn any_recipe_reads_back_equal_and_writes_the_same_bytes() {
    for seed in 0..20 {
        let recipe = Dice(seed).recipe();
        let text = recipe.to_text();
        let read = Recipe::from_text(&text).unwrap_or_else(|faults| panic!("{faults}\n{text}"));
        assert_eq!(read, recipe);
        assert_eq!(read.to_text(), text);
    }
}

#[test]
fn the_text_starts_with_its_versions() {
    let text = Recipe::default().to_text();
    assert!(text.starts_with("(\n    format: 1,\n    generator: 1,\n    seed: "), "{text}");
}

#[test]
fn changing_one_value_changes_one_line() {
    let mut dice = Dice(7);
    let before = dice.recipe();
    let (old, fixed) = (before.to_text(), Recipe::schema().params().len());
    let values = before.values();
    for (param, _) in values[..fixed].iter().chain(values[fixed..].iter().step_by(23)) {
        let mut after = before.clone();
        while after == before {
            Params::set(&mut after, &param.path, dice.value(&before, param)).unwrap();
        }
        let new = after.to_text();
        assert_eq!(old.lines().count(), new.lines().count());
        assert_eq!(
            old.lines().zip(new.lines()).filter(|(a, b)| a != b).count(),
            1,
            "{}",
            param.path
        );
    }
}

fn assert_same(theirs: &ron::Value, ours: &Value, path: &str) {
    match (theirs, ours) {
        (ron::Value::Option(None), Value::Unset) => {}
        (ron::Value::Option(Some(inner)), _) => assert_same(inner, ours, path),
        (ron::Value::Bool(a), Value::Toggle(b)) => assert_eq!(a, b, "{path}"),
        (ron::Value::String(a), Value::Text(b)) => assert_eq!(a, b, "{path}"),
        (ron::Value::Number(a), _) => assert_eq!(Some(a.into_f64()), ours.as_f64(), "{path}"),
        (ron::Value::Seq(a), Value::List(b)) if a.len() == b.len() => {
            a.iter().zip(b).for_each(|(a, b)| assert_same(a, b, path));
        }
        _ => panic!("{path}: ron read {theirs:?} for {ours:?}"),
    }
}

#[test]
fn the_ron_crate_reads_the_same_values() {
    for seed in 0..6 {
        let recipe = Dice(seed).recipe();
        let root: ron::Value = ron::from_str(&recipe.to_text()).unwrap();
        for (param, ours) in recipe.values() {
            let theirs = param.path.split('.').try_fold(&root, |node, name| match node {
                ron::Value::Map(fields) => fields.get(&ron::Value::String(name.into())),
                _ => None,
            });
            let Some(theirs) = theirs else {
                assert_eq!([&ours, &param.default], [&Value::Unset; 2], "{}", param.path);
                continue;
            };
            // An untyped `ron::Value` does not keep a variant's name.
            if !matches!(param.kind, Kind::Choice(_)) {
                assert_same(theirs, &ours, &param.path);
            }
        }
    }
}

#[test]
fn a_hand_written_recipe_may_be_loose() {
    let text = "\u{feff}#![enable(implicit_some)]\r\n// Mine\r\nRecipe(\r\n\tseed: 1_000, /* a /* b */ */\r\n\
        sky: Sky(hour: 9), render: (quality: HIGH), erosion: (),\r\n\
        import: (spacing_m: 30, raw_size: [513.0, 0x101], sea_level_m: auto, file: r\"a\\b.tif\")\r\n)";
    let file = RecipeFile::parse(text).unwrap();
    let mut expected = Recipe::default();
    expected.seed = 1000;
    expected.sky.hour = 9.0;
    expected.render.quality = Quality::High;
    expected.import.spacing_m = Some(30.0);
    expected.import.raw_size = Some([513, 257]);
    expected.import.file = "a\\b.tif".into();
    assert_eq!(file.recipe, expected);
    assert!(file.has_comments);
    assert_eq!(Recipe::from_text("()").unwrap(), Recipe::default());
}

#[test]
fn slashes_inside_text_are_no_comment() {
    assert!(!RecipeFile::parse(r#"(import: (file: "a//b/*.tif"))"#).unwrap().has_comments);
}

#[test]
fn giving_imported_ground_a_resolution_stops_it_keeping_its_own_but_reading_one_does_not() {
    let mut recipe =
        Recipe::from_text(r#"(import: (file: "a.tif"), world: (resolution: 99))"#).unwrap();
    assert!(recipe.import.keep_resolution);
    recipe.set_text("world.resolution", "128").unwrap();
    assert!(!recipe.import.keep_resolution && recipe.import.keep_size);
}

#[test]
fn a_shader_value_is_brought_into_whatever_the_shader_now_declares() {
    use landloom_base::param::Param;
    let mut foam = Param::new("shader.foam".into(), "", &0.5f32);
    foam.range = Some(0.0..=1.0);
    let mut recipe = Recipe::default();
    for (stored, used) in [("0.25", 0.25), ("7", 1.0), ("true", 0.5), ("none", 0.5)] {
        recipe.set_text("shader.foam", stored).unwrap();
        assert_eq!(recipe.shader_value(&foam), Value::Number(used), "{stored}");
    }
    assert_eq!(recipe, Recipe::default());
    assert!(recipe.set_text("shader.foam", "nan").is_err());
    assert!(recipe.set_text("shader.a b", "1").is_err());
}
