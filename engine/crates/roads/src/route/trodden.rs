//! Where a search has been.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use glam::DVec2;

/// States count as the same within this many strides, and this many steps of heading.
const CELL_STRIDES: f64 = 0.8;
const CELL_HEADINGS: u64 = 3;

/// The places and headings that count as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(u64);

impl Cell {
    const X: u64 = 1 << 36;
    const Z: u64 = 1 << 8;
    const BLOCK: u64 = 1 << 7;
    const LANDING: u64 = 1 << 6;

    pub fn new(place_m: DVec2, heading: usize, step_m: f64) -> Self {
        // The offset keeps every world's cells positive.
        let at = (place_m / (CELL_STRIDES * step_m) + 8e6).as_uvec2();
        Self(u64::from(at.x) * Self::X + u64::from(at.y) * Self::Z + heading as u64 / CELL_HEADINGS)
    }

    /// The block that it lies in, which is twice as large in place and in heading.
    pub fn block(self) -> Self {
        Self(self.0 & !(Self::X | Self::Z | 1) | Self::BLOCK)
    }

    /// The same cell, as reached by a bridge.
    pub fn landing(self) -> Self {
        Self(self.0 | Self::LANDING)
    }
}

pub type Trodden = HashSet<Cell, BuildHasherDefault<CellHasher>>;

/// Hashes one number quickly.
#[derive(Default)]
pub struct CellHasher(u64);

impl Hasher for CellHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        let product = u128::from(self.0 ^ number) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}
