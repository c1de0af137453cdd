//! Stamps decals on the ground, by click or drag.

mod eraser;
mod stroke;

use egui::{Stroke as Line, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_engine::decals::{DecalKind, DecalOptions};
use landloom_engine::recipe::{Stamp, row_label};

pub use eraser::Eraser;
use stroke::{Dab, Stroke, StrokeOptions};

use super::{Canvas, Pointer, Tool};
use crate::editor::Workspace;
use crate::panels::Panel;
use crate::session::Command;
use crate::widgets::theme;

/// Under this many points across, a decal is too small to see.
const SMALLEST_SEEN: f64 = 4.0;

/// The brush.
pub struct Stamper {
    kind: String,
    /// Multiplies the kind's size.
    pub scale: f64,
    /// Whether stamps go into the recipe, and not into the ring.
    pub keeps: bool,
    pub stroke: StrokeOptions,
    under_way: Option<Stroke>,
}

impl Default for Stamper {
    fn default() -> Self {
        let stroke = StrokeOptions::suiting(&DecalKind::default());
        Self { kind: String::new(), scale: 1.0, keeps: true, stroke, under_way: None }
    }
}

impl Stamper {
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Another kind than before brings the stroke that suits it.
    pub fn choose(&mut self, name: &str, kind: &DecalKind) {
        if name != self.kind {
            (self.kind, self.stroke) = (name.to_owned(), StrokeOptions::suiting(kind));
        }
    }

    fn chosen<'a>(&self, workspace: &'a Workspace) -> Option<&'a DecalKind> {
        workspace.session.recipe().decals.kinds.get(&self.kind)
    }

    /// Stamps, and gives the change to the recipe, if they are kept and there is room.
    fn stamp(&self, dabs: &[Dab], workspace: &mut Workspace) -> Option<Command> {
        let own_degrees = f64::from(self.chosen(workspace)?.rotation_degrees.unwrap_or(0.0));
        let degrees = |dab: &Dab| {
            self.stroke
                .follows
                .then(|| (dab.heading_degrees + own_degrees).round().rem_euclid(360.0))
        };
        if dabs.is_empty() {
            return None;
        }
        if !self.keeps {
            let runtime = workspace.stage.runtime_mut()?;
            for dab in dabs {
                let (world, DVec2 { x, y: z }) = (runtime.world(), dab.at_m);
                let (at, normal) = (DVec3::new(x, world.height_at(x, z), z), world.normal_at(x, z));
                let mut options = DecalOptions::new().scale(self.scale).mirrored(dab.mirrored);
                options.rotation_degrees = degrees(dab);
                runtime.decals.add_with(&self.kind, at, normal, options);
            }
            return None;
        }
        let mut recipe = workspace.session.recipe().clone();
        let before = recipe.decals.stamps.len();
        for dab in dabs {
            let mut stamp = Stamp::default();
            (stamp.kind, stamp.scale, stamp.mirrored) =
                (self.kind.clone(), self.scale as f32, dab.mirrored);
            stamp.at_m = dab.at_m.to_array().map(|metres| (metres * 1000.0).round() / 1000.0);
            stamp.rotation_degrees = degrees(dab).map(|degrees| degrees as f32);
            if let Err(error) = recipe.decals.stamps.push("stamp", stamp) {
                workspace.refuse(&error);
                break;
            }
        }
        let label = format!("Stamp {}", row_label(&self.kind).to_lowercase());
        (recipe.decals.stamps.len() > before).then(|| Command::replace(label, recipe))
    }
}

impl Tool for Stamper {
    fn panel(&self) -> Panel {
        Panel::Decals
    }

    fn hint(&self) -> String {
        format!("Click or drag to stamp: {}", row_label(&self.kind))
    }

    fn click(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        let Some(hit) = pointer.ground else { return };
        let heading_degrees = workspace.viewport.camera().yaw_degrees;
        let dab = Dab { at_m: hit.position.xz(), heading_degrees, mirrored: false };
        if let Some(command) = self.stamp(&[dab], workspace) {
            workspace.apply(command);
        }
    }

    fn grab(&mut self, pointer: &Pointer, _: &mut Workspace) -> bool {
        self.under_way = pointer.ground.map(|hit| Stroke::from(hit.position.xz()));
        self.under_way.is_some()
    }

    fn drag(&mut self, pointer: &Pointer, workspace: &mut Workspace) {
        let (Some(hit), Some(kind)) = (pointer.ground, self.chosen(workspace)) else { return };
        // From far off, a short drag would otherwise leave thousands.
        let least_step_m = SMALLEST_SEEN * point_m(hit.position, workspace);
        let (size_m, options) = (size_m(kind, self.scale), self.stroke);
        let Some(stroke) = &mut self.under_way else { return };
        let dabs = stroke.extend(hit.position.xz(), size_m, least_step_m, options);
        if let Some(command) = self.stamp(&dabs, workspace) {
            workspace.drag(command);
        }
    }

    fn release(&mut self, _: &mut Workspace) {
        self.under_way = None;
    }

    fn paint(&self, canvas: &Canvas, workspace: &Workspace) {
        let Some((pointer, kind)) = canvas.pointer.zip(self.chosen(workspace)) else { return };
        mark_unseen_stamps(canvas, workspace);
        let Some(hit) = pointer.ground else { return };
        let (at_m, size_m, line) =
            (hit.position.xz(), size_m(kind, self.scale), Line::new(1.5, theme::ACCENT));
        let above = pointer.at - vec2(0.0, 12.0);
        if canvas.world.water_at(at_m.x, at_m.y).is_some() {
            canvas.label(above, "Under water", theme::TEXT);
        } else if size_m.max_element() < SMALLEST_SEEN * point_m(hit.position, workspace) {
            canvas.label(above, "Too small to see from here", theme::TEXT);
        }
        if !self.stroke.follows && kind.rotation_degrees.is_none() {
            return canvas.ring(at_m, size_m.max_element() / 2.0, line);
        }
        let heading = self.under_way.as_ref().and_then(Stroke::heading_degrees);
        let heading =
            if self.stroke.follows { heading.unwrap_or(canvas.camera.yaw_degrees) } else { 0.0 };
        let turn = DVec2::from_angle(
            (heading + f64::from(kind.rotation_degrees.unwrap_or(0.0))).to_radians(),
        );
        // Its outline, with a point at the top.
        let corners = [
            (-1.0, 1.0),
            (-1.0, -1.0),
            (-0.3, -1.0),
            (0.0, -1.25),
            (0.3, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
        ];
        let corners = corners.map(|corner| at_m + turn.rotate(DVec2::from(corner) * size_m / 2.0));
        let along =
            |side: &[DVec2]| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| side[0].lerp(side[1], share));
        canvas.path(corners.windows(2).flat_map(along).map(|at_m| canvas.on_ground(at_m)), line);
    }
}

/// The mean width and height.
fn size_m(kind: &DecalKind, scale: f64) -> DVec2 {
    DVec2::new(kind.aspect.into(), 1.0) * f64::from(kind.size_m[0] + kind.size_m[1]) / 2.0 * scale
}

/// How much one point of the window covers at a place.
fn point_m(place: DVec3, workspace: &Workspace) -> f64 {
    let (camera, height) = (workspace.viewport.camera(), workspace.viewport.rect().height());
    let span_m =
        2.0 * camera.position.distance(place) * (camera.fov_degrees.to_radians() / 2.0).tan();
    span_m / f64::from(height.max(1.0))
}

/// A dot for each kept stamp that is too far off to see.
fn mark_unseen_stamps(canvas: &Canvas, workspace: &Workspace) {
    let decals = &workspace.session.recipe().decals;
    for (_, stamp) in decals.stamps.iter() {
        let Some(kind) = decals.kinds.get(&stamp.kind) else { continue };
        let place = canvas.on_ground(stamp.at_m.into());
        if size_m(kind, stamp.scale.into()).max_element()
            < SMALLEST_SEEN * point_m(place, workspace)
            && let Some(at) = canvas.project(place)
        {
            canvas.painter.circle_filled(at, 1.5, theme::ACCENT);
        }
    }
}
