//! A rectangle of cells, and how closely its mesh follows the surface.

use glam::{DVec2, UVec2};
use landloom_world::{LATTICE, TerracedLand, World};

/// A cell's side, in lattice steps.
pub const CELL: f64 = LATTICE as f64;
/// The surface is probed about this far apart where it is not level, as far as the cell's size allows.
const PROBE_M: f64 = 0.5;
const MOST_PROBES_A_SIDE: u32 = 8;
/// The mesh keeps this near to each probe, or this share of a cell if that is more.
const TOLERANCE_M: f64 = 0.03;
const TOLERANCE_CELLS: f64 = 1.0 / 80.0;
/// It may stray by this share of the sea's depth too.
const TOLERANCE_DEPTHS: f64 = 0.04;

/// What a mesh is made for. Places are on the lattice, and stay short binary fractions, so that
/// sums and products of them are exact.
#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub world: &'a World,
    pub land: &'a TerracedLand,
    /// Its first cell, and the one past its last.
    pub low: UVec2,
    pub high: UVec2,
    /// A power of two: the probes along a cell's side, where a river or a road reshapes it.
    pub probes_a_side: u32,
    pub least_tolerance_m: f64,
    /// Whether the mesh goes on past the waterline, as true as it is on land.
    pub has_deep: bool,
}

impl<'a> Patch<'a> {
    /// The cells from `low` up to `high`, as they are drawn.
    pub fn new(world: &'a World, land: &'a TerracedLand, low: UVec2, high: UVec2) -> Self {
        let cell_m = DVec2::from(land.source.layout.spacing_m).max_element();
        Self {
            world,
            land,
            low,
            high,
            probes_a_side: ((cell_m / PROBE_M) as u32)
                .clamp(2, MOST_PROBES_A_SIDE)
                .next_power_of_two(),
            least_tolerance_m: TOLERANCE_M.max(TOLERANCE_CELLS * cell_m),
            has_deep: false,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = UVec2> + use<> {
        let Self { low, high, .. } = *self;
        (low.y..high.y).flat_map(move |row| (low.x..high.x).map(move |x| UVec2::new(x, row)))
    }

    /// How far the mesh may lie from the surface where that is at `height_m`.
    pub fn tolerance_m(&self, height_m: f64) -> f64 {
        let sea_m = self.land.source.sea_level_m.filter(|_| !self.has_deep);
        let depth_m = sea_m.map_or(0.0, |sea_m| f64::from(sea_m) - height_m);
        self.least_tolerance_m + TOLERANCE_DEPTHS * depth_m.max(0.0)
    }

    pub fn band_at(&self, at: DVec2) -> usize {
        self.land.band_on_grid(at / CELL)
    }

    pub fn terrace_of(&self, band: usize) -> usize {
        band.saturating_sub(self.land.shore_lines())
    }

    /// Whether a band lies beyond the waterline, and so has no mesh.
    pub fn is_deep(&self, band: usize) -> bool {
        band == 0 && !self.has_deep && self.land.shore_lines() > 0
    }

    pub fn height_m(&self, band: usize, at: DVec2) -> f64 {
        self.world.surface_of_terrace(self.terrace_of(band), self.land.place_m(at))
    }

    /// Whether a place lies on the patch's border.
    pub fn is_on_border(&self, at: DVec2) -> bool {
        [self.low, self.high].iter().any(|corner| at.cmpeq(corner.as_dvec2() * CELL).any())
    }
}
