//! The four samples round a place, found once and then read from many grids.

use glam::{DVec2, Vec2};
use landloom_base::{Grid, Layout};

use super::chance::mix;

#[derive(Clone, Copy)]
pub struct Facet {
    /// The index of the north-west sample.
    first: usize,
    width: usize,
    east: f32,
    south: f32,
}

impl Facet {
    #[inline]
    pub fn at(layout: &Layout, place_m: DVec2) -> Self {
        Self::on_grid(layout, layout.grid_from_world(place_m.into()).into())
    }

    /// The facet at a fractional column and row, or the nearest one.
    #[inline]
    pub fn on_grid(layout: &Layout, at: DVec2) -> Self {
        let split = |at: f64, samples: usize| {
            let cell = (at as i32).clamp(0, samples as i32 - 2);
            (cell as usize, ((at - f64::from(cell)) as f32).clamp(0.0, 1.0))
        };
        let ((column, east), (row, south)) =
            (split(at.x, layout.width), split(at.y, layout.height));
        Self { first: row * layout.width + column, width: layout.width, east, south }
    }

    #[inline]
    pub fn corners<T: Copy + Into<f32>>(&self, grid: &Grid<T>) -> [f32; 4] {
        let cells = &grid.cells()[self.first..][..self.width + 2];
        [cells[0].into(), cells[1].into(), cells[self.width].into(), cells[self.width + 1].into()]
    }

    #[inline]
    pub fn blend<T: Copy + Into<f32>>(&self, grid: &Grid<T>) -> f32 {
        let [nw, ne, sw, se] = self.corners(grid);
        mix(mix(nw, ne, self.east), mix(sw, se, self.east), self.south)
    }

    /// A grid's rise per metre, along x and z.
    #[inline]
    pub fn rise(&self, grid: &Grid<f32>, layout: &Layout) -> Vec2 {
        let [nw, ne, sw, se] = self.corners(grid);
        Vec2::new(mix(ne - nw, se - sw, self.south), mix(sw - nw, se - ne, self.east))
            / DVec2::from(layout.spacing_m).as_vec2()
    }
}
