//! The Shatter panel: a prop to place and smash, its replay, and the options of a burst.

use egui::{Align2, Button, Key, Sense, Ui, vec2};
use landloom_engine::recipe::row_label;
use lucide_icons::Icon;

use super::presets::preset_strip;
use super::table::{RowEditor, Table};
use super::{form, scrolled};
use crate::editor::{Action, Workspace};
use crate::tools;
use crate::tools::smash::Smash;
use crate::widgets::{self, NumberEdit, Scale, theme};

const PROPS: Table = Table { path: "shatter.props", noun: "prop" };
const SPEED: Scale = Scale {
    limits: [0.02, 1.0],
    slider: Some([0.02, 1.0]),
    logarithmic: true,
    whole: false,
    unit: "×",
};

pub struct ShatterPanel {
    rows: RowEditor,
    /// The share of real time at which a replay runs.
    speed: f64,
    /// Whether a replay starts again once its shards have gone.
    loops: bool,
    preset_name: String,
}

impl Default for ShatterPanel {
    fn default() -> Self {
        Self { rows: RowEditor::default(), speed: 0.2, loops: false, preset_name: String::new() }
    }
}

impl ShatterPanel {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let mut smash = std::mem::take(workspace.tools.get::<Smash>());
        smash.follow(workspace);
        let has_ended = workspace.stage.runtime().is_some_and(|it| it.debris.is_still());
        if self.loops && has_ended && smash.can_replay() {
            smash.replay(workspace, self.speed);
            ui.ctx().request_repaint();
        }
        if let Some((_, name)) = self.rows.open_row(workspace.session.recipe()) {
            smash.kind = name;
            let (speed, loops) = (&mut self.speed, &mut self.loops);
            self.rows.page(ui, workspace, |ui, workspace| {
                bench(ui, workspace, &mut smash, speed, loops);
            });
        } else {
            scrolled(ui, |ui| {
                self.kinds(ui, workspace, &mut smash.kind);
                bench(ui, workspace, &mut smash, &mut self.speed, &mut self.loops);
                form(ui, workspace, "shatter");
                preset_strip(ui, workspace, "shatter");
                self.saving(ui, workspace);
            });
        }
        *workspace.tools.get::<Smash>() = smash;
    }

    fn kinds(&mut self, ui: &mut Ui, workspace: &Workspace, chosen: &mut String) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (name, _) in workspace.session.recipe().shatter.props.iter() {
                let chip = ui.add(Button::new(row_label(name)).selected(name == chosen));
                if chip.accessible_name(format!("Prop: {}", row_label(name))).clicked() {
                    name.clone_into(chosen);
                }
            }
            let edit = format!("Edit or copy {}", row_label(chosen));
            if widgets::icon_button(ui, Icon::Pencil, &edit).clicked() {
                self.rows.open(PROPS, chosen);
            }
        });
    }

    fn saving(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        ui.horizontal(|ui| {
            let width = ui.available_width() - theme::ROW - theme::GAP;
            let field = widgets::line_edit(&mut self.preset_name, width);
            let field = ui.add(field.hint_text("Save these as a preset called…"));
            let field = field.accessible_name("Shatter preset name");
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let has_name = !self.preset_name.trim().is_empty();
            let save =
                |ui: &mut Ui| widgets::icon_button(ui, Icon::Save, "Save the shatter preset");
            if (ui.add_enabled_ui(has_name, save).inner.clicked() || entered) && has_name {
                let name = std::mem::take(&mut self.preset_name);
                workspace.request(Action::SavePreset("shatter", name));
            }
        });
    }
}

/// The tool, and the replay of its last burst.
fn bench(
    ui: &mut Ui,
    workspace: &mut Workspace,
    smash: &mut Smash,
    speed: &mut f64,
    loops: &mut bool,
) {
    ui.horizontal(|ui| {
        tools::toggle::<Smash>(ui, workspace, Icon::Hammer, "Place and smash");
        if widgets::icon_button(ui, Icon::Undo2, "Mend the smashed props").clicked() {
            smash.mend(workspace);
            *loops = false;
        }
        if widgets::icon_button(ui, Icon::Trash2, "Clear away the props and shards").clicked() {
            smash.clear(workspace);
        }
    });
    ui.horizontal(|ui| {
        ui.add_enabled_ui(smash.can_replay(), |ui| {
            let replay = widgets::labelled_button(ui, Icon::Rewind, "Replay");
            let about = "Throws the last burst again, with the options as they are now.";
            if replay.on_hover_text(about).on_disabled_hover_text("Smash a prop first.").clicked() {
                smash.replay(workspace, *speed);
            }
            *loops ^= widgets::labelled_toggle(ui, Icon::Repeat, "Loop", *loops).clicked();
        });
    });
    labelled(ui, "Replay speed", "The share of real time at which a replay runs.", |ui, width| {
        let id = ui.scope_id().with("speed");
        let (_, edit) = widgets::number_field(ui, id, "Replay speed", *speed, &SPEED, width, None);
        if let Some(NumberEdit::Dragged(new) | NumberEdit::Typed(new)) = edit {
            *speed = new.clamp(SPEED.limits[0], SPEED.limits[1]);
            if workspace.stage.time_scale < 1.0 {
                workspace.stage.time_scale = *speed;
            }
        }
    });
    labelled(ui, "Blow", "Whether a click also drives the pieces away from you.", |ui, _| {
        smash.strikes ^= widgets::switch(ui, smash.strikes, "Blow").clicked();
    });
    ui.separator();
}

/// A line in the columns of the parameters' rows.
fn labelled(ui: &mut Ui, label: &str, about: &str, control: impl FnOnce(&mut Ui, f32)) {
    let width = ui.available_width() - theme::ROW - 2.0 * theme::GAP;
    let label_width = (width * 0.46).min(200.0).round();
    ui.horizontal_top(|ui| {
        let (room, response) =
            ui.allocate_exact_size(vec2(label_width, theme::ROW), Sense::hover());
        response.on_hover_text(about);
        widgets::fitted_text(ui, room, Align2::LEFT_CENTER, label, theme::LABEL);
        control(ui, width - label_width);
    });
}
