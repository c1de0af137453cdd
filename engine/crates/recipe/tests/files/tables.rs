//! Rows that people change, add and remove.

use std::fs;
use std::path::Path;

use landloom_base::param::{Params, Value};
use landloom_recipe::{Preset, Recipe, row_label, row_name};
use tempfile::tempdir;

fn with(settings: &[(&str, &str)]) -> Recipe {
    let mut recipe = Recipe::default();
    settings.iter().for_each(|(path, text)| recipe.set_text(path, text).unwrap());
    recipe
}

/// A new ground, and a new sub-biome that is made of it.
fn with_heath() -> Recipe {
    with(&[
        ("look.grounds.heather.like", "moss"),
        ("look.grounds.heather.tile_m", "7"),
        ("biomes.subs.heath.like", "meadow"),
        ("biomes.subs.heath.ground", "heather"),
    ])
}

#[test]
fn the_built_in_rows_name_only_rows_that_exist() {
    assert_eq!(Recipe::default().validate(), Ok(()));
    for param in Recipe::default().values().iter().map(|(param, _)| param) {
        assert!(
            param.row_of.is_none_or(|table| Recipe::default().rows(table).is_some()),
            "{}",
            param.path
        );
    }
}

#[test]
fn a_file_may_give_some_fields_of_some_rows_in_any_order() {
    let text = "(biomes: (subs: (heath: (ground: heather, like: meadow), plains: ())),
        look: (grounds: (heather: (like: \"moss\", tile_m: 7))))";
    let (read, built_in) = (Recipe::from_text(text).unwrap(), Recipe::default());
    assert_eq!(read, with_heath());
    let subs = &read.biomes.subs;
    assert_eq!(subs.index_of("heath"), Some(built_in.biomes.subs.len()));
    assert_eq!(subs.get("heath").unwrap().tint, subs.get("meadow").unwrap().tint);
    assert_eq!(subs.get("plains"), built_in.biomes.subs.get("plains"));
    // A reset goes back to what it was copied from.
    let default = &read.param("look.grounds.heather.tile_m").unwrap().default;
    assert_eq!(Some(default), built_in.get("look.grounds.moss.tile_m").as_ref());
}

#[test]
fn a_saved_copy_does_not_take_on_what_its_original_gains_later() {
    let mut recipe = with_heath();
    recipe.set_text("biomes.subs.meadow.when.lava", "0.2,0.4").unwrap();
    assert_eq!(Recipe::from_text(&recipe.to_text()).unwrap(), recipe);
    assert_eq!(recipe.get("biomes.subs.heath.when.lava"), Some(Value::Unset));
}

#[test]
fn each_mistake_in_a_table_is_one_fault_at_its_place_with_its_remedy() {
    for (rows, at, remedy) in [
        ("medow: (foliage: 1, trees: 0)", "medow", "did you mean `meadow`? A new row needs `like`"),
        (
            "meadow: (folage: 1)",
            "folage",
            "`biomes.subs.meadow` has no `folage`; did you mean `foliage`?",
        ),
        ("meadow: (heat: (0, 1))", "heat", "did you mean `when.heat`?"),
        ("meadow: (when: (haet: (0, 1)))", "haet", "did you mean `heat`?"),
        ("meadow: (foliage: 7)", "7", "`biomes.subs.meadow.foliage` must be from 0 to 1"),
        ("meadow: (foliage: (a: 1))", "foliage", "`biomes.subs.meadow.foliage` takes a number"),
        ("meadow: (parent: temprate)", "temprate", "did you mean `temperate`?"),
        ("meadow: (parent: \"\")", "\"\"", "`biomes.macros` has no ``"),
        ("meadow: (ground: \"gras\")", "\"gras", "did you mean `grass`?"),
        ("meadow: (features: [conifers, qqq])", "qqq", "`biomes.features` has no `qqq`"),
        ("heath: (trees: 1)), fallback: heath, layers: (", "heath", "A new row needs `like`"),
        ("meadow: 3", "3", "takes `(name: value, ...)`"),
        ("heath: (like: medow, foliage: 1)", "medow", "did you mean `meadow`?"),
        ("\"Long Grass\": (like: meadow, foliage: 1)", "\"Long", "write `long_grass`"),
        ("none: (like: meadow)", "none", "cannot be called `none`"),
        ("meadow: (trees: 0), meadow: (trees : 1)", "trees :", "given twice"),
    ] {
        let faults = Recipe::from_text(&format!("(biomes: (subs: (\n{rows})))")).unwrap_err();
        let [fault] = Vec::from_iter(faults.iter())[..] else { panic!("{rows}: {faults}") };
        assert_eq!((fault.line, fault.column), (2, rows.find(at).unwrap() + 1), "{rows}");
        assert!(fault.message.contains(remedy), "{rows}: {}", fault.message);
    }
}

#[test]
fn a_refused_setting_changes_nothing_and_says_what_would_do() {
    let mut recipe = Recipe::default();
    for (path, text, remedy) in [
        ("biomes.subs.medow.foliage", "1", "did you mean `meadow`?"),
        ("biomes.subs.meadow.folage", "1", "did you mean `biomes.subs.meadow.foliage`?"),
        ("biomes.subs.meadow", "1", "did you mean `biomes.subs.meadow.parent`?"),
        ("biomes.subs.meadow.ground", "gras", "did you mean `grass`?"),
        ("biomes.subs.2nd.like", "meadow", "starts with a letter"),
        ("biomes.fallback", "plain", "did you mean `plains`?"),
    ] {
        let refusal = recipe.set_text(path, text).unwrap_err().to_string();
        assert!(refusal.contains(remedy), "{path}: {refusal}");
    }
    assert_eq!(recipe, Recipe::default());
    recipe.biomes.subs.get_mut("meadow").unwrap().ground = "lawn".into();
    assert!(recipe.validate().unwrap_err().to_string().contains("`biomes.subs.meadow.ground`"));
}

#[test]
fn a_table_fills_up_and_says_so() {
    let mut recipe = Recipe::default();
    let refusal =
        (0..300).find_map(|n| recipe.copy_row("biomes.subs", &format!("a{n}"), "plains").err());
    assert!(refusal.unwrap().to_string().contains("holds 255 rows"));
    assert_eq!(recipe.biomes.subs.len(), 255);
}

#[test]
fn only_an_added_row_that_nothing_names_can_be_removed() {
    let mut recipe = with_heath();
    let refusal = recipe.remove_row("look.grounds", "heather").unwrap_err().to_string();
    assert!(refusal.contains("`biomes.subs.heath.ground`"), "{refusal}");
    assert!(recipe.remove_row("biomes.subs", "meadow").is_err());
    assert_ne!(recipe.biomes.key(), Recipe::default().biomes.key());

    recipe.remove_row("biomes.subs", "heath").unwrap();
    recipe.remove_row("look.grounds", "heather").unwrap();
    assert_eq!(recipe, Recipe::default());
    assert_eq!(recipe.key(), Recipe::default().key());
    assert_ne!(with(&[("biomes.subs.plains.when.ice", "0,1")]).key(), recipe.key());
}

fn through_a_file(kind: &str, recipe: &Recipe, folder: &Path) -> Preset {
    let path = folder.join("Mine.ron");
    Preset::capture(kind, "Mine", recipe).unwrap().export(&path).unwrap();
    Preset::open(&path).unwrap()
}

#[test]
fn a_preset_brings_the_rows_that_it_names_and_leaves_those_that_are_named() {
    let folder = tempdir().unwrap();
    let mut recipe =
        with(&[("look.grounds.grass.tile_m", "9"), ("biomes.subs.old.like", "plains")]);
    through_a_file("biomes", &with_heath(), folder.path()).apply(&mut recipe);
    let mut expected = with_heath();
    expected.set_text("look.grounds.grass.tile_m", "9").unwrap();
    assert_eq!(recipe, expected);

    recipe.set_text("look.grounds.unused.like", "sand").unwrap();
    recipe.set_text("detail.amount", "2").unwrap();
    through_a_file("look", &Recipe::default(), folder.path()).apply(&mut recipe);
    assert_eq!(recipe, with_heath());
}

#[test]
fn a_rows_image_follows_its_recipe_or_preset_and_is_missed_when_it_is_gone() {
    let folder = tempdir().unwrap();
    let (here, there) = (folder.path().join("a"), folder.path().join("b"));
    [&here, &there].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    let mut recipe = with(&[("look.grounds.sand.color_image", "sand.png")]);
    assert_eq!(recipe.missing_files(&here), [here.join("sand.png")]);
    fs::write(here.join("sand.png"), "").unwrap();

    recipe.rebase(&here, &there);
    assert_eq!(recipe.look.grounds.get("sand").unwrap().color_image, "../a/sand.png");
    recipe.anchor(&there);
    let applied = through_a_file("look", &recipe, &there).recipe();
    assert!(fs::read_to_string(there.join("Mine.ron")).unwrap().contains("\"../a/sand.png\""));
    assert_eq!(applied.files(Path::new("/")), [here.canonicalize().unwrap().join("sand.png")]);
}

#[test]
fn labels_and_names_turn_into_each_other() {
    assert_eq!(row_name("  Forêt-Noire (2) "), "forêt_noire_2");
    assert_eq!(row_label("étang_2"), "Étang 2");
}
