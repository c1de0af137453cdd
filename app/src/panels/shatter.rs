//! The Shatter panel.

use egui::Ui;

use crate::editor::Workspace;

#[derive(Default)]
pub struct ShatterPanel {}

impl ShatterPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        super::scrolled(ui, |ui| super::form(ui, workspace, "shatter"));
    }
}
