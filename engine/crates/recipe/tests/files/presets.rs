//! Saving, applying, exporting and importing presets.

use std::fs;

use landloom_base::Params;
use landloom_recipe::{Preset, PresetFolder, Recipe};
use tempfile::tempdir;

use crate::random::Dice;

#[test]
fn a_section_preset_carries_its_section_through_a_file_and_touches_nothing_else() {
    let folder = tempdir().unwrap();
    let (source, before) = (Dice(1).recipe(), Dice(2).recipe());
    for (kind, sections) in [
        ("sky", &["sky"][..]),
        ("erosion", &["erosion"]),
        ("terrain", &["world", "fractal", "warp", "style", "erosion", "landforms"]),
    ] {
        let path = folder.path().join("Mine.ron");
        let mut preset = Preset::capture(kind, "Mine", &source).unwrap();
        preset.description = "Two\nlines".into();
        preset.export(&path).unwrap();
        let read = Preset::open(&path).unwrap();
        assert_eq!((read.kind, &*read.name, &*read.description), (kind, "Mine", "Two lines"));

        let mut after = before.clone();
        read.apply(&mut after);
        for (param, value) in after.values() {
            let carried = sections.contains(&param.path.split('.').next().unwrap());
            let origin = if carried { &source } else { &before };
            assert_eq!(Some(value), origin.get(&param.path), "{kind}: {}", param.path);
        }
    }
}

#[test]
fn a_preset_may_not_hold_another_section() {
    let faults = Preset::parse("x", "(preset: sky, seed: 4)").unwrap_err();
    assert_eq!(faults.to_string(), "1:15: `seed` is no part of `sky` presets");
}

#[test]
fn a_folder_lists_what_reads_and_reports_what_does_not() {
    let root = tempdir().unwrap();
    let folder = PresetFolder::new(root.path().join("presets"));
    assert!(folder.list().0.is_empty());
    let dusk = Preset::capture("sky", "Dusk", &Recipe::default()).unwrap();
    let path = folder.save(&dusk).unwrap();
    fs::write(path.with_file_name("broken.ron"), "(").unwrap();

    let (presets, errors) = folder.list();
    assert!(presets.len() == 1 && presets[0].is("sky", "dusk"));
    assert!(errors.len() == 1 && errors[0].to_string().contains("broken.ron:1:1"));
    folder.remove(&dusk).unwrap();
    assert!(!path.exists());
}

#[test]
fn an_import_never_replaces_another_preset_of_its_name() {
    let root = tempdir().unwrap();
    let folder = PresetFolder::new(root.path().join("presets"));
    let file = root.path().join("Dusk.ron");
    let names = [19, 20, 19].map(|hour| {
        fs::write(&file, format!("(preset: sky, sky: (hour: {hour}))")).unwrap();
        folder.import(&file).unwrap().name
    });
    assert_eq!(names, ["Dusk", "Dusk 2", "Dusk"]);
    let hours: Vec<_> = folder.list().0.iter().map(|preset| preset.recipe().sky.hour).collect();
    assert_eq!(hours, [19.0, 20.0]);
}

#[test]
fn a_name_that_is_no_portable_file_name_is_refused() {
    let root = tempdir().unwrap();
    for name in ["", "../up", "a:b", "NUL", &"x".repeat(65)] {
        let preset = Preset::capture("sky", name, &Recipe::default()).unwrap();
        assert!(PresetFolder::new(root.path()).save(&preset).is_err(), "{name}");
    }
}

#[test]
fn an_imported_world_preset_still_finds_its_elevation_file() {
    let root = tempdir().unwrap();
    fs::write(root.path().join("a.tif"), "").unwrap();
    fs::write(root.path().join("real.ron"), r#"(import: (file: "a.tif"))"#).unwrap();
    let folder = PresetFolder::new(root.path().join("presets"));
    folder.import(&root.path().join("real.ron")).unwrap();
    let recipe = folder.list().0[0].recipe();
    assert!(recipe.import.is_used() && recipe.missing_files("elsewhere".as_ref()).is_empty());
}
