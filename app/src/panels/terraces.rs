//! The Terraces panel: the land's heights from shore to summit, with levels to drag across them.

use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use landloom_engine::Key;
use landloom_engine::param::Value;
use landloom_engine::terraces::TerracedLand;

use super::form;
use crate::editor::Workspace;
use crate::session::Command;
use crate::widgets::{self, Graph, theme};

const LEVELS: &str = "terraces.levels_m";
const PLOT_HEIGHT: f32 = 170.0;
const CURVE_POINTS: usize = 400;
/// About this many samples stand for the land.
const MOST_SURVEYED: usize = 20_000;

#[derive(Default)]
pub struct Terraces {
    surveyed: Option<Key>,
    /// Heights that even shares of the land lie under, before it was cut.
    curve_m: Vec<f32>,
}

impl Terraces {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let is_on = workspace.session.recipe().terraces.enabled;
        let world = workspace.session.world().filter(|_| is_on);
        if let Some(land) = world.and_then(|world| world.ground.terraces.clone()) {
            self.survey(&land);
            self.plot(ui, workspace, &land);
            widgets::hint(
                ui,
                "Drag a level. Double-click to add one, and right-click one to remove it.",
            );
            ui.add_space(2.0);
        }
        form(ui, workspace, "terraces");
    }

    fn survey(&mut self, land: &TerracedLand) {
        if self.surveyed.replace(land.source.key) == Some(land.source.key) {
            return;
        }
        let all_m = land.source.height_m.cells();
        let some_m = all_m.iter().step_by((all_m.len() / MOST_SURVEYED) | 1).copied();
        let mut dry_m: Vec<f32> = some_m.filter(|&m| m >= land.floor_m()).collect();
        dry_m.sort_by(f32::total_cmp);
        let at =
            |point: usize| dry_m.get(point * dry_m.len().saturating_sub(1) / (CURVE_POINTS - 1));
        self.curve_m = (0..CURVE_POINTS).filter_map(at).copied().collect();
    }

    fn plot(&self, ui: &mut Ui, workspace: &mut Workspace, land: &TerracedLand) {
        let floor_m = f64::from(land.floor_m());
        let top_m = floor_m + 1.08 * (f64::from(land.source.max_m) - floor_m).max(1.0);
        let graph = Graph::new(ui, "Levels", PLOT_HEIGHT, [0.0, 100.0], [floor_m, top_m]);
        let point = |at: usize, m: f32| {
            graph.screen_from_values(100.0 * at as f64 / (CURVE_POINTS - 1) as f64, m.into())
        };
        let mut first = 0;
        for run_m in self.curve_m.chunk_by(|&a, &b| land.stepped_m(a) == land.stepped_m(b)) {
            let corners = [
                point(first, land.stepped_m(run_m[0])),
                point(first + run_m.len(), land.floor_m()),
            ];
            graph.painter.rect_filled(Rect::from_points(&corners), 0.0, theme::FILL);
            first += run_m.len();
        }
        graph.painter.line(
            self.curve_m.iter().enumerate().map(|(at, &m)| point(at, m)).collect(),
            (1.0, theme::LABEL),
        );
        graph.label_up(|m| format!("{m} m"));
        graph.label_across(|percent| format!("{percent}%"));

        // The recipe's own are in hand at once, where the land's wait for a build.
        let own_m = &workspace.session.recipe().terraces.levels_m;
        let mut levels_m = if own_m.is_empty() { land.levels_m().to_vec() } else { own_m.clone() };
        let height_at = |y: f32| {
            let share = f64::from((graph.plot.bottom() - y) / graph.plot.height()).clamp(0.01, 1.0);
            (floor_m + share * (top_m - floor_m)) as f32
        };
        let behind = ui.interact(graph.plot, ui.scope_id().with("levels"), Sense::click());
        if let Some(at) = behind.interact_pointer_pos().filter(|_| behind.double_clicked()) {
            levels_m.push(height_at(at.y));
            levels_m.sort_by(f32::total_cmp);
            workspace.apply(set_levels(&levels_m));
        }
        for (index, &level_m) in levels_m.iter().enumerate() {
            let y = graph.screen_from_values(0.0, level_m.into()).y;
            let grip = Rect::from_x_y_ranges(graph.plot.x_range(), y..=y).expand2(vec2(0.0, 3.0));
            let line = ui.interact(
                grip.intersect(graph.plot),
                ui.scope_id().with(index),
                Sense::click_and_drag(),
            );
            line.widget_info(|| WidgetInfo {
                value: Some(level_m.into()),
                ..WidgetInfo::labeled(Role::Slider, true, format!("Level {}", index + 1))
            });
            let is_hot = line.hovered() || line.dragged();
            graph.painter.hline(
                graph.plot.x_range(),
                y,
                (1.0, if is_hot { theme::TEXT } else { theme::ACCENT }),
            );
            if is_hot {
                graph.read_out(format!("{level_m:.1} m"));
            }
            let mut changed_m = levels_m.clone();
            if let Some(at) = line
                .interact_pointer_pos()
                .filter(|_| line.dragged_by(egui::PointerButton::Primary))
            {
                changed_m[index] = height_at(at.y);
                workspace.drag(set_levels(&changed_m));
            } else if line.secondary_clicked() && levels_m.len() > 1 {
                changed_m.remove(index);
                workspace.apply(set_levels(&changed_m));
            }
            line.on_hover_cursor(CursorIcon::ResizeVertical);
        }
    }
}

fn set_levels(levels_m: &[f32]) -> Command {
    let tidy = |&m: &f32| Value::Number((f64::from(m) * 10.0).round() / 10.0);
    Command::set(LEVELS, Value::List(levels_m.iter().map(tidy).collect()))
}
