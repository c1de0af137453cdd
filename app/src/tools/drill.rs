//! Shows the column under the cursor. None of it is part of the document.

use egui::{Align2, Area, Id, Order, Stroke, Ui, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Canvas, Pointer, Tool};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::panels::resources::core_log;
use crate::widgets::theme;

const CARD_WIDTH: f32 = 236.0;
/// From the cursor to the card.
const ASIDE: f32 = 26.0;

#[derive(Default)]
pub struct Drill {
    /// The hole whose core the panel keeps.
    pub kept_m: Option<DVec2>,
}

impl Tool for Drill {
    fn panel(&self) -> Panel {
        Panel::Resources
    }

    fn hint(&self) -> String {
        "Point to see what lies below. Click to keep the core.".into()
    }

    fn hover(&mut self, ui: &Ui, pointer: Option<&Pointer>, workspace: &mut Workspace) {
        let Some((at, ground)) = pointer.and_then(|it| Some((it.at, it.ground?))) else { return };
        let Some(world) = workspace.session.world().filter(|it| it.resources.is_some()) else {
            return;
        };
        if ui.input(|input| input.pointer.is_decidedly_dragging()) {
            return;
        }
        let room = workspace.viewport.rect().shrink(8.0);
        let (pivot, aside) = match at.x + ASIDE + CARD_WIDTH + 20.0 < room.right() {
            true => (Align2::LEFT_CENTER, ASIDE),
            false => (Align2::RIGHT_CENTER, -ASIDE),
        };
        let area = Area::new(Id::unique("drill")).order(Order::Tooltip).interactable(false);
        let area = area.fade_in(false).pivot(pivot).fixed_pos(at + vec2(aside, 0.0));
        let height = (room.height() - 120.0).clamp(160.0, core_log::HEIGHT);
        area.constrain_to(room).show(ui.ctx(), |ui| {
            theme::glass().fill(theme::PANEL).show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                core_log::show(ui, world, ground.position.xz(), height);
            });
        });
    }

    fn click(&mut self, pointer: &Pointer, _: &mut Workspace) {
        self.kept_m = pointer.ground.map(|ground| ground.position.xz()).or(self.kept_m);
    }

    fn paint(&self, canvas: &Canvas, _: &Workspace) {
        if let Some(ground) = canvas.pointer.and_then(|pointer| pointer.ground) {
            let stroke = Stroke::new(1.5, theme::ACCENT);
            canvas.ring(ground.position.xz(), ground.distance_m / 90.0, stroke);
        }
        if let Some(kept_m) = self.kept_m {
            pin(canvas, canvas.on_ground(kept_m), "Core");
        }
    }
}

/// A labelled stake in the ground.
pub fn pin(canvas: &Canvas, foot_m: DVec3, label: &str) {
    let Some(foot) = canvas.project(foot_m) else { return };
    let head = foot - vec2(0.0, 18.0);
    canvas.painter.line_segment([foot, head], (1.5, theme::ACCENT));
    canvas.painter.circle(foot, 3.5, theme::ACCENT, (1.5, theme::GLASS));
    canvas.label(head, label, theme::TEXT);
}
