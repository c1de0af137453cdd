//! One shard's flight.

use glam::{DQuat, DVec3};
use landloom_base::maths::smoothstep;
use landloom_recipe::ShatterConstants;
use landloom_world::World;

use crate::Template;

/// How long a shard that has stopped takes to topple flat.
const TOPPLE_S: f64 = 0.18;
/// One that has found no rest by then, as over a floor far below, stops where it is and fades.
const LONGEST_FLIGHT_S: f64 = 60.0;

/// A copy of a template, on its way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shard {
    /// What it is a copy of.
    pub template: Template,
    /// Where the template's origin is.
    pub position: DVec3,
    /// Applied after the scale.
    pub rotation: DQuat,
    /// Multiplies the template's size.
    pub scale: f64,
    /// 1 until it fades.
    pub opacity: f64,
    /// In metres a second.
    pub velocity: DVec3,
    /// The axis that it tumbles about, as long as its rate in radians a second.
    pub spin: DVec3,
    pub(super) floor: Floor,
    /// A share of the range of resting heights that is added to its own.
    pub(super) lift: f64,
    pub(super) stage: Stage,
    pub(super) stage_s: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Floor {
    Level(f64),
    Ground { or_m: f64 },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Stage {
    Flying,
    Resting { landed: DQuat, flat: DQuat },
}

impl Shard {
    /// Whether it has stopped.
    pub fn is_resting(&self) -> bool {
        matches!(self.stage, Stage::Resting { .. })
    }

    pub(super) fn step(&mut self, dt_s: f64, constants: &ShatterConstants, world: Option<&World>) {
        self.stage_s += dt_s;
        let Stage::Resting { landed, flat } = self.stage else {
            return self.fly(dt_s, constants, world);
        };
        self.rotation = landed.lerp(flat, smoothstep(0.0, TOPPLE_S, self.stage_s));
        if self.stage_s > constants.stay_s {
            self.opacity = (1.0 - (self.stage_s - constants.stay_s) / constants.fade_s).max(0.0);
        }
    }

    fn fly(&mut self, dt_s: f64, constants: &ShatterConstants, world: Option<&World>) {
        // The mean speed over the step keeps the arc the same at any rate of frames.
        let gained = DVec3::NEG_Y * constants.gravity_m_per_s2 * dt_s;
        self.position += (self.velocity + gained / 2.0) * dt_s;
        self.velocity += gained;
        self.rotation = (turn_by(self.spin * dt_s) * self.rotation).normalize();

        let DVec3 { x, z, .. } = self.position;
        let ground = world.filter(|world| world.ground.layout.contains([x, z]));
        let (floor_m, ground) = match self.floor {
            Floor::Level(floor_m) => (floor_m, None),
            Floor::Ground { or_m } => (ground.map_or(or_m, |world| world.height_at(x, z)), ground),
        };
        let rest_m = floor_m + self.rest_height_m(constants);
        if self.velocity.y > 0.0 {
            // A piece of a prop's base starts under its resting height, and must not jump to it.
            self.position.y = self.position.y.max(floor_m);
        } else if self.position.y <= rest_m {
            self.position.y = rest_m;
            if self.bounce(dt_s, constants) {
                return self.rest(Some(ground.map_or(DVec3::Y, |world| world.normal_at(x, z))));
            }
        }
        if self.stage_s > LONGEST_FLIGHT_S {
            self.rest(None);
        }
    }

    /// Says whether that has stopped it.
    fn bounce(&mut self, dt_s: f64, constants: &ShatterConstants) -> bool {
        let (kept, before) = (constants.bounce_horizontal, self.velocity);
        self.velocity *= DVec3::new(kept, -constants.bounce_vertical, kept);
        self.spin *= constants.bounce_spin;
        // Under strong gravity one step's fall alone could feed a lively bounce for ever.
        let has_only_dropped = -before.y <= constants.gravity_m_per_s2 * dt_s;
        (self.velocity.y < constants.rest_vertical_m_per_s || has_only_dropped)
            && self.velocity.with_y(0.0).length_squared() < constants.rest_horizontal_m2_per_s2
    }

    /// It topples until its broad side faces `up`.
    fn rest(&mut self, up: Option<DVec3>) {
        let facing = self.rotation * self.template.thinnest().0;
        let topple = up.map(|up| DQuat::from_rotation_arc(facing * facing.dot(up).signum(), up));
        let flat = topple.unwrap_or_default() * self.rotation;
        (self.stage, self.stage_s) = (Stage::Resting { landed: self.rotation, flat }, 0.0);
        (self.velocity, self.spin) = (DVec3::ZERO, DVec3::ZERO);
    }

    fn rest_height_m(&self, constants: &ShatterConstants) -> f64 {
        let [one_m, other_m] = constants.rest_height_m;
        let (low_m, high_m) = (one_m.min(other_m), one_m.max(other_m));
        let half_m = self.template.thinnest().1 * self.scale / 2.0;
        (half_m.max(low_m) + self.lift * (high_m - low_m)).min(high_m)
    }
}

/// The turn about a vector by its length in radians.
pub(crate) fn turn_by(radians: DVec3) -> DQuat {
    let (sine, cosine) = libm::sincos(radians.length() / 2.0);
    let axis = radians.normalize_or_zero() * sine;
    DQuat::from_xyzw(axis.x, axis.y, axis.z, cosine)
}
