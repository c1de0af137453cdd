//! Mesas and dunes.

use glam::DVec2;

use super::survey::{Map, Scale, TRACE};
use super::{ease, noise};

/// The hard beds between the base and the peaks.
const TIERS: f32 = 4.5;
/// The dunes across a world, and their height over their wavelength.
const DUNES_A_SIDE: f64 = 42.0;
const DUNE_STEEPNESS: f32 = 0.085;
/// The share of a dune's wavelength that its windward side takes.
const WINDWARD: f32 = 0.72;

pub struct Desert {
    scale: Scale,
    /// How much of each place is tableland, and how much a sea of sand.
    pub mesa: Map,
    pub sand: Map,
    /// The ground without its spurs and gullies, and without its hills.
    eased_m: Map,
    buried_m: Map,
    reach: Map,
    downwind: DVec2,
}

impl Desert {
    /// `rocky` and `sandy` say where the climate allows each. Hills take one, and plains the other.
    pub fn plan(scale: Scale, ground_m: &Map, [rocky, sandy]: [&Map; 2], downwind: DVec2) -> Self {
        let buried_m = ground_m.blurred(4);
        let uneven_m = ground_m.with(&buried_m, |m, mean_m| (m - mean_m).abs()).blurred(5);
        let above = |m: f32| (m - scale.base_m) / scale.relief_m;
        let hilly =
            uneven_m.with(&buried_m, |uneven_m, _| ease(uneven_m / scale.relief_m * 70.0 - 0.55));
        let plain = hilly.with(&buried_m, |hilly, m| (1.0 - hilly) * ease(above(m) * 150.0 - 0.3));
        Self {
            scale,
            mesa: rocky.with(&hilly, |rocky, hilly| rocky * hilly),
            sand: sandy.with(&plain, |sandy, plain| sandy * plain),
            eased_m: ground_m.blurred(1),
            buried_m,
            reach: rocky.with(sandy, f32::max).blurred(1),
            downwind,
        }
    }

    /// Whether a place has any of either.
    pub fn reaches(&self, place_m: DVec2) -> bool {
        self.reach.near(place_m) > 0.1 * TRACE
    }

    /// Steps the ground into benches, each capped by a cliff over a slope of talus.
    ///
    /// Higher ground always stays higher, so the valleys still drain.
    pub fn stepped(&self, place_m: DVec2, ground_m: f32, share: f32) -> f32 {
        let Scale { base_m, relief_m, side_m, seed, .. } = self.scale;
        let eased_m = ground_m + (self.eased_m.at(place_m) - ground_m) * 0.7;
        let tier_m = relief_m / TIERS;
        let tiers = (eased_m - base_m) / tier_m;
        let dip = 0.35 * noise(place_m * (2.5 / side_m), seed ^ 0x51);
        let within = (tiers + dip) - (tiers + dip).floor();
        let climbed =
            0.1 * within + 0.42 * ease((within - 0.1) / 0.55) + 0.48 * ease((within - 0.46) / 0.14);
        let stepped_m = eased_m + (climbed - within) * tier_m;
        ground_m + (stepped_m - ground_m) * share * ease(tiers * 4.0)
    }

    /// Buries the ground in sand, and piles that into ridges across the wind.
    pub fn drifted(&self, place_m: DVec2, ground_m: f32, share: f32, tallness: f32) -> f32 {
        let Scale { side_m, spacing_m, seed, .. } = self.scale;
        let floor_m = ground_m + (self.buried_m.at(place_m) - ground_m) * 0.85 * tallness.min(1.0);
        let mut sand_m = 0.0;
        let longest_m = (side_m / DUNES_A_SIDE).clamp(side_m.min(400.0) / 10.0, 1500.0);
        // Smaller dunes climb the large ones at an angle.
        for (length_m, turn, weight) in
            [(longest_m, DVec2::X, 1.0), (longest_m / 3.1, DVec2::new(0.8, -0.6), 0.45)]
        {
            let wind = turn.rotate(self.downwind);
            let point = DVec2::new(wind.dot(place_m), wind.perp_dot(place_m)) / length_m;
            let seed = seed ^ (weight * 100.0) as u32;
            let sway =
                0.9 * noise(point * 0.23, seed) + 0.33 * noise(point * DVec2::new(0.5, 0.9), !seed);
            let turns = point.x + f64::from(sway);
            let phase = (turns - turns.floor()) as f32;
            let up =
                if phase < WINDWARD { phase / WINDWARD } else { (1.0 - phase) / (1.0 - WINDWARD) };
            let crest = (0.65 + 0.6 * noise(point * 0.45, seed ^ 0x77)).max(0.0);
            let resolved = ease((length_m / spacing_m) as f32 / 4.0 - 0.75);
            sand_m += up * up * (2.0 - up) * crest * weight * resolved * length_m as f32;
        }
        ground_m + (floor_m + sand_m * DUNE_STEEPNESS * tallness - ground_m) * share
    }
}
