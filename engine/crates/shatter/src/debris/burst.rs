//! How shards set off.

use std::f64::consts::TAU;

use glam::DVec3;
use landloom_base::maths::Mulberry32;
use landloom_recipe::{Shatter, ShatterConstants};

use super::shard::{Floor, Shard, Stage, turn_by};
use crate::Template;

/// The shares of the spread, of `up` and of the fastest tumble that a shard may get.
const OUTWARD: [f64; 2] = [0.2, 1.0];
const UPWARD: [f64; 2] = [0.6, 1.2];
const TUMBLE: [f64; 2] = [0.35, 1.0];

/// The options of one burst. [`Debris::options`](crate::Debris::options) gives a recipe's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Burst {
    /// How many shards it throws: 8 by default.
    pub count: u32,
    /// The height of a level floor. With none, the default, it is the ground, or the burst's own
    /// height where there is no ground.
    pub floor_m: Option<f64>,
    /// Shards fly outward at 0.2 to 1 times this: 2.4 by default.
    pub spread_m_per_s: f64,
    /// Shards fly upward at 0.6 to 1.2 times this: 3.2 by default.
    pub up_m_per_s: f64,
    /// Multiplies the shards' sizes, their pivots and their cloud: 1 by default.
    pub scale: f64,
    /// The direction of a blow, of any length, which adds 0.5 to 0.9 of the spread. Zero is none.
    pub blow: DVec3,
    /// The prop's turn, anticlockwise from above.
    pub yaw_degrees: f64,
}

impl Default for Burst {
    fn default() -> Self {
        Self::of(&Shatter::default())
    }
}

impl Burst {
    pub(super) fn of(settings: &Shatter) -> Self {
        let &Shatter { count, floor_m, spread_m_per_s, up_m_per_s, scale, .. } = settings;
        let (blow, yaw_degrees) = (DVec3::ZERO, 0.0);
        Self { count, floor_m, spread_m_per_s, up_m_per_s, scale, blow, yaw_degrees }
    }

    pub(super) fn is_sound(&self) -> bool {
        let Self { spread_m_per_s, up_m_per_s, scale, yaw_degrees, .. } = *self;
        let numbers = [spread_m_per_s, up_m_per_s, scale, yaw_degrees, self.floor_m.unwrap_or(0.0)];
        scale > 0.0 && numbers.iter().all(|number| number.is_finite())
    }

    pub(super) fn throw(
        &self,
        template: &Template,
        origin: DVec3,
        foot_m: f64,
        constants: &ShatterConstants,
        random: &mut Mulberry32,
    ) -> Shard {
        let (sine, cosine) = libm::sincos(random.between(0.0, TAU));
        let any_heading = DVec3::new(cosine, 0.0, sine);
        let in_cloud = any_way(random) * constants.cloud_radius_m * libm::cbrt(random.next_f64());
        let any_turn = turn_by(any_way(random) * random.between(0.0, TAU));
        let (offset, rotation, outward, tumble) = match template.pivot_m() {
            Some(pivot_m) => {
                let yaw = turn_by(DVec3::Y * self.yaw_degrees.to_radians());
                let offset = yaw * pivot_m;
                // A lid or a base has no outward of its own.
                let is_central = offset.with_y(0.0).length() < 0.01 * template.reach_m();
                let aside = offset.with_y(0.0).try_normalize().filter(|_| !is_central);
                (offset, yaw, aside.unwrap_or(any_heading), constants.piece_tumble)
            }
            None => (in_cloud, any_turn, any_heading, 1.0),
        };
        let axis = any_way(random);
        let mut share = |[low, high]: [f64; 2]| random.between(low, high);
        let thrown =
            outward * share(OUTWARD) + self.blow.normalize_or_zero() * share(constants.blow_share);
        Shard {
            template: template.clone(),
            position: origin + offset * self.scale,
            rotation,
            scale: self.scale,
            opacity: 1.0,
            velocity: thrown * self.spread_m_per_s + DVec3::Y * self.up_m_per_s * share(UPWARD),
            spin: axis * tumble * constants.tumble_degrees_per_s.to_radians() * share(TUMBLE),
            floor: self.floor_m.map_or(Floor::Ground { or_m: foot_m }, Floor::Level),
            // No two lie in one plane, where they would flicker.
            lift: share([0.0, 0.15]),
            stage: Stage::Flying,
            stage_s: 0.0,
        }
    }
}

/// A direction, with all as likely.
fn any_way(random: &mut Mulberry32) -> DVec3 {
    let (up, (sine, cosine)) = (random.between(-1.0, 1.0), libm::sincos(random.between(0.0, TAU)));
    let level = (1.0 - up * up).sqrt();
    DVec3::new(level * cosine, up, level * sine)
}
