//! Presets of each kind, as pictures of what they would make of the open world.

use egui::{Button, ComboBox, Key, Ui};
use landloom_engine::param::Params;
use landloom_engine::{Preset, Recipe};
use lucide_icons::Icon;

use crate::editor::{Action, Workspace};
use crate::viewport::Framing;
use crate::widgets::{self, theme};

/// The Presets panel.
pub struct Presets {
    /// The kind on show.
    pub kind: &'static str,
    name: String,
}

impl Default for Presets {
    fn default() -> Self {
        Self { kind: "world", name: String::new() }
    }
}

impl Presets {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        super::scrolled(ui, |ui| {
            self.choose_kind(ui, workspace);
            self.save_as(ui, workspace);
            for problem in workspace.presets.problems() {
                widgets::callout(ui, Icon::TriangleAlert, theme::ERROR, problem);
            }
            let all = workspace.presets.of_kind(self.kind);
            let (yours, built_in): (Vec<_>, Vec<_>) =
                all.iter().partition(|one| one.path.is_some());
            if all.is_empty() {
                widgets::hint(ui, "None yet. Give the present values a name to keep them.");
            }
            for (heading, presets) in [("Yours", yours), ("Built in", built_in)] {
                if !presets.is_empty() {
                    ui.add_space(theme::GAP);
                    widgets::hint(ui, heading);
                    widgets::card_grid(ui, presets.len(), 136.0, |ui, index, width| {
                        preset_card(ui, workspace, presets[index], width);
                    });
                }
            }
        });
    }

    fn choose_kind(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            let menu = ComboBox::from_id_salt("kind")
                .width(ui.available_width() - theme::ROW - theme::GAP)
                .selected_text(widgets::sentence_case(self.kind))
                .icon(widgets::paint_chevron);
            let shown = menu.show_ui(ui, |ui| {
                for kind in Preset::kinds() {
                    ui.selectable_value(&mut self.kind, kind, widgets::sentence_case(kind));
                }
            });
            shown.response.accessible_name("Kind of preset");
            if widgets::icon_button(ui, Icon::FolderOpen, "Import a preset…").clicked() {
                workspace.request(Action::ImportPreset);
            }
        });
    }

    fn save_as(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            let width = ui.available_width() - theme::ROW - theme::GAP;
            let field = widgets::line_edit(&mut self.name, width).hint_text("Name a new preset");
            let field = ui.add(field).accessible_name("Preset name");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let named = !self.name.trim().is_empty();
            let button =
                ui.add_enabled_ui(named, |ui| widgets::icon_button(ui, Icon::Save, "Save preset"));
            if named && (entered || button.inner.clicked()) {
                workspace.request(Action::SavePreset(self.kind, std::mem::take(&mut self.name)));
            }
        });
    }
}

/// [`preset_chips`] under a heading, at the foot of a panel.
pub fn preset_strip(ui: &mut Ui, workspace: &mut Workspace, section: &str) {
    if workspace.presets.all().any(|preset| preset.kind == section) {
        ui.add_space(theme::GAP);
        widgets::hint(ui, "Presets");
        preset_chips(ui, workspace, section);
    }
}

/// A section's presets as small buttons, of which the one in use is lit.
pub fn preset_chips(ui: &mut Ui, workspace: &mut Workspace, section: &str) {
    let mut params = Recipe::schema().section(section).map(|it| it.params()).unwrap_or_default();
    params.retain(|param| !param.placed);
    let values = Vec::from_iter(params.iter().map(|param| workspace.session.value(param)));
    let has_tables = Recipe::schema().section(section).is_some_and(|it| !it.tables().is_empty());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for preset in workspace.presets.of_kind(section) {
            let (theirs, name) = (preset.recipe(), widgets::sentence_case(&preset.name));
            let mut pairs = params.iter().zip(&values);
            let in_use = pairs
                .all(|(param, value)| theirs.get(&param.path).as_ref() == Some(value))
                && (!has_tables || workspace.with_preset(&preset) == *workspace.session.recipe());
            let mut chip = ui.add(Button::new(&name).selected(in_use));
            chip = chip.accessible_name(format!("Preset: {name}"));
            if !preset.description.is_empty() {
                chip = chip.on_hover_text(&preset.description);
            }
            if chip.clicked() {
                workspace.apply_preset(&preset);
            }
        }
    });
}

fn preset_card(ui: &mut Ui, workspace: &mut Workspace, preset: &Preset, width: f32) {
    let recipe = workspace.with_preset(preset);
    let in_use = recipe == *workspace.session.recipe();
    let name = widgets::sentence_case(&preset.name);
    let framing = match preset.kind {
        "world" | "terrain" | "fractal" | "warp" => Framing::Whole,
        "water_look" => Framing::Shore,
        _ => Framing::Overview,
    };
    let mut card = widgets::card(ui, &name, width, in_use, || {
        workspace.thumbnails.get(&recipe, &workspace.session.document().folder, framing)
    });
    if card.clicked() {
        workspace.apply_preset(preset);
    }
    if !preset.description.is_empty() {
        card = card.on_hover_text(&preset.description);
    }

    let corner = card.rect.with_min_x(card.rect.right() - theme::ROW);
    let corner = corner.with_min_y(corner.bottom() - theme::ROW);
    let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(corner));
    let more = widgets::icon_button(&mut corner, Icon::Ellipsis, &format!("More for {name}"));
    let mut menu = |ui: &mut Ui| {
        ui.set_width(140.0);
        if widgets::list_row(ui, Some(Icon::FileOutput), "Export…", "", false).clicked() {
            workspace.request(Action::ExportPreset(Box::new(preset.clone())));
        }
        if preset.path.is_some()
            && widgets::list_row(ui, Some(Icon::Trash2), "Delete…", "", false).clicked()
        {
            workspace.request(Action::DeletePreset(Box::new(preset.clone())));
        }
    };
    egui::Popup::menu(&more).show(&mut menu);
    card.context_menu(menu);
}
