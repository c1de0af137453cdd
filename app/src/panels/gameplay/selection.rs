//! The selected thing's name, buttons and fields.

use egui::{Align, Align2, Layout, Sense, Ui, vec2};
use glam::{DVec2, DVec3};
use landloom_engine::Recipe;
use landloom_engine::param::Params;
use lucide_icons::Icon;

use super::select;
use crate::editor::Workspace;
use crate::panels::form::{form, row_form};
use crate::panels::map::visit;
use crate::tools::place::{Place, Sort, Thing, edits};
use crate::widgets::{self, theme};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(thing) = workspace.tools.get::<Place>().selected.clone() else { return };
    ui.add_space(2.0);
    let size = vec2(ui.available_width(), theme::ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        title(ui, workspace, &thing);
    });
    // A row that the title has just removed must not be shown, or editing would bring it back.
    match Place::follow(workspace).selected.clone() {
        Some(Thing::Row(sort, name)) => {
            if let Some(table) = Recipe::schema().section(&sort.table()) {
                ui.push_id((sort.noun(), &name), |ui| row_form(ui, workspace, table, &name));
            }
        }
        Some(Thing::Zone) => form(ui, workspace, "gameplay.zone"),
        None => {}
    }
}

/// Added from right to left.
fn title(ui: &mut Ui, workspace: &mut Workspace, thing: &Thing) {
    let (label, gameplay) = (thing.label(), workspace.session.recipe().gameplay.clone());
    let button = |ui: &mut Ui, icon, verb: &str| {
        widgets::icon_button(ui, icon, &format!("{verb} {label}")).clicked()
    };
    let Some(marker) = thing.marker(&gameplay) else {
        if let Some((centre_m, radius_m)) = workspace.tools.get::<Place>().survey.zone
            && button(ui, Icon::Locate, "Look at")
        {
            look_at(workspace, centre_m, radius_m);
        }
        let (room, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        widgets::fitted_text(ui, room, Align2::LEFT_CENTER, &label, theme::TEXT);
        return;
    };
    if button(ui, Icon::Trash2, "Delete") {
        edits::delete(workspace, thing);
        select(ui, workspace, None);
    }
    let mut changed = None;
    if button(ui, Icon::CopyPlus, "Duplicate") {
        changed = edits::duplicate(workspace, thing);
    }
    if button(ui, Icon::Locate, "Look at") {
        look_at(workspace, marker.at_m, marker.radius_m.unwrap_or(0.0));
    }
    if marker.sort == Sort::Checkpoint {
        let later = Some(marker.index + 1).filter(|&index| index < gameplay.checkpoints.len());
        for (icon, name, index) in [
            (Icon::ArrowDown, "Later in the course", later),
            (Icon::ArrowUp, "Earlier in the course", marker.index.checked_sub(1)),
        ] {
            let step =
                ui.add_enabled_ui(index.is_some(), |ui| widgets::icon_button(ui, icon, name));
            if let Some(index) = index.filter(|_| step.inner.clicked()) {
                changed = edits::reorder(workspace, marker.name, index);
            }
        }
    }
    let (id, name) = (ui.make_persistent_id(thing.path("")), "Name of the selected thing");
    if let (_, Some(typed)) = widgets::committed_text(ui, id, &label, name, ui.available_width()) {
        changed = edits::rename(workspace, thing, &typed);
    }
    if changed.is_some() {
        select(ui, workspace, changed);
    }
}

/// Brings the camera near a place, so that a circle about it is in view.
pub fn look_at(workspace: &mut Workspace, at_m: DVec2, radius_m: f64) {
    const NEAREST_M: f64 = 35.0;
    const PITCH_DEGREES: f64 = -45.0;
    let Some(world) = workspace.session.world() else { return };
    let half_m = DVec2::from(world.ground.layout.size_m()) / 2.0;
    let (at_m, mut camera) = (at_m.clamp(-half_m, half_m), workspace.viewport.camera());
    camera.pitch_degrees = PITCH_DEGREES;
    let fitting_m = 1.25 * radius_m / (camera.fov_degrees.to_radians() / 2.0).tan();
    let place = DVec3::new(at_m.x, world.top_at(at_m.x, at_m.y), at_m.y);
    workspace.viewport.set_camera(visit::seeing(camera, world, place, fitting_m.max(NEAREST_M)));
}
