//! Files that released versions wrote, or that people wrote for them. They are never edited, and
//! every later version must open them.

use std::fs;
use std::path::{Path, PathBuf};

use landloom_recipe::{FORMAT_VERSION, Preset};

fn files_of(format: u32) -> Vec<PathBuf> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/format-{format}"));
    let entries = fs::read_dir(&folder).unwrap_or_else(|why| panic!("{}: {why}", folder.display()));
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn every_format_has_frozen_files_and_all_of_them_open() {
    for format in 1..=FORMAT_VERSION {
        let files = files_of(format);
        assert!(!files.is_empty(), "format {format} has no frozen file");
        for path in files {
            Preset::open(&path).unwrap_or_else(|why| panic!("{why}"));
        }
    }
}

#[test]
fn format_1_values_keep_their_meaning() {
    let open = |name: &str| {
        let path = files_of(1).into_iter().find(|path| path.ends_with(name)).unwrap();
        Preset::open(&path).unwrap().recipe()
    };
    let typed = open("hand-written.ron");
    assert_eq!((typed.seed, typed.world.resolution, typed.sky.hour), (77, 257, 9.0));
    let imported = open("imported.ron");
    assert!(imported.import.file.ends_with("valley.r16") && !imported.erosion.enabled);
    assert_eq!(imported.import.height_range_m, Some([-12.5, 2400.0]));
    assert_eq!(open("sky-preset.ron").sky.hour, 17.75);
}
