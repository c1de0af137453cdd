//! The seed explorer: this recipe under other seeds, as pictures to choose from.

use egui::{Align, Layout, Ui};
use landloom_engine::param::Value;
use lucide_icons::Icon;

use crate::editor::Workspace;
use crate::session::Command;
use crate::viewport::Framing;
use crate::widgets::{self, theme};

const SEEDS_A_PAGE: u32 = 12;

/// The Seeds panel.
#[derive(Default)]
pub struct Seeds {
    /// The first seed shown. It stays put when one is adopted, so that the rest can still be tried.
    first: Option<u32>,
}

impl Seeds {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let current = workspace.session.recipe().seed;
        let first = self.first.get_or_insert(current);
        super::scrolled(ui, |ui| {
            if workspace.session.recipe().import.is_used() {
                let note = "An elevation file makes this ground, so a seed changes only its erosion \
                            and added detail.";
                widgets::callout(ui, Icon::Info, theme::MUTED, note);
            }
            ui.horizontal(|ui| {
                widgets::hint(ui, "Click a picture to use its seed.");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::icon_button(ui, Icon::ChevronRight, "Next seeds").clicked() {
                        *first = first.wrapping_add(SEEDS_A_PAGE);
                    }
                    if widgets::icon_button(ui, Icon::ChevronLeft, "Previous seeds").clicked() {
                        *first = first.wrapping_sub(SEEDS_A_PAGE);
                    }
                });
            });
            widgets::card_grid(ui, SEEDS_A_PAGE as usize, 125.0, |ui, index, width| {
                let seed = first.wrapping_add(index as u32);
                let card =
                    widgets::card(ui, &format!("Seed {seed}"), width, seed == current, || {
                        let mut recipe = workspace.session.recipe().clone();
                        recipe.seed = seed;
                        workspace.thumbnails.get(
                            &recipe,
                            &workspace.session.document().folder,
                            Framing::Whole,
                        )
                    });
                if card.clicked() {
                    workspace.apply(Command::set("seed", Value::Whole(seed.into())));
                }
            });
        });
    }
}
