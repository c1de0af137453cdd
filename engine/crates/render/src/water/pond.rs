//! A small body of water that a game adds.

use glam::{DVec3, Vec3Swizzles};

/// A round sheet of still water, which shows wherever it lies above the ground. It is only drawn:
/// the world's queries know nothing of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pond {
    /// The middle of its surface, so `y` is its level.
    pub centre_m: DVec3,
    /// Where it is clipped, with a rim of foam. With none, `water_look.foam.pond_radius_m` applies.
    pub radius_m: Option<f32>,
}

impl Pond {
    /// A pond with the recipe's radius.
    pub fn new(centre_m: DVec3) -> Self {
        Self { centre_m, radius_m: None }
    }

    /// The same pond with a radius of its own.
    pub fn with_radius(self, radius_m: f32) -> Self {
        Self { radius_m: Some(radius_m), ..self }
    }

    /// Its radius, unless there is nothing to draw.
    pub(crate) fn reach_m(&self, usual_m: f32) -> Option<f64> {
        let radius_m = f64::from(self.radius_m.unwrap_or(usual_m));
        (radius_m > 0.0 && (self.centre_m * radius_m).is_finite()).then_some(radius_m)
    }

    pub(crate) fn covers(&self, point_m: DVec3, usual_m: f32) -> bool {
        let away_m = point_m.xz().distance(self.centre_m.xz());
        point_m.y < self.centre_m.y && self.reach_m(usual_m).is_some_and(|reach_m| away_m < reach_m)
    }
}
