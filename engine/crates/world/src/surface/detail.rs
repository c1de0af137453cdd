//! Seeded relief finer than the grid: hummocks on level ground, and ribs and gullies down slopes.
//!
//! It uses only operations that IEEE 754 rounds exactly, so it is the same on every machine.

use glam::DVec2;
use landloom_base::{Key, Layout};

use super::octaves::{Octaves, Places, ease};
use super::spline::Span;
use crate::Ground;

/// Raised when the same [`Detail`] starts to give another surface.
const VERSION: u64 = 1;

/// An octave's height over its lattice step, on level ground and on a cliff.
const LEVEL_RELIEF: f32 = 0.014;
const CLIFF_RELIEF: f32 = 0.1;
/// No octave's value lies further than this from zero.
const MOST_VALUE: f32 = 1.0;

/// The fine detail of a world's surface. It is computed where it is asked for, and never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// Picks the pattern.
    pub seed: u32,
    /// Scales its height: 0 is none, and 1 is natural.
    pub amount: f32,
}

impl Detail {
    /// The version of the relief that this program computes.
    #[doc(hidden)]
    pub const VERSION: u64 = VERSION;

    /// Detail of this pattern and height.
    pub fn new(seed: u32, amount: f32) -> Self {
        Self { seed, amount }
    }

    pub(crate) fn key(self) -> Key {
        let seed = if self.amount == 0.0 { 0 } else { self.seed };
        Key::builder("detail").number(VERSION).number(seed.into()).floats(&[self.amount]).finish()
    }

    pub(crate) fn reach_m(self, layout: &Layout) -> f64 {
        let sum_m = Octaves::new(layout, 0.0).total_m();
        f64::from(sum_m * self.amount * CLIFF_RELIEF * MOST_VALUE)
    }

    /// The detail at some places.
    #[inline(always)]
    pub(crate) fn at<const N: usize>(
        self,
        layout: &Layout,
        sites: &Sites<N>,
        footprint_m: f64,
    ) -> [f32; N] {
        let octaves = Octaves::new(layout, footprint_m);
        if self.amount == 0.0 || sites.is_terraced || octaves.is_empty() {
            return [0.0; N];
        }
        let (Sites { x_m, z_m, .. }, mut reliefs) = (*sites, [0.0; N]);
        let mut places =
            Places { x_m, z_m, contour_x: reliefs, contour_z: reliefs, steep: reliefs };
        for (at, relief) in reliefs.iter_mut().enumerate() {
            let (east, south) = (sites.rise_x[at], sites.rise_z[at]);
            let slope = (east * east + south * south).sqrt();
            let bare = 1.0 - 0.8 * sites.sediment[at];
            let steep = ease((slope - 0.1) * 1.1) * bare;
            // Shortened where the ground is nearly level, since its direction means nothing there.
            places.contour_x[at] = -south / (slope + 0.05);
            places.contour_z[at] = east / (slope + 0.05);
            places.steep[at] = steep;
            let level = LEVEL_RELIEF * (0.4 + 0.6 * bare);
            *relief = level + (CLIFF_RELIEF - level) * steep;
        }
        let mut details_m = octaves.sums_m(self.seed, &places);
        for at in 0..N {
            details_m[at] = details_m[at] * self.amount * reliefs[at];
        }
        details_m
    }
}

/// Some places, and what the grid holds at each.
#[derive(Clone, Copy)]
pub struct Sites<const N: usize> {
    x_m: [f64; N],
    z_m: [f64; N],
    rise_x: [f32; N],
    rise_z: [f32; N],
    sediment: [f32; N],
    /// Caps are level, so terraced ground has no detail.
    is_terraced: bool,
}

impl<const N: usize> Sites<N> {
    pub const BLANK: Self = Self {
        x_m: [0.0; N],
        z_m: [0.0; N],
        rise_x: [0.0; N],
        rise_z: [0.0; N],
        sediment: [0.0; N],
        is_terraced: false,
    };

    /// Fills one in, and returns the spline's height there.
    #[inline(always)]
    pub fn survey(&mut self, at: usize, ground: &Ground, spans: &[Span; 2], place_m: DVec2) -> f64 {
        self.sediment[at] = sediment(ground, spans);
        self.is_terraced = ground.terraces.is_some();
        let (spline_m, rise) = ground.height_and_rise(spans);
        (self.x_m[at], self.z_m[at]) = place_m.into();
        (self.rise_x[at], self.rise_z[at]) = rise.as_vec2().into();
        spline_m
    }
}

/// The share of the ground that sediment covers.
#[inline(always)]
fn sediment(ground: &Ground, [columns, rows]: &[Span; 2]) -> f32 {
    let Some(cover) = &ground.sediment else { return 0.0 };
    let (east, south) = (ease(columns.fraction as f32), ease(rows.fraction as f32));
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let at = |column: usize, row: usize| cover[(columns.indices[column], rows.indices[row])].into();
    mix(mix(at(1, 1), at(2, 1), east), mix(at(1, 2), at(2, 2), east), south) / 255.0
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use landloom_base::Grid;

    use super::*;
    use crate::World;

    /// A plane of this slope, 128 km from west to east.
    fn plane(slope: f64) -> World {
        let layout = Layout::new(4097, 8, [31.25, 31.25]);
        let heights = Grid::from_fn(4097, 8, |_, row| (row as f64 * 31.25 * slope) as f32);
        let ground = Ground::new(Key::builder("plane").finish(), layout, heights);
        World { detail: Detail::new(7, 1.0), ..World::new(Arc::new(ground)) }
    }

    /// The detail at points along the far end of the world.
    fn profile(world: &World, step_m: f64, footprint_m: f64) -> Vec<f64> {
        let at = |x_m| world.surface_at(x_m, 9.0, footprint_m) - world.ground.spline_at(x_m, 9.0);
        (0..4000).map(|index| at(63_999.0 - f64::from(index) * step_m)).collect()
    }

    fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
        values.into_iter().map(f64::abs).fold(0.0, f64::max)
    }

    #[test]
    fn cliffs_are_rougher_than_plains_and_within_the_stated_reach() {
        let [plain_m, cliff_m] = [0.0, 1.5].map(|slope| largest(profile(&plane(slope), 3.3, 0.0)));
        assert!(plain_m > 0.1 && cliff_m > 4.0 * plain_m, "{plain_m} m and {cliff_m} m");
        assert!(cliff_m < plane(1.5).surface_reach_m());
    }

    #[test]
    fn half_metre_steps_follow_it_within_three_centimetres() {
        let heights_m = profile(&plane(1.5), 0.25, 0.0);
        let sag_m = largest(heights_m.windows(3).map(|h| h[1] - (h[0] + h[2]) / 2.0));
        assert!(sag_m < 0.03, "{sag_m} m");
        assert_eq!(heights_m, profile(&plane(1.5), 0.25, 0.5));
    }

    #[test]
    fn a_wide_footprint_fades_it_out() {
        let world = plane(1.0);
        let bend = |footprint_m| {
            largest(profile(&world, 1.0, footprint_m).windows(3).map(|h| 2.0 * h[1] - h[0] - h[2]))
        };
        assert!(bend(8.0) < 0.5 * bend(0.0));
        assert_eq!(largest(profile(&world, 1.0, 64.0)), 0.0);
    }

    /// Stored worlds hold only the seed and the amount, so a change here needs a new [`VERSION`].
    #[test]
    fn its_values_are_pinned() {
        let heights_m: Vec<_> = profile(&plane(0.8), 7.7, 0.0).iter().map(|&m| m as f32).collect();
        let digest = Key::builder("pinned").floats(&heights_m).finish().to_string();
        assert_eq!((VERSION, &digest[..16]), (1, "28d293cd71736cfa"));
    }
}
