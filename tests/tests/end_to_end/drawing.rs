//! `render`.

use std::collections::HashSet;

use landloom_tests::{Desk, SMALL, number, tilted_plane};

#[test]
fn render_draws_the_world_and_its_camera_draws_it_again() {
    let desk = Desk::default();
    let report = desk.json(&format!("render {SMALL} --size 97x54 -o shots/a.png"));
    let (size, pixels) = desk.picture("shots/a.png");
    assert_eq!(size, [97, 54]);
    assert!(pixels.iter().collect::<HashSet<_>>().len() > 200, "the picture is nearly blank");
    assert!(
        ["frame_ms", "triangles", "draw_calls"].iter().all(|field| number(&report[field]) > 0.0)
    );
    assert!(report["adapter"].is_string() && report["pipelines_created_after_warmup"] == 0);

    let camera: Vec<_> =
        report["camera"].as_array().unwrap().iter().map(|n| n.to_string()).collect();
    desk.json(&format!("render {SMALL} --size 97x54 -o b.png --camera {}", camera.join(",")));
    let differing = desk.picture("b.png").1.iter().zip(&pixels).filter(|(a, b)| a != b).count();
    assert!(differing < pixels.len() / 100, "{differing} pixels differ");
}

#[test]
fn an_overlay_and_a_setting_each_change_the_picture() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    let pictures = ["", "--overlay HEIGHT", "--set sky.hour=12"].map(|flags| {
        desk.json(&format!(
            "render plane.asc --size 32x32 --camera -90,900,-90,-200,-60 -o a.png {flags}"
        ));
        desk.picture("a.png").1
    });
    assert_eq!(pictures.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn a_biome_that_is_added_on_the_command_line_is_painted_and_has_its_share_of_the_legend() {
    let desk = Desk::default();
    let pink = "--set biomes.subs.pink.like=sea --set biomes.subs.pink.color=1,0,1";
    let report = desk.json(&format!(
        "render {SMALL} {pink} --overlay sub_biome --view map --size 32x32 -o a.png"
    ));
    let entries = report["legend"]["entries"].as_array().unwrap();
    let pink = entries.iter().find(|entry| entry["label"] == "Pink").unwrap();
    assert!(pink["color"] == "#ff00ff" && pink["share"].as_f64().unwrap() > 0.1, "{pink}");
    let pixels = desk.picture("a.png").1;
    assert!(pixels.iter().filter(|it| it[0] > 200 && it[1] < 90 && it[2] > 200).count() > 50);
}

#[test]
fn a_resource_that_is_added_on_the_command_line_has_an_overlay_in_its_colour() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    let row = "--set resources.kinds.mithril";
    let report = desk.json(&format!(
        "render plane.asc {row}.like=coal {row}.color=0,1,0 {row}.rarity=0 --set resources.clustering=0 \
         --overlay resource:mithril --view map --size 32x32 -o a.png"
    ));
    assert!(report["legend"]["title"] == "Mithril" && report["legend"]["unit"] == "m");
    let is_green = |it: &&[u8; 3]| u32::from(it[1]) > 2 * u32::from(it[0]);
    assert!(desk.picture("a.png").1.iter().filter(is_green).count() > 10);
    desk.run("render plane.asc --overlay resource:mithril -o b.png").exits(1).says("no mithril");
}

#[test]
fn a_world_without_such_a_place_says_so() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    desk.run("render plane.asc --view shore -o a.png").exits(1).says("no shore view");
    assert!(!desk.path("a.png").exists());
}

#[test]
fn a_shaders_own_parameter_is_listed_checked_saved_and_drawn() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    desk.write(
        "mine/hooks/picture.wgsl",
        "// @param red: f32 = 0 [0, 1]\n\
         fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f { return vec3f(red, 0.0, 0.0); }",
    );
    desk.run("check --shaders mine --set shader.red=2").exits(1).says("from 0 to 1");
    desk.json("new worlds/a.ron --from plane.asc --shaders mine --set shader.red=1");
    let params = desk.json("params worlds/a.ron");
    let red = params.as_array().unwrap().iter().find(|param| param["path"] == "shader.red");
    assert_eq!(number(&red.unwrap()["value"]), 1.0);
    desk.json("render worlds/a.ron --size 8x8 -o a.png");
    let (_, pixels) = desk.picture("a.png");
    assert!(pixels.iter().all(|&[red, green, _]| red > 250 && green < 5), "{pixels:?}");
}

#[test]
fn a_broken_shader_gets_its_file_and_line() {
    let desk = Desk::default();
    desk.write("mine/render/terrain.wgsl", "// Mine.\nfn broken( {}\n");
    for command in ["check", "render -o a.png"] {
        desk.run(&format!("{command} {SMALL} --shaders mine")).exits(1).says("terrain.wgsl:2:");
    }
}

#[test]
fn a_file_that_is_no_image_is_found_before_and_at_drawing() {
    let desk = Desk::default();
    desk.write("turf.png", "not a picture");
    for command in ["check", "render -o a.png"] {
        desk.run(&format!("{command} {SMALL} --set look.grounds.grass.color_image=turf.png"))
            .exits(1)
            .says("look.grounds.grass.color_image: cannot use");
    }
}

#[test]
fn time_runs_the_weather_on_the_same_way_every_time() {
    let desk = Desk::default();
    desk.write("plane.asc", tilted_plane());
    let cycle =
        "render plane.asc --size 48x27 -o a.png --set weather.cycle=on --set weather.kind=storm";
    let [opening, later, again] = ["0", "200", "200"].map(|time| {
        let report = desk.json(&format!("{cycle} --time {time}"));
        (report["weather"].clone(), desk.picture("a.png").1)
    });
    assert!(opening.0 == "storm" && later.0 != "storm" && opening.1 != later.1 && later == again);
    for time in ["-1", "NaN", "1e12", "soon"] {
        desk.run(&format!("{cycle} --time {time}")).exits(2).says("it takes seconds");
    }
}

#[test]
fn bench_times_each_phase_and_only_frames_over_budget_are_dumped() {
    let desk = Desk::default();
    let bench =
        format!("bench {SMALL} --only frame --size 32x18 --runs 3 --slow-frames slow.jsonl");
    let dumped = || std::fs::read_to_string(desk.path("slow.jsonl")).unwrap();
    let report = desk.json(&format!("{bench} --budget-ms 0"));
    assert!(number(&report["phases"]["ground"]["cpu_ms"]) > 0.0);
    assert_eq!(report["pipelines_created_after_warmup"], 0);
    let frames: Vec<serde_json::Value> =
        dumped().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(frames.len() >= 3 && frames.iter().all(|frame| number(&frame["cpu_ms"]) > 0.0));
    desk.json(&format!("{bench} --budget-ms 1000000"));
    assert_eq!(dumped(), "");
    desk.run(&format!("{bench} --slow-frames no/such/folder.jsonl")).exits(1).says("slow frames");
}
