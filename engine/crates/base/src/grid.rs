//! A rectangle of samples.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Samples in rows: the north row first, and the west column first in each.
#[derive(Clone, PartialEq)]
pub struct Grid<T> {
    width: usize,
    height: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Wraps row-major samples.
    ///
    /// # Panics
    /// If there are not `width * height` of them.
    pub fn from_vec(width: usize, height: usize, cells: Vec<T>) -> Self {
        assert_eq!(cells.len(), width * height, "a grid must be full");
        Self { width, height, cells }
    }

    /// Calls `sample(column, row)` for every cell.
    pub fn from_fn(width: usize, height: usize, mut sample: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for row in 0..height {
            cells.extend((0..width).map(|column| sample(column, row)));
        }
        Self { width, height, cells }
    }

    /// Samples from west to east.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Samples from north to south.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every sample, row after row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every sample, row after row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Gives up the samples.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// One row, from west to east.
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }

    /// The memory that the samples take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.as_slice())
    }
}

impl<T: Copy> Grid<T> {
    /// The sample at a column and row, or the nearest one if that is off the grid.
    #[inline]
    pub fn clamped(&self, column: isize, row: isize) -> T {
        let column = column.clamp(0, self.width as isize - 1) as usize;
        let row = row.clamp(0, self.height as isize - 1) as usize;
        self[(column, row)]
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (column, row): (usize, usize)) -> &T {
        &self.cells[row * self.width + column]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (column, row): (usize, usize)) -> &mut T {
        &mut self.cells[row * self.width + column]
    }
}

impl<T> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} x {})", self.width, self.height)
    }
}
