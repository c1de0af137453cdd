//! Tiles of the ground, as heightfields.

mod bounds;
pub mod terraces;

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3, IVec2, UVec2};
use landloom_base::Grid;
use landloom_world::World;

use crate::triangle::Triangle;
use crate::{Area, ErrorBounds, TriangleMesh};

/// A grid of heights, centred on its proxy's position. Neighbouring tiles share their edges'
/// samples. Each cell is two triangles, which meet from its south-west corner to its north-east.
#[non_exhaustive]
pub struct Heightfield {
    /// The height of each sample above the proxy's position: the north row first, and the west
    /// column first in each.
    pub heights_m: Grid<f32>,
    /// From its first sample to its last, along x and z.
    pub size_m: DVec2,
    /// The cells that a cave's mouth has opened, in order: each its row, and then its column.
    pub holes: Vec<[u32; 2]>,
    pub(crate) area: Area,
    pub(crate) base_m: f64,
    /// What stands in for it, if a terrace's wall crosses the tile.
    pub(crate) mesh: Option<Arc<TriangleMesh>>,
    step_m: DVec2,
    source: World,
    error: OnceLock<ErrorBounds>,
}

impl Heightfield {
    pub(crate) fn new(world: &World, area: Area, longest_step_m: f64) -> Self {
        let size_m = area.max_m - area.min_m;
        let cells = (size_m / longest_step_m).ceil().max(DVec2::ONE);
        let (step_m, middle_m) = (size_m / cells, area.middle_m());
        let base_m = world.height_at(middle_m.x, middle_m.y).round();
        let heights_m = Grid::from_fn(cells.x as usize + 1, cells.y as usize + 1, |column, row| {
            let place_m = area.min_m + DVec2::new(column as f64, row as f64) * step_m;
            (world.height_at(place_m.x, place_m.y) - base_m) as f32
        });
        let is_open = |cell: &IVec2| {
            let DVec2 { x, y: z } = area.min_m + (cell.as_dvec2() + 0.5) * step_m;
            world.underground.as_ref().is_some_and(|underground| underground.is_hole_at(x, z))
        };
        let holes = crate::cell::between(IVec2::ZERO, cells.as_ivec2() - 1).filter(is_open);
        let holes: Vec<_> = holes.map(|cell| [cell.y as u32, cell.x as u32]).collect();
        let origin = DVec3::new(middle_m.x, base_m, middle_m.y);
        let mesh =
            holes.is_empty().then(|| terraces::mesh(world, area, longest_step_m, origin)).flatten();
        let (source, error) = (world.clone(), OnceLock::new());
        Self { heights_m, size_m, holes, area, base_m, mesh, step_m, source, error }
    }

    pub(crate) fn error(&self) -> ErrorBounds {
        *self.error.get_or_init(|| bounds::measure(self))
    }

    pub(crate) fn step_m(&self) -> DVec2 {
        self.step_m
    }

    fn cells(&self) -> UVec2 {
        UVec2::new(self.heights_m.width() as u32, self.heights_m.height() as u32) - 1
    }

    /// The cell that holds a place, or the nearest one.
    fn cell_at(&self, place_m: DVec2) -> UVec2 {
        ((place_m - self.area.min_m) / self.step_m).as_uvec2().min(self.cells() - 1)
    }

    /// North-west, north-east, south-west and south-east.
    fn corners(&self, cell: UVec2) -> [DVec3; 4] {
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
            let sample = cell + corner;
            let place_m = self.area.min_m + sample.as_dvec2() * self.step_m;
            let height_m = self.heights_m[(sample.x as usize, sample.y as usize)];
            DVec3::new(place_m.x, self.base_m + f64::from(height_m), place_m.y)
        })
    }

    /// The two triangles of a cell, or of the nearest one, in the world.
    pub(crate) fn triangles_of(&self, cell: IVec2) -> [Triangle; 2] {
        let [nw, ne, sw, se] = self.corners(cell.max(IVec2::ZERO).as_uvec2().min(self.cells() - 1));
        [[nw, sw, ne], [sw, se, ne]]
    }

    /// Whether a cell, or the nearest one, is not a hole.
    pub(crate) fn has(&self, cell: IVec2) -> bool {
        let cell = cell.max(IVec2::ZERO).as_uvec2().min(self.cells() - 1);
        self.holes.binary_search(&[cell.y, cell.x]).is_err()
    }

    pub(crate) fn triangles_in(&self, area: Area) -> impl Iterator<Item = Triangle> {
        let [first, last] = [area.min_m, area.max_m].map(|at| self.cell_at(at).as_ivec2());
        let cells =
            crate::cell::between(first, last).filter(|&cell| self.mesh.is_none() && self.has(cell));
        let meshed = self.mesh.iter().flat_map(move |mesh| mesh.faces_in(area));
        cells
            .flat_map(|cell| self.triangles_of(cell))
            .chain(meshed.filter(|&face| !terraces::is_upright(face)))
    }

    /// The height in the world at a place of the tile, and the rise per metre along x and z.
    pub(crate) fn at(&self, place_m: DVec2) -> (f64, DVec2) {
        if let Some(mesh) = &self.mesh {
            // Rounding can leave a hair between two triangles.
            let true_floor = || (self.source.height_at(place_m.x, place_m.y), DVec2::ZERO);
            return terraces::floor_at(mesh, place_m).unwrap_or_else(true_floor);
        }
        let [nw, ne, sw, se] = self.corners(self.cell_at(place_m));
        let within = (place_m - DVec2::new(nw.x, nw.z)) / self.step_m;
        let (corner_m, within, rise_m) = if within.element_sum() <= 1.0 {
            (nw.y, within, DVec2::new(ne.y - nw.y, sw.y - nw.y))
        } else {
            (se.y, within - 1.0, DVec2::new(se.y - sw.y, se.y - ne.y))
        };
        (corner_m + rise_m.dot(within), rise_m / self.step_m)
    }
}

impl PartialEq for Heightfield {
    fn eq(&self, other: &Self) -> bool {
        self.heights_m == other.heights_m
            && self.size_m == other.size_m
            && self.holes == other.holes
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Heightfield({:?} over {} m)", self.heights_m, self.size_m)
    }
}
