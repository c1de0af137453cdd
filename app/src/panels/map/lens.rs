//! Which part of the world the map shows.

use egui::{Pos2, Rect, Response, Ui, vec2};
use glam::DVec2;
use landloom_engine::World;

const ZOOM_A_POINT: f64 = 0.006;
/// Zoomed right in, this many samples cross the world's longer side.
const FEWEST_SAMPLES: f64 = 24.0;
/// Or this length does, if it is less, so that a match's pins come apart.
const NARROWEST_M: f64 = 100.0;

/// The pan and zoom, as shares of the world, so that they outlive a change of its size.
#[derive(Clone, Copy)]
pub struct Lens {
    /// The middle of the map, from -0.5 to 0.5.
    centre: DVec2,
    zoom: f64,
}

/// A lens at its place in the window.
#[derive(Clone, Copy)]
pub struct Placed {
    pub rect: Rect,
    /// The ground in one point of the window.
    pub point_m: f64,
    centre_m: DVec2,
    half_world_m: DVec2,
}

impl Lens {
    pub const WHOLE: Self = Self { centre: DVec2::ZERO, zoom: 1.0 };

    /// Fits the lens to `rect`, with as much of the world in view as can be.
    pub fn place(self, rect: Rect, world: &World) -> Placed {
        let world_m = DVec2::from(world.ground.layout.size_m());
        let points = widened(rect.size());
        let point_m = (world_m / points).max_element() / self.zoom;
        let slack_m = ((world_m - points * point_m) / 2.0).max(DVec2::ZERO);
        let centre_m = (self.centre * world_m).clamp(-slack_m, slack_m);
        Placed { rect, point_m, centre_m, half_world_m: world_m / 2.0 }
    }

    /// Pans with a drag, and zooms about the pointer with the wheel.
    pub fn take_input(&mut self, ui: &Ui, canvas: &Response, world: &World) {
        let (before, layout) = (self.place(canvas.rect, world), world.ground.layout);
        let mut centre_m = before.centre_m - widened(canvas.drag_delta()) * before.point_m;
        if let Some(at) = canvas.hover_pos() {
            let (wheel, pinch) =
                ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
            let by_length = 2.0 * before.half_world_m.max_element() / NARROWEST_M;
            let by_samples = layout.width.max(layout.height) as f64 / FEWEST_SAMPLES;
            let most = by_samples.max(by_length).max(self.zoom);
            let zoom = (self.zoom * (f64::from(wheel) * ZOOM_A_POINT).exp() * f64::from(pinch))
                .clamp(1.0, most);
            centre_m +=
                widened(at - canvas.rect.center()) * before.point_m * (1.0 - self.zoom / zoom);
            self.zoom = zoom;
        }
        if centre_m != before.centre_m {
            self.centre = centre_m / (2.0 * before.half_world_m);
        }
    }
}

impl Placed {
    pub fn screen_from_world(self, at_m: DVec2) -> Pos2 {
        let offset = (at_m - self.centre_m) / self.point_m;
        self.rect.center() + vec2(offset.x as f32, offset.y as f32)
    }

    pub fn world_from_screen(self, at: Pos2) -> DVec2 {
        self.centre_m + widened(at - self.rect.center()) * self.point_m
    }

    /// The place on the world that is nearest to a point of the window.
    pub fn on_world(self, at: Pos2) -> DVec2 {
        self.world_from_screen(at).clamp(-self.half_world_m, self.half_world_m)
    }
}

fn widened(size: egui::Vec2) -> DVec2 {
    DVec2::new(size.x.into(), size.y.into())
}
