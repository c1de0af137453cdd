//! The lowest and highest ground in any block of the grid, for culling.

use glam::DVec2;
use landloom_base::Grid;

const BLOCK_CELLS: usize = 16;

/// A pyramid of height ranges, finest first.
pub struct Bounds(Vec<Grid<[f32; 2]>>);

const EMPTY: [f32; 2] = [f32::MAX, f32::MIN];

fn join(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Bounds {
    pub fn of(height_m: &Grid<f32>) -> Self {
        // The spline over a block also leans on the ring of samples round it.
        let reach = |block: usize, samples: usize| {
            (block * BLOCK_CELLS).saturating_sub(1)..((block + 1) * BLOCK_CELLS + 2).min(samples)
        };
        let (width, height) = (height_m.width(), height_m.height());
        let blocks = |samples: usize| (samples - 1).div_ceil(BLOCK_CELLS);
        let mut level = Grid::from_fn(blocks(width), blocks(height), |column, row| {
            let [low, high] = (reach(row, height))
                .flat_map(|row| &height_m.row(row)[reach(column, width)])
                .fold(EMPTY, |range, &h| join(range, [h, h]));
            let overshoot_m = (high - low) * 0.3;
            [low - overshoot_m, high + overshoot_m]
        });
        let mut levels = Vec::new();
        while level.cells().len() > 1 {
            let above =
                Grid::from_fn(level.width().div_ceil(2), level.height().div_ceil(2), |x, y| {
                    let child =
                        |i: isize| level.clamped(2 * x as isize + i % 2, 2 * y as isize + i / 2);
                    (0..4).map(child).fold(EMPTY, join)
                });
            levels.push(std::mem::replace(&mut level, above));
        }
        levels.push(level);
        Self(levels)
    }

    /// A range that holds the surface between two corners, given as columns and rows.
    pub fn between(&self, low: DVec2, high: DVec2) -> [f32; 2] {
        let blocks = ((high - low).max_element() / BLOCK_CELLS as f64).max(1.0);
        let level = (blocks.log2().ceil() as usize).min(self.0.len() - 1);
        let (grid, cells) = (&self.0[level], (BLOCK_CELLS << level) as f64);
        let (first, last) = ((low / cells).floor(), (high / cells).ceil() - 1.0);
        [first, last, first.with_x(last.x), last.with_x(first.x)]
            .iter()
            .fold(EMPTY, |range, at| join(range, grid.clamped(at.x as isize, at.y as isize)))
    }

    /// A range that holds the whole surface.
    pub fn whole(&self) -> [f32; 2] {
        self.0[self.0.len() - 1].cells()[0]
    }
}
