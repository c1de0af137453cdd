//! Why a recipe or a preset could not be read or written.

use std::io;
use std::path::PathBuf;

use landloom_base::param::ParamError;

use crate::Faults;

/// Why a recipe or a preset could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// The file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file could not be written. What it held before is still there.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is not text, or is far too large.
    #[error("{} is not a recipe: {reason}", path.display())]
    NotARecipe {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The text has faults.
    #[error("{}", faults.listing(&format!("{}:", path.display())))]
    Faults {
        /// The file.
        path: PathBuf,
        /// Each fault and its place.
        faults: Faults,
    },
    /// A field was assigned a value that no file may hold.
    #[error(transparent)]
    Invalid(#[from] ParamError),
    /// No file can have this name on every system.
    #[error("a preset cannot be called `{0}`: use 1 to 64 letters, digits, spaces, `-` and `_`")]
    PresetName(String),
    /// There is no such kind of preset.
    #[error("there are no `{0}` presets; the kinds are {kinds}", kinds = crate::Preset::kinds().join(", "))]
    PresetKind(String),
}
