//! A flow tree in an order from the sources down, and the sweeps along it.
//!
//! Threads order strips of rows by Kahn's algorithm, holding back each strip's first and last row.
//! What is left, the few rivers that touch a seam, is the trunk, and is ordered by one thread. A
//! sweep downstream does the strips in parallel and then the trunk; one upstream does the reverse.

use landloom_base::Grid;
use multiversion::multiversion;
use rayon::prelude::*;

use super::{fit, strip_rows};
use crate::direction::{Neighbours, OUTLET, opposite};

/// In place of a count of donors: a cell that has none, and one that drains nowhere. Neither can
/// be counted down to zero.
const SOURCE: u8 = 0x40;
const ROOT: u8 = 0x80;

/// A cell and the direction that it drains in.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
struct Link(u32);

impl Link {
    #[inline(always)]
    fn new(cell: usize, code: u8) -> Self {
        Self((cell as u32) << 3 | u32::from(code & 7))
    }

    /// The cell and its receiver.
    #[inline(always)]
    fn ends(self, neighbours: &Neighbours) -> (usize, usize) {
        let cell = (self.0 >> 3) as usize;
        (cell, neighbours.of(cell, self.0 as u8))
    }
}

/// The cells of a flow tree, each before its receiver. Keep one, so that its memory is reused.
///
/// Its roots are the outlets, and any pits.
#[derive(Debug, Default)]
pub struct FlowTree {
    neighbours: Neighbours,
    cells: usize,
    strip_cells: usize,
    /// Each cell's donors that are not yet in the order.
    waiting: Vec<u8>,
    /// Each strip's order, at the start of the strip's own range, with cells counted from there.
    links: Vec<Link>,
    link_counts: Vec<usize>,
    trunk: Vec<Link>,
}

impl FlowTree {
    /// Orders `directions`, which have no cycle, and an outlet in every border cell.
    pub fn rebuild(&mut self, directions: &Grid<u8>) {
        let width = directions.width();
        self.neighbours = Neighbours::new(width);
        self.cells = directions.cells().len();
        self.strip_cells = strip_rows(directions.height()) * width;
        let waiting = fit(&mut self.waiting, self.cells).par_chunks_mut(self.strip_cells);
        let links = fit(&mut self.links, self.cells).par_chunks_mut(self.strip_cells);
        (waiting.zip(links).enumerate())
            .map(|(strip, (waiting, links))| {
                let first = strip * self.strip_cells;
                count_donors(directions, first / width, waiting);
                order_strip(width, &directions.cells()[first..][..waiting.len()], waiting, links)
            })
            .collect_into_vec(&mut self.link_counts);
        self.order_trunk(directions);
    }

    /// Sums `weights`, or ones, over each cell and all that drain through it. Sums wrap.
    ///
    /// # Panics
    /// If a slice has not one value a cell.
    pub fn accumulate(&self, weights: Option<&[u32]>, sums: &mut [u32]) {
        assert!(sums.len() == self.cells && weights.is_none_or(|all| all.len() == self.cells));
        let sweep = |links: &[Link], sums: &mut [u32]| {
            for link in links {
                let (cell, receiver) = link.ends(&self.neighbours);
                sums[receiver] = sums[receiver].wrapping_add(sums[cell]);
            }
        };
        self.for_each_strip(sums, |first, links, sums| {
            match weights {
                Some(weights) => sums.copy_from_slice(&weights[first..][..sums.len()]),
                None => sums.fill(1),
            }
            sweep(links, sums);
        });
        sweep(&self.trunk, sums);
    }

    /// Builds heights from the roots up: a root is at its `low`, and any other cell at its
    /// receiver's height plus its `rise`, clamped between its `low` and `high`.
    ///
    /// No rise is negative, no `low` is above its `high`, and all magnitudes are below 2^29.
    ///
    /// # Panics
    /// If a slice has not one value a cell.
    pub fn climb(&self, rise: &[i32], low: &[i32], high: &[i32], heights: &mut [i32]) {
        assert_eq!([rise.len(), low.len(), high.len(), heights.len()], [self.cells; 4]);
        self.for_each_strip(heights, |first, _, heights| {
            heights.copy_from_slice(&low[first..][..heights.len()]);
        });
        self.sweep_upstream(heights, |cell, low, below| {
            (below + rise[cell]).max(low).min(high[cell])
        });
    }

    /// Sets each value but the roots' to `update(cell, value, receiver's new value)`.
    pub(super) fn sweep_upstream<T: Copy + Send>(
        &self,
        values: &mut [T],
        update: impl Fn(usize, T, T) -> T + Sync,
    ) {
        let sweep = |first: usize, links: &[Link], values: &mut [T]| {
            for link in links.iter().rev() {
                let (cell, receiver) = link.ends(&self.neighbours);
                values[cell] = update(first + cell, values[cell], values[receiver]);
            }
        };
        sweep(0, &self.trunk, values);
        self.for_each_strip(values, sweep);
    }

    /// Calls `work(first cell, order, values)` for all strips in parallel.
    fn for_each_strip<T: Send>(
        &self,
        values: &mut [T],
        work: impl Fn(usize, &[Link], &mut [T]) + Sync,
    ) {
        values.par_chunks_mut(self.strip_cells).enumerate().for_each(|(strip, values)| {
            let first = strip * self.strip_cells;
            work(first, &self.links[first..][..self.link_counts[strip]], values);
        });
    }

    fn order_trunk(&mut self, directions: &Grid<u8>) {
        let (width, codes) = (directions.width(), directions.cells());
        let mut release = |cell: usize, trunk: &mut Vec<Link>| {
            self.waiting[cell] -= 1;
            if self.waiting[cell] == 0 {
                trunk.push(Link::new(cell, codes[cell]));
            }
        };
        self.trunk.clear();
        for first in (0..self.cells).step_by(self.strip_cells) {
            let last_row = (first + self.strip_cells).min(self.cells) - width;
            for cell in (first..first + width).chain(last_row..last_row + width) {
                release(cell, &mut self.trunk);
            }
        }
        let mut head = 0;
        while let Some(link) = self.trunk.get(head) {
            release(link.ends(&self.neighbours).1, &mut self.trunk);
            head += 1;
        }
    }
}

/// Fills in `waiting` for a strip. A cell in its first or last row also waits to be released.
#[multiversion(targets("x86_64+avx2"))]
fn count_donors(directions: &Grid<u8>, first_row: usize, waiting: &mut [u8]) {
    let (width, codes) = (directions.width(), directions.cells());
    let neighbours = Neighbours::new(width);
    let last_row = first_row + waiting.len() / width - 1;
    for (row, waiting) in (first_row..).zip(waiting.chunks_mut(width)) {
        waiting.fill(ROOT);
        if row == 0 || row == directions.height() - 1 {
            continue;
        }
        let (first, inner) = (row * width + 1, &mut waiting[1..width - 1]);
        inner.fill(u8::from(row == first_row || row == last_row));
        for code in 0..8 {
            for (count, &donor) in inner.iter_mut().zip(&codes[neighbours.of(first, code)..]) {
                *count += u8::from(donor == opposite(code));
            }
        }
        for (count, &code) in inner.iter_mut().zip(&codes[first..]) {
            let flowing = if *count == 0 { SOURCE } else { *count };
            *count = if code < OUTLET { flowing } else { ROOT };
        }
    }
}

/// Orders all that waits for no held row, and returns how many cells that is.
///
/// Each row's sources join the queue in turn, and each time the queue moves on by one generation.
/// So the order stays close to the rows' own, which suits the cache, and neighbours in it seldom
/// depend on each other. A link is always written and only sometimes kept: a branch would be
/// mispredicted for every other cell.
fn order_strip(width: usize, codes: &[u8], waiting: &mut [u8], links: &mut [Link]) -> usize {
    const BLOCK: usize = 32;
    let neighbours = Neighbours::new(width);
    let mut rows = (0..codes.len()).step_by(width);
    let (mut head, mut tail) = (0, 0);
    loop {
        if let Some(row) = rows.next() {
            let blocks = waiting[row..][..width].chunks(BLOCK).zip(codes[row..].chunks(BLOCK));
            for (first, (counts, codes)) in (row..).step_by(BLOCK).zip(blocks) {
                if counts.iter().fold(true, |none, &count| none & (count != SOURCE)) {
                    continue;
                }
                for (cell, (&count, &code)) in (first..).zip(counts.iter().zip(codes)) {
                    links[tail] = Link::new(cell, code);
                    tail += usize::from(count == SOURCE);
                }
            }
        } else if head == tail {
            return tail;
        }
        let ready = std::mem::replace(&mut head, tail)..tail;
        for index in ready {
            let receiver = links[index].ends(&neighbours).1;
            waiting[receiver] -= 1;
            links[tail] = Link::new(receiver, codes[receiver]);
            tail += usize::from(waiting[receiver] == 0);
        }
    }
}
