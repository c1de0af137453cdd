//! Ice that fills cold valleys to a smooth surface, and leaves the ridges standing out of it.

use glam::DVec2;

use super::ease;
use super::survey::{Map, Scale, TRACE};

/// Where it is too warm, the ice's surface lies this share of the relief below the mean ground.
const MELT: f32 = 0.16;
/// Where it is coldest, it lies this share above.
const CAP: f32 = 0.022;

/// Ice is smooth, so a map this small holds it.
const SAMPLES: usize = 129;

pub struct Glaciers {
    scale: Scale,
    surface_m: Map,
    cold: Map,
}

impl Glaciers {
    pub fn plan(scale: Scale, ground_m: &Map, frozen: &Map, depth: f32) -> Self {
        let [ground_m, frozen] = [ground_m, frozen].map(|map| map.coarser(SAMPLES));
        // Ice is fed from the ridges above, so a valley is as cold as its surroundings.
        let fed = frozen.with(&frozen.blurred(6), |own, near| own.max(1.5 * near).min(1.0));
        let cold = fed.blurred(3).with(&ground_m, |cold, _| cold * depth);
        let surface_m = ground_m.blurred(6).with(&cold, |mean_m, cold| {
            let thaw = (1.0 - cold).max(0.0);
            let inland = ease((mean_m - scale.base_m) / scale.relief_m * 12.0);
            mean_m + (CAP * cold * inland - MELT * thaw * thaw) * scale.relief_m
        });
        Self { scale, surface_m, cold }
    }

    /// The ground with its ice, and how much of it the ice covers.
    pub fn fill(&self, place_m: DVec2, ground_m: f32) -> (f32, f32) {
        let Scale { base_m, relief_m, .. } = self.scale;
        if self.cold.near(place_m) < TRACE {
            return (ground_m, 0.0);
        }
        let presence =
            ease(self.cold.at(place_m) * 6.0 - 0.05) * ease((ground_m - base_m) / relief_m * 60.0);
        let thickness_m = (self.surface_m.at(place_m) - ground_m).max(0.0) * presence;
        (ground_m + thickness_m, ease(thickness_m / relief_m * 160.0))
    }
}
