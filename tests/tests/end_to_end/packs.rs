//! `build -o`, and a pack as the `WORLD` of every command.

use std::fs;

use landloom_tests::{Desk, LEVEL_FIELD, number, tilted_plane};
use serde_json::json;

/// Few samples, and few trees to count.
const SMALL: &str = "--set world.resolution=65 --set world.size_m=1000";

const TINT: &str = "\
// @param blue: f32 = 0.2 [0, 1]
fn ground_colour(colour: vec3f, ground: Ground) -> vec3f { return colour + vec3f(0, 0, blue); }";

fn write_image(desk: &Desk, name: &str, colour: [u8; 3]) {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&colour).unwrap();
    desk.write(name, bytes);
}

/// Writes `FOLDER/isle.ron`, with an image, a shader and a preset of its own.
fn write_project(desk: &Desk, folder: &str) {
    write_image(desk, &format!("{folder}/art/red.png"), [200, 20, 20]);
    desk.write(&format!("{folder}/own/hooks/ground.wgsl"), TINT);
    desk.write(&format!("{folder}/presets/late.ron"), "(preset: sky, sky: (hour: 21.5))");
    let image = r#"(color_image: "art/red.png")"#;
    let recipe = format!(
        r#"(world: (resolution: 65, size_m: 1000), render: (quality: low), shader_folder: "own",
            look: (grounds: (grass: {image}, rock: {image})))"#
    );
    desk.write(&format!("{folder}/isle.ron"), recipe);
}

#[test]
fn a_pack_answers_as_its_recipe_does_with_nothing_generated() {
    let desk = Desk::without_adapter();
    desk.run(&format!("new isle.ron {SMALL}")).exits(0);
    let built = desk.json("build isle.ron -o deep/isle.loom");
    assert_eq!(built["pack"]["bytes"], desk.read("deep/isle.loom").len());
    let loaded = desk.json("build deep/isle.loom --backend gpu --set sky.hour=3");
    assert_eq!((&loaded["digest"], &loaded["counts"]), (&built["digest"], &built["counts"]));
    assert_eq!(loaded["stages"], json!([]));

    let points: String = (-9..9).map(|at| format!(" --at {},{}.5", at * 53, at * at * 6)).collect();
    for command in [&format!("query {points}"), "params"] {
        let [ours, theirs] = ["deep/isle.loom", "isle.ron"].map(|it| format!("{command} {it}"));
        assert!(desk.json(&ours) == desk.json(&theirs), "{command}");
    }
    desk.json("export deep/isle.loom --to raw -o a");
    for file in desk.json("export isle.ron --to raw -o b")["files"].as_array().unwrap() {
        let name = &file.as_str().unwrap()[2..];
        assert!(desk.read(&format!("a/{name}")) == desk.read(&format!("b/{name}")), "{name}");
    }
    assert_eq!(desk.run("check deep/isle.loom").exits(0).stderr, "");
    let bench = desk.json("bench deep/isle.loom --only pack --runs 1");
    assert!(bench["pack_bytes"] == built["pack"]["bytes"] && number(&bench["pack_load_ms"]) > 0.0);
}

#[test]
fn a_flag_that_shapes_the_world_builds_the_packs_recipe_again_and_says_so() {
    let desk = Desk::without_adapter();
    desk.json(&format!("build {SMALL} -o a.loom"));
    for flags in ["--set seed=2", "--set vegetation.habitats.spruce.spacing_m=9"] {
        let again = desk.run(&format!("build a.loom {flags} --json"));
        let fresh = desk.json(&format!("build {SMALL} {flags}"));
        assert_eq!(again.exits(0).says("built again").json()["digest"], fresh["digest"]);
    }
}

#[test]
fn the_same_world_gives_the_same_bytes_from_anywhere() {
    let desk = Desk::without_adapter();
    write_project(&desk, "here");
    write_project(&desk, "far/away");
    let files = desk.json("build here/isle.ron -o a.loom")["pack"]["files"].clone();
    assert_eq!(files, json!(["shaders/hooks/ground.wgsl", "textures/red.png"]));
    let mut other = desk.command("build isle.ron -o ../../b.loom");
    other.current_dir(desk.path("far/away")).env("RAYON_NUM_THREADS", "5");
    assert!(other.output().unwrap().status.success());
    fs::remove_dir_all(desk.path("here")).unwrap();
    desk.json("build a.loom -o c.loom");
    desk.json("new back/isle.ron --from a.loom");
    desk.json("build back/isle.ron -o d.loom");
    for name in ["b.loom", "c.loom", "d.loom"] {
        assert!(desk.read(name) == desk.read("a.loom"), "{name}");
    }
    let params = desk.json("params a.loom --apply sky/late");
    let hour = params.as_array().unwrap().iter().find(|param| param["path"] == "sky.hour");
    assert_eq!(hour.unwrap()["value"], 21.5);
}

#[test]
fn a_pack_draws_the_picture_of_its_recipe_with_its_own_images_and_shaders() {
    let desk = Desk::default();
    write_project(&desk, "work");
    let draw = |world: &str| {
        let flags = "--size 96x54 --camera 0,300,0,0,-60 --set shader.blue=0.1";
        assert_eq!(desk.run(&format!("render {world} -o out.png {flags}")).exits(0).stderr, "");
        desk.picture("out.png").1
    };
    // The order in which plants are drawn varies, and moves a few pixels by one level.
    let bare = "work/isle.ron --set vegetation.enabled=false";
    let from_recipe = draw(bare);
    desk.json(&format!("build {bare} -o isle.loom"));
    fs::remove_dir_all(desk.path("work")).unwrap();
    assert!(draw("isle.loom") == from_recipe);
    let is_purple = |[red, green, blue]: &&[u8; 3]| red > green && blue > green;
    assert!(from_recipe.iter().filter(is_purple).count() > 500, "a red image under a blue tint");
}

#[test]
fn a_flag_may_give_a_pack_a_file_from_beside_it() {
    let desk = Desk::without_adapter();
    write_project(&desk, "work");
    desk.json("build work/isle.ron -o out/a.loom");
    let line = "build out/a.loom -o b.loom --set decals.kinds.splat.texture=green.png";
    desk.run(line).exits(1).says("decals.kinds.splat.texture");
    write_image(&desk, "out/green.png", [20, 200, 20]);
    let built = desk.json(line);
    let files = json!(["shaders/hooks/ground.wgsl", "textures/green.png", "textures/red.png"]);
    assert_eq!((&built["pack"]["files"], &built["stages"]), (&files, &json!([])));
}

#[test]
fn imported_ground_is_packed_with_the_files_beside_it() {
    let desk = Desk::without_adapter();
    desk.write("maps/plane.asc", tilted_plane());
    desk.write(
        "maps/plane.prj",
        r#"PROJCS["NAD83 / California zone 5",UNIT["Foot_US",0.3048006]]"#,
    );
    desk.write("maps/other.prj", "unrelated");
    let files = desk.json("build maps/plane.asc -o plane.loom")["pack"]["files"].clone();
    assert_eq!(files, json!(["elevation/plane.asc", "elevation/plane.prj"]));
    let taller = desk.json("build maps/plane.asc --set import.exaggeration=2");
    assert!(number(&taller["spacing_m"][0]) < 4.0, "the .prj says feet");
    fs::remove_dir_all(desk.path("maps")).unwrap();
    assert_eq!(
        desk.json("build plane.loom --set import.exaggeration=2")["digest"],
        taller["digest"]
    );
}

#[test]
fn a_world_from_custom_generation_shaders_loads_with_no_adapter() {
    let (desk, server) = (Desk::default(), Desk::without_adapter());
    desk.write("own/hooks/field.wgsl", LEVEL_FIELD);
    let built = desk.json(&format!("build {SMALL} --shaders own -o a.loom"));
    server.write("a.loom", desk.read("a.loom"));
    assert_eq!(server.json("build a.loom")["digest"], built["digest"]);
    server.run("build a.loom --set shader.level=0.2").exits(1).says("built again").says("edited");
}

#[test]
fn a_fault_is_named_and_leaves_the_old_pack_as_it_was() {
    let desk = Desk::without_adapter();
    write_project(&desk, "work");
    desk.json("build work/isle.ron -o a.loom --with-preset work/presets/late.ron");
    let whole = desk.read("a.loom");
    desk.run("build -o a.loom --with-preset erosion/crags").exits(1).says("cannot hold it");
    desk.run("build -o a.zip").exits(2).says(".loom");
    desk.write("work/art/red.png", "not an image");
    desk.run("build work/isle.ron -o a.loom").exits(1).says("color_image");
    assert!(desk.read("a.loom") == whole);

    desk.write("cut.loom", &whole[..whole.len() - 20_000]);
    desk.run("query cut.loom --at 0,0")
        .exits(1)
        .says("cut.loom: the entry `world/")
        .says("truncated");
    desk.run("check gone.loom").exits(1).says("cannot read gone.loom");
    desk.run("check cut").exits(1).says("did you mean `cut.loom`");
}
