//! The built-in presets and the user's, kept up to date with their folder.

use std::path::PathBuf;
use std::time::Instant;

use landloom_engine::Preset;
use landloom_engine::recipe::PresetFolder;
use notify::RecursiveMode;

use crate::platform::FolderWatch;

/// Every preset that the editor offers.
pub struct PresetShelf {
    /// The user's presets.
    pub folder: PresetFolder,
    watch: Option<FolderWatch>,
    users: Vec<Preset>,
    problems: Vec<String>,
}

impl PresetShelf {
    pub(super) fn new(path: PathBuf, ctx: egui::Context) -> Self {
        // A folder that cannot be made or watched only means that outside changes go unseen.
        std::fs::create_dir_all(&path).ok();
        let wake = move || ctx.request_repaint();
        let watch = FolderWatch::new(&path, RecursiveMode::Recursive, |_| true, wake).ok();
        let folder = PresetFolder::new(path);
        let mut shelf = Self { folder, watch, users: Vec::new(), problems: Vec::new() };
        shelf.refresh();
        shelf
    }

    /// The built-in presets of a kind, then the user's.
    pub fn of_kind(&self, kind: &str) -> Vec<Preset> {
        self.all().filter(|preset| preset.kind == kind).cloned().collect()
    }

    /// The built-in presets, then the user's.
    pub fn all(&self) -> impl Iterator<Item = &Preset> {
        Preset::built_in().iter().chain(&self.users)
    }

    /// What is wrong with each of the user's files that does not read.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    pub(super) fn refresh(&mut self) {
        let (users, errors) = self.folder.list();
        (self.users, self.problems) = (users, errors.iter().map(ToString::to_string).collect());
    }

    /// Takes in changes to the folder. Returns when to look again.
    pub(super) fn poll(&mut self) -> Option<Instant> {
        if self.watch.as_ref()?.changed() {
            self.refresh();
        }
        self.watch.as_ref()?.due()
    }
}
