//! The user's own presets.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Preset, sort};
use crate::RecipeError;

const MAX_NAME_CHARS: usize = 64;

/// A folder of presets, laid out as `KIND/NAME.ron`. It need not exist yet.
#[derive(Clone, Debug)]
pub struct PresetFolder(PathBuf);

impl PresetFolder {
    /// The presets in this folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// Every preset that reads, by kind and name, and an error for each file that does not.
    ///
    /// A file says its own kind, so one that was dropped straight into the folder counts too.
    pub fn list(&self) -> (Vec<Preset>, Vec<RecipeError>) {
        let outer = children(&self.0);
        let inner: Vec<_> = outer.iter().flat_map(|folder| children(folder)).collect();
        let is_ron = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("ron"));
        let (mut presets, mut errors) = (Vec::new(), Vec::new());
        for path in outer.iter().chain(&inner).filter(|path| is_ron(path) && path.is_file()) {
            match Preset::open(path) {
                Ok(preset) => presets.push(preset),
                Err(error) => errors.push(error),
            }
        }
        sort(&mut presets);
        (presets, errors)
    }

    /// Saves a preset, in place of any of the same kind and name. Returns its file.
    pub fn save(&self, preset: &Preset) -> Result<PathBuf, RecipeError> {
        if !is_portable(&preset.name) {
            return Err(RecipeError::PresetName(preset.name.clone()));
        }
        let folder = self.0.join(preset.kind);
        fs::create_dir_all(&folder)
            .map_err(|cause| RecipeError::Write { path: folder.clone(), cause })?;
        let same = self.list().0.into_iter().find(|old| old.is(preset.kind, &preset.name));
        let path = same.and_then(|old| old.path);
        let path = path.unwrap_or_else(|| folder.join(format!("{}.ron", preset.name)));
        preset.export(&path).map(|()| path)
    }

    /// Copies a preset file in. If another preset has its name, it gets a number: none is replaced.
    pub fn import(&self, file: &Path) -> Result<Preset, RecipeError> {
        let mut preset = Preset::open(file)?;
        let stem = preset.name.replace(|c| !is_allowed(c), "_");
        let stem: String = stem.trim().chars().take(MAX_NAME_CHARS - 8).collect();
        let (present, _) = self.list();
        preset.name.clone_from(&stem);
        for number in 2.. {
            let broken_file = self.0.join(preset.kind).join(format!("{}.ron", preset.name));
            match present.iter().find(|old| old.is(preset.kind, &preset.name)) {
                Some(old) if old.recipe == preset.recipe => return Ok(old.clone()),
                None if !broken_file.exists() => break,
                _ => preset.name = format!("{stem} {number}"),
            }
        }
        Ok(Preset { path: Some(self.save(&preset)?), ..preset })
    }

    /// Deletes the preset of this kind and name, if the folder has one.
    pub fn remove(&self, preset: &Preset) -> Result<(), RecipeError> {
        let same = self.list().0.into_iter().find(|old| old.is(preset.kind, &preset.name));
        let Some(path) = same.and_then(|old| old.path) else { return Ok(()) };
        fs::remove_file(&path).map_err(|cause| RecipeError::Write { path, cause })
    }
}

/// Leaves out hidden files, such as those of a save in progress.
fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_allowed(character: char) -> bool {
    character.is_alphanumeric() || " -_'()&+,".contains(character)
}

fn is_portable(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let is_windows_device = matches!(
        lower.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && name.chars().all(is_allowed)
        && !is_windows_device
}
