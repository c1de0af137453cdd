//! Noticing that files have changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The length and date of each file that an import read, or looked for and did not find.
#[derive(Debug, Default)]
pub(super) struct Stamps(Vec<(PathBuf, Stamp)>);

type Stamp = Option<(u64, Option<SystemTime>)>;

impl Stamps {
    /// Call this before reading the file, so that a change during the read is noticed too.
    pub fn add(&mut self, path: PathBuf) {
        let now = stamp(&path);
        self.0.push((path, now));
    }

    /// Those that were there.
    pub fn found(self) -> impl Iterator<Item = PathBuf> {
        self.0.into_iter().filter_map(|(path, stamp)| stamp.map(|_| path))
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(path, then)| stamp(path) == *then)
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}
