//! The slopes by which a road or a pad meets the ground beside it.

use glam::DVec2;

use crate::World;

/// The rises over run of a cutting and of an embankment, on level land.
const CUT: f64 = 0.85;
const FILL: f64 = 0.6;
/// On a hillside they are this much steeper than the hill, or they would never meet it.
const OVER_THE_HILL: [f64; 2] = [1.7, 1.45];
/// The run over which a shoulder is rounded off.
const SHOULDER_M: f64 = 1.0;
/// The most height over which a batter is rounded into the ground.
const TOE_M: f64 = 0.8;
/// How far out the ground is felt, to find where a batter meets it.
const PROBES_M: [f64; 7] = [1.0, 2.5, 4.5, 7.5, 11.5, 16.5, 23.0];
/// The shares of its whole half width between which samples that far apart lose sight of a work.
const FADES: [f64; 2] = [0.35, 1.1];

/// The batters round one work.
#[derive(Clone, Copy, Debug)]
pub struct Batter {
    /// How far beyond the work's edge the ground may move.
    pub reach_m: f64,
    cut: f64,
    fill: f64,
}

impl Batter {
    /// Batters to suit the hillside within `radius_m` of a place. They have still to be surveyed.
    pub fn on(world: &World, middle_m: DVec2, radius_m: f64) -> Self {
        let span_m = radius_m + PROBES_M[2];
        let rise = |toward: DVec2| {
            let [ahead, behind] = [span_m, -span_m].map(|away_m| middle_m + toward * away_m);
            let spline_m = |at: DVec2| world.ground.spline_at(at.x, at.y);
            (spline_m(ahead) - spline_m(behind)) / (2.0 * span_m)
        };
        let hill = DVec2::new(rise(DVec2::X), rise(DVec2::Y)).length();
        let [cut, fill] = OVER_THE_HILL.map(|factor| factor * hill + 0.2);
        Self { reach_m: 0.0, cut: cut.max(CUT), fill: fill.max(FILL) }
    }

    /// Walks out from an edge at `level_m` until the batter meets the ground, and reaches well past
    /// that. Returns how far from the spline the work leaves the ground there.
    pub fn survey(&mut self, world: &World, edge_m: DVec2, outward: DVec2, level_m: f64) -> f64 {
        let meets = |&away_m: &f64| {
            let place_m = edge_m + outward * away_m;
            let above_m = world.height_at(place_m.x, place_m.y) - level_m;
            let room_m = rounded_m(away_m);
            (-self.fill * room_m..=self.cut * room_m).contains(&above_m)
        };
        let met_m = PROBES_M.into_iter().find(meets).unwrap_or(PROBES_M[PROBES_M.len() - 1]);
        self.reach_m = self.reach_m.max(1.4 * met_m + 2.0);
        (level_m - world.ground.spline_at(edge_m.x, edge_m.y)).abs()
    }

    /// The run of batter that a place `edge_m` beyond the edge has, if the work reaches it. The run
    /// grows without limit toward the end of the reach, and as samples become too coarse for a work
    /// `half_m` in half width, so nothing ends in a step.
    #[inline]
    pub fn run_m(&self, edge_m: f64, half_m: f64, footprint_m: f64) -> Option<f64> {
        let coarse = (footprint_m / (half_m + self.reach_m) - FADES[0]) / (FADES[1] - FADES[0]);
        if !(edge_m < self.reach_m && coarse < 1.0) {
            return None;
        }
        let (edge_m, coarse) = (edge_m.max(0.0), coarse.max(0.0));
        let out = (edge_m / self.reach_m) * (edge_m / self.reach_m);
        let blurred_m = 0.5 * (footprint_m - half_m.max(1.0)).max(0.0);
        let faded_m = self.reach_m * coarse * coarse / (1.0 - coarse);
        Some(edge_m / (1.0 - out * out).max(1e-9) + blurred_m + faded_m)
    }

    /// The lowest and the highest that ground at `height_m` may end up, `run_m` out from `level_m`.
    #[inline]
    pub fn allows_m(&self, level_m: f64, run_m: f64, height_m: f64) -> [f64; 2] {
        // Tightened so that clamping the ground to it rounds off the corner where they meet.
        let limit_m = |room_m: f64, wanted_m: f64| {
            let round_m = (0.4 * room_m).min(TOE_M);
            let short_m = (room_m + round_m - wanted_m).max(0.0).min(2.0 * round_m);
            room_m - short_m * short_m / (4.0 * round_m + 1e-12)
        };
        let (room_m, above_m) = (rounded_m(run_m), height_m - level_m);
        [
            level_m - limit_m(self.fill * room_m, -above_m),
            level_m + limit_m(self.cut * room_m, above_m),
        ]
    }
}

#[inline]
fn rounded_m(run_m: f64) -> f64 {
    run_m * run_m / (run_m + SHOULDER_M)
}
