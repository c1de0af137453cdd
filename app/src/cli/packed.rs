//! A pack as a command's `WORLD`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use landloom_engine::pack::{Pack, PackError, rename_files};
use landloom_engine::{Preset, Recipe, World};
use tempfile::TempDir;

use super::error::CliError;
use crate::session::packs;

pub struct Packed {
    pub pack: Arc<Pack>,
    /// The pack's world, unless the flags ask for another.
    pub world: Option<World>,
    /// The files on disk that the flags name.
    pub outside: Vec<PathBuf>,
    /// Holds a copy of the pack's files, once something has needed them on disk.
    copy: Option<TempDir>,
}

impl Packed {
    pub fn open(path: &Path) -> Result<Self, CliError> {
        Ok(Self { pack: Arc::new(Pack::open(path)?), world: None, outside: Vec::new(), copy: None })
    }

    /// The pack's own preset, if it has the one that `KIND/NAME` names.
    pub fn preset(&self, word: &str) -> Option<Result<Preset, PackError>> {
        let is_it =
            |(kind, name): &(_, _)| format!("{kind}/{name}").to_lowercase() == word.to_lowercase();
        self.pack.preset_names().find(is_it).map(|(kind, name)| self.pack.preset(kind, name))
    }

    /// Makes each path absolute that is not one of the pack's, which lies in `folder`.
    pub fn anchor_outside_files(&mut self, recipe: &mut Recipe, folder: &Path) {
        let own = self.pack.recipe().files(Path::new(""));
        rename_files(recipe, |_, name| {
            if own.contains(&name.into()) || self.pack.file_names().any(|held| held == name) {
                return name.to_owned();
            }
            let path = folder.join(name);
            let path = std::path::absolute(&path).unwrap_or(path);
            self.outside.push(path.clone());
            path.display().to_string()
        });
    }

    pub fn is_unpacked(&self) -> bool {
        self.copy.is_some()
    }

    /// Copies the pack's files to a folder that lasts as long as this does, if there are any.
    pub fn unpack(&mut self, path: &Path) -> Result<Option<PathBuf>, CliError> {
        let files = self.pack.own_files();
        if self.is_unpacked() || files.is_empty() {
            return Ok(None);
        }
        let copy = tempfile::Builder::new().prefix("landloom-").tempdir().map_err(|cause| {
            CliError::File { action: "unpack into", path: std::env::temp_dir(), cause }
        })?;
        Ok(Some(packs::unpack(&files, path, self.copy.insert(copy).path())?))
    }
}
