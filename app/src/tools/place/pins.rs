//! Where pins and their handles are in the window, for painting and for picking alike.

use std::f64::consts::TAU;

use egui::{Pos2, Vec2, vec2};
use glam::{DVec2, DVec3};
use landloom_engine::World;

use crate::viewport::Viewport;

/// From a pin's foot to the middle of its badge.
pub const STEM: Vec2 = vec2(0.0, -26.0);
/// The zone's pin stands above whatever is at its centre.
pub const ZONE_STEM: Vec2 = vec2(0.0, -52.0);
pub const BADGE_RADIUS: f32 = 10.0;
/// How near the cursor must come to a foot, a handle or a ring.
pub const REACH: f32 = 7.0;
/// From a foot to the handle that turns it, seen from above.
pub const HANDLE_POINTS: f64 = 58.0;

pub fn on_ground(world: &World, at_m: DVec2) -> DVec3 {
    DVec3::new(at_m.x, world.height_at(at_m.x, at_m.y), at_m.y)
}

/// The length that one point of the window covers at a place in front of the camera.
pub fn point_m(viewport: &Viewport, place: DVec3) -> Option<f64> {
    let [here, beside] = [place, place + viewport.camera().right()].map(|it| viewport.project(it));
    Some(1.0 / f64::from(here?.distance(beside?))).filter(|metres| metres.is_finite())
}

/// Where a point shows that is level with `foot`, and some points from it on a compass heading.
pub fn along(viewport: &Viewport, foot: DVec3, heading_degrees: f64, points: f64) -> Option<Pos2> {
    let (east, north) = heading_degrees.to_radians().sin_cos();
    viewport.project(foot + DVec3::new(east, 0.0, -north) * points * point_m(viewport, foot)?)
}

/// How far the cursor is from the pin that stands on `foot`, if it is on it.
pub fn touch_of_pin(foot: Pos2, stem: Vec2, cursor: Pos2) -> Option<f32> {
    let parts = [(foot + stem, BADGE_RADIUS + 2.0), (foot, REACH), (foot + stem * 0.4, REACH)];
    let touches = parts.map(|(at, reach)| Some(at.distance(cursor)).filter(|&off| off <= reach));
    touches.into_iter().flatten().reduce(f32::min)
}

/// Whether the cursor is on a circle that lies on the ground.
pub fn touches_ring(
    viewport: &Viewport,
    world: &World,
    (centre_m, radius_m): (DVec2, f64),
    cursor: Pos2,
) -> bool {
    const STEPS: u32 = 160;
    let seen = |step: u32| {
        let offset_m = DVec2::from_angle(TAU * f64::from(step) / f64::from(STEPS)) * radius_m;
        viewport.project(on_ground(world, centre_m + offset_m))
    };
    Vec::from_iter((0..=STEPS).map(seen)).windows(2).any(|ends| {
        let [Some(from), Some(to)] = *ends else { return false };
        let share = (cursor - from).dot(to - from) / from.distance_sq(to).max(1e-6);
        from.lerp(to, share.clamp(0.0, 1.0)).distance(cursor) <= REACH
    })
}
