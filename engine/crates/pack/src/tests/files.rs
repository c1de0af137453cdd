//! The files and presets that go in with a world.

use std::fs;
use std::path::Path;

use landloom_recipe::{Preset, Recipe};

use super::*;
use crate::Extras;

fn write(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

fn recipe(settings: &[(&str, &str)]) -> Recipe {
    let mut recipe = Recipe::default();
    settings.iter().for_each(|(path, text)| recipe.set_text(path, text).unwrap());
    recipe
}

fn gather(recipe: &Recipe, folder: &Path) -> Result<Pack, PackError> {
    Pack::gather(frozen().world(), recipe, folder, &Extras::default())
}

fn text_of(pack: &Pack, parameter: &str) -> String {
    let name = pack.recipe().get(parameter).unwrap().to_string();
    String::from_utf8(pack.files().read(&name).unwrap().to_vec()).unwrap()
}

const GRASS: &str = "look.grounds.grass.color_image";
const ROCK: &str = "look.grounds.rock.color_image";
const SAND: &str = "look.grounds.sand.color_image";

#[test]
fn the_bytes_say_nothing_of_where_the_files_lay() {
    let [near, far] = ["art", "../elsewhere/deep"].map(|art| {
        let desk = tempfile::tempdir().unwrap();
        let home = desk.path().join("home");
        fs::create_dir(&home).unwrap();
        write(&home.join(art), &[("a.png", "grass"), ("b.png", "rock")]);
        let absolute = home.join(art).join("b.png").display().to_string();
        let recipe = recipe(&[(GRASS, &format!("{art}/a.png")), (ROCK, &absolute)]);
        gather(&recipe, &home).unwrap().to_bytes().unwrap()
    });
    assert!(near == far);
    let pack = Pack::from_bytes(&near).unwrap();
    assert!(pack.file_names().eq(["textures/a.png", "textures/b.png"]));
    assert_eq!([GRASS, ROCK].map(|it| text_of(&pack, it)), ["grass", "rock"]);
}

#[test]
fn files_of_one_name_are_kept_apart_unless_they_are_the_same() {
    let desk = tempfile::tempdir().unwrap();
    write(desk.path(), &[("1/a.png", "one"), ("2/A.png", "two"), ("3/a.png", "one")]);
    let recipe = recipe(&[(GRASS, "1/a.png"), (ROCK, "2/A.png"), (SAND, "3/a.png")]);
    let pack =
        Pack::from_bytes(&gather(&recipe, desk.path()).unwrap().to_bytes().unwrap()).unwrap();
    assert_eq!([GRASS, ROCK, SAND].map(|it| text_of(&pack, it)), ["one", "two", "one"]);
    let revisions: Vec<_> = pack.file_names().map(|name| pack.files().revision(name)).collect();
    assert!(matches!(revisions[..], [a, b] if a != b));
}

#[test]
fn any_name_becomes_one_that_every_system_allows() {
    let long = "é".repeat(300) + ".png";
    for name in ["what?.png", "CON.png", "a:b", "end.", "end ", "..", "", "é ü.png", &long] {
        let made = crate::names::portable(name);
        assert!(crate::names::is_safe(&made) && !made.contains(['?', ':']), "{made}");
        assert_eq!(made.ends_with(".png"), name.ends_with(".png"));
    }
    assert_eq!(crate::names::portable("é ü.png"), "é ü.png");
}

#[test]
fn a_missing_file_is_named_with_its_parameter() {
    let desk = tempfile::tempdir().unwrap();
    let error = gather(&recipe(&[(ROCK, "gone.png")]), desk.path()).unwrap_err().to_string();
    assert!(error.starts_with(ROCK) && error.contains("gone.png"), "{error}");
}

#[test]
fn a_shader_folder_gives_its_own_shaders_and_what_they_include() {
    let desk = tempfile::tempdir().unwrap();
    let hook = ("hooks/a.wgsl", "#include \"lib/noise.inc\"");
    let others =
        [("lib/noise.inc", "n"), ("copy.wgsl", "c"), ("big.loom", "x"), (".git/b.wgsl", "")];
    write(desk.path(), &[&[hook][..], &others].concat());
    let recipe = recipe(&[("shader_folder", ".")]);
    let with = |is_built_in| {
        let extras = Extras { is_built_in_shader: Some(is_built_in), ..Extras::default() };
        Pack::gather(frozen().world(), &recipe, desk.path(), &extras).unwrap()
    };
    let pack = with(|name, _| name == "copy.wgsl");
    assert!(pack.file_names().eq(["shaders/hooks/a.wgsl", "shaders/lib/noise.inc"]));
    assert_eq!(pack.recipe().shader_folder, "shaders");
    assert_eq!(with(|_, _| true).recipe().shader_folder, "");
}

#[test]
fn presets_come_back_with_their_files_and_replace_their_namesakes() {
    let desk = tempfile::tempdir().unwrap();
    write(desk.path(), &[("moss.png", "moss")]);
    let mut mossy = recipe(&[(ROCK, "moss.png"), ("sky.hour", "3")]);
    mossy.anchor(desk.path());
    let mut pack = gather(&Recipe::default(), desk.path()).unwrap();
    for (kind, name) in [("look", "Mossy"), ("sky", "NOON")] {
        pack.add_preset(&Preset::capture(kind, name, &mossy).unwrap()).unwrap();
    }
    let shaping = pack.add_preset(Preset::find("erosion", "crags").unwrap());
    assert!(matches!(shaping, Err(PackError::Preset(_))));

    let pack = Pack::from_bytes(&pack.to_bytes().unwrap()).unwrap();
    let mut recipe = pack.recipe().clone();
    pack.preset("look", "mossy").unwrap().apply(&mut recipe);
    pack.preset("sky", "noon").unwrap().apply(&mut recipe);
    let moss = pack.files().read(&recipe.get(ROCK).unwrap().to_string()).unwrap();
    assert_eq!((&*moss, recipe.sky.hour), (&b"moss"[..], 3.0));
    assert_eq!(
        pack.preset("weather", "blizzard").ok().as_ref(),
        Preset::find("weather", "blizzard")
    );
    assert!(pack.preset_names().any(|it| it == ("water_look", "peat")));
    assert_refused(pack.preset("world", "alpine"), "presets/world/alpine.ron", "missing");
    pack.check_presets().unwrap();
    let own = ["presets/look/Mossy.ron", "presets/sky/NOON.ron", "textures/moss.png"];
    assert!(pack.own_files().keys().eq(own));
}

#[test]
fn saving_replaces_a_file_only_with_a_pack_that_loads() {
    let desk = tempfile::tempdir().unwrap();
    let path = desk.path().join("world.loom");
    assert_eq!(frozen().save(&path).unwrap(), path.metadata().unwrap().len());
    let mut world = frozen().world().clone();
    world.detail.amount = f32::NAN;
    let broken = Pack::gather(&world, &Recipe::default(), desk.path(), &Extras::default());
    assert_refused(broken.unwrap().save(&path), "world/ground/table", "not finite");
    assert_eq!(Pack::open(&path).unwrap().digest(), frozen().digest());
}

#[test]
fn a_games_own_model_comes_back_by_the_name_that_it_was_given() {
    let desk = tempfile::tempdir().unwrap();
    write(desk.path(), &[("cart.obj", "v 0 0 0")]);
    let mut pack = gather(&Recipe::default(), desk.path()).unwrap();
    assert_eq!(pack.add_file(desk.path().join("cart.obj")).unwrap(), "models/cart.obj");
    let missing = pack.add_file(desk.path().join("horse.obj")).unwrap_err();
    assert!(missing.to_string().contains("horse.obj"));

    let pack = Pack::from_bytes(&pack.to_bytes().unwrap()).unwrap();
    assert_eq!(&*pack.files().read("models/cart.obj").unwrap(), b"v 0 0 0");
}
