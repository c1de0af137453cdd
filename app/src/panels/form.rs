//! A section of the recipe as a form, drawn from its declarations alone.

use egui::Ui;
use landloom_engine::Recipe;
use landloom_engine::param::{Entry, Params, Section};
use lucide_icons::Icon;

use super::{param_row, relevance};
use crate::editor::Workspace;
use crate::widgets::{self, Fold, theme};

/// Shows the parameter or section at a path of the recipe.
pub fn form(ui: &mut Ui, workspace: &mut Workspace, path: &str) {
    match Recipe::schema().entry(path) {
        Some(Entry::Param(param)) => param_row(ui, workspace, param),
        Some(Entry::Section(section)) => {
            if let Some(reason) = relevance::note_on(workspace.session.recipe(), path) {
                widgets::callout(ui, Icon::Info, theme::MUTED, reason);
            }
            contents(ui, workspace, section);
        }
        None => {}
    }
}

/// The everyday parameters, then the advanced ones behind a fold, then the groups.
fn contents(ui: &mut Ui, workspace: &mut Workspace, section: &Section) {
    let (mut everyday, mut advanced, mut groups) = (Vec::new(), Vec::new(), Vec::new());
    for entry in &section.entries {
        match entry {
            Entry::Param(param) if param.advanced => advanced.push(param),
            Entry::Param(param) => everyday.push(param),
            Entry::Section(group) => groups.push(group),
        }
    }
    everyday.into_iter().for_each(|param| param_row(ui, workspace, param));
    if !advanced.is_empty() {
        let changed = advanced.iter().any(|param| workspace.session.is_changed(param));
        let name = format!("{} › Advanced", section.label);
        if widgets::fold(ui, "Advanced", &name, Fold::Quiet, changed).1 {
            advanced.into_iter().for_each(|param| param_row(ui, workspace, param));
        }
    }
    for (index, group) in groups.into_iter().enumerate() {
        let kind = if index == 0 && !group.advanced { Fold::OpenGroup } else { Fold::ClosedGroup };
        let changed = group.params().into_iter().any(|param| workspace.session.is_changed(param));
        let name = format!("{} › {}", section.label, group.label);
        let (header, open) = widgets::fold(ui, &group.label, &name, kind, changed);
        header.on_hover_text(&group.doc);
        if open {
            contents(ui, workspace, group);
            ui.add_space(2.0);
        }
    }
}
