//! Drains every hollow through its pass: Cordonnier, Bovy and Braun, "A versatile, linear
//! complexity algorithm for flow routing in topographies with depressions", 2019.

use landloom_base::Grid;
use rayon::prelude::*;

use super::passes::{Pass, sorted_passes};
use super::sets::Sets;
use super::{FlowTree, fit};
use crate::direction::{Neighbours, PIT, opposite};
use crate::order::precedence;

/// The one basin of all that reaches an outlet.
const OUTSIDE: u32 = 0;

/// The cells that a thread takes at a time in a plain pass over the grid.
const CHUNK_CELLS: usize = 1 << 14;

/// Routes flow out of hollows. Keep one, so that its memory is reused.
#[derive(Debug, Default)]
pub struct HollowRouter {
    pub(super) tree: FlowTree,
    pub(super) basins: Vec<u32>,
}

/// The pass by which a basin overflows, and the basin beyond it.
#[derive(Clone, Copy, Debug)]
struct Spill {
    basin: u32,
    into: u32,
    pass: u32,
    height: i32,
}

impl HollowRouter {
    /// Changes `directions` so that every cell reaches an outlet, and writes the exact depression
    /// fill to `filled`.
    ///
    /// The directions given never go uphill, have no cycle, and have an outlet in every border cell.
    ///
    /// # Panics
    /// If a slice has not one value a cell.
    pub fn route(
        &mut self,
        heights: &[i32],
        directions: &mut Grid<u8>,
        filled: Option<&mut [i32]>,
    ) {
        let (width, cells) = (directions.width(), directions.cells().len());
        assert!(heights.len() == cells && filled.as_ref().is_none_or(|all| all.len() == cells));
        let neighbours = Neighbours::new(width);
        let pits = join_pits(&neighbours, heights, directions.cells_mut());
        if pits.is_empty() {
            return filled.map_or((), |filled| filled.copy_from_slice(heights));
        }

        let basins = fit(&mut self.basins, cells);
        basins.par_chunks_mut(CHUNK_CELLS).for_each(|basins| basins.fill(OUTSIDE));
        for (basin, &pit) in (OUTSIDE + 1..).zip(&pits) {
            basins[pit as usize] = basin;
        }
        self.tree.rebuild(directions);
        self.tree.sweep_upstream(basins, |_, _, below| below);

        let spills = spills(pits.len() + 1, &sorted_passes(width, heights, basins));
        for spill in &spills {
            carve(&neighbours, basins, spill, directions.cells_mut());
        }
        if let Some(filled) = filled {
            fill(heights, basins, &spills, filled);
        }
    }
}

/// Drains each pit into the lowest pit beside it, if that is lower, and returns those that are
/// left. This clears most of a flat at little cost.
fn join_pits(neighbours: &Neighbours, heights: &[i32], codes: &mut [u8]) -> Vec<u32> {
    const BLOCK: usize = 64;
    let lowest_pit = |pit: usize| {
        let precedence = |cell: usize| precedence(heights[cell], cell as u32);
        let beside = (0..8).map(|code| (neighbours.of(pit, code), code));
        let pits = beside.filter(|&(cell, _)| codes[cell] == PIT);
        let own = (precedence(pit), PIT);
        pits.map(|(cell, code)| (precedence(cell), code)).fold(own, Ord::min).1
    };
    // Each chunk's pits, counted from its start, and where they drain.
    let found: Vec<Vec<(u16, u8)>> = (codes.par_chunks(CHUNK_CELLS).enumerate())
        .map(|(chunk, codes)| {
            let mut found = Vec::new();
            for (first, block) in (chunk * CHUNK_CELLS..).step_by(BLOCK).zip(codes.chunks(BLOCK)) {
                if block.iter().fold(false, |any, &code| any | (code == PIT)) {
                    let pits = (first..).zip(block).filter(|&(_, &code)| code == PIT);
                    found
                        .extend(pits.map(|(pit, _)| ((pit % CHUNK_CELLS) as u16, lowest_pit(pit))));
                }
            }
            found
        })
        .collect();
    let mut left = Vec::new();
    for (first, pits) in (0..).step_by(CHUNK_CELLS).zip(found) {
        for (offset, code) in pits {
            let pit = first + usize::from(offset);
            codes[pit] = code;
            left.extend((code == PIT).then_some(pit as u32));
        }
    }
    left
}

/// The minimum spanning tree of the basins, rooted outside: each spill before the one it feeds.
fn spills(basins: usize, sorted_passes: &[Pass]) -> Vec<Spill> {
    /// A basin's edges, folded by exclusive or: when only one is left, this is it.
    #[derive(Clone, Copy, Default)]
    struct Edges {
        count: i32,
        other: u32,
        pass: u32,
        height: i32,
    }
    let toggle = |edges: &mut Edges, count: i32, other: u32, pass: u32, height: i32| {
        edges.count += count;
        edges.other ^= other;
        edges.pass ^= pass;
        edges.height ^= height;
    };

    // Kruskal's algorithm.
    let mut edges = vec![Edges::default(); basins];
    let mut sets = Sets::new(basins);
    for pass in sorted_passes {
        let [a, b] = pass.basins;
        if sets.unite(a, b) {
            toggle(&mut edges[a as usize], 1, b, pass.number, pass.height());
            toggle(&mut edges[b as usize], 1, a, pass.number, pass.height());
        }
    }

    // A leaf spills over its only edge; taking it away may leave another leaf.
    let mut spills = Vec::with_capacity(basins);
    for mut basin in 0..basins as u32 {
        while basin != OUTSIDE && edges[basin as usize].count == 1 {
            let Edges { other: into, pass, height, .. } =
                std::mem::take(&mut edges[basin as usize]);
            toggle(&mut edges[into as usize], -1, basin, pass, height);
            spills.push(Spill { basin, into, pass, height });
            basin = into;
        }
    }
    spills
}

/// Reverses the path from a basin's pass down to its pit.
fn carve(neighbours: &Neighbours, basins: &[u32], spill: &Spill, codes: &mut [u8]) {
    let (mut cell, mut code) = (spill.pass as usize / 4, spill.pass as u8 % 4);
    if basins[cell] != spill.basin {
        (cell, code) = (neighbours.of(cell, code), opposite(code));
    }
    loop {
        let down = std::mem::replace(&mut codes[cell], code);
        if down == PIT {
            break;
        }
        (cell, code) = (neighbours.of(cell, down), opposite(down));
    }
}

/// Raises each basin to the highest pass on its way out.
fn fill(heights: &[i32], basins: &[u32], spills: &[Spill], filled: &mut [i32]) {
    let mut levels = vec![i32::MIN; spills.len() + 1];
    for spill in spills.iter().rev() {
        levels[spill.basin as usize] = spill.height.max(levels[spill.into as usize]);
    }
    (filled, heights, basins)
        .into_par_iter()
        .with_min_len(CHUNK_CELLS)
        .for_each(|(filled, &height, &basin)| *filled = height.max(levels[basin as usize]));
}
