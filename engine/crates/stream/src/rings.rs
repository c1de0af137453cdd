//! The rings: how finely each samples the surface, and how far it reaches.

use glam::DVec2;
use landloom_base::Layout;

use crate::hex::{HEX_ROW_STEPS, HEX_WIDTH_STEPS};

/// The near ring's step is at most this, and over half of it.
const NEAR_STEP_M: f64 = 0.26;
/// Or on a world too wide for that, as small as a float can still tell apart at its far side.
const MOST_STEPS: f64 = (1 << 21) as f64;
/// The last ring has about this many steps across the world.
const FEWEST_STEPS: f64 = 128.0;
/// The most rings that any world has.
pub const MOST_RINGS: usize = 16;
/// A ring reaches at least this many of its steps, however small the picture.
const LEAST_REACH_STEPS: f64 = 96.0;
/// And at most this many along either axis, which the page table has room for.
const MOST_REACH_STEPS: f64 = 1000.0;

/// One ring round the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ring {
    /// The distance between its samples of the surface.
    pub step_m: f64,
    /// How far it reaches over rough ground. Over smooth ground the next takes over sooner.
    pub range_m: f64,
    /// The share of small features, such as plants and stones, to place in it: all of them where
    /// its step is under a metre, and further out as many as keep their number on screen even.
    pub feature_density: f64,
}

/// Every ring for one world and one picture. Each has twice the step and range of the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    /// The near ring's step in columns and rows: powers of two, so that every lattice holds the
    /// next, and the vertices of the ground's mesh are lattice points.
    pub near_cells: DVec2,
    /// The same in metres.
    pub near_m: DVec2,
    /// A ring's range, in its own steps.
    pub reach_steps: f64,
    /// How many rings there are.
    pub count: usize,
}

impl Rings {
    /// Rings that end where a step has shrunk to `step_px` on a picture with this focal length,
    /// or sooner if what is in view would not fit in `slots` tiles.
    pub fn new(layout: &Layout, focal_length_px: f64, step_px: f64, slots: usize) -> Self {
        /// The share of a ring that a wide picture takes in, with the tiles that its sides cut.
        const SHARE_IN_VIEW: f64 = 0.4;
        let spacing_m = DVec2::from(layout.spacing_m);
        let square = (spacing_m.min_element() / spacing_m).map(|cells| cells.log2().round().exp2());
        let size_m = DVec2::from(layout.size_m()).max_element();
        let most_m = NEAR_STEP_M.max(size_m / MOST_STEPS);
        let near_cells =
            square * (most_m / (square * spacing_m).max_element()).log2().floor().exp2();
        let near_m = near_cells * spacing_m;
        let across_steps = size_m / near_m.max_element();
        let count = ((across_steps / FEWEST_STEPS).log2().round() as usize + 1).min(MOST_RINGS);

        // The last two rings are cut short by the world's edge.
        let tiles_a_ring = slots as f64 / count.saturating_sub(2).max(1) as f64 / SHARE_IN_VIEW;
        let disc_steps = tiles_a_ring * f64::from(HEX_WIDTH_STEPS * HEX_ROW_STEPS);
        let affordable = (disc_steps / std::f64::consts::PI).sqrt() - f64::from(HEX_ROW_STEPS);
        let most = affordable.min(MOST_REACH_STEPS) * near_m.min_element() / near_m.max_element();
        let reach_steps = (focal_length_px / step_px).min(most).max(LEAST_REACH_STEPS);
        Self { near_cells, near_m, reach_steps, count }
    }

    /// A ring by its number: the near one is 0.
    pub fn get(&self, ring: usize) -> Ring {
        let step_m = self.near_m.max_element() * scale(ring);
        let feature_density = step_m.max(1.0).powi(-2);
        Ring { step_m, range_m: step_m * self.reach_steps, feature_density }
    }

    /// Every ring, nearest first.
    pub fn iter(&self) -> impl Iterator<Item = Ring> {
        (0..self.count).map(|ring| self.get(ring))
    }

    pub(crate) fn step_cells(&self, ring: usize) -> DVec2 {
        self.near_cells * scale(ring)
    }
}

fn scale(ring: usize) -> f64 {
    f64::from(1_u32 << ring)
}
