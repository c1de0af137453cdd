//! Where no water shapes the surface. Most height queries are there, and this map is small enough
//! to stay in the processor's cache, which the grids that it stands in for are not.

use glam::{DVec2, IVec2};
use landloom_base::{Grid, Layout};

use super::Buckets;
use super::shore::CALM_CELLS;

/// The cells along a block's side.
const BLOCK: usize = 4;

/// For each block of cells, whether a shore may calm it or a river reach it.
#[derive(Debug)]
pub struct Inland {
    is_inland: Grid<bool>,
    half_size_m: DVec2,
    blocks_per_m: DVec2,
}

impl Inland {
    pub fn new(layout: &Layout, shore_m: &Grid<f32>, rivers: &Buckets) -> Self {
        // The margins here are far wider than any rounding.
        let calm_m = 1.01 * CALM_CELLS[1] * layout.spacing_m[0].max(layout.spacing_m[1]) as f32;
        let [width, height] = [layout.width, layout.height].map(|side| (side - 1).div_ceil(BLOCK));
        let half_size_m = DVec2::from(layout.size_m()) / 2.0;
        let block_m = DVec2::from(layout.spacing_m) * BLOCK as f64;
        let fits = (shore_m.width(), shore_m.height()) == (layout.width, layout.height);
        let is_inland = Grid::from_fn(width, height, |column, row| {
            let samples =
                |block: usize, side: usize| block * BLOCK..(block * BLOCK + BLOCK + 1).min(side);
            let all = |is_far: fn(f32, f32) -> bool| {
                let mut rows = samples(row, layout.height).map(|row| shore_m.row(row));
                rows.all(|row| {
                    row[samples(column, layout.width)].iter().all(|&m| is_far(m, calm_m))
                })
            };
            let low_m = DVec2::new(column as f64, row as f64) * block_m - half_size_m;
            fits && (all(|m, calm_m| m > calm_m) || all(|m, calm_m| m < -calm_m))
                && rivers.is_empty_between(low_m - 0.001 * block_m, low_m + 1.001 * block_m)
        });
        Self { is_inland, half_size_m, blocks_per_m: block_m.recip() }
    }

    /// Whether the water certainly leaves the surface at a place as it is.
    #[inline(always)]
    pub fn holds(&self, place_m: DVec2) -> bool {
        let IVec2 { x, y } = ((place_m + self.half_size_m) * self.blocks_per_m).as_ivec2();
        self.is_inland.clamped(x as isize, y as isize)
    }

    pub fn bytes(&self) -> usize {
        self.is_inland.bytes()
    }
}
