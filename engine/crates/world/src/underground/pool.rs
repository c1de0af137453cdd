//! Level water in a basin in a cave's floor.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::smoothstep;

use super::Hollow;
use super::carving::swell;

/// Its radius, and how far its middle lies from its node, in the passage's half widths.
const RADIUS: f64 = 0.55;
const ASIDE: f64 = 0.42;
/// Its depth is at most this share of its radius, so that its banks can be climbed.
const STEEPEST: f64 = 0.28;
/// Where the floor is tilted by more than this share of its radius, none would stand.
const MOST_TILT: f64 = 0.3;
/// The places round it that are tried, and sounded.
const SPOKES: u32 = 12;

/// A pool in a cave.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pool {
    /// The middle of its surface.
    pub middle_m: DVec3,
    /// Its basin reaches no further.
    pub radius_m: f64,
    /// The depth at its middle.
    pub depth_m: f64,
}

impl Pool {
    /// One beside each wet node, on whichever side the floor is most level.
    pub(super) fn all(hollow: &Hollow) -> Vec<Self> {
        let spokes: Vec<_> = (0..SPOKES)
            .map(|spoke| libm::sincos(TAU * f64::from(spoke) / f64::from(SPOKES)))
            .map(|way| DVec2::from(way).extend(0.0).xzy())
            .collect();
        let mut all: Vec<Self> = Vec::new();
        for node in hollow.passages.iter().map(|it| it.ends[1]).filter(|it| it.water_depth_m > 0.0)
        {
            let half_m = f64::from(node.width_m) / 2.0;
            let radius_m = RADIUS * half_m;
            let sounded = spokes.iter().filter_map(|&way| {
                let middle_m = node.floor_m + way * ASIDE * half_m;
                let (mut low_m, mut high_m) = (f64::MAX, f64::MIN);
                for &spoke in &spokes {
                    let floor_m = hollow.section_at(middle_m + spoke * radius_m)?.floor_m;
                    (low_m, high_m) = (low_m.min(floor_m), high_m.max(floor_m));
                }
                let is_apart =
                    |pool: &Self| pool.middle_m.distance(middle_m) > pool.radius_m + radius_m;
                all.iter().all(is_apart).then_some((high_m - low_m, middle_m.with_y(low_m - 0.03)))
            });
            let best = sounded.min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, middle_m)) = best.filter(|best| best.0 <= MOST_TILT * radius_m) {
                let depth_m = f64::from(node.water_depth_m).min(STEEPEST * radius_m);
                all.push(Self { middle_m, radius_m, depth_m });
            }
        }
        all
    }

    /// What the basin makes of the floor under a point, if that is in it.
    #[inline]
    pub(super) fn bed_m(&self, seed: u32, point: DVec3, floor_m: f64) -> Option<f64> {
        let out = point.xz().distance_squared(self.middle_m.xz()) / (self.radius_m * self.radius_m);
        if out >= 1.0 || (floor_m - self.middle_m.y).abs() > 2.0 + MOST_TILT * self.radius_m {
            return None;
        }
        let lobes = 1.0 + 0.35 * swell(seed, point.with_y(0.0) / (0.6 * self.radius_m));
        let bottom_m = (self.middle_m.y - self.depth_m).min(floor_m);
        Some(bottom_m + (floor_m - bottom_m) * smoothstep(0.15, 1.0, out * lobes))
    }
}
