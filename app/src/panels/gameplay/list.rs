//! Everything that is placed, as one list that scrolls.

use egui::{Frame, ScrollArea, Ui};
use landloom_engine::param::Choice;
use landloom_engine::recipe::{Gameplay, row_label};
use lucide_icons::Icon;

use crate::arena::Plan;
use crate::editor::Workspace;
use crate::session::Command;
use crate::tools::place::{Marker, Place, Sort, Thing, edits};
use crate::widgets::{self, quantity, theme};

const ROW_HEIGHT: f32 = theme::ROW + 2.0;
/// Half a row shows that there are more.
const ROWS_SHOWN: f32 = 5.5;

#[derive(Default)]
pub struct List {
    /// The selection that it has scrolled to.
    followed: Option<Thing>,
    offset: f32,
}

impl List {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let gameplay = workspace.session.recipe().gameplay.clone();
        let count = Sort::ALL.iter().map(|sort| sort.count(&gameplay)).sum();
        if count == 0 {
            let text = "Choose a thing above, and click the ground. \
                        A match lays out for itself whatever you leave out.";
            widgets::hint(ui, text);
            return lay_out_button(ui, workspace, "Lay out a match for me");
        }
        let selected = workspace.tools.get::<Place>().selected.clone();
        let height = ROW_HEIGHT * ROWS_SHOWN;
        let mut area = ScrollArea::vertical().id_salt("placed things").auto_shrink([false, true]);
        if std::mem::replace(&mut self.followed, selected.clone()) != selected
            && let Some(marker) = selected.as_ref().and_then(|thing| thing.marker(&gameplay))
        {
            let earlier = Sort::ALL.iter().take_while(|&&sort| sort != marker.sort);
            let row = earlier.map(|sort| sort.count(&gameplay)).sum::<usize>() + marker.index;
            let top = row as f32 * ROW_HEIGHT;
            area = area.vertical_scroll_offset(self.offset.clamp(top + ROW_HEIGHT - height, top));
        }
        Frame::new().fill(theme::CHROME).corner_radius(theme::RADIUS).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = area.max_height(height).min_scrolled_height(height);
            let shown = area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                for marker in rows.filter_map(|row| marker_in_row(&gameplay, row)) {
                    line(ui, workspace, &gameplay, &marker, marker.is(selected.as_ref()));
                }
            });
            self.offset = shown.state.clamped_offset().y;
        });
        if selected.is_none() && Sort::ALL.iter().any(|sort| sort.count(&gameplay) == 0) {
            lay_out_button(ui, workspace, "Lay out the rest for me");
        }
    }
}

/// Puts into the recipe what a match would lay out for itself, so that it can be edited.
fn lay_out_button(ui: &mut Ui, workspace: &mut Workspace, label: &str) {
    let world = workspace.session.finished_world().cloned();
    let button = |ui: &mut Ui| widgets::labelled_button(ui, Icon::WandSparkles, label);
    let is_clicked = ui.add_enabled_ui(world.is_some(), button).inner.clicked();
    if let Some(world) = world.filter(|_| is_clicked) {
        let mut recipe = workspace.session.recipe().clone();
        let plan = Plan::new(&world, &recipe);
        // The zone stays on auto, and so follows what is moved.
        let zone = std::mem::replace(&mut recipe.gameplay, plan.gameplay).zone;
        recipe.gameplay.zone = zone;
        workspace.apply(Command::replace("Lay out a match", recipe));
        super::selection::look_at(workspace, plan.centre, plan.radius_m);
        super::select(ui, workspace, None);
    }
}

fn marker_in_row(gameplay: &Gameplay, mut row: usize) -> Option<Marker<'_>> {
    for sort in Sort::ALL {
        match row.checked_sub(sort.count(gameplay)) {
            Some(later) => row = later,
            None => return Some(sort.marker(gameplay, row)),
        }
    }
    None
}

fn line(ui: &mut Ui, workspace: &mut Workspace, gameplay: &Gameplay, marker: &Marker, on: bool) {
    let (label, thing) = (row_label(marker.name), marker.thing());
    let row = widgets::list_row(ui, None, &label, &note(gameplay, marker), on);
    let is_doubted = workspace.tools.get::<Place>().survey.doubts(marker);
    let (icon, colour) =
        if is_doubted { (Icon::TriangleAlert, theme::ERROR) } else { (marker.icon, marker.colour) };
    let at = row.rect.left_center() + egui::vec2(theme::GAP, 0.0);
    ui.painter().text(at, egui::Align2::LEFT_CENTER, icon.unicode(), theme::body(), colour);
    if row.clicked() {
        super::select(ui, workspace, Some(thing.clone()));
    }
    if row.double_clicked() {
        super::selection::look_at(workspace, marker.at_m, marker.radius_m.unwrap_or(0.0));
    }
    row.context_menu(|ui| {
        ui.set_width(210.0);
        let item = |ui: &mut Ui, icon, label: &str| {
            widgets::list_row(ui, Some(icon), label, "", false).clicked()
        };
        if item(ui, Icon::CopyPlus, "Duplicate") {
            let copy = edits::duplicate(workspace, &thing);
            super::select(ui, workspace, copy);
        }
        if item(ui, Icon::Trash2, "Delete") {
            edits::delete(workspace, &thing);
            super::select(ui, workspace, None);
        }
        if item(ui, Icon::ListX, &format!("Delete every {}", marker.sort.noun())) {
            edits::clear(workspace, marker.sort);
        }
    });
}

fn note(gameplay: &Gameplay, marker: &Marker) -> String {
    let index = marker.index;
    match marker.sort {
        Sort::Spawn => match gameplay.spawns[index].team {
            0 => "Anyone".into(),
            team => format!("Team {team}"),
        },
        Sort::Checkpoint => match index.checked_sub(1) {
            Some(before) => {
                let leg_m = marker.at_m.distance(gameplay.checkpoints[before].at_m.into());
                format!("{} on", quantity::distance(leg_m))
            }
            None => "First".into(),
        },
        Sort::Pickup => row_label(gameplay.pickups[index].kind.name()),
        Sort::Destructible => row_label(&gameplay.destructibles[index].prop),
    }
}
