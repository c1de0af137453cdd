//! `new`, `check`, `params` and `presets`.

use std::fs;

use landloom_tests::{Desk, SMALL, number, tilted_plane};
use serde_json::json;

#[test]
fn a_new_recipe_holds_its_settings_and_builds_the_same_world() {
    let desk = Desk::default();
    desk.json(&format!("new worlds/a.ron --preset Highlands --set seed=9 {SMALL}"));
    assert!(desk.text("worlds/a.ron").contains("\n    seed: 9,\n"));
    assert_eq!(desk.json("check worlds/a.ron")["faults"], json!([]));
    assert_eq!(
        desk.json("build worlds/a.ron")["digest"],
        desk.json(&format!("build --set seed=9 {SMALL}"))["digest"]
    );
}

#[test]
fn new_never_overwrites_and_writes_nothing_when_it_fails() {
    let desk = Desk::default();
    desk.write("a.ron", "precious");
    desk.run("new a.ron").exits(1).says("a.ron already exists");
    assert_eq!(desk.text("a.ron"), "precious");
    desk.run("new b.ron --preset nonesuch").exits(1).says("highlands");
    assert!(!desk.path("b.ron").exists());
}

#[test]
fn a_recipe_made_from_an_elevation_file_moves_with_its_folder() {
    let desk = Desk::default();
    desk.write("project/maps/plane.asc", tilted_plane());
    desk.json("new project/worlds/a.ron --from project/maps/plane.asc");
    assert!(desk.text("project/worlds/a.ron").contains("file: \"../maps/plane.asc\","));
    let digest = desk.json("build project/maps/plane.asc")["digest"].clone();

    fs::rename(desk.path("project"), desk.path("moved")).unwrap();
    assert_eq!(desk.json("build moved/worlds/a.ron")["digest"], digest);
    fs::remove_file(desk.path("moved/maps/plane.asc")).unwrap();
    desk.run("check moved/worlds/a.ron").exits(1).says("plane.asc, which is missing");
}

#[test]
fn a_resolution_for_imported_ground_is_taken_or_else_said_to_do_nothing() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    let line =
        "build --set erosion.enabled=off --set world.resolution=99 --set import.file=plane.asc";
    assert_eq!(desk.json(line)["width"], 99);
    desk.write("a.ron", r#"(import: (file: "plane.asc"), world: (resolution: 99, size_m: 900))"#);
    desk.run("check a.ron").exits(0).says("import.keep_resolution").says("import.keep_size");
    assert_eq!(desk.run("check plane.asc").exits(0).stderr, "");
}

#[test]
fn check_shows_every_fault_in_its_line() {
    let desk = Desk::default();
    desk.write("a.ron", "\u{feff}(\r\n  sede: 3,\r\n  world: (resolution: 9),\r\n)");
    let outcome = desk.run("check a.ron --json");
    outcome.exits(1).says("a.ron:2:3").says("did you mean `seed`?").says("sede: 3,").says("^^^^");
    outcome.says("a.ron:3:23").says("from 64 to 8192");
    let faults = &outcome.json()["faults"];
    assert_eq!((&faults[1]["line"], &faults[1]["column"]), (&json!(3), &json!(23)));
}

#[test]
fn other_versions_are_reported() {
    let desk = Desk::default();
    desk.write("newer.ron", "(format: 99)");
    desk.run("check newer.ron").exits(1).says("format version 99");
    desk.write("other.ron", "(generator: 99)");
    desk.run("check other.ron").exits(0).says("generator version 99");
}

#[test]
fn params_describes_every_parameter_and_has_the_fixed_paths() {
    let params = Desk::default().json("params --set render.quality=HIGH --set import.raw_size=9x5");
    let params = params.as_array().unwrap();
    for param in params {
        assert!(param["unit"].is_string() && param["doc"] != "", "{param}");
        assert!(param.get("value").is_some() && param.get("default").is_some(), "{param}");
        if let Some(default) = param["default"].as_f64() {
            assert!((number(&param["min"])..=number(&param["max"])).contains(&default), "{param}");
        }
    }
    let find = |path: &str| params.iter().find(|param| param["path"] == path).expect(path);
    let fixed = "seed world.size_m world.resolution world.aspect erosion.enabled sky.hour \
                 import.exaggeration import.height_range_m import.spacing_m";
    for param in fixed.split(' ').map(find) {
        assert_eq!(param["value"], param["default"]);
    }
    assert_eq!(find("world.size_m")["unit"], "m");
    assert_eq!(find("import.raw_size")["value"], json!([9, 5]));
    assert_eq!(find("render.quality")["value"], "high");
    assert_eq!(find("render.quality")["choices"], json!(["low", "medium", "high"]));
}

#[test]
fn presets_lists_the_built_in_ones_and_the_users_and_either_is_a_world() {
    let desk = Desk::default();
    desk.write("data/presets/world/Mine.ron", "// My own.\n(seed: 42)");
    desk.write("data/presets/sky/dusk.ron", "(preset: sky, sky: (hour: 18))");
    desk.write("data/presets/world/torn.ron", "(seed: ");
    let presets = desk.run("presets --json").exits(0).says("torn.ron:1:").json();
    for (kind, name, source) in
        [("world", "highlands", "built-in"), ("world", "Mine", "user"), ("sky", "dusk", "user")]
    {
        let is_it =
            |p: &serde_json::Value| p["kind"] == kind && p["name"] == name && p["source"] == source;
        assert!(presets.as_array().unwrap().iter().any(is_it), "{name} is not in {presets}");
    }
    assert_eq!(desk.json("params mine")[0]["value"], 42);
    desk.run("params torn").exits(1).says("torn.ron:1:");
}

#[test]
fn an_applied_preset_replaces_its_section_only_and_settings_come_after_it() {
    let desk = Desk::default();
    desk.write("a.ron", "(seed: 5, sky: (hour: 7, haze: 3), erosion: (strength: 0.25))");
    desk.write("data/presets/sky/mine.ron", "(preset: sky, sky: (hour: 18))");
    desk.write("loose.ron", "(preset: warp, warp: (strength: 0.5))");
    desk.json("new b.ron --from a.ron --set sky.hour=19 --apply Sky/Mine --apply loose.ron");
    desk.json("new c.ron --set seed=5 --set sky.hour=19 --set erosion.strength=0.25 --set warp.strength=0.5");
    assert_eq!(desk.text("b.ron"), desk.text("c.ron"));
    desk.run("check --apply mine").exits(1).says("did you mean `sky/mine`?");
    desk.run("check --apply sky/mien").exits(1).says("did you mean `mine`?");
    desk.run("check loose.ron").exits(1).says("a preset for `warp`, not a whole recipe");
}
