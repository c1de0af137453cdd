use std::fs;
use std::path::{Path, PathBuf};

use egui::Key;
use landloom_engine::pack::Pack;
use landloom_engine::recipe::RecipeFile;
use landloom_engine::write_png;

use super::Rig;

const HOOK: &str = "\
// @param glow: f32 = 0.5 [0, 1]
fn ground_colour(colour: vec3f, ground: Ground) -> vec3f { return colour * glow; }";

fn export(rig: &mut Rig, file: &Path) {
    rig.click("File");
    rig.click("Export pack…");
    rig.give_path(file);
    rig.until("the export", |rig| rig.shows("Exported"));
}

/// An editor on a pack with an image, a shader and a preset, all of whose originals are gone.
fn on_pack() -> (Rig, PathBuf) {
    let mut rig = Rig::new();
    fs::create_dir_all(rig.path("work/own/hooks")).unwrap();
    fs::create_dir_all(rig.path("work/presets")).unwrap();
    write_png(&rig.path("work/turf.png"), 1, 1, &[9, 99, 9, 255]).unwrap();
    fs::write(rig.path("work/own/hooks/ground.wgsl"), HOOK).unwrap();
    let preset = r#"(preset: look, look: (grounds: (rock: (color_image: "../turf.png"))))"#;
    fs::write(rig.path("work/presets/mossy.ron"), preset).unwrap();
    let recipe = r#"(seed: 3, world: (resolution: 64, size_m: 1000), shader_folder: "own",
        look: (grounds: (grass: (color_image: "turf.png"))))"#;
    fs::write(rig.path("work/isle.ron"), recipe).unwrap();
    rig.open(&rig.path("work/isle.ron"));
    let pack = rig.path("isle.loom");
    export(&mut rig, &pack);
    let mut rig = rig.restart();
    fs::remove_dir_all(rig.path("work")).unwrap();
    rig.drop_file(&pack);
    rig.build();
    (rig, pack)
}

/// Saves as `saved/copy.ron`, and checks that it needs nothing from the editor's own folders.
fn save_elsewhere(rig: &mut Rig) -> PathBuf {
    let file = rig.path("saved/copy.ron");
    fs::create_dir(rig.path("saved")).unwrap();
    rig.command(Key::S);
    rig.give_path(&file);
    let recipe = RecipeFile::open(&file).unwrap().recipe;
    let named = ["copy-files/shaders", "copy-files/textures/turf.png"].map(PathBuf::from);
    assert_eq!(recipe.files(Path::new("")), named);
    assert_eq!(recipe.missing_files(&rig.path("saved")), [] as [PathBuf; 0]);
    file
}

#[test]
fn export_pack_waits_for_the_world_of_the_last_edit() {
    let mut rig = Rig::new();
    rig.enter("Seed", "8");
    export(&mut rig, Path::new("out"));
    let pack = Pack::open(rig.path("out.loom")).unwrap();
    assert_eq!(pack.digest(), rig.session().finished_world().unwrap().digest());
    assert_eq!(pack.recipe(), rig.recipe());
}

#[test]
fn a_pack_is_generated_only_once_it_is_edited_and_the_edit_outlives_a_crash() {
    let (mut rig, pack) = on_pack();
    let digest = Pack::open(&pack).unwrap().digest();
    assert_eq!((rig.recipe().seed, &*rig.editor().title), (3, "isle - Landloom"));
    assert!(rig.session().report().unwrap().stages.is_empty());
    assert_eq!(rig.session().finished_world().unwrap().digest(), digest);
    assert!(rig.session().params().iter().any(|param| param.path == "shader.glow"));
    rig.enter("Seed", "4");
    rig.build();
    assert_ne!(rig.session().finished_world().unwrap().digest(), digest);

    let mut rig = rig.crash();
    rig.click("Recover");
    assert_eq!(RecipeFile::open(&save_elsewhere(&mut rig)).unwrap().recipe.seed, 4);
}

#[test]
fn saving_a_packs_recipe_loses_nothing() {
    let (mut rig, pack) = on_pack();
    let before = fs::read(&pack).unwrap();
    save_elsewhere(&mut rig);
    let unpacked = rig.editor().workspace.folders.unpacked();
    fs::remove_dir_all(unpacked).unwrap();
    rig.build();
    export(&mut rig, Path::new("again"));
    assert!(fs::read(rig.path("saved/again.loom")).unwrap() == before);
    assert!(Pack::open(&pack).unwrap().preset("look", "mossy").is_ok());
}

#[test]
fn a_damaged_pack_is_explained_and_changes_nothing() {
    let mut rig = Rig::new();
    let (path, recipe) = (rig.path("out.loom"), rig.recipe().clone());
    let bytes = include_bytes!("../../../../engine/crates/pack/tests/frozen/format-1.loom");
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    rig.open(&path);
    assert!(rig.shows("out.loom cannot be opened") && rig.shows("truncated"));
    assert_eq!((rig.recipe(), rig.session().documents_opened()), (&recipe, 0));
}
