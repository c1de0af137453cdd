//! The New dialog: every world and terrain preset, as a picture of the world that it makes.

use egui::Context;
use lucide_icons::Icon;

use super::task::Task;
use super::{Action, Editor};
use crate::session::Document;
use crate::viewport::Framing;
use crate::widgets;

impl Editor {
    /// Returns whether the gallery stays open.
    pub(super) fn gallery(&mut self, ctx: &Context) -> bool {
        let presets =
            ["world", "terrain"].map(|kind| self.workspace.presets.of_kind(kind)).concat();
        let folder = self.workspace.session.document().home();
        let mut chosen = None;
        let (closed, dismissed) = widgets::dialog(ctx, "New world", 860.0, |ui| {
            let mut about = "Choose a starting point. Everything about it can be changed.";
            widgets::dialog_scroll(ui, |ui| {
                widgets::card_grid(ui, presets.len(), 190.0, |ui, index, width| {
                    let preset = &presets[index];
                    let name = widgets::sentence_case(&preset.name);
                    let thumbnail =
                        || self.workspace.thumbnails.get(&preset.recipe(), &folder, Framing::Whole);
                    let card = widgets::card(ui, &name, width, false, thumbnail);
                    if (card.hovered() || card.has_focus()) && !preset.description.is_empty() {
                        about = &preset.description;
                    }
                    if card.clicked() {
                        chosen = Some(preset);
                    }
                });
            });
            widgets::dialog_buttons(ui, |ui| {
                let cancelled = widgets::dialog_button(ui, "Cancel").clicked();
                let real = widgets::labelled_button(ui, Icon::FileInput, "From an elevation file…");
                if real.clicked() {
                    self.workspace.request(Action::OpenElevation);
                }
                let (room, anchor) = (ui.available_rect_before_wrap(), egui::Align2::LEFT_CENTER);
                widgets::fitted_text(ui, room, anchor, about, widgets::theme::LABEL);
                cancelled
            })
        });
        if let Some(preset) = chosen {
            let mut recipe = preset.recipe();
            recipe.rebase(&folder, &folder);
            self.run(Task::Open(Box::new(Document::untitled(recipe, folder))).after_leaving());
        }
        chosen.is_none() && !closed && !dismissed
    }
}
