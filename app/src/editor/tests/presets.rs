use std::fs;
use std::path::Path;

use egui::Key;
use landloom_engine::Preset;

use super::Rig;
use crate::viewport::Framing;
use crate::widgets::Thumbnail;

#[test]
fn a_section_is_saved_as_a_preset_and_applied_as_one_step_that_leaves_the_rest() {
    let mut rig = Rig::new();
    rig.enter("Erosion › Talus", "31");
    rig.enter("Erosion › Lakes", "0.9");
    let kept = rig.recipe().erosion.clone();
    rig.click("Erosion presets");
    rig.enter("Preset name", "Mine");

    let mut rig = rig.crash();
    rig.click("Discard");
    rig.enter("Seed", "8");
    let before = rig.recipe().clone();
    rig.click("Erosion presets");
    rig.click("Mine");
    assert_eq!((&rig.recipe().erosion, rig.recipe().seed), (&kept, 8));
    rig.command(Key::Z);
    assert_eq!(*rig.recipe(), before);
}

#[test]
fn a_preset_is_exported_deleted_and_imported_and_the_engine_reads_the_same_file() {
    let mut rig = Rig::new();
    rig.enter("Erosion › Talus", "31");
    rig.click("Erosion presets");
    rig.enter("Preset name", "Mine");
    rig.click("More for Mine");
    rig.click("Export…");
    rig.give_path(Path::new("Shared"));
    let file = rig.path("Shared.ron");
    assert_eq!(Preset::open(&file).unwrap().recipe().erosion.talus_degrees, 31.0);

    for name in ["More for Mine", "Delete…", "Delete"] {
        rig.click(name);
    }
    assert!(!rig.shows("More for Mine"));
    rig.drop_file(&file);
    assert!(rig.shows("More for Shared"));
}

#[test]
fn the_users_preset_folder_is_watched_and_a_broken_file_in_it_is_named() {
    let mut rig = Rig::new();
    rig.click("Erosion presets");
    let presets = rig.editor().workspace.folders.presets();
    fs::write(presets.join("Pasted.ron"), "(preset: erosion, erosion: (lakes: 1))").unwrap();
    rig.until("the new preset", |rig| rig.shows("More for Pasted"));
    fs::write(presets.join("Pasted.ron"), "(preset: erosion, erosion: (lakes: 9))").unwrap();
    rig.until("the fault", |rig| rig.shows("Pasted.ron:1:"));
}

#[test]
fn thumbnails_are_pictures_of_the_worlds_that_their_recipes_make() {
    let mut rig = Rig::new();
    let (ctx, mut recipe) = (rig.harness.ctx.clone(), rig.recipe().clone());
    let pictures = [1, 2].map(|seed| {
        recipe.seed = seed;
        loop {
            let workspace = &mut rig.editor().workspace;
            match workspace.thumbnails.get(&recipe, Path::new(""), Framing::Whole) {
                Thumbnail::Ready(texture) => {
                    let uploads = ctx.tex_manager().write().take_delta();
                    break uploaded(uploads, texture.id());
                }
                Thumbnail::Failed(reason) => panic!("{reason}"),
                Thumbnail::Waiting => {
                    workspace.thumbnails.end_frame(true, workspace.session.shaders())
                }
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    });
    let differing =
        pictures[0].iter().zip(&pictures[1]).filter(|(one, other)| one != other).count();
    assert!(differing > pictures[0].len() / 10, "only {differing} pixels depend on the seed");
}

fn uploaded(mut uploads: egui::TexturesDelta, id: egui::TextureId) -> Vec<egui::Color32> {
    let egui::ImageData::Color(image) = uploads.set[&id][0].image.clone();
    uploads.clear();
    image.pixels.clone()
}
