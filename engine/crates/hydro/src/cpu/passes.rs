//! Finds the passes between basins.

use multiversion::multiversion;
use rayon::prelude::*;

use super::strip_rows;
use crate::direction::Neighbours;
use crate::order::precedence;

/// Two neighbouring cells in different basins.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pass {
    /// The [`precedence`] of the higher cell's height and the pass's number.
    pub precedence: i64,
    /// Four times the first cell, plus the direction to the second: east to south-west.
    pub number: u32,
    /// The two basins, the lower number first.
    pub basins: [u32; 2],
}

impl Pass {
    pub fn height(&self) -> i32 {
        (self.precedence >> 32) as i32
    }
}

/// Passes in their total order: the lowest between each two basins that touch, and a few more.
pub(super) fn sorted_passes(width: usize, heights: &[i32], basins: &[u32]) -> Vec<Pass> {
    // Rows are read as if they ran on into each other: the cells that this wrongly pairs are both
    // on the border, and so in one basin.
    let cells = basins.len() - width - 1;
    let strip_cells = strip_rows(basins.len() / width) * width;
    let strips: Vec<Vec<Pass>> = ((0..cells).into_par_iter().step_by(strip_cells))
        .map(|first| scan(width, heights, basins, first..cells.min(first + strip_cells)))
        .collect();
    // On a flat these are the largest thing in memory, so each strip is freed as it is copied.
    let mut passes = Vec::with_capacity(strips.iter().map(Vec::len).sum());
    strips.into_iter().for_each(|strip| passes.extend(strip));
    passes.par_sort_unstable_by_key(|pass| pass.precedence);
    passes
}

#[multiversion(targets("x86_64+avx2+bmi1"))]
fn scan(width: usize, heights: &[i32], basins: &[u32], cells: std::ops::Range<usize>) -> Vec<Pass> {
    let neighbours = Neighbours::new(width);
    let mut lowest = LowestPasses::new(width);
    for first in cells.clone().step_by(64) {
        let own = &basins[first..cells.end.min(first + 64)];
        for code in 0..4 {
            let others = &basins[neighbours.of(first, code)..][..own.len()];
            let mut crossings = (own.iter().zip(others).enumerate())
                .fold(0u64, |bits, (index, (own, other))| bits | u64::from(own != other) << index);
            while crossings != 0 {
                let index = crossings.trailing_zeros() as usize;
                crossings &= crossings - 1;
                let (cell, a, b) = (first + index, own[index], others[index]);
                let height = heights[cell].max(heights[neighbours.of(cell, code)]);
                let number = cell as u32 * 4 + u32::from(code);
                let precedence = precedence(height, number);
                lowest.offer(Pass { precedence, number, basins: [a.min(b), a.max(b)] });
            }
        }
    }
    lowest.into_passes()
}

/// A cache of the lowest pass between each pair of basins seen lately. A pair that is evicted and
/// seen again is listed twice, which costs only time.
struct LowestPasses {
    slots: Vec<Pass>,
    evicted: Vec<Pass>,
}

impl LowestPasses {
    const EMPTY: [u32; 2] = [0, 0];

    fn new(width: usize) -> Self {
        // Even on pure noise, a row meets only about one pair a cell.
        Self { slots: vec![Pass::default(); 4 * width], evicted: Vec::new() }
    }

    #[inline(always)]
    fn offer(&mut self, pass: Pass) {
        let [a, b] = pass.basins;
        let hash = a.wrapping_mul(0x9e37_79b1).wrapping_add(b.wrapping_mul(0x85eb_ca6b));
        let index = (u64::from(hash) * self.slots.len() as u64) >> 32;
        let slot = &mut self.slots[index as usize];
        if slot.basins == pass.basins {
            let lower = pass.precedence < slot.precedence;
            slot.number = std::hint::select_unpredictable(lower, pass.number, slot.number);
            slot.precedence = slot.precedence.min(pass.precedence);
        } else {
            if slot.basins != Self::EMPTY {
                self.evicted.push(*slot);
            }
            *slot = pass;
        }
    }

    fn into_passes(mut self) -> Vec<Pass> {
        self.evicted.extend(self.slots.iter().filter(|slot| slot.basins != Self::EMPTY));
        self.evicted
    }
}
