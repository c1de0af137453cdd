//! Marching squares, with the asymptotic decider (Nielson and Hamann, 1991).
//!
//! Queries and meshes both come from these chords, so they agree. Crossings lie on a lattice of
//! whole numbers, never on a sample and never on each other, so no outline touches another.

use std::ops::Range;

use glam::{DVec2, UVec2};

use super::TerracedLand;

/// The lattice's steps along a cell's side.
pub const LATTICE: u32 = 4096;

/// From the north-west, clockwise on a map. Side `n` runs from corner `n` to the next.
const CORNERS: [UVec2; 4] = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y];

/// Names a crossing by its outline's level and the edge of the world's grid that it lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrossingId(pub u64);

/// Where an outline crosses an edge of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    /// Its identity.
    pub id: CrossingId,
    /// Its place, in lattice steps from the world's north-west corner.
    pub at: UVec2,
}

/// A straight piece of an outline, across one cell. On a map, the higher ground is to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// Which outline: how many lie below it.
    pub line: usize,
    /// Where it starts and ends.
    pub ends: [Crossing; 2],
}

impl Chord {
    fn has_above(&self, at: DVec2) -> bool {
        let [from, to] = self.ends.map(|end| end.at.as_dvec2());
        (to - from).perp_dot(at - from) >= 0.0
    }
}

/// One outline within one cell.
struct Cut {
    chords: [Option<Chord>; 2],
    /// Whether two chords each cut off a high corner.
    is_parted: bool,
}

#[doc(hidden)]
impl TerracedLand {
    /// How many outlines lie at or below a height of the source.
    pub fn band_of(&self, source_m: f32) -> usize {
        self.lines_m.partition_point(|&line_m| line_m <= source_m)
    }

    /// The same at a fractional column and row.
    pub fn band_on_grid(&self, at: DVec2) -> usize {
        let (cell, within) = self.locate(at);
        let corners_m = self.corners_m(cell);
        let (lines, at) =
            (self.lines_in(corners_m), (cell.as_dvec2() + within) * f64::from(LATTICE));
        let is_below = |&line: &usize| {
            let Cut { chords, is_parted } = self.cut(cell, corners_m, line);
            let mut sides = chords.iter().flatten().map(|chord| chord.has_above(at));
            if is_parted {
                !sides.any(|is_above| is_above)
            } else {
                sides.any(|is_above| !is_above)
            }
        };
        lines.clone().find(is_below).unwrap_or(lines.end)
    }

    /// Every chord of a cell.
    pub fn chords_in(&self, cell: UVec2) -> impl Iterator<Item = Chord> {
        let corners_m = self.corners_m(cell);
        let cuts = self.lines_in(corners_m).map(move |line| self.cut(cell, corners_m, line));
        cuts.flat_map(|cut| cut.chords).flatten()
    }

    /// The x and z of a place on the lattice.
    pub fn place_m(&self, at: DVec2) -> DVec2 {
        self.source.layout.world_from_grid((at / f64::from(LATTICE)).into()).into()
    }
}

impl TerracedLand {
    pub(super) fn corners_m(&self, cell: UVec2) -> [f32; 4] {
        CORNERS.map(|corner| self.sample_m(cell + corner))
    }

    fn sample_m(&self, sample: UVec2) -> f32 {
        self.source.height_m[(sample.x as usize, sample.y as usize)]
    }

    /// The outlines that cross a cell.
    pub(super) fn lines_in(&self, [a, b, c, d]: [f32; 4]) -> Range<usize> {
        self.band_of(a.min(b).min(c.min(d)))..self.band_of(a.max(b).max(c.max(d)))
    }

    fn cut(&self, cell: UVec2, corners_m: [f32; 4], line: usize) -> Cut {
        let over_m = corners_m.map(|m| f64::from(m) - f64::from(self.lines_m[line]));
        let is_high = |corner: usize| over_m[corner % 4] >= 0.0;
        let mut exits = (0..4).filter(|&side| is_high(side) && !is_high(side + 1));
        let exits = [exits.next(), exits.next()];
        // In a saddle the high corners join if the bilinear surface is high where its asymptotes meet.
        let is_parted = exits[1].is_some_and(|high| {
            over_m[high] * over_m[high - 2] < over_m[high - 1] * over_m[(high + 1) % 4]
        });
        let chord = |exit: usize| {
            let mut sides = (1..4).map(|by| if is_parted { exit + 4 - by } else { exit + by });
            let entry = sides.find(|&side| !is_high(side) && is_high(side + 1))?;
            Some(Chord {
                line,
                ends: [exit, entry % 4].map(|side| self.crossing(cell, side, line)),
            })
        };
        Cut { chords: exits.map(|exit| exit.and_then(chord)), is_parted }
    }

    /// It depends on the edge alone, and not on which of its two cells asks.
    fn crossing(&self, cell: UVec2, side: usize, line: usize) -> Crossing {
        let [a, b] = [side, (side + 1) % 4].map(|corner| cell + CORNERS[corner]);
        let (first, last) = (a.min(b), a.max(b));
        let [low, high] = if self.sample_m(a) < self.sample_m(b) { [a, b] } else { [b, a] };
        let [low_m, high_m] = [low, high].map(|sample| self.sample_m(sample));
        let (lowest, beyond) = (self.band_of(low_m), self.band_of(high_m));
        let share = (f64::from(self.lines_m[line]) - f64::from(low_m))
            / (f64::from(high_m) - f64::from(low_m));
        // Each crossing of the edge keeps one step to itself, and the rest are shared by height.
        let spare = LATTICE.saturating_sub(1 + beyond.saturating_sub(lowest) as u32);
        let steps = 1 + line.saturating_sub(lowest) as u32 + (share * f64::from(spare)) as u32;
        let along = if low == first { steps } else { LATTICE.saturating_sub(steps) };
        let edge = u64::from(first.y) << 17 | u64::from(first.x) << 1 | u64::from(last.y - first.y);
        Crossing {
            id: CrossingId((line as u64) << 33 | edge),
            at: first * LATTICE + (last - first) * along,
        }
    }
}
