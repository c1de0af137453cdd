//! Plants and rocks: where they stand, how they move, and each one's shape.

use egui::Ui;
use landloom_engine::Recipe;
use landloom_engine::param::{Params, Section};
use landloom_engine::recipe::row_label;
use lucide_icons::Icon;

use super::table::{self, RowEditor, Table};
use super::{Panel, form, presets, scrolled};
use crate::editor::Workspace;
use crate::widgets::{self, Fold};

/// The Vegetation panel.
#[derive(Default)]
pub struct Vegetation {
    rows: RowEditor,
}

impl Vegetation {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if self.rows.open_row(workspace.session.recipe()).is_some() {
            return self.rows.page(ui, workspace, |_, _| {});
        }
        let sections = Panel::Vegetation.paths().iter();
        let sections = Vec::from_iter(sections.filter_map(|path| Recipe::schema().section(path)));
        scrolled(ui, |ui| {
            let Some((first, others)) = sections.split_first() else { return };
            form(ui, workspace, &first.path);
            presets::preset_strip(ui, workspace, &first.path);
            for section in others {
                if form::group(ui, workspace, &section.label, &section.path, Fold::ClosedGroup) {
                    presets::preset_strip(ui, workspace, &section.path);
                }
            }
            for table in sections.iter().flat_map(|section| section.tables()) {
                self.list(ui, workspace, table);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, workspace: &mut Workspace, section: &'static Section) {
        let name = format!("Vegetation › {}", section.path);
        let (header, open) = widgets::fold(ui, &section.label, &name, Fold::ClosedGroup, false);
        header.on_hover_text(&section.doc);
        let recipe = workspace.session.recipe();
        let Some(rows) = recipe.rows(&section.path).filter(|_| open) else { return };
        let noun = match &*section.path {
            "flora.props" => "prop",
            "flora.species" => "species",
            "vegetation.habitats" => "habitat",
            _ => "row",
        };
        let (table, names) = (Table { path: &section.path, noun }, rows.names());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for name in &names {
                let changed = table::is_changed(recipe, table, name).then_some(Icon::Pencil);
                if widgets::list_row(ui, changed, &row_label(name), "", false).clicked() {
                    self.rows.open(table, name);
                }
            }
        });
        if let Some(like) = names.first().map(|name| name.to_string()) {
            self.rows.add_button(ui, workspace, table, &like);
        }
    }
}
