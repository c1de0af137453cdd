//! Draws the line of a cross-section. None of it is part of the document.

use egui::{Stroke, Ui};
use glam::{DVec2, Vec3Swizzles};

use super::drill::pin;
use super::{Canvas, Pointer, Tool};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::widgets::theme;

/// How near an end the cursor must be to take it, in points.
const REACH: f32 = 14.0;
const SHORTEST_M: f64 = 1.0;

#[derive(Default)]
pub struct Slice {
    ends_m: Option<[DVec2; 2]>,
    /// The end that follows the cursor.
    held: Option<usize>,
    /// How far along the line the cursor is, while it is over the section's picture.
    pub pointed: Option<f64>,
}

impl Slice {
    /// The line's ends, once they are apart.
    pub fn line_m(&self) -> Option<[DVec2; 2]> {
        self.ends_m.filter(|[from_m, to_m]| from_m.distance(*to_m) >= SHORTEST_M)
    }

    /// Whether the line is still being drawn.
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    fn begin(&mut self, pointer: &Pointer) -> bool {
        let Some(ground) = pointer.ground else { return false };
        (self.ends_m, self.held) = (Some([ground.position.xz(); 2]), Some(1));
        true
    }

    fn follow(&mut self, pointer: &Pointer) {
        if let (Some(ends_m), Some(end), Some(ground)) =
            (&mut self.ends_m, self.held, pointer.ground)
        {
            ends_m[end] = ground.position.xz();
        }
    }

    /// Lets go of an end that was following the cursor.
    pub fn let_go(&mut self) {
        self.held = None;
    }
}

impl Tool for Slice {
    fn panel(&self) -> Panel {
        Panel::Resources
    }

    fn hint(&self) -> String {
        match (self.held, self.line_m()) {
            (Some(_), _) => "Put the other end down.",
            (None, Some(_)) => "Drag an end to move it, or drag out a new line.",
            (None, None) => "Drag a line over the ground to cut along it.",
        }
        .into()
    }

    fn hover(&mut self, _: &Ui, pointer: Option<&Pointer>, _: &mut Workspace) {
        pointer.inspect(|pointer| self.follow(pointer));
    }

    fn click(&mut self, pointer: &Pointer, _: &mut Workspace) {
        if self.held.take().is_none() {
            self.begin(pointer);
        }
    }

    fn grab(&mut self, pointer: &Pointer, workspace: &mut Workspace) -> bool {
        let is_under_cursor = |end_m: &DVec2| {
            let height_m =
                workspace.session.world().map_or(0.0, |it| it.height_at(end_m.x, end_m.y));
            let at = workspace.viewport.project(end_m.extend(height_m).xzy());
            at.is_some_and(|at| at.distance(pointer.at) < REACH)
        };
        self.held = self.line_m().and_then(|ends_m| ends_m.iter().position(is_under_cursor));
        self.held.is_some() || self.begin(pointer)
    }

    fn drag(&mut self, pointer: &Pointer, _: &mut Workspace) {
        self.follow(pointer);
    }

    fn release(&mut self, _: &mut Workspace) {
        self.let_go();
    }

    fn paint(&self, canvas: &Canvas, _: &Workspace) {
        const STEPS: u32 = 160;
        let Some([from_m, to_m]) = self.ends_m.filter(|_| self.is_held()).or(self.line_m()) else {
            return;
        };
        let along = |share: f64| canvas.on_ground(from_m.lerp(to_m, share));
        for stroke in [Stroke::new(4.0, theme::BACKDROP), Stroke::new(2.0, theme::ACCENT)] {
            canvas.path((0..=STEPS).map(|step| along(f64::from(step) / f64::from(STEPS))), stroke);
        }
        pin(canvas, along(0.0), "A");
        pin(canvas, along(1.0), "B");
        if let Some(at) = self.pointed.and_then(|share| canvas.project(along(share))) {
            canvas.painter.circle(at, 4.5, theme::TEXT, (1.5, theme::GLASS));
        }
    }
}
