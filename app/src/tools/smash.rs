//! Stands props on the ground and smashes them. None of it is part of the document.

use egui::{Stroke, Ui};
use glam::{DVec3, Vec3Swizzles};
use landloom_engine::maths::mulberry32;
use landloom_engine::recipe::row_label;
use landloom_engine::shatter::{Breakable, BreakableId};
use landloom_engine::{Camera, Runtime};

use super::{Canvas, Pointer, Tool};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::widgets::theme;

/// From more than this many of its heights away a prop is a speck, so the camera comes to it.
const SPECK_HEIGHTS: f64 = 60.0;
/// Near enough to see the pieces, and far enough to see them land.
const CLOSE_HEIGHTS: f64 = 5.0;
const CLOSE_PITCH_DEGREES: f64 = -24.0;

pub struct Smash {
    /// The row of `shatter.props` that a click places.
    pub kind: String,
    /// Whether a click is a blow from the camera's side.
    pub strikes: bool,
    /// The props that it has placed, smashed ones too.
    placed: Vec<Breakable>,
    last: Option<Blow>,
    /// Counts placings and smashes, and seeds each.
    clicks: u32,
    document: u64,
    hovered: Option<BreakableId>,
}

/// All that a burst depends on, apart from the recipe.
#[derive(Clone)]
struct Blow {
    prop: Breakable,
    direction: DVec3,
    seed: u32,
}

impl Default for Smash {
    fn default() -> Self {
        let (kind, placed, last, hovered) = ("pot".to_owned(), Vec::new(), None, None);
        Self { kind, strikes: true, placed, last, clicks: 0, document: 0, hovered }
    }
}

impl Smash {
    /// Forgets what belongs to another document or a removed row, and keeps props on the ground.
    pub fn follow(&mut self, workspace: &mut Workspace) {
        let document = workspace.session.documents_opened();
        if self.document != document {
            *self = Self { document, strikes: self.strikes, ..Self::default() };
        }
        let kinds = &workspace.session.recipe().shatter.props;
        if kinds.get(&self.kind).is_none() {
            self.kind = kinds.name(0).to_owned();
        }
        self.placed.retain(|prop| kinds.get(prop.kind()).is_some());
        self.last.take_if(|last| kinds.get(last.prop.kind()).is_none());
        for prop in &mut self.placed {
            let is_adrift = workspace.stage.runtime().is_some_and(|runtime| {
                runtime.breakables.get(prop.id).is_some() && foot(runtime, prop) != prop.position
            });
            if is_adrift && let Some(runtime) = workspace.stage.runtime_mut() {
                stand_again(runtime, prop);
            }
        }
    }

    /// Whether there is a burst to play again.
    pub fn can_replay(&self) -> bool {
        self.last.is_some()
    }

    /// Throws the last burst again, under the recipe as it is now, at a share of real time.
    pub fn replay(&mut self, workspace: &mut Workspace, speed: f64) {
        let (Some(last), Some(runtime)) = (&self.last, workspace.stage.runtime_mut()) else {
            return;
        };
        // It may have been stood up since.
        let is_twin = |prop: &&Breakable| prop.position.xz() == last.prop.position.xz();
        let twin = runtime.breakables.iter().find(is_twin).map(|twin| twin.id);
        twin.inspect(|&twin| _ = runtime.breakables.remove(twin));
        runtime.debris.clear();
        if let Some(id) = stand_copy(runtime, &last.prop) {
            runtime.debris.reseed(last.seed.wrapping_add(runtime.recipe().shatter.seed));
            runtime.breakables.smash(id, self.blow(last), &mut runtime.debris);
        }
        workspace.stage.time_scale = speed;
    }

    /// Makes every smashed prop whole, the Gameplay panel's too.
    pub fn mend(&mut self, workspace: &mut Workspace) {
        let Some(runtime) = workspace.stage.runtime_mut() else { return };
        runtime.restore();
        self.placed.iter_mut().for_each(|prop| stand_again(runtime, prop));
    }

    /// Takes away its own props, and all shards.
    pub fn clear(&mut self, workspace: &mut Workspace) {
        let Some(runtime) = workspace.stage.runtime_mut() else { return };
        self.placed.drain(..).for_each(|prop| _ = runtime.breakables.remove(prop.id));
        runtime.debris.clear();
        self.last = None;
    }

    fn blow(&self, last: &Blow) -> DVec3 {
        if self.strikes { last.direction } else { DVec3::ZERO }
    }

    fn place(&mut self, at: DVec3, workspace: &mut Workspace) {
        let Some(runtime) = workspace.stage.runtime_mut() else { return };
        let foot = runtime.breakables.footing(&self.kind, runtime.world(), at.xz().into(), 1.0);
        let yaw_degrees = mulberry32(self.clicks).between(0.0, 360.0);
        let id = runtime.breakables.place(&self.kind, foot, yaw_degrees, 1.0);
        let Some(prop) = id.and_then(|id| runtime.breakables.get(id)).cloned() else { return };
        let (camera, size_m) = (workspace.viewport.camera(), prop.height_m.max(0.8));
        if camera.position.distance(foot) > SPECK_HEIGHTS * size_m {
            let mut close = camera;
            close.pitch_degrees = CLOSE_PITCH_DEGREES;
            let middle = foot + DVec3::Y * prop.height_m / 2.0;
            close.position = middle - close.forward() * CLOSE_HEIGHTS * size_m;
            // A slope or a lake may be in the way.
            let top_m = runtime.world().top_at(close.position.x, close.position.z);
            close.position.y = close.position.y.max(top_m + 2.0);
            let aimed = Camera::looking_at(close.position, middle);
            close.pitch_degrees = aimed.pitch_degrees;
            workspace.viewport.set_camera(close);
        }
        self.placed.push(prop);
    }

    fn smash(&mut self, id: BreakableId, direction: DVec3, workspace: &mut Workspace) {
        let Some(runtime) = workspace.stage.runtime_mut() else { return };
        let Some(prop) = runtime.breakables.get(id).cloned() else { return };
        let last = Blow { prop, direction: direction.with_y(0.0), seed: self.clicks };
        runtime.debris.reseed(last.seed.wrapping_add(runtime.recipe().shatter.seed));
        runtime.smash(id, self.blow(&last));
        (self.last, workspace.stage.time_scale) = (Some(last), 1.0);
    }
}

impl Tool for Smash {
    fn panel(&self) -> Panel {
        Panel::Shatter
    }

    fn hint(&self) -> String {
        let kind = row_label(&self.kind).to_lowercase();
        format!("Click the ground to place the {kind}. Click a prop to smash it.")
    }

    fn hover(&mut self, _: &Ui, pointer: Option<&Pointer>, workspace: &mut Workspace) {
        self.hovered = pointer.and_then(|pointer| prop_under(pointer, workspace));
    }

    fn click(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        self.clicks += 1;
        match (prop_under(pointer, workspace), pointer.ground) {
            (Some(id), _) => self.smash(id, pointer.direction, workspace),
            (None, Some(ground)) => self.place(ground.position, workspace),
            (None, None) => {}
        }
    }

    fn paint(&self, canvas: &Canvas, workspace: &Workspace) {
        let (Some(pointer), Some(runtime)) = (canvas.pointer, workspace.stage.runtime()) else {
            return;
        };
        if let Some(prop) = self.hovered.and_then(|id| runtime.breakables.get(id)) {
            let over = canvas.project(prop.position + DVec3::Y * 1.25 * prop.height_m);
            over.inspect(|&at| canvas.label(at, "Smash", theme::ACCENT));
        } else if let (Some(ground), Some(kind)) =
            (pointer.ground, runtime.recipe().shatter.props.get(&self.kind))
        {
            // From afar the prop's own outline would be too small to see.
            let radius_m =
                f64::from(kind.height_m * kind.width / 2.0).max(ground.distance_m / 150.0);
            canvas.ring(ground.position.xz(), radius_m, Stroke::new(1.5, theme::ACCENT));
        }
    }
}

fn prop_under(pointer: &Pointer, workspace: &Workspace) -> Option<BreakableId> {
    let most_m = pointer.ground.map_or(f64::INFINITY, |ground| ground.distance_m);
    let breakables = &workspace.stage.runtime()?.breakables;
    breakables.ray_cast(pointer.origin, pointer.direction, most_m).map(|hit| hit.id)
}

/// Where a prop stands on the ground as it is now.
fn foot(runtime: &Runtime, prop: &Breakable) -> DVec3 {
    runtime.breakables.footing(prop.kind(), runtime.world(), prop.position.xz().into(), prop.scale)
}

fn stand_copy(runtime: &mut Runtime, prop: &Breakable) -> Option<BreakableId> {
    let foot = foot(runtime, prop);
    runtime.breakables.place(prop.kind(), foot, prop.yaw_degrees, prop.scale)
}

fn stand_again(runtime: &mut Runtime, prop: &mut Breakable) {
    runtime.breakables.remove(prop.id);
    if let Some(stood) = stand_copy(runtime, prop).and_then(|id| runtime.breakables.get(id)) {
        *prop = stood.clone();
    }
}
