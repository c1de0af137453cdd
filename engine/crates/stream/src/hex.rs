//! Hexagons on a square lattice.
//!
//! Their width and height are whole numbers of steps, within a thousandth of a regular hexagon's,
//! so every centre is a lattice point and every tile has the same outline.

use glam::{DVec2, IVec2};

/// From a hex's west side to its east side.
pub const HEX_WIDTH_STEPS: i32 = 52;
/// From one row of hexes to the next.
pub const HEX_ROW_STEPS: i32 = 45;
/// From the centre to a side, and to the north or south corner.
pub const HALF_STEPS: IVec2 = IVec2::new(HEX_WIDTH_STEPS / 2, HEX_ROW_STEPS * 2 / 3);

/// A hex in axial coordinates: `q` runs east, and `r` south-south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hex {
    pub q: i32,
    pub r: i32,
}

impl Hex {
    /// Its lattice point.
    pub fn centre(self) -> IVec2 {
        IVec2::new(self.q * HEX_WIDTH_STEPS + self.r * HALF_STEPS.x, self.r * HEX_ROW_STEPS)
    }

    /// Every hex whose bounding box meets a rectangle of the lattice.
    pub fn covering(low: DVec2, high: DVec2) -> impl Iterator<Item = Self> {
        let (low, high) = (low - HALF_STEPS.as_dvec2(), high + HALF_STEPS.as_dvec2());
        let between = |low: f64, high: f64, pitch: i32| {
            (low / f64::from(pitch)).ceil() as i32..=(high / f64::from(pitch)).floor() as i32
        };
        between(low.y, high.y, HEX_ROW_STEPS).flat_map(move |r| {
            let shift = f64::from(r * HALF_STEPS.x);
            between(low.x - shift, high.x - shift, HEX_WIDTH_STEPS).map(move |q| Self { q, r })
        })
    }

    /// Whether a lattice point, counted from a hex's centre, is at most `steps` outside the hex
    /// along each axis.
    pub fn reaches(offset: IVec2, steps: i32) -> bool {
        let nearest = (offset.abs() - steps).max(IVec2::ZERO);
        nearest.x <= HALF_STEPS.x
            && 2 * nearest.y * HALF_STEPS.x + nearest.x * HALF_STEPS.y
                <= 2 * HALF_STEPS.x * HALF_STEPS.y
    }
}
