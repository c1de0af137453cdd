//! A coarse map of the land, the same at every resolution, on which landforms are planned.

use glam::DVec2;
use landloom_base::{Grid, Layout};

/// One value over the whole world.
#[derive(Clone)]
pub struct Map {
    pub layout: Layout,
    pub values: Grid<f32>,
}

impl Map {
    pub fn new(layout: Layout, value: impl Fn(DVec2) -> f32) -> Self {
        let at = |column, row| value(layout.world_from_grid([column as f64, row as f64]).into());
        Self { layout, values: Grid::from_fn(layout.width, layout.height, at) }
    }

    pub fn is_blank(&self) -> bool {
        self.values.cells().iter().all(|&value| value <= 0.0)
    }

    /// The value at a place, by a quadratic B-spline, so that no crease shows the map's grid.
    pub fn at(&self, place_m: DVec2) -> f32 {
        let [(column, across), (row, down)] =
            self.layout.grid_from_world(place_m.into()).map(|at| {
                let t = (at - at.round()) as f32;
                (
                    at.round() as isize,
                    [0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t)],
                )
            });
        let line = |row| -> f32 {
            (-1..)
                .zip(across)
                .map(|(east, share)| self.values.clamped(column + east, row) * share)
                .sum()
        };
        (-1..).zip(down).map(|(south, share)| line(row + south) * share).sum()
    }

    /// Averaged over about `radius` cells each way.
    pub fn blurred(&self, radius: isize) -> Self {
        let pass = |from: Grid<f32>, [east, south]: [isize; 2]| {
            Grid::from_fn(from.width(), from.height(), |column, row| {
                let at =
                    |step| from.clamped(column as isize + step * east, row as isize + step * south);
                (-radius..=radius).map(at).sum::<f32>() / (2 * radius + 1) as f32
            })
        };
        let values = [[1, 0], [0, 1], [1, 0], [0, 1]].into_iter().fold(self.values.clone(), pass);
        Self { layout: self.layout, values }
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
