//! Packs against a frozen one, which the generator made, and against damaged copies of it.

mod archive;
mod content;
mod files;
mod round_trip;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use crate::archive::{Sealed, zip};
use crate::{Pack, PackError};

/// Never write it again: it stands for every pack of format 1 that anyone has made.
const FROZEN: &[u8] = include_bytes!("../../tests/frozen/format-1.loom");

type Entries = BTreeMap<String, Vec<u8>>;

fn frozen() -> Pack {
    Pack::from_bytes(FROZEN).unwrap()
}

fn entries(bytes: &[u8]) -> Entries {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = |index| {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (file.name().unwrap().into_owned(), content)
    };
    let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    (0..count).map(entry).collect()
}

/// A pack of these entries whose sizes and checksums are all right.
fn resealed(entries: &Entries) -> Vec<u8> {
    let manifest: serde_json::Value = serde_json::from_slice(&entries["manifest.json"]).unwrap();
    let others = entries.iter().filter(|(name, _)| *name != "manifest.json");
    let sealed = others.map(|(name, content)| Sealed::new(name, content).unwrap());
    zip(manifest["digest"].as_str().unwrap().into(), sealed.collect()).unwrap()
}

/// Asserts that an entry is refused by name, for a reason that has these words.
#[track_caller]
fn assert_refused<T>(outcome: Result<T, PackError>, name: &str, words: &str) {
    match outcome.map(drop) {
        Err(PackError::Entry { entry, reason, .. }) if entry == name && reason.contains(words) => {}
        other => panic!("expected `{name}` to be refused as {words:?}: {other:?}"),
    }
}
