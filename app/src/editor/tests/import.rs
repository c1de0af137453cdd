use std::path::{Path, PathBuf};

use egui::{Key, vec2};
use landloom_engine::recipe::ByteOrder;

use super::Rig;

const PREVIEW: &str = "Preview: drag to crop";

fn shade(x: usize, z: usize) -> u16 {
    (30_000.0 + 20_000.0 * (x as f32 * 0.07).sin() + 9000.0 * (z as f32 * 0.05).cos()) as u16
}

/// Big-endian shades with no header.
fn write_raw(rig: &Rig, [width, height]: [usize; 2]) -> PathBuf {
    let bytes = (0..width * height).flat_map(|at| shade(at % width, at / width).to_be_bytes());
    std::fs::write(rig.path("hills.raw"), Vec::from_iter(bytes)).unwrap();
    rig.path("hills.raw")
}

fn wait_for(rig: &mut Rig, text: &str) {
    rig.until(text, |rig| rig.shows(text));
}

fn accept(rig: &mut Rig, button: &str) {
    rig.click(button);
    rig.until("the dialog close", |rig| !rig.shows(button));
    rig.build();
}

fn import_as_it_is(rig: &mut Rig, path: &Path) {
    rig.drop_file(path);
    rig.press(Key::Enter);
    rig.until("the file open", |rig| rig.recipe().import.is_used());
    rig.build();
}

#[test]
fn guesses_are_marked_and_what_is_typed_over_them_reaches_the_world() {
    let mut rig = Rig::new();
    rig.drop_file(&write_raw(&rig, [101, 101]));
    wait_for(&mut rig, "101 × 101 samples");
    for label in ["Spacing", "Height range", "Byte order"] {
        assert!(rig.shows(&format!("{label} is guessed")), "{label}");
    }
    assert!(!rig.recipe().import.is_used(), "nothing changes before Import");

    rig.enter("Spacing", "2,5");
    rig.enter("Height range 2", "500");
    rig.enter("Exaggeration", "2");
    wait_for(&mut rig, "250 m × 250 m");
    assert!(!rig.shows("Spacing is guessed") && rig.shows("Byte order is guessed"));
    accept(&mut rig, "Import this ground");

    let ground = &rig.session().world().unwrap().ground;
    assert_eq!(ground.layout.size_m(), [250.0; 2]);
    assert!((ground.height_m[(7, 30)] - f32::from(shade(7, 30)) / 65.535).abs() < 1e-3);
    assert!(rig.session().is_dirty(), "the settings are not in the file");
}

#[test]
fn a_crop_is_dragged_out_then_moved_and_then_resized() {
    let mut rig = Rig::new();
    rig.drop_file(&write_raw(&rig, [101, 101]));
    wait_for(&mut rig, PREVIEW);
    // Its handles reach 8 points past the picture.
    let picture = rig.control(PREVIEW).rect().shrink(8.0);
    let mut drag = |from: [f32; 2], by: [f32; 2]| {
        rig.drag(picture.lerp_inside(vec2(from[0], from[1])), picture.size() * vec2(by[0], by[1]));
    };
    drag([0.6, 0.7], [-0.4, -0.5]);
    drag([0.4, 0.4], [0.1, -0.35]);
    drag([0.7, 0.25], [0.2, 0.1]);
    accept(&mut rig, "Import this ground");

    assert_eq!(rig.recipe().import.crop_samples, Some([30, 0, 61, 51]));
    let ground = &rig.session().world().unwrap().ground;
    assert!((ground.height_m[(0, 50)] - f32::from(shade(30, 50)) / 65.535).abs() < 1e-3);
}

#[test]
fn a_file_that_cannot_be_guessed_is_explained_and_opens_once_its_size_is_given() {
    let mut rig = Rig::new();
    rig.drop_file(&write_raw(&rig, [120, 70]));
    wait_for(&mut rig, "make no square");
    rig.press(Key::Enter);
    assert!(rig.shows("“Raw size”") && !rig.recipe().import.is_used());

    rig.enter("Raw size", "120x70");
    wait_for(&mut rig, "120 × 70 samples");
    accept(&mut rig, "Import this ground");
    assert_eq!(rig.session().world().unwrap().ground.layout.height, 70);
}

#[test]
fn voids_are_counted_and_a_further_void_value_can_be_named() {
    let mut rig = Rig::new();
    let grid = "ncols 3\nnrows 3\ncellsize 30\n10 0 12\n11 -9999 13\n0 13 14\n";
    std::fs::write(rig.path("gaps.asc"), grid).unwrap();
    rig.drop_file(&rig.path("gaps.asc"));
    wait_for(&mut rig, "1 void, hatched");
    rig.enter("No data", "0");
    wait_for(&mut rig, "3 voids, hatched");
    accept(&mut rig, "Import this ground");
    assert_eq!(rig.session().world().unwrap().ground.min_m, 10.0);
}

#[test]
fn adjusting_an_open_file_is_one_undo_step_and_escape_changes_nothing() {
    let mut rig = Rig::new();
    let path = write_raw(&rig, [101, 101]);
    import_as_it_is(&mut rig, &path);
    assert!(!rig.session().is_dirty());
    let plain = rig.recipe().clone();

    let adjust = |rig: &mut Rig| {
        rig.click("Preview and crop…");
        wait_for(rig, PREVIEW);
        rig.enter("Exaggeration", "3");
        rig.click("Byte order");
        rig.click("Little");
    };
    adjust(&mut rig);
    rig.press(Key::Escape);
    assert!(!rig.shows(PREVIEW) && *rig.recipe() == plain);

    adjust(&mut rig);
    accept(&mut rig, "Apply this ground");
    assert_eq!(
        (rig.recipe().import.exaggeration, rig.recipe().import.byte_order),
        (3.0, ByteOrder::Little)
    );
    rig.command(Key::Z);
    assert_eq!(*rig.recipe(), plain);
}

#[test]
fn unsaved_changes_are_asked_about_before_an_import_replaces_them() {
    let mut rig = Rig::new();
    rig.command(Key::R);
    let edited = rig.recipe().clone();
    rig.drop_file(&write_raw(&rig, [101, 101]));
    rig.press(Key::Enter);
    wait_for(&mut rig, "Save the changes");
    rig.click("Cancel");
    assert!(*rig.recipe() == edited && rig.shows(PREVIEW));

    rig.click("Import this ground");
    wait_for(&mut rig, "Save the changes");
    rig.click("Don't save");
    assert!(rig.recipe().import.is_used() && !rig.shows(PREVIEW));
}

#[test]
fn a_file_wider_than_a_world_is_offered_at_a_lower_resolution() {
    let mut rig = Rig::new();
    let row = "5 6 7 ".repeat(3000) + "\n";
    std::fs::write(
        rig.path("long.asc"),
        format!("ncols 9000\nnrows 4\ncellsize 1\n{}", row.repeat(4)),
    )
    .unwrap();
    rig.drop_file(&rig.path("long.asc"));
    wait_for(&mut rig, "4096 × 3 samples");
    accept(&mut rig, "Import this ground");
    assert_eq!(rig.session().world().unwrap().ground.layout.width, 4096);
}
