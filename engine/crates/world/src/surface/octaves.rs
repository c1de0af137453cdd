//! The fine detail's octaves, side by side in the lanes of a vector.
//!
//! Every loop over lanes is free of branches and calls, so that it compiles to vector code.
//! `plain.rs` says the same an octave at a time, and its test holds the two to the same bits.

use std::ops::Range;

use glam::{DVec2, Vec2};
use landloom_base::{Layout, scramble};

pub const LANES: usize = 8;

/// The finest octave's lattice. A mesh with half-metre steps follows it within a few centimetres.
const FINEST_M: f64 = 3.0;
const MOST_OCTAVES: usize = 10;
/// Unit vectors with whole-number ratios. Each octave is turned its own way, so that no two share
/// a lattice line.
const TURNS: [[f64; 2]; 3] = [[0.8, 0.6], [0.28, 0.96], [0.96, 0.28]];
/// The heights of the finest octaves, and of the rest, over their lattice steps.
const GAINS: [f32; 3] = [0.5, 0.75, 1.0];
/// Water cuts the larger grooves; the smallest are only broken rock.
const RIBS: [f32; 3] = [0.0, 0.35, 0.7];

static BANKS: [Bank; 2] = [Bank::new(0), Bank::new(LANES)];

/// The constants of [`LANES`] octaves in a row.
pub struct Bank {
    /// Each one's step over the finest, and the reverse. Powers of two scale a quotient exactly.
    doubled: [f64; LANES],
    halved: [f64; LANES],
    turn: [[f64; LANES]; 2],
    /// The same in single precision: a double in a loop would halve its lanes.
    narrow_turn: [[f32; LANES]; 2],
    height_m: [f32; LANES],
    ribs: [f32; LANES],
    number: [u32; LANES],
}

impl Bank {
    const fn new(first: usize) -> Self {
        let (wide, narrow) = ([0.0; LANES], [0.0; LANES]);
        let mut bank = Self {
            doubled: wide,
            halved: wide,
            turn: [wide; 2],
            narrow_turn: [narrow; 2],
            height_m: narrow,
            ribs: narrow,
            number: [0; LANES],
        };
        let mut lane = 0;
        while lane < LANES {
            let octave = first + lane;
            let (doubled, rank) = ((1 << octave) as f64, if octave < 2 { octave } else { 2 });
            (bank.doubled[lane], bank.halved[lane]) = (doubled, 1.0 / doubled);
            let [cos, sin] = TURNS[octave % TURNS.len()];
            (bank.turn[0][lane], bank.turn[1][lane]) = (cos, sin);
            (bank.narrow_turn[0][lane], bank.narrow_turn[1][lane]) = (cos as f32, sin as f32);
            bank.height_m[lane] = (FINEST_M * doubled) as f32 * GAINS[rank];
            (bank.ribs[lane], bank.number[lane]) = (RIBS[rank], octave as u32 + 1);
            lane += 1;
        }
        bank
    }

    /// Each octave's value, from -1 to 1: gradient noise, and on `steep` ground waves whose crests
    /// run across `contour`, both blended over its lattice.
    #[inline(always)]
    pub fn values(&self, seed: u32, place_m: DVec2, contour: Vec2, steep: f32) -> [f32; LANES] {
        let (mut columns, mut rows) = ([0; LANES], [0; LANES]);
        let (mut easts, mut souths) = ([0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            let (cos, sin, scale) = (self.turn[0][lane], self.turn[1][lane], self.halved[lane]);
            let (x_m, z_m) = (place_m.x * cos - place_m.y * sin, place_m.x * sin + place_m.y * cos);
            (columns[lane], easts[lane]) = split(x_m / FINEST_M * scale);
            (rows[lane], souths[lane]) = split(z_m / FINEST_M * scale);
        }
        let mut values = [0.0; LANES];
        for lane in 0..LANES {
            let (cos, sin) = (self.narrow_turn[0][lane], self.narrow_turn[1][lane]);
            let cell = Cell {
                corner: [columns[lane], rows[lane]],
                within: [easts[lane], souths[lane]],
                contour: [contour.x * cos - contour.y * sin, contour.x * sin + contour.y * cos],
                seed: scramble(seed ^ scramble(self.number[lane])),
            };
            let [a, b, c, d] = [cell.from(0, 0), cell.from(1, 0), cell.from(0, 1), cell.from(1, 1)];
            let (hummock, rib) = (a.0 + b.0 + c.0 + d.0, a.1 + b.1 + c.1 + d.1);
            values[lane] = hummock + (rib - hummock) * (steep * self.ribs[lane]);
        }
        values
    }
}

/// A coordinate's cell, and how far into it that lies.
#[inline(always)]
fn split(at: f64) -> (u32, f32) {
    // Adding this leaves a whole number in the low bits. `as` would not vectorise.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let cell = at.floor();
    ((cell.clamp(i32::MIN.into(), i32::MAX.into()) + SHIFT).to_bits() as u32, (at - cell) as f32)
}

/// A place on one octave's lattice.
struct Cell {
    corner: [u32; 2],
    within: [f32; 2],
    contour: [f32; 2],
    seed: u32,
}

impl Cell {
    /// One corner's part of the hummocks and of the ribs.
    #[inline(always)]
    fn from(&self, east: u32, south: u32) -> (f32, f32) {
        let column = self.corner[0].wrapping_add(east).wrapping_mul(0x1e37_79b1);
        let row = self.corner[1].wrapping_add(south).wrapping_mul(0x65eb_ca77);
        let hash = scramble(column ^ row ^ self.seed);
        let signed = |bits: u32| bits as i32 as f32 / 32_767.5 - 1.0;
        let (random_x, random_z) = (signed(hash & 0xffff), signed(hash >> 16));
        let share = |side: u32, t: f32| {
            (1.0 - side as f32 - t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).abs()
        };
        let weight = share(east, self.within[0]) * share(south, self.within[1]);
        let (x, z) = (self.within[0] - east as f32, self.within[1] - south as f32);
        let turns =
            0.8 * (self.contour[0] * (x + 0.6 * random_x) + self.contour[1] * (z + 0.6 * random_z));
        let from_crest = (turns - (turns + 0.5).floor()).abs();
        (weight * (random_x * x + random_z * z), weight * (0.5 - ease(2.0 * from_crest)))
    }
}

/// The octaves that show. They fade out where the grid takes over, and where samples a footprint
/// apart would alias them.
pub struct Octaves {
    shown: Range<usize>,
    /// The finest step over the grid's, and three footprints over the finest step.
    of_grid: f64,
    blur: f64,
}

impl Octaves {
    #[inline(always)]
    pub fn new(layout: &Layout, footprint_m: f64) -> Self {
        let spacing_m = layout.spacing_m[0].max(layout.spacing_m[1]);
        let blur = 3.0 * footprint_m / FINEST_M;
        let doubled = |octave: usize| f64::from(1 << octave);
        let mut shown = 0..0;
        while shown.end < MOST_OCTAVES && FINEST_M * doubled(shown.end) < 4.0 * spacing_m {
            shown.end += 1;
        }
        while !shown.is_empty() && (blur.is_nan() || blur >= 2.0 * doubled(shown.start)) {
            shown.start += 1;
        }
        Self { shown, of_grid: FINEST_M / spacing_m, blur }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Adds up each octave's value times its height for a relief of one, finest first.
    #[inline(always)]
    pub fn sum(&self, values: impl Fn(&Bank) -> [f32; LANES]) -> f32 {
        let mut sum_m = 0.0;
        for (bank, first) in BANKS.iter().zip([0, LANES]) {
            if first >= self.shown.end {
                break;
            }
            let mut parts_m = values(bank);
            for (lane, part_m) in parts_m.iter_mut().enumerate() {
                let fine_enough = ease((4.0 - self.of_grid * bank.doubled[lane]) as f32 / 3.0);
                let resolved = ease((2.0 - self.blur * bank.halved[lane]) as f32);
                *part_m *= bank.height_m[lane] * fine_enough * resolved;
            }
            // An octave that is too fine has no height, so it adds nothing.
            for part_m in &parts_m[..(self.shown.end - first).min(LANES)] {
                sum_m += part_m;
            }
        }
        sum_m
    }
}

#[inline(always)]
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
