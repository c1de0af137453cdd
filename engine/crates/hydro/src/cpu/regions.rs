//! Connected regions of a grid, by uniting the runs of cells in neighbouring rows.

use std::ops::Range;

use rayon::prelude::*;

use super::sets::Sets;

/// Cells side by side in one row.
#[derive(Clone, Debug)]
struct Run {
    columns: Range<u32>,
    has_seed: bool,
}

/// The 8-connected regions of member cells that have a seed and are large enough.
#[derive(Debug)]
pub(super) struct Regions {
    rows: Vec<Vec<Run>>,
    pub count: usize,
}

impl Regions {
    /// Both tests take a row-major cell; `is_seed` is asked only of members.
    pub fn find(
        [width, height]: [usize; 2],
        least_cells: u32,
        is_member: impl Fn(usize) -> bool + Sync,
        is_seed: impl Fn(usize) -> bool + Sync,
    ) -> Self {
        let runs_in = |row: usize| {
            let (first, mut runs, mut end) = (row * width, Vec::new(), 0);
            while let Some(start) = (end..width).find(|column| is_member(first + column)) {
                end = (start..width).find(|column| !is_member(first + column)).unwrap_or(width);
                let has_seed = (first + start..first + end).any(&is_seed);
                runs.push(Run { columns: start as u32..end as u32, has_seed });
            }
            runs
        };
        let mut rows: Vec<Vec<Run>> = (0..height).into_par_iter().map(runs_in).collect();
        let runs = rows.iter().map(Vec::len).sum();
        let mut sets = connect(&rows, runs);

        let mut totals = vec![(0, false); runs];
        for (number, run) in (0..).zip(rows.iter().flatten()) {
            let (cells, has_seed) = &mut totals[sets.leader(number) as usize];
            *cells += run.columns.len() as u32;
            *has_seed |= run.has_seed;
        }
        let is_kept = |&(cells, has_seed): &(u32, bool)| has_seed && cells >= least_cells;
        let mut numbers = 0..;
        for runs in &mut rows {
            runs.retain(|_| {
                numbers.next().is_some_and(|run| is_kept(&totals[sets.leader(run) as usize]))
            });
        }
        Self { rows, count: totals.iter().filter(|total| is_kept(total)).count() }
    }

    /// The columns that the regions cover in a row.
    pub fn spans(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        self.rows[row].iter().map(|run| run.columns.start as usize..run.columns.end as usize)
    }
}

/// Unites the runs that touch, corners included. Runs are numbered row after row.
fn connect(rows: &[Vec<Run>], runs: usize) -> Sets {
    let mut sets = Sets::new(runs);
    let mut first = 0;
    for [upper, lower] in rows.array_windows() {
        let (mut above, mut below) = (0, 0);
        while let (Some(a), Some(b)) = (upper.get(above), lower.get(below)) {
            if a.columns.start <= b.columns.end && b.columns.start <= a.columns.end {
                sets.unite((first + above) as u32, (first + upper.len() + below) as u32);
            }
            if a.columns.end < b.columns.end {
                above += 1;
            } else {
                below += 1;
            }
        }
        first += upper.len();
    }
    sets
}
