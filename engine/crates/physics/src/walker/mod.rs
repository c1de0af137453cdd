//! A kinematic character: it goes where it is told, as far as the colliders let it.

mod body;
mod caving;
mod effort;
mod gait;
mod input;
mod options;
mod outline;
mod senses;
mod tick;
mod water;

use glam::{DVec2, DVec3};

pub use gait::{Foot, Footfall};
pub use input::WalkerInput;
pub use options::WalkerOptions;

use crate::Colliders;
use crate::error::FARTHEST_M;
use body::{Body, Stance};
use effort::FASTEST_M_PER_S;
use senses::Senses;
use water::Wet;

/// A longer step counts as this, so that a stall is never followed by a longer one.
const LONGEST_STEP_S: f64 = 1.0;
/// Water that is shallower than this only wets its soles.
const WADING_M: f64 = 0.05;
/// The height of its eyes, as a share of its own.
const EYE: f64 = 0.94;

/// Someone who walks, runs, jumps, wades and swims among [`Colliders`].
///
/// It moves in fixed ticks, so the same input gives the same path at any frame rate and on any
/// machine. It pushes nothing, and walkers pass through each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// Its build and strength, which may change at any time.
    pub options: WalkerOptions,
    body: Body,
    /// Whether it has met the colliders since it was put down.
    is_settled: bool,
    wet: Option<Wet>,
    drift_m_per_s: DVec2,
    heading_degrees: f64,
    stride: f64,
    /// Where it is shown at the last two ticks.
    shown: [DVec3; 2],
    /// How far it is still shown from its feet, after a step or a shove out of a wall.
    jolt_m: DVec3,
    /// The time since the last tick.
    leftover_s: f64,
    /// Whether a jump was asked for in a step that was too short for a tick.
    is_jump_owed: bool,
    since_press_s: f64,
    since_footing_s: f64,
    footfalls: Vec<Footfall>,
    landing_m_per_s: Option<f64>,
}

impl Walker {
    /// The length of one tick.
    pub const TICK_S: f64 = 1.0 / 120.0;

    /// A person who faces north. Its first step takes it out of the ground or a trunk, if it is in
    /// one. A coordinate that is NaN counts as 0.
    pub fn new(feet: DVec3) -> Self {
        Self::with_options(feet, WalkerOptions::default())
    }

    /// The same, of another build.
    pub fn with_options(feet: DVec3, options: WalkerOptions) -> Self {
        let feet = feet.map(|m| if m.is_nan() { 0.0 } else { m.clamp(-FARTHEST_M, FARTHEST_M) });
        Self {
            options,
            body: Body::new(feet),
            is_settled: false,
            wet: None,
            drift_m_per_s: DVec2::ZERO,
            heading_degrees: 0.0,
            stride: 0.25,
            shown: [feet; 2],
            jolt_m: DVec3::ZERO,
            leftover_s: 0.0,
            is_jump_owed: false,
            since_press_s: f64::INFINITY,
            since_footing_s: f64::INFINITY,
            footfalls: Vec::new(),
            landing_m_per_s: None,
        }
    }

    /// Moves on by `dt_s`, of which it takes at most a second. A negative or NaN time counts as 0.
    pub fn step(&mut self, dt_s: f64, input: WalkerInput, colliders: &Colliders) {
        let (senses, input) = (Senses::new(colliders, self.options), input.sound());
        self.footfalls.clear();
        self.landing_m_per_s = None;
        if !std::mem::replace(&mut self.is_settled, true) {
            self.body.settle(&senses);
            (self.shown, self.wet) = ([self.body.feet; 2], Wet::at(self.body.feet, &senses));
            self.body.float(self.wet, &senses);
        }
        self.is_jump_owed |= input.jump;
        self.leftover_s += if dt_s > 0.0 { dt_s.min(LONGEST_STEP_S) } else { 0.0 };
        // Frames that add up to a whole tick but for their rounding make one.
        while self.leftover_s >= Self::TICK_S - 1e-9 {
            self.leftover_s -= Self::TICK_S;
            let jump = std::mem::take(&mut self.is_jump_owed) || input.jump;
            self.tick(input.jumping(jump), &senses);
        }
    }

    /// Adds to its velocity, as a blow does. One that points up lifts it off the ground.
    /// A push that is not finite does nothing.
    pub fn push(&mut self, velocity_m_per_s: DVec3) {
        if !velocity_m_per_s.is_finite() {
            return;
        }
        let velocity = self.body.velocity + velocity_m_per_s.clamp_length_max(FASTEST_M_PER_S);
        self.body.velocity = velocity.clamp_length_max(FASTEST_M_PER_S);
        if velocity_m_per_s.y > 0.0 && self.body.stance != Stance::Swimming {
            (self.body.stance, self.since_footing_s) = (Stance::Falling, f64::INFINITY);
        }
    }

    /// Carries it along x and z, on top of its own velocity, until this is set again.
    pub fn set_drift(&mut self, drift_m_per_s: DVec2) {
        let is_sound = drift_m_per_s.is_finite();
        self.drift_m_per_s =
            if is_sound { drift_m_per_s.clamp_length_max(FASTEST_M_PER_S) } else { DVec2::ZERO };
    }

    /// Puts it somewhere else, at rest, as [`Self::new`] does. It keeps its heading and its drift.
    pub fn teleport(&mut self, feet: DVec3) {
        let Self { drift_m_per_s, heading_degrees, leftover_s, .. } = *self;
        *self = Self {
            drift_m_per_s,
            heading_degrees,
            leftover_s,
            ..Self::with_options(feet, self.options)
        };
    }

    /// Turns it at once. A heading that is not finite does nothing.
    pub fn face(&mut self, heading_degrees: f64) {
        if heading_degrees.is_finite() {
            self.heading_degrees = heading_degrees.rem_euclid(360.0);
        }
    }

    /// Its feet. This moves smoothly between ticks, and takes a tenth of a second over a step.
    pub fn position(&self) -> DVec3 {
        let [before, after] = self.shown;
        before + (after - before) * (self.leftover_s / Self::TICK_S).max(0.0)
    }

    /// Where a first-person camera goes.
    pub fn eye(&self) -> DVec3 {
        self.position() + DVec3::Y * EYE * self.options.sound().height_m
    }

    /// Its velocity in metres a second, without its drift.
    pub fn velocity(&self) -> DVec3 {
        self.body.velocity
    }

    /// The way that it faces, as a camera's yaw: 0 is north, and 90 east. It turns toward its input.
    pub fn heading_degrees(&self) -> f64 {
        self.heading_degrees
    }

    /// Whether it stands on something that it can walk on, in a ford too.
    pub fn is_grounded(&self) -> bool {
        self.body.stance == Stance::Standing
    }

    /// Whether it is on ground too steep to stand on.
    pub fn is_sliding(&self) -> bool {
        self.body.stance == Stance::Sliding
    }

    /// Whether it stands in water.
    pub fn is_wading(&self) -> bool {
        self.is_grounded() && self.water_depth_m() > WADING_M
    }

    /// Whether it floats, dives, or is climbing out.
    pub fn is_swimming(&self) -> bool {
        matches!(self.body.stance, Stance::Swimming | Stance::Climbing(_))
    }

    /// How far under water its feet are, or 0.
    pub fn water_depth_m(&self) -> f64 {
        self.wet.map_or(0.0, |wet| (wet.level_m - self.body.feet.y).max(0.0))
    }

    /// The unit normal of what is under it, whether it touches that or not.
    pub fn ground_normal(&self) -> DVec3 {
        self.body.floor.normal
    }

    /// How far through two paces or strokes it is: the left foot falls at 0, and the right at 0.5.
    pub fn stride(&self) -> f64 {
        self.stride
    }

    /// The feet that came down in the last [`Self::step`], in order.
    pub fn footfalls(&self) -> &[Footfall] {
        &self.footfalls
    }

    /// How fast it hit the floor, if it landed in the last [`Self::step`].
    pub fn landing_m_per_s(&self) -> Option<f64> {
        self.landing_m_per_s
    }
}
