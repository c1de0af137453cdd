//! The cells that a Rust kernel works on at once, and how it reads planes around them.

use crate::maths::{Ints, LANES, each};

/// Up to [`LANES`] neighbouring cells of one row. Lanes past the row's end are thrown away.
#[derive(Clone, Copy)]
pub struct Block {
    column: usize,
    row: usize,
    width: usize,
    height: usize,
}

impl Block {
    #[inline(always)]
    pub fn new(column: usize, row: usize, [width, height]: [usize; 2]) -> Self {
        Self { column, row, width, height }
    }

    #[inline(always)]
    pub fn columns(self) -> Ints {
        each!(Ints, |lane| (self.column + lane) as i32).min(self.width as i32 - 1)
    }

    #[inline(always)]
    pub fn rows(self) -> Ints {
        Ints::from(self.row as i32)
    }

    #[inline(always)]
    pub fn on_border(self) -> Ints {
        let (columns, rows) = (self.columns(), self.rows());
        let far = columns.equals(self.width as i32 - 1) | rows.equals(self.height as i32 - 1);
        columns.equals(0) | rows.equals(0) | far
    }

    #[inline(always)]
    pub fn read(self, plane: &[i32]) -> Ints {
        self.near(plane, [0, 0])
    }

    /// The cells a step east and south of these, or the nearest ones that are on the grid.
    #[inline(always)]
    pub fn near(self, plane: &[i32], [east, south]: [i32; 2]) -> Ints {
        let row = self.row.saturating_add_signed(south as isize).min(self.height - 1);
        let cells = &plane[row * self.width..][..self.width];
        let first = self.column as isize + east as isize;
        match cells.get(first as usize..).and_then(<[i32]>::first_chunk::<LANES>) {
            Some(whole) => Ints(*whole),
            None => overhanging(cells, first),
        }
    }
}

#[inline(never)]
fn overhanging(cells: &[i32], first: isize) -> Ints {
    let last = cells.len() as isize - 1;
    each!(Ints, |lane| cells[(first + lane as isize).clamp(0, last) as usize])
}

#[inline(always)]
pub fn gather(plane: &[i32], index: Ints) -> Ints {
    each!(Ints, |lane| plane[index.0[lane] as usize])
}
