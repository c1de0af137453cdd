//! A coarse map of the land, the same at every resolution, on which landforms are planned.

use glam::DVec2;
use landloom_base::{Grid, Layout};

use crate::raster;

/// A landform this faint is left out. Blurs leave traces of rounding all over a map.
pub const TRACE: f32 = 1e-3;

/// One value over the whole world.
#[derive(Clone)]
pub struct Map {
    pub layout: Layout,
    pub values: Grid<f32>,
}

impl Map {
    pub fn new(layout: Layout, value: impl Fn(DVec2) -> f32 + Sync) -> Self {
        let at = |column, row| value(layout.world_from_grid([column as f64, row as f64]).into());
        Self { layout, values: raster::fill(&layout, at) }
    }

    pub fn is_blank(&self) -> bool {
        self.values.cells().iter().all(|&value| value < TRACE)
    }

    /// The value at a place, by a quadratic B-spline, so that no crease shows the map's grid.
    pub fn at(&self, place_m: DVec2) -> f32 {
        let [(column, across), (row, down)] =
            self.layout.grid_from_world(place_m.into()).map(|at| {
                let nearest = (at + 0.5) as isize;
                let t = (at - nearest as f64) as f32;
                (nearest, [0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t)])
            });
        let line = |row| -> f32 {
            (-1..)
                .zip(across)
                .map(|(east, share)| self.values.clamped(column + east, row) * share)
                .sum()
        };
        (-1..).zip(down).map(|(south, share)| line(row + south) * share).sum()
    }

    /// Averaged over about `reach` 256ths of the world's longer side each way.
    pub fn blurred(&self, reach: u8) -> Self {
        let [width_m, depth_m] = self.layout.size_m();
        let radius_m = width_m.max(depth_m) as f32 * f32::from(reach) / 256.0;
        Self { layout: self.layout, values: raster::blurred(&self.values, &self.layout, radius_m) }
    }

    /// The same, with at most `side` samples a side.
    pub fn coarser(&self, side: usize) -> Self {
        let layout = raster::at_most(&self.layout, side);
        let from_own = raster::Resampler::new(&self.layout, &layout);
        let at = |column, row| from_own.get(&self.values, (column, row));
        Self { layout, values: Grid::from_fn(layout.width, layout.height, at) }
    }

    /// The value at the nearest sample, which is quicker than [`Self::at`].
    pub fn near(&self, place_m: DVec2) -> f32 {
        let [column, row] =
            self.layout.grid_from_world(place_m.into()).map(|at| (at + 0.5) as isize);
        self.values.clamped(column, row)
    }

    /// Combined, cell by cell, with a map of the same layout.
    pub fn with(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let at = |column, row| combine(self.values[(column, row)], other.values[(column, row)]);
        Self {
            layout: self.layout,
            values: Grid::from_fn(self.layout.width, self.layout.height, at),
        }
    }
}

/// The land's scale, which landforms follow so that they suit a world of any size.
#[derive(Clone, Copy)]
pub struct Scale {
    pub seed: u32,
    /// The side of a square of the world's area.
    pub side_m: f64,
    /// The sea, or the lowest ground.
    pub base_m: f32,
    /// From there to about the highest peaks.
    pub relief_m: f32,
    /// The distance between the samples that are being shaped.
    pub spacing_m: f64,
}
