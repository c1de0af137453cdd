//! Shaders edited on disk while the editor is open.

use std::fs;
use std::path::{Path, PathBuf};

use egui::Key;
use landloom_engine::Recipe;
use landloom_engine::param::Value;

use super::rig::Rig;
use crate::editor::Action;
use crate::panels::Panel;

const PICTURE: &str = "hooks/picture.wgsl";
const FIELD: &str = "hooks/field.wgsl";

/// Presses "Edit shaders", and returns the folder that it made.
fn edit_shaders(rig: &mut Rig) -> PathBuf {
    rig.editor().workspace.request(Action::Show(Panel::Shaders));
    rig.settle();
    rig.click("Edit shaders");
    rig.session().document().folder.join(&rig.recipe().shader_folder)
}

/// Saves as a Windows editor might: by renaming, with a byte-order mark and CRLF.
fn save(folder: &Path, name: &str, text: &str) {
    let partial = folder.join(name).with_extension("tmp");
    fs::write(&partial, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    fs::rename(partial, folder.join(name)).unwrap();
}

fn picture_hook(declarations: &str, colour: &str) -> String {
    let head = "fn picture_colour(colour: vec3f, uv: vec2f) -> vec3f {";
    format!("{declarations}\n{head}\n    return {colour};\n}}\n")
}

fn field_hook(declarations: &str, height: &str) -> String {
    let head = "fn field_hook(point: FieldPoint) -> FieldPoint {";
    format!(
        "{declarations}\n{head}\n    return FieldPoint(point.position_m, {height}, 0.0, 1.0);\n}}"
    )
}

/// The middle pixel of the viewport's texture, in sixteenths, which hides the dithering.
fn colour_on_show(rig: &Rig) -> [u8; 3] {
    let screen = rig.harness.state().workspace.viewport.screen.as_ref().unwrap();
    screen.middle_pixel().map(|channel| ((u16::from(channel) + 8) / 17) as u8)
}

#[test]
fn a_save_changes_the_picture_a_broken_one_keeps_it_and_shows_its_line_and_a_mended_one_clears() {
    let mut rig = Rig::drawing(1.0);
    let folder = edit_shaders(&mut rig);
    assert_ne!(colour_on_show(&rig), [15, 0, 0]);

    // A burst, of which only the last save counts.
    for colour in ["vec3f(0.0)", "nonsense", "vec3f(1.0, 0.0, 0.0)"] {
        save(&folder, PICTURE, &picture_hook("", colour));
    }
    rig.until("the edit", |rig| colour_on_show(rig) == [15, 0, 0]);

    rig.editor().settings.dock.close(Panel::Shaders);
    save(&folder, PICTURE, &picture_hook("", "vec3f(0.0, grean, 0.0)"));
    rig.until("the error's place", |rig| rig.shows("picture.wgsl:3:23"));
    assert!(rig.shows("return vec3f(0.0, grean, 0.0);") && rig.shows("Shader error"));
    // A picture drawn after the break still uses the last good shader.
    rig.enter("Seed", "7");
    rig.build();
    assert_eq!(colour_on_show(&rig), [15, 0, 0]);

    save(
        &folder,
        PICTURE,
        &picture_hook("// @param green: f32 = 1 [0, 1]", "vec3f(0.0, green, 0.0)"),
    );
    rig.until("the mended shader", |rig| colour_on_show(rig) == [0, 15, 0]);
    assert!(!rig.shows("picture.wgsl:3") && !rig.shows("Shader error"));

    // Half the light is 188 in sRGB.
    rig.enter("Green", "0.5");
    assert!(!rig.session().is_building());
    assert_eq!(colour_on_show(&rig), [0, 11, 0]);
    assert_eq!(rig.recipe().get("shader.green"), Some(Value::Number(0.5)));
    rig.command(Key::Z);
    assert_eq!(colour_on_show(&rig), [0, 15, 0]);

    fs::remove_file(folder.join(PICTURE)).unwrap();
    rig.until("the built-in shader", |rig| colour_on_show(rig) != [0, 15, 0]);
}

#[test]
fn a_field_hook_reshapes_the_world_and_the_saved_recipe_brings_it_back() {
    let mut rig = Rig::new();
    let values = "(world: (resolution: 64, peak_height_m: 1000), erosion: (enabled: false), \
                  settlements: (enabled: false), underground: (enabled: false))";
    let path = rig.path("mesa.ron");
    fs::write(&path, values).unwrap();
    rig.open(&path);
    rig.build();
    let folder = edit_shaders(&mut rig);
    assert_eq!(rig.recipe().shader_folder, "mesa-shaders");
    let is_at = |height_m: f64| {
        move |rig: &Rig| {
            let world = rig.session().finished_world();
            world.is_some_and(|world| (world.height_at(0.0, 0.0) - height_m).abs() < 0.01)
        }
    };

    save(&folder, FIELD, &field_hook("// @param level: f32 = 0.25 [0, 1]", "level"));
    rig.until("the hook's ground", is_at(250.0));
    assert!(rig.shows("The land itself depends on these shaders") && rig.shows("Custom shaders"));
    rig.enter("Level", "0.5");
    rig.until("the slider's ground", is_at(500.0));

    rig.command(Key::S);
    let mut rig = rig.restart();
    rig.open(&path);
    rig.until("the saved world", is_at(500.0));
    assert!(!rig.session().is_dirty());
}

#[test]
fn the_recipe_names_a_checkouts_shaders_just_while_the_land_depends_on_them() {
    let mut rig = Rig::new();
    let checkout = rig.path("checkout");
    fs::create_dir_all(checkout.join("hooks")).unwrap();
    rig.editor().workspace.shaders.checkout = Some(checkout.clone());
    rig.settle();

    save(&checkout, PICTURE, &picture_hook("// @param fade: bool = true", "colour"));
    rig.until("the parameter", |rig| {
        rig.session().params().iter().any(|p| p.path == "shader.fade")
    });
    assert!(!rig.session().is_dirty() && !rig.session().is_building());

    save(&checkout, FIELD, &field_hook("", "0.5"));
    rig.until("the record", |rig| rig.recipe().shader_folder == "checkout");
    fs::remove_file(checkout.join(FIELD)).unwrap();
    rig.until("the record's removal", |rig| rig.recipe().shader_folder.is_empty());
}

#[test]
fn a_world_whose_shaders_are_broken_opens_with_the_built_in_ones_and_says_so() {
    let mut rig = Rig::new();
    fs::create_dir_all(rig.path("mine/hooks")).unwrap();
    fs::write(rig.path("mine").join(FIELD), "#include \"nowhere.wgsl\"").unwrap();
    rig.open(&rig.write_recipe("a.ron", "shader_folder: \"mine\""));
    rig.build();
    assert!(rig.shows("field.wgsl:1:10") && rig.session().finished_world().is_some());

    rig.click("Stop using it");
    assert_eq!(rig.recipe().shader_folder, Recipe::default().shader_folder);
    assert!(!rig.shows("field.wgsl:1:10"));
    rig.command(Key::Z);
    assert!(rig.shows("field.wgsl:1:10"));
}
