//! Worlds and pictures, written to files.

mod batch;
mod features;
mod instances;
mod picture;
mod places;
mod raw;
mod terraces;
mod veins;

use std::io;
use std::path::{Path, PathBuf};

pub use picture::write_png;
pub use raw::export_raw;

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot be written: {cause}", path.display())]
#[non_exhaustive]
pub struct ExportError {
    /// The file or folder.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

impl ExportError {
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}
