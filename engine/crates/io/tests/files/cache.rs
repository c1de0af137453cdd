//! The importer, across changes to the recipe and to the file.

use std::sync::Arc;

use landloom_io::{Format, Importer, Window};
use landloom_recipe::{ByteOrder, RawSample};

use crate::scratch::*;

#[test]
fn a_slider_does_not_read_the_file_again_but_a_change_on_disk_does() {
    let scratch = Scratch::new();
    let path = scratch.write("a.asc", crate::ascii::PLAIN);
    let mut importer = Importer::new();
    let (mut recipe, folder) = recipe(&path, &[]);
    let first = importer.load(&recipe, &folder).unwrap();
    recipe.seed += 1;
    assert!(Arc::ptr_eq(&first, &importer.load(&recipe, &folder).unwrap()));

    // With its length and date the same, only a fresh read could show this edit.
    let date = path.metadata().unwrap().modified().unwrap();
    scratch.write("a.asc", crate::ascii::PLAIN.replace("10.5", "20.5"));
    let set_date = |date| {
        std::fs::File::options().write(true).open(&path).unwrap().set_modified(date).unwrap()
    };
    set_date(date);
    recipe.import.exaggeration = 2.0;
    assert_eq!(importer.load(&recipe, &folder).unwrap().height_m[(0, 0)], 21.0);
    assert!(!importer.is_stale());

    set_date(date + std::time::Duration::from_secs(5));
    assert!(importer.is_stale());
    assert_eq!(importer.load(&recipe, &folder).unwrap().height_m[(0, 0)], 41.0);
}

#[test]
fn after_any_changes_the_importer_gives_what_a_fresh_load_does() {
    let scratch = Scratch::new();
    let path = scratch.write("a.raw", bytes(&hills(80, 80), |m| (m as u16 * 8).to_be_bytes()));
    let changes = [
        ("import.exaggeration", ["1", "3"]),
        ("import.offset_m", ["0", "-40"]),
        ("import.spacing_m", ["auto", "4"]),
        ("import.height_range_m", ["auto", "5,50"]),
        ("import.height_unit", ["auto", "feet"]),
        ("import.smooth_steps", ["false", "true"]),
        ("import.crop_samples", ["none", "4,8,30,20"]),
        ("import.south_row_first", ["false", "true"]),
        ("import.keep_resolution", ["true", "false"]),
        ("import.keep_size", ["true", "false"]),
        ("world.resolution", ["64", "99"]),
    ];
    let mut importer = Importer::new();
    let (mut recipe, folder) = recipe(&path, &["world.resolution=64"]);
    for turn in 0..150 {
        let random = landloom_base::scramble(turn) as usize;
        let (path, values) = changes[random / 2 % changes.len()];
        recipe.set_text(path, values[random % 2]).unwrap();
        let kept = importer.load(&recipe, &folder).unwrap();
        let fresh = Importer::new().load(&recipe, &folder).unwrap();
        assert_eq!((kept.key, &kept.notices), (fresh.key, &fresh.notices), "turn {turn}");
    }
}

#[test]
fn findings_say_what_was_guessed() {
    let scratch = Scratch::new();
    let path = scratch.write("a.raw", bytes(&hills(129, 129), |m| (m as u16 * 40).to_be_bytes()));
    let (recipe, folder) = recipe(&path, &["import.crop_samples=1,2,30,40"]);
    let found = Importer::new().findings(&recipe, &folder).unwrap();
    assert_eq!((found.format, found.size), (Format::Raw, [129; 2]));
    assert_eq!(found.window, Window { column: 1, row: 2, width: 30, height: 40 });
    assert_eq!((found.raw_sample, found.byte_order), (Some(RawSample::U16), Some(ByteOrder::Big)));
    assert_eq!((found.height_range_m, found.range_is_guessed), (Some([0.0, 1000.0]), true));
    assert_eq!((found.spacing_m, found.spacing_is_guessed), ([64.0; 2], true));
}

#[test]
fn a_preview_is_small_covers_the_same_ground_and_marks_even_a_lone_void() {
    let scratch = Scratch::new();
    let mut ground = hills(301, 301);
    ground[(200, 50)] = f32::NAN;
    let path = scratch.write("a.r32", bytes(&ground, f32::to_le_bytes));
    let (recipe, folder) = recipe(&path, &["import.spacing_m=10"]);
    for (longer_side, side, void) in [(31, 31, (20, 5)), (400, 301, (200, 50))] {
        let preview = Importer::new().preview(&recipe, &folder, longer_side).unwrap();
        let layout = preview.elevation.layout;
        assert_eq!((layout.width, layout.height, layout.size_m()), (side, side, [3000.0; 2]));
        assert_eq!(preview.voids.cells().iter().filter(|&&void| void).count(), 1);
        assert!(preview.voids[void]);
    }
}
