//! The lie of the ground just before an eye, and the light on it.

use glam::DVec3;
use landloom_world::World;

use super::scenery::{Thing, is_shaded_by};
use super::{EYE_M, usual_sun};
use crate::Camera;

/// Metres ahead, and to the right: the ground in the lower half of a picture.
const SPOTS_M: [(f64, f64); 8] = [
    (5.0, -1.5),
    (5.0, 1.5),
    (8.0, 0.0),
    (11.0, -4.5),
    (11.0, 4.5),
    (16.0, 0.0),
    (26.0, -9.0),
    (26.0, 9.0),
];

pub struct Stance {
    spots: [DVec3; SPOTS_M.len()],
    /// The mean slope across the picture and along it. A bank hides the view, a drop hides the
    /// foreground, and a hillside tips the picture.
    pub unevenness: f64,
    /// From 0 to 1: how much of the usual sun the land leaves to this ground.
    pub sun: f64,
}

impl Stance {
    pub fn of(world: &World, camera: &Camera) -> Self {
        let ahead = camera.forward().with_y(0.0).normalize();
        let spots = SPOTS_M.map(|(on_m, right_m)| {
            let spot = camera.position + ahead * on_m + camera.right() * right_m;
            spot.with_y(world.height_at(spot.x, spot.z))
        });
        let foot = camera.position - DVec3::Y * EYE_M;
        let slope = |from: DVec3, to: DVec3| (to.y - from.y) / from.distance(to.with_y(from.y));
        let across = (slope(spots[3], spots[4]).abs() + slope(spots[6], spots[7]).abs()) / 2.0;
        let along = (slope(foot, spots[2]).abs() + slope(foot, spots[5]).abs()) / 2.0;

        let normal = (spots[4] - spots[3]).cross(spots[5] - foot).normalize_or(DVec3::Y);
        let facing = (normal.dot(usual_sun()) * normal.y.signum() / usual_sun().y).clamp(0.0, 1.0);
        let sun = if is_behind_a_hill(world, spots[2]) { 0.0 } else { facing };
        Self { spots, unevenness: across + 0.7 * along, sun }
    }

    /// From 0 to 1: how much of that sun gets past the plants and rocks too.
    pub fn sun_among(&self, things: &[Thing]) -> f64 {
        let lit = self.spots.iter().filter(|&&spot| !is_shaded_by(things, spot + 0.3 * DVec3::Y));
        self.sun * lit.count() as f64 / self.spots.len() as f64
    }
}

/// Whether the land keeps the usual sun off a point.
pub fn is_behind_a_hill(world: &World, point: DVec3) -> bool {
    (0..12).map(|step| point + usual_sun() * 25.0 * 1.6_f64.powi(step)).any(|ray| {
        world.ground.layout.contains([ray.x, ray.z]) && world.ground.spline_at(ray.x, ray.z) > ray.y
    })
}
