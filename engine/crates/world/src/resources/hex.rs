//! The hex cells in which resources are reckoned.

use glam::DVec2;

/// From one row of hexes to the next, over their width.
pub(super) const ROW: f64 = 0.866_025_403_784_438_6;

/// A hex cell, in axial coordinates. Cell (0, 0) is centred on the world's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexCell {
    /// It grows to the east.
    pub q: i32,
    /// It grows to the south-south-east.
    pub r: i32,
}

impl HexCell {
    /// From a cell's centre to every other corner, over its width.
    pub(super) const SPOKES: [DVec2; 3] =
        [DVec2::new(0.0, -0.5 / ROW), DVec2::new(0.5, 0.25 / ROW), DVec2::new(-0.5, 0.25 / ROW)];

    pub(super) fn centre_m(self, cell_m: f64) -> DVec2 {
        let (q, r) = (f64::from(self.q), f64::from(self.r));
        DVec2::new(q + r / 2.0, r * ROW) * cell_m
    }

    /// The three cells whose centres surround a place, and its share of each.
    pub(super) fn round(place_m: DVec2, cell_m: f64) -> [(Self, f64); 3] {
        let r = place_m.y / (cell_m * ROW);
        let axial = DVec2::new(place_m.x / cell_m - r / 2.0, r);
        let (corner, DVec2 { x, y }) = (axial.floor().as_ivec2(), axial - axial.floor());
        let cell = |q, r| Self { q: corner.x.saturating_add(q), r: corner.y.saturating_add(r) };
        if x + y < 1.0 {
            [(cell(0, 0), 1.0 - x - y), (cell(1, 0), x), (cell(0, 1), y)]
        } else {
            [(cell(1, 1), x + y - 1.0), (cell(1, 0), 1.0 - y), (cell(0, 1), 1.0 - x)]
        }
    }

    pub(super) fn containing(place_m: DVec2, cell_m: f64) -> Self {
        let [a, b, c] = Self::round(place_m, cell_m);
        [b, c].into_iter().fold(a, |most, next| if next.1 > most.1 { next } else { most }).0
    }

    /// Every cell whose centre lies in a rectangle, row by row.
    pub(super) fn centred_in(
        low_m: DVec2,
        high_m: DVec2,
        cell_m: f64,
    ) -> impl Iterator<Item = Self> {
        let (low, high) = (low_m / cell_m, high_m / cell_m);
        let between = |low: f64, high: f64| low.ceil() as i32..=high.floor() as i32;
        between(low.y / ROW, high.y / ROW).flat_map(move |r| {
            let shift = f64::from(r) / 2.0;
            between(low.x - shift, high.x - shift).map(move |q| Self { q, r })
        })
    }
}
