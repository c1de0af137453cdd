//! `build`, `export` and `query`.

use landloom_tests::{Desk, LEVEL_FIELD, SMALL, number, tilted_plane};
use serde_json::{Value, json};

fn devices(build: &Value) -> [&str; 3] {
    ["field", "erosion", "drainage"].map(|name| {
        let stages = build["stages"].as_array().unwrap();
        let stage = stages.iter().find(|stage| stage["name"] == name).expect(name);
        assert!(number(&stage["seconds"]) > 0.0);
        stage["device"].as_str().unwrap()
    })
}

#[test]
fn build_reports_the_grid_that_was_asked_for() {
    let line = "build --backend cpu --set world.resolution=129 --set world.size_m=1280 --set world.aspect=2";
    let build = Desk::default().json(line);
    assert_eq!((&build["width"], &build["height"]), (&json!(129), &json!(65)));
    assert_eq!(build["spacing_m"], json!([10.0, 10.0]));
    assert!(number(&build["min_m"]) < 0.0 && number(&build["max_m"]) > 0.0, "{build}");
    assert!(build["counts"]["lakes"].is_u64() && build["adapter"] == "cpu");
    assert_eq!(devices(&build), ["cpu"; 3]);
}

#[test]
fn the_digest_follows_the_world_and_not_how_it_is_made_or_shown() {
    let desk = Desk::default();
    let digest = |flags: &str| desk.json(&format!("build {SMALL} {flags}"))["digest"].clone();
    let on_cpu = digest("--backend cpu");
    assert_eq!(digest("--set sky.hour=3 --set render.quality=low"), on_cpu);
    assert_ne!(digest("--set seed=2"), on_cpu);
    assert_ne!(digest("--set erosion.enabled=false"), on_cpu);

    let on_gpu = desk.json(&format!("build {SMALL} --backend gpu"));
    assert_eq!((devices(&on_gpu), &on_gpu["digest"]), (["gpu"; 3], &on_cpu));

    let mut command = desk.command(&format!("build {SMALL} --backend cpu --json"));
    let threaded = command.env("RAYON_NUM_THREADS", "5").output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&threaded).unwrap()["digest"], on_cpu);
}

#[test]
fn the_raw_export_agrees_with_itself_and_with_queries() {
    let desk = Desk::default();
    let export = desk.json(&format!("export {SMALL} --to raw -o deep/out"));
    assert!(
        export["files"]
            .as_array()
            .unwrap()
            .iter()
            .all(|f| desk.path(f.as_str().unwrap()).is_file())
    );
    let world: Value = serde_json::from_slice(&desk.read("deep/out/world.json")).unwrap();
    assert_eq!((&world["width"], &world["sea_level_m"]), (&json!(65), &json!(0.0)));
    let [height, filled, flow, water] = ["height", "filled", "flow", "water"]
        .map(|name| desk.floats(&format!("deep/out/{name}.r32")));
    assert!([&height, &filled, &flow, &water].iter().all(|grid| grid.len() == 65 * 65));
    assert!(height.iter().zip(&filled).all(|(height, filled)| height <= filled));
    assert!(flow.iter().all(|&cells| cells >= 1.0));

    let peak = (0..height.len()).max_by(|&a, &b| height[a].total_cmp(&height[b])).unwrap();
    assert_eq!(height[peak], number(&world["max_m"]) as f32);
    let [x, z] = [peak % 65, peak / 65].map(|index| (index as f64 - 32.0) * 250.0);
    let grid_only = "--set detail.enabled=off --set water.carve=off";
    let points = desk.json(&format!("query {SMALL} {grid_only} --at {x},{z} --at -8000,-8000"));
    assert!((number(&points[0]["height_m"]) - f64::from(height[peak])).abs() < 1e-3);
    assert!(points[0]["water_m"].is_null() && water[peak].is_nan());
    assert_eq!((number(&points[1]["water_m"]), water[0]), (0.0, 0.0), "the corner is sea");

    let biome = desk.read("deep/out/biome.u8");
    for (point, index) in [(&points[0], peak), (&points[1], 0)] {
        let row = &world["biomes"][usize::from(biome[index])];
        assert_eq!((&point["biome"], &point["sub_biome"]), (&row["macro"], &row["name"]));
    }
    assert!(points[0]["biome"] == "Alpine" && points[1]["sub_biome"] == "Sea", "{points}");
    assert!(["snow", "rock", "ice"].contains(&points[0]["surface"].as_str().unwrap()), "{points}");
    assert_eq!(export["counts"]["biomes"], std::collections::BTreeSet::from_iter(biome).len());
}

#[test]
fn a_field_hook_reaches_queries_whatever_backend_was_asked_for() {
    let desk = Desk::default();
    desk.write("mine/hooks/field.wgsl", LEVEL_FIELD);
    let world = "--set erosion.enabled=off --set world.peak_height_m=1000 --set shader.level=0.25";
    let line = format!("query {SMALL} {world} --shaders mine --backend cpu --at 10,20 --json");
    let point = &desk.run(&line).exits(0).says("GPU path").json()[0];
    assert!((number(&point["height_m"]) - 250.0).abs() < 0.1, "{point}");
}

#[test]
fn every_built_in_preset_changes_the_world_or_its_light() {
    let desk = Desk::default();
    let digest = |flags: &str| {
        let build = desk.json(&format!("build {SMALL} --set world.aspect=2 --backend cpu {flags}"));
        build["digest"].clone()
    };
    let (mut seen, mut looks) = (vec![digest("")], Vec::new());
    for preset in desk.json("presets").as_array().unwrap() {
        let [kind, name] = ["kind", "name"].map(|field| preset[field].as_str().unwrap());
        let flag = format!("--apply {kind}/{name}");
        match kind {
            "world" => {}
            // One of each kind may hold the defaults, as the way back from the others.
            "sky" | "weather" | "wind" | "look" | "water_look" | "foliage" | "picture"
            | "decals" | "shatter" | "gameplay" => {
                let shown = (kind.to_owned(), desk.json(&format!("params {flag}")));
                assert!(!looks.contains(&shown), "{kind}/{name} repeats another of its kind");
                looks.push(shown);
            }
            _ => {
                let changed = digest(&flag);
                assert!(!seen.contains(&changed), "{kind}/{name} repeats another world");
                seen.push(changed);
            }
        }
    }
}

#[test]
fn a_query_of_an_imported_plane_gives_its_closed_form() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    let point = &desk.json("query plane.asc --at -103.5,47.25")[0];
    assert_eq!((number(&point["x"]), number(&point["z"])), (-103.5, 47.25));
    assert!((number(&point["height_m"]) - (500.0 - 103.5 / 5.0 + 47.25 / 10.0)).abs() < 1e-3);
    for (axis, unscaled) in [-0.2, 1.0, -0.1].into_iter().enumerate() {
        assert!(
            (number(&point["normal"][axis]) - unscaled / 1.05_f64.sqrt()).abs() < 1e-4,
            "{point}"
        );
    }
    let layers = point["layers"].as_array().unwrap();
    let [first, last] = [&layers[0], &layers[layers.len() - 1]];
    assert!(first["band"] == "topsoil" && first["top_m"] == 0.0 && last["bottom_m"] == 400.0);
    assert!(layers.windows(2).all(|pair| pair[0]["bottom_m"] == pair[1]["top_m"]));
    assert!(number(&last["density_kg_per_m3"]) > 2600.0 && point["aquifers"].is_array());
    desk.run("query plane.asc --at 321,0").exits(1).says("from -320 to 320 m");
}

#[test]
fn exported_rivers_run_downhill_and_queries_find_them_and_the_lakes() {
    let (desk, world) = (Desk::default(), "--backend cpu --set world.resolution=129");
    let counts = desk.json(&format!("build {world}"))["counts"].clone();
    desk.json(&format!("export {world} --to raw -o out"));
    let features: Value = serde_json::from_slice(&desk.read("out/features.json")).unwrap();
    for kind in ["settlements", "roads", "bridges", "caves"] {
        assert!(counts[kind] == features[kind].as_array().unwrap().len() && counts[kind] != 0);
    }
    let [rivers, lakes] = ["rivers", "lakes"].map(|kind| {
        let list = features[kind].as_array().unwrap();
        assert_eq!(counts[kind], list.len());
        list
    });
    for river in rivers {
        let points = river["points"].as_array().unwrap();
        assert!(points.windows(2).all(|pair| number(&pair[1][1]) <= number(&pair[0][1])));
        assert!(number(&river["width_m"]) > 0.0);
    }
    let points = rivers[0]["points"].as_array().unwrap();
    for place in [&points[points.len() / 2], &lakes[0]["position"]] {
        let found = desk.json(&format!("query {world} --at {},{}", place[0], place[2]));
        assert!((number(&found[0]["water_m"]) - number(&place[1])).abs() < 0.02, "{found}");
    }
}

#[test]
fn exported_instances_are_those_counted_and_stand_where_queries_find_the_ground() {
    let (desk, world) = (Desk::default(), "island --backend cpu --set world.resolution=129");
    let counted = desk.json(&format!("build {world}"))["counts"]["instances"].clone();
    desk.json(&format!("export {world} --to raw -o out"));
    let text = String::from_utf8(desk.read("out/instances.csv")).unwrap();
    assert!(text.starts_with("kind,x,y,z,yaw_degrees,scale"));
    let rows: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(rows.len() > 100 && counted == rows.len(), "{counted} and {}", rows.len());

    let features: Value = serde_json::from_slice(&desk.read("out/features.json")).unwrap();
    let (village, structures) = (&features["settlements"][0], &features["structures"]);
    let built = [&village["buildings"], structures].map(|list| list.as_array().unwrap().len());
    let (built, rows) = rows.split_at(built[0] + built[1]);
    assert!(built.iter().any(|row| row[0] == village["buildings"][0]["kind"]));
    let [x, z] = [0, 2].map(|axis| number(&village["position"][axis]));
    let middle = desk.json(&format!("query {world} --at {x},{z}"));
    assert_eq!(middle[0]["settlement"]["name"], village["name"]);

    let veins = String::from_utf8(desk.read("out/veins.csv")).unwrap();
    let drills: String = (-20..20).map(|step| format!(" --at {},{}", 7 * step, 3 * step)).collect();
    let drilled = desk.json(&format!("query {world}{drills}"));
    let strikes = drilled.as_array().unwrap().iter().flat_map(|it| it["veins"].as_array().unwrap());
    let starts: Vec<_> = strikes.map(|strike| format!("\n{},", strike["id"])).collect();
    assert!(!starts.is_empty() && starts.iter().all(|start| veins.contains(start)), "{starts:?}");

    let rows: Vec<_> = rows.iter().step_by(rows.len() / 40).collect();
    let places: String = rows.iter().map(|row| format!(" --at {},{}", row[1], row[3])).collect();
    let found = desk.json(&format!("query {world}{places}"));
    for (row, found) in rows.iter().zip(found.as_array().unwrap()) {
        let sunk_m = number(&found["height_m"]) - row[2].parse::<f64>().unwrap();
        assert!((-0.02..0.42).contains(&sunk_m) && found["water_m"].is_null(), "{row:?}: {found}");
    }
}
