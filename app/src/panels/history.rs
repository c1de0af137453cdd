//! The undo history as a list. A click goes back, or forward, to that step.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::editor::Workspace;
use crate::widgets::{self, theme};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let history = workspace.session.history();
    let mut clicked = None;
    super::padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, theme::ROW + 2.0, history.steps().len(), |ui, rows| {
            for index in rows {
                let step = &history.steps()[index];
                let saved = workspace.session.document().is_saved_as(&step.recipe);
                let icon = saved.then_some(Icon::Save);
                ui.set_opacity(if index > history.current() { 0.45 } else { 1.0 });
                let current = index == history.current();
                let row = widgets::list_row(ui, icon, &step.label, &step.detail, current);
                if row.accessible_name(format!("Step {index}: {}", step.label)).clicked() {
                    clicked = Some(index);
                }
            }
        });
    });
    if let Some(index) = clicked {
        workspace.session.go_to(index);
    }
}
