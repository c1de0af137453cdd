//! One loader for WGSL, whether it is embedded or on disk.

mod error;
mod listing;
mod source;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use error::ShaderError;
pub use source::ShaderSource;

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// Where shaders come from: a folder if there is one, and the built-in ones for what it lacks.
#[derive(Clone, Debug, Default)]
pub struct Shaders {
    folder: Option<Arc<Path>>,
}

/// One file's text, without a byte-order mark or carriage returns.
#[derive(Clone, Debug)]
struct File {
    name: String,
    path: PathBuf,
    text: String,
}

impl Shaders {
    /// The built-in shaders.
    pub fn embedded() -> Self {
        Self::default()
    }

    /// The shaders in `folder`, and the built-in ones for any file that it lacks.
    pub fn with_folder(folder: impl AsRef<Path>) -> Self {
        Self { folder: Some(folder.as_ref().into()) }
    }

    /// The folder that overrides the built-in shaders.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The names of the built-in shaders, such as `render/terrain.wgsl`.
    pub fn built_in_names() -> Vec<String> {
        match EMBEDDED {
            Some(files) => files.iter().map(|(name, _)| name.to_string()).collect(),
            None => listing::wgsl_names(Path::new(CHECKOUT)),
        }
    }

    /// Reads a shader and, once each, the files that its `#include "name"` lines name.
    pub fn load(&self, name: &str) -> Result<ShaderSource, ShaderError> {
        ShaderSource::assemble(self, name)
    }

    fn read(&self, name: &str) -> Result<File, String> {
        if let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) {
            match std::fs::read_to_string(&path) {
                Ok(text) => return Ok(File::new(name, path, &text)),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(format!("cannot read {}: {cause}", path.display())),
            }
        }
        let text = built_in(name).ok_or_else(|| format!("there is no shader \"{name}\""))?;
        Ok(File::new(name, name.into(), &text))
    }
}

impl File {
    fn new(name: &str, path: PathBuf, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { name: name.to_owned(), path, text }
    }
}

fn built_in(name: &str) -> Option<String> {
    match EMBEDDED {
        Some(files) => files.iter().find(|file| file.0 == name).map(|file| file.1.to_owned()),
        None => std::fs::read_to_string(Path::new(CHECKOUT).join(name)).ok(),
    }
}
