//! The ground along a path.

use glam::DVec2;
use landloom_engine::World;

/// Few enough to follow a drag on the window's thread; half a sample apart across a world of 2048.
const MOST_STEPS: f64 = 4096.0;
/// Enough for a smooth line, however short the path.
const FEWEST_STEPS: f64 = 256.0;

/// One place on the path.
#[derive(Clone, Copy)]
pub struct Station {
    pub at_m: DVec2,
    /// How far it is from the start, on the map.
    pub along_m: f64,
    pub ground_m: f64,
    /// The water's surface, or the ground where it is dry.
    pub top_m: f64,
}

/// The stations of a path, and their sums.
#[derive(Default)]
pub struct Profile {
    pub stations: Vec<Station>,
    /// The length on the map.
    pub length_m: f64,
    /// The length over the ground.
    pub walked_m: f64,
    pub ascent_m: f64,
    pub descent_m: f64,
    /// The steepest stretch in the path's own direction.
    pub steepest_degrees: f64,
}

impl Profile {
    /// Follows straight lines through `points`. There is none if they are all in one place.
    pub fn along(points_m: &[DVec2], world: &World) -> Option<Self> {
        let length_m: f64 = points_m.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let half_cell_m = DVec2::from(world.ground.layout.spacing_m).min_element() / 2.0;
        if length_m < half_cell_m * 1e-3 {
            return None;
        }
        let step_m = half_cell_m.clamp(length_m / MOST_STEPS, length_m / FEWEST_STEPS);
        let station = |at_m: DVec2, along_m| Station {
            at_m,
            along_m,
            ground_m: world.height_at(at_m.x, at_m.y),
            top_m: world.top_at(at_m.x, at_m.y),
        };
        let mut last = station(points_m[0], 0.0);
        let mut profile = Self { stations: vec![last], length_m, ..Self::default() };
        for leg in points_m.windows(2) {
            let steps = (leg[0].distance(leg[1]) / step_m).ceil();
            let run_m = leg[0].distance(leg[1]) / steps;
            for step in 1..=steps as u32 {
                let next =
                    station(leg[0].lerp(leg[1], f64::from(step) / steps), last.along_m + run_m);
                let rise_m = next.ground_m - last.ground_m;
                profile.walked_m += run_m.hypot(rise_m);
                profile.ascent_m += rise_m.max(0.0);
                profile.descent_m -= rise_m.min(0.0);
                profile.steepest_degrees =
                    profile.steepest_degrees.max(rise_m.abs().atan2(run_m).to_degrees());
                profile.stations.push(next);
                last = next;
            }
        }
        Some(profile)
    }

    /// The first station at or past a distance from the start.
    pub fn station_at(&self, along_m: f64) -> Station {
        let index = self.stations.partition_point(|station| station.along_m < along_m);
        self.stations[index.min(self.stations.len() - 1)]
    }

    /// The lowest ground, and the highest ground or water.
    pub fn extremes_m(&self) -> [f64; 2] {
        let widen =
            |[low, high]: [f64; 2], at: &Station| [low.min(at.ground_m), high.max(at.top_m)];
        self.stations.iter().fold([f64::MAX, f64::MIN], widen)
    }
}
