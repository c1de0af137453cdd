//! Removes the decals that the cursor passes over, kept or passing.

use egui::Stroke;
use glam::{DVec2, Vec3Swizzles};

use super::{mark_unseen_stamps, point_m, size_m};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::session::Command;
use crate::tools::{Canvas, Pointer, Tool};
use crate::widgets::theme;

/// Its radius in the window.
const RADIUS: f64 = 16.0;
/// It also takes a decal that it is this near the middle of, as a share of the decal's size.
const BODY: f64 = 0.45;

#[derive(Default)]
pub struct Eraser {
    last_m: Option<DVec2>,
}

impl Eraser {
    /// Gives the change to the recipe, if it took any kept stamp.
    fn erase(&mut self, pointer: &Pointer, workspace: &mut Workspace) -> Option<Command> {
        let place = pointer.ground?.position;
        let (to_m, radius_m) = (place.xz(), RADIUS * point_m(place, workspace));
        let from_m = self.last_m.replace(to_m).unwrap_or(to_m);
        let is_hit = |at_m: DVec2, size_m: DVec2| {
            let share =
                (at_m - from_m).dot(to_m - from_m) / from_m.distance_squared(to_m).max(1e-12);
            let away_m = at_m.distance(from_m.lerp(to_m, share.clamp(0.0, 1.0)));
            away_m < radius_m.max(BODY * size_m.max_element())
        };

        let passing =
            workspace.stage.runtime().into_iter().flat_map(|runtime| runtime.decals.iter());
        let hit: Vec<_> = passing.filter(|(_, it)| is_hit(it.position.xz(), it.size_m)).collect();
        for (id, _) in hit {
            workspace.stage.runtime_mut()?.decals.remove(id);
        }

        let (before, mut recipe) =
            (&workspace.session.recipe().decals, workspace.session.recipe().clone());
        recipe.decals.stamps.retain(|_, stamp| {
            let kind = before.kinds.get(&stamp.kind);
            !is_hit(
                stamp.at_m.into(),
                kind.map_or(DVec2::ZERO, |it| size_m(it, stamp.scale.into())),
            )
        });
        let is_changed = recipe.decals.stamps.len() < before.stamps.len();
        is_changed.then(|| Command::replace("Erase stamps", recipe))
    }
}

impl Tool for Eraser {
    fn panel(&self) -> Panel {
        Panel::Decals
    }

    fn hint(&self) -> String {
        "Click or drag over decals to erase them".into()
    }

    fn click(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        if let Some(command) = self.erase(pointer, workspace) {
            workspace.apply(command);
        }
        self.last_m = None;
    }

    fn grab(&mut self, pointer: &Pointer, _: &mut Workspace) -> bool {
        self.last_m = pointer.ground.map(|hit| hit.position.xz());
        self.last_m.is_some()
    }

    fn drag(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        if let Some(command) = self.erase(pointer, workspace) {
            workspace.drag(command);
        }
    }

    fn release(&mut self, _: &mut Workspace) {
        self.last_m = None;
    }

    fn paint(&self, canvas: &Canvas, workspace: &Workspace) {
        let Some(pointer) = canvas.pointer else { return };
        mark_unseen_stamps(canvas, workspace);
        if let Some(hit) = pointer.ground {
            let radius_m = RADIUS * point_m(hit.position, workspace);
            canvas.ring(hit.position.xz(), radius_m, Stroke::new(1.5, theme::ERROR));
        }
    }
}
