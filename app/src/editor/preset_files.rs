//! Saving, importing, exporting and deleting the user's presets.

use std::path::Path;

use landloom_engine::{Preset, RecipeError};

use super::question::Question;
use super::task::Task;
use super::{Action, Editor};
use crate::widgets::capitalised;

impl Editor {
    /// Keeps the present values under a name, asking first if that is taken.
    pub(super) fn save_preset(&mut self, kind: &str, name: &str) {
        let session = &self.workspace.session;
        let mut recipe = session.recipe().clone();
        recipe.anchor(&session.document().folder);
        let preset = match Preset::capture(kind, name, &recipe) {
            Ok(preset) => Box::new(preset),
            Err(error) => return self.workspace.toasts.warn(capitalised(error)),
        };
        if self.workspace.presets.all().any(|old| old.path.is_some() && old.is(kind, &preset.name))
        {
            let text = format!("You already have a preset called {}.", preset.name);
            let question = Question::new("Replace the preset?", text);
            self.ask(question.answer("Replace", Task::KeepPreset(preset)));
        } else {
            self.keep_preset(&preset);
        }
    }

    pub(super) fn keep_preset(&mut self, preset: &Preset) {
        let saved = self.workspace.presets.folder.save(preset);
        self.presets_changed(saved.map(|_| format!("Saved the preset {}", preset.name)));
    }

    pub(super) fn import_preset(&mut self, path: &Path) {
        let imported = self.workspace.presets.folder.import(path);
        if let Ok(preset) = &imported {
            self.workspace.request(Action::Presets(preset.kind));
        }
        self.presets_changed(imported.map(|preset| format!("Imported the preset {}", preset.name)));
    }

    pub(super) fn export_preset(&mut self, preset: &Preset, path: &Path) {
        self.presets_changed(preset.export(path).map(|()| format!("Exported {}", path.display())));
    }

    pub(super) fn confirm_preset_deletion(&mut self, preset: Box<Preset>) {
        let title = format!("Delete the preset {}?", preset.name);
        let question =
            Question::new(title, "This cannot be undone. Worlds that use it keep its values.");
        self.ask(question.answer("Delete", Task::DeletePreset(preset)));
    }

    pub(super) fn delete_preset(&mut self, preset: &Preset) {
        let removed = self.workspace.presets.folder.remove(preset);
        self.presets_changed(removed.map(|()| format!("Deleted the preset {}", preset.name)));
    }

    fn presets_changed(&mut self, outcome: Result<String, RecipeError>) {
        self.workspace.presets.refresh();
        match outcome {
            Ok(message) => self.workspace.toasts.done(message),
            Err(error) => self.workspace.toasts.error(capitalised(error)),
        }
    }
}
