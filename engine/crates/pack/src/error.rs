//! Why a pack could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use landloom_base::param::ParamError;

/// Why a pack could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// The file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file could not be written. What it held before is still there.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It is not a zip file, or its list of entries cannot be read.
    #[error("{} cannot be read as a pack: {reason}", called(path, "the data"))]
    #[non_exhaustive]
    NotAPack {
        /// The pack's file, if it came from one.
        path: Option<PathBuf>,
        /// What is wrong with it.
        reason: String,
    },
    /// It holds a version of something that this release does not know.
    #[error(
        "{} has {what} version {found}, and this Landloom knows version {known}: {}",
        called(path, "the pack"),
        if found > known { "it needs a newer release" } else { "build it again from its recipe" }
    )]
    #[non_exhaustive]
    Version {
        /// The pack's file, if it came from one.
        path: Option<PathBuf>,
        /// `format`, `detail` or `scatter`.
        what: &'static str,
        /// The version in the pack.
        found: u64,
        /// The newest that this release reads.
        known: u64,
    },
    /// One entry is missing, damaged, too large, or at odds with the others.
    #[error("{}: the entry `{}` {reason}", called(path, "the pack"), entry.escape_debug())]
    #[non_exhaustive]
    Entry {
        /// The pack's file, if it came from one.
        path: Option<PathBuf>,
        /// The entry's name.
        entry: String,
        /// What is wrong with it, as the rest of a sentence that starts with its name.
        reason: String,
    },
    /// A file that the recipe or a preset names cannot go into a pack.
    #[error("{parameter}: cannot pack {}: {cause}", file.display())]
    #[non_exhaustive]
    File {
        /// The path of the parameter that names it.
        parameter: String,
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A preset that shapes the world is of no use to a game, which has no generator.
    #[error("`{0}` changes how a world is generated, so a pack cannot hold it")]
    Preset(String),
    /// A value in the recipe is out of range.
    #[error(transparent)]
    Recipe(#[from] ParamError),
}

impl PackError {
    pub(crate) fn entry(entry: &str, reason: impl Into<String>) -> Self {
        Self::Entry { path: None, entry: entry.to_owned(), reason: reason.into() }
    }

    pub(crate) fn not_a_pack(reason: impl Into<String>) -> Self {
        Self::NotAPack { path: None, reason: reason.into() }
    }

    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if let Self::NotAPack { path, .. } | Self::Version { path, .. } | Self::Entry { path, .. } =
            &mut self
        {
            *path = Some(file.to_owned());
        }
        self
    }
}

fn called(path: &Option<PathBuf>, otherwise: &str) -> String {
    path.as_ref().map_or_else(|| otherwise.to_owned(), |path| path.display().to_string())
}

/// Refuses an entry unless something holds of it.
pub fn require(holds: bool, entry: &str, reason: &str) -> Result<(), PackError> {
    if holds { Ok(()) } else { Err(PackError::entry(entry, reason)) }
}
