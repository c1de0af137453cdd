//! Seeded relief finer than the grid: hummocks on level ground, and ribs and gullies down slopes.
//!
//! It uses only operations that IEEE 754 rounds exactly, so it is the same on every machine.

use glam::{DVec2, Vec2};
use landloom_base::{Key, Layout, scramble};

use super::spline::Span;
use crate::Ground;

/// Raised when the same [`Detail`] starts to give another surface.
const VERSION: u64 = 1;

/// The finest octave's lattice. A mesh with half-metre steps follows it within a few centimetres.
const FINEST_M: f64 = 3.0;
const MOST_OCTAVES: u32 = 10;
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
        let sum_m: f32 = octaves(layout, 0.0).map(|(_, _, height_m)| height_m).sum();
        f64::from(sum_m * self.amount * CLIFF_RELIEF * MOST_VALUE)
    }

    pub(crate) fn at(self, ground: &Ground, x_m: f64, z_m: f64, footprint_m: f64) -> f64 {
        let mut octaves = octaves(&ground.layout, footprint_m).peekable();
        if self.amount == 0.0 || octaves.peek().is_none() {
            return 0.0;
        }
        let spans = ground.spans(x_m, z_m);
        let rise = ground.rise(&spans).as_vec2();
        let slope = rise.length();
        let bare = 1.0 - 0.8 * sediment(ground, &spans);
        let steep = ease((slope - 0.1) * 1.1) * bare;
        // Shortened where the ground is nearly level, since its direction means nothing there.
        let contour = rise.perp() / (slope + 0.05);

        let mut sum_m = 0.0;
        for (octave, step_m, height_m) in octaves {
            // Each octave is turned its own way, so that no two share a lattice line.
            let turn = TURNS[octave as usize % TURNS.len()];
            let point = turn.rotate(DVec2::new(x_m, z_m)) / step_m;
            let seed = scramble(self.seed ^ scramble(octave + 1));
            let [hummock, rib] = lattice(point, turn.as_vec2().rotate(contour), seed);
            // Water cuts the larger grooves; the smallest are only broken rock.
            let ribbed = steep * [0.0, 0.35, 0.7][octave.min(2) as usize];
            sum_m += (hummock + (rib - hummock) * ribbed) * height_m;
        }
        let level = LEVEL_RELIEF * (0.4 + 0.6 * bare);
        f64::from(sum_m * self.amount * (level + (CLIFF_RELIEF - level) * steep))
    }
}

/// Unit vectors with whole-number ratios.
const TURNS: [DVec2; 3] = [DVec2::new(0.8, 0.6), DVec2::new(0.28, 0.96), DVec2::new(0.96, 0.28)];

/// Each octave's index, lattice step, and height for a relief of one. They fade out where the
/// grid takes over, and where samples `footprint_m` apart would alias them.
fn octaves(layout: &Layout, footprint_m: f64) -> impl Iterator<Item = (u32, f64, f32)> {
    let spacing_m = layout.spacing_m[0].max(layout.spacing_m[1]);
    let steps_m = (0..MOST_OCTAVES).map(|octave| (octave, FINEST_M * f64::from(1 << octave)));
    let below_grid = steps_m.take_while(move |&(_, step_m)| step_m < 4.0 * spacing_m);
    below_grid.filter_map(move |(octave, step_m)| {
        let fine_enough = ease((4.0 - step_m / spacing_m) as f32 / 3.0);
        let resolved = ease((2.0 - 3.0 * footprint_m / step_m) as f32);
        let gain = [0.5, 0.75, 1.0][octave.min(2) as usize];
        (resolved > 0.0).then_some((octave, step_m, step_m as f32 * gain * fine_enough * resolved))
    })
}

/// Gradient noise, and waves whose crests run across `contour`, both blended over a unit lattice.
fn lattice(point: DVec2, contour: Vec2, seed: u32) -> [f32; 2] {
    let corner = point.floor();
    let within = (point - corner).as_vec2();
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let (mut hummock, mut rib) = (0.0, 0.0);
    for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let column = ((corner.x as i32).wrapping_add(east) as u32).wrapping_mul(0x1e37_79b1);
        let row = ((corner.y as i32).wrapping_add(south) as u32).wrapping_mul(0x65eb_ca77);
        let hash = scramble(column ^ row ^ seed);
        let random = Vec2::new((hash & 0xffff) as f32, (hash >> 16) as f32) / 32_767.5 - 1.0;
        let side = Vec2::new(east as f32, south as f32);
        let weight = (1.0 - side - fade).abs().element_product();
        hummock += weight * random.dot(within - side);
        let turns = 0.8 * contour.dot(within - side + 0.6 * random);
        let from_crest = (turns - (turns + 0.5).floor()).abs();
        rib += weight * (0.5 - ease(2.0 * from_crest));
    }
    [hummock, rib]
}

/// The share of the ground that sediment covers.
fn sediment(ground: &Ground, [columns, rows]: &[Span; 2]) -> f32 {
    let Some(cover) = &ground.sediment else { return 0.0 };
    let mix = |[from, to]: [f32; 2], span: &Span| from + (to - from) * ease(span.fraction as f32);
    let along = |row| mix([1, 2].map(|tap| cover[(columns.indices[tap], row)].into()), columns);
    mix([1, 2].map(|tap| along(rows.indices[tap])), rows) / 255.0
}

fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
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
