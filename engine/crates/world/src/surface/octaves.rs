//! The fine detail's octaves. One place takes them side by side in the lanes of a vector, and many
//! places take the lanes themselves.
//!
//! `plain.rs` says the same an octave at a time, and its test holds the two to the same bits.

use std::ops::Range;

use landloom_base::{Layout, scramble};

use super::lattice::{Cell, split};

const LANES: usize = 8;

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
struct Bank {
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

    /// The value of an octave at a place in each of `N` lanes: `of_lane` gives the index of each.
    #[inline(always)]
    fn values<const N: usize, const PLACES: usize>(
        &self,
        seed: u32,
        places: &Places<PLACES>,
        of_lane: impl Fn(usize) -> (usize, usize),
    ) -> [f32; N] {
        let (mut columns, mut rows, mut easts, mut souths) = ([0; N], [0; N], [0.0; N], [0.0; N]);
        for lane in 0..N {
            let (octave, at) = of_lane(lane);
            let (cos, sin, scale) =
                (self.turn[0][octave], self.turn[1][octave], self.halved[octave]);
            let (x_m, z_m) = (places.x_m[at], places.z_m[at]);
            (columns[lane], easts[lane]) = split((x_m * cos - z_m * sin) / FINEST_M * scale);
            (rows[lane], souths[lane]) = split((x_m * sin + z_m * cos) / FINEST_M * scale);
        }
        let mut values = [0.0; N];
        for lane in 0..N {
            let (octave, at) = of_lane(lane);
            let (cos, sin) = (self.narrow_turn[0][octave], self.narrow_turn[1][octave]);
            let (x, z) = (places.contour_x[at], places.contour_z[at]);
            let cell = Cell {
                corner: [columns[lane], rows[lane]],
                within: [easts[lane], souths[lane]],
                contour: [x * cos - z * sin, x * sin + z * cos],
                seed: scramble(seed ^ scramble(self.number[octave])),
            };
            values[lane] = cell.value(places.steep[at] * self.ribs[octave]);
        }
        values
    }
}

/// Some places, and the lie of the land at each.
pub struct Places<const N: usize> {
    pub x_m: [f64; N],
    pub z_m: [f64; N],
    /// The way along the slope, shorter than a unit.
    pub contour_x: [f32; N],
    pub contour_z: [f32; N],
    /// From 0 on level or buried ground to 1 on a bare cliff.
    pub steep: [f32; N],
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

    /// For each place, each octave's value times its height for a relief of one, added up from the
    /// finest. An octave that is too fine to show has no height, so it adds nothing.
    #[inline(always)]
    pub fn sums_m<const N: usize>(&self, seed: u32, places: &Places<N>) -> [f32; N] {
        let mut sums_m = [0.0; N];
        for (bank, count) in self.banks() {
            let heights_m = self.heights_m(bank);
            if N == 1 {
                let values: [f32; LANES] = bank.values(seed, places, |lane| (lane, 0));
                for octave in 0..count {
                    sums_m[0] += values[octave] * heights_m[octave];
                }
                continue;
            }
            for (octave, height_m) in heights_m.into_iter().enumerate().take(count) {
                let values: [f32; N] = bank.values(seed, places, |lane| (octave, lane));
                for at in 0..N {
                    sums_m[at] += values[at] * height_m;
                }
            }
        }
        sums_m
    }

    /// The sum of their heights for a relief of one.
    pub fn total_m(&self) -> f32 {
        self.banks().flat_map(|(bank, count)| self.heights_m(bank).into_iter().take(count)).sum()
    }

    /// Each bank that is needed, and how many of its octaves are.
    #[inline(always)]
    fn banks(&self) -> impl Iterator<Item = (&'static Bank, usize)> {
        let end = self.shown.end;
        (0..end.div_ceil(LANES)).map(move |at| (&BANKS[at], (end - at * LANES).min(LANES)))
    }

    #[inline(always)]
    fn heights_m(&self, bank: &Bank) -> [f32; LANES] {
        let mut heights_m = bank.height_m;
        for (lane, height_m) in heights_m.iter_mut().enumerate() {
            let fine_enough = ease((4.0 - self.of_grid * bank.doubled[lane]) as f32 / 3.0);
            let resolved = ease((2.0 - self.blur * bank.halved[lane]) as f32);
            *height_m = *height_m * fine_enough * resolved;
        }
        heights_m
    }
}

#[inline(always)]
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
