//! The places where a patch's triangles are held to the surface.

use glam::{DVec2, IVec2, UVec2};
use landloom_base::Grid;

use crate::patch::{CELL, Patch};

/// One for each cell, and many in those that a river or a road reshapes.
pub struct Probes {
    low: UVec2,
    cells: UVec2,
    /// Where each cell's start in `all`, and where the last one's end.
    starts: Vec<usize>,
    /// Each is a place, and the surface's height there.
    all: Vec<(DVec2, f64)>,
}

impl Probes {
    pub fn new(patch: &Patch) -> Self {
        let (cells, mut starts, mut all) = (patch.high - patch.low, vec![0], Vec::new());
        let is_shaped = shaped_cells(patch);
        for cell in patch.cells() {
            let own = (cell - patch.low).as_ivec2();
            let is_near =
                (0..9).any(|at| is_shaped[((own.x + at % 3) as usize, (own.y + at / 3) as usize)]);
            let side = if is_near { patch.probes_a_side } else { 1 };
            for index in 0..side * side {
                let within = UVec2::new(index % side, index / side).as_dvec2() / f64::from(side);
                let at = (cell.as_dvec2() + within) * CELL;
                let band = patch.band_at(at);
                if !patch.is_deep(band) {
                    all.push((at, patch.height_m(band, at)));
                }
            }
            starts.push(all.len());
        }
        Self { low: patch.low, cells, starts, all }
    }

    /// At least those in a box.
    pub fn between(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = &(DVec2, f64)> {
        let [first, last] = [low, high]
            .map(|at| (at / CELL).as_uvec2().saturating_sub(self.low).min(self.cells - 1));
        (first.y..=last.y).flat_map(move |row| {
            let start = |column: u32| self.starts[(row * self.cells.x + column) as usize];
            &self.all[start(first.x)..start(last.x + 1)]
        })
    }
}

/// Whether the surface leaves the bare terraces in each cell of the patch, and in a ring round it.
fn shaped_cells(patch: &Patch) -> Grid<bool> {
    let (cells, last) = (patch.high - patch.low + 2, patch.land.cells().as_ivec2() - 1);
    let side = (patch.probes_a_side / 4).max(1);
    Grid::from_fn(cells.x as usize, cells.y as usize, |column, row| {
        let cell = patch.low.as_ivec2() + IVec2::new(column as i32, row as i32) - 1;
        let cell = cell.clamp(IVec2::ZERO, last).as_dvec2();
        (0..side * side).any(|index| {
            let within =
                (UVec2::new(index % side, index / side).as_dvec2() + 0.5) / f64::from(side);
            let (at, land) = ((cell + within) * CELL, patch.land);
            let band = patch.band_at(at);
            !patch.is_deep(band)
                && patch.height_m(band, at)
                    != land.height_of_m(patch.terrace_of(band), land.place_m(at))
        })
    })
}
