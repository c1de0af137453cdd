//! One body in the match, whether a bot or the player drives it.

use glam::{DVec2, DVec3};
use landloom_engine::gameplay::{Buffs, Health, Squash, SquashDriver};
use landloom_engine::maths::lerp_angle;
use landloom_engine::physics::{Colliders, Walker, WalkerInput};
use landloom_engine::recipe::PickupKind;

use super::STEP_S;

/// A strike's swing, the moment in it when it lands, and the time from one strike to the next.
const SWING_S: f64 = 0.4;
const LANDS_S: f64 = 0.15;
const RECOVERY_S: f64 = 0.6;
const FLINCH_S: f64 = 0.35;
/// A slower landing is only a step.
const HARD_LANDING_M_PER_S: f64 = 1.5;

/// What a fighter is asked to do. The default is to stand still.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub walk: WalkerInput,
    /// Held, it strikes as often as it can.
    pub strike: bool,
    /// Where a strike goes, as a camera's yaw. With none, it goes the way that the fighter faces.
    pub aim_degrees: Option<f64>,
}

/// What came of a fighter's step.
pub(super) struct Outcome {
    pub strike_lands: bool,
    pub has_landed: bool,
}

pub struct Fighter {
    pub name: String,
    pub team: Option<usize>,
    /// Its team, or else its own index.
    pub colour: usize,
    pub walker: Walker,
    pub health: Health,
    pub buffs: Buffs<PickupKind>,
    /// How many opponents it has knocked out.
    pub knockouts: u32,
    pub(super) doing: &'static str,
    squash: SquashDriver,
    since_strike_s: f64,
    since_hit_s: f64,
    aim_degrees: f64,
    /// Its place and heading a step ago, and how far on from those it is shown.
    before: (DVec3, f64),
    pub(super) shown_share: f64,
}

impl Fighter {
    pub(super) fn new(name: String, index: usize, team: Option<usize>, health: Health) -> Self {
        // The kit's default suits a ball. A body flattens far less.
        let mut squash = Squash::default();
        (squash.per_m_per_s, squash.cap) = (0.05, 0.35);
        Self {
            name,
            team,
            colour: team.unwrap_or(index),
            walker: Walker::new(DVec3::ZERO),
            health,
            buffs: Buffs::new(),
            knockouts: 0,
            doing: "playing",
            squash: SquashDriver::new(squash),
            since_strike_s: f64::INFINITY,
            since_hit_s: f64::INFINITY,
            aim_degrees: 0.0,
            before: (DVec3::ZERO, 0.0),
            shown_share: 1.0,
        }
    }

    /// Where to draw its feet.
    pub fn position(&self) -> DVec3 {
        self.before.0.lerp(self.walker.position(), self.shown_share)
    }

    /// The way to draw it facing, as a camera's yaw.
    pub fn yaw_degrees(&self) -> f64 {
        let [from, to] = [self.before.1, self.walker.heading_degrees()].map(f64::to_radians);
        lerp_angle(from, to, self.shown_share).to_degrees()
    }

    /// The scale to draw it with.
    pub fn squash(&self) -> DVec3 {
        self.squash.scale().unwrap_or(DVec3::ONE)
    }

    /// How far it is through a strike, from 0 to 1.
    pub fn swing(&self) -> Option<f64> {
        Some(self.since_strike_s / SWING_S).filter(|share| *share < 1.0)
    }

    /// How far it has recovered from a hit, from 0 to 1.
    pub fn flinch(&self) -> Option<f64> {
        Some(self.since_hit_s / FLINCH_S).filter(|share| *share < 1.0)
    }

    /// What it is doing, in a word.
    pub fn doing(&self) -> &'static str {
        if self.health.is_alive() { self.doing } else { "knocked out" }
    }

    pub(super) fn opposes(&self, other: &Self) -> bool {
        self.colour != other.colour && other.health.is_alive()
    }

    /// Where it stood a step ago.
    pub(super) fn came_from(&self) -> DVec3 {
        self.before.0
    }

    /// Starts afresh at a place.
    pub(super) fn stand(&mut self, feet: DVec3, yaw_degrees: f64) {
        self.walker = Walker::new(feet);
        self.walker.face(yaw_degrees);
        self.before = (feet, yaw_degrees);
        (self.since_strike_s, self.since_hit_s) = (f64::INFINITY, f64::INFINITY);
        self.buffs.clear();
        self.squash.reset();
    }

    /// Is thrown back by a hit.
    pub(super) fn reel(&mut self, throw_m_per_s: DVec3) {
        self.walker.push(throw_m_per_s);
        self.squash.trigger(throw_m_per_s.length() / 2.0);
        self.since_hit_s = 0.0;
    }

    pub(super) fn step(&mut self, mut controls: Controls, colliders: &Colliders) -> Outcome {
        self.before = (self.walker.position(), self.walker.heading_degrees());
        self.buffs.tick(STEP_S);
        self.squash.tick(STEP_S);
        self.since_hit_s += STEP_S;
        if !self.health.is_alive() {
            (controls, self.since_strike_s) = (Controls::default(), f64::INFINITY);
            self.walker.set_drift(DVec2::ZERO);
        }
        if controls.strike && self.since_strike_s >= RECOVERY_S && self.flinch().is_none() {
            self.since_strike_s = 0.0;
            let aim_degrees = controls.aim_degrees.filter(|aim| aim.is_finite());
            self.aim_degrees = aim_degrees.unwrap_or(self.walker.heading_degrees());
        }
        let was_winding_up = self.since_strike_s < LANDS_S;
        self.since_strike_s += STEP_S;

        controls.walk.speed_scale *= self.buffs.value(PickupKind::Speed, 1.0);
        self.walker.step(STEP_S, controls.walk, colliders);
        if self.swing().is_some() {
            self.walker.face(self.aim_degrees);
        }
        let landing_m_per_s =
            self.walker.landing_m_per_s().filter(|speed| *speed > HARD_LANDING_M_PER_S);
        if let Some(speed_m_per_s) = landing_m_per_s {
            self.squash.trigger(speed_m_per_s);
        }
        Outcome {
            strike_lands: was_winding_up && self.since_strike_s >= LANDS_S,
            has_landed: landing_m_per_s.is_some(),
        }
    }
}
