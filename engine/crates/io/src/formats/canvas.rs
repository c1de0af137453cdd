//! Where readers put their samples.

use std::ops::Range;

use landloom_base::Grid;

use super::{Header, Stored};

/// Values that mean "no data" in files of heights, whether or not the file declares them.
const CUSTOMARY_VOIDS: [f32; 6] = [-9999.0, -32767.0, 32767.0, -32768.0, -99999.0, -999_999.0];
/// Beyond this lie the extremes of 32-bit integers and floats, which are voids as well.
const LARGEST_VALUE: f32 = 2e9;

/// One file's part of the cropped mosaic. It drops what lies outside, and leaves voids as NaN.
pub(crate) struct Canvas<'a> {
    samples: &'a mut Grid<f32>,
    /// Where the file's north-west sample falls on `samples`.
    corner: [isize; 2],
    size: [usize; 2],
    south_row_first: bool,
    /// NaN where none is given.
    no_data: [f32; 2],
    holds_heights: bool,
    scale_and_offset: Option<[f64; 2]>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        samples: &'a mut Grid<f32>,
        corner: [isize; 2],
        header: &Header,
        south_row_first: bool,
        extra_no_data: Option<f32>,
    ) -> Self {
        Self {
            samples,
            corner,
            size: header.size,
            south_row_first,
            no_data: [header.no_data, extra_no_data].map(|value| value.unwrap_or(f32::NAN)),
            holds_heights: matches!(header.stored, Stored::Heights | Stored::Floats),
            scale_and_offset: header.scale_and_offset,
        }
    }

    /// The file's columns that are wanted.
    pub fn columns(&self) -> Range<usize> {
        self.overlap(0, self.samples.width())
    }

    /// The file's rows that are wanted, in the order that it stores them.
    pub fn rows(&self) -> Range<usize> {
        let rows = self.overlap(1, self.samples.height());
        if self.south_row_first { self.size[1] - rows.end..self.size[1] - rows.start } else { rows }
    }

    fn overlap(&self, axis: usize, length: usize) -> Range<usize> {
        let within =
            |at: isize| (at - self.corner[axis]).clamp(0, self.size[axis] as isize) as usize;
        within(0)..within(length as isize)
    }

    /// Takes a run of stored values that starts at one of the file's columns and rows.
    pub fn put(&mut self, column: usize, row: usize, values: &[f32]) {
        let wanted = self.columns();
        let columns = wanted.start.max(column)..wanted.end.min(column + values.len());
        if columns.is_empty() || !self.rows().contains(&row) {
            return;
        }
        let from_north = if self.south_row_first { self.size[1] - 1 - row } else { row };
        let start = from_north.wrapping_add_signed(self.corner[1]) * self.samples.width()
            + columns.start.wrapping_add_signed(self.corner[0]);
        let targets = &mut self.samples.cells_mut()[start..][..columns.len()];
        for (target, &value) in targets.iter_mut().zip(&values[columns.start - column..]) {
            let is_data = value.abs() < LARGEST_VALUE
                && !self.no_data.contains(&value)
                && !(self.holds_heights && CUSTOMARY_VOIDS.contains(&value));
            // A void never hides what an overlapping tile knows.
            if is_data {
                *target = match self.scale_and_offset {
                    Some([scale, offset]) => (f64::from(value) * scale + offset) as f32,
                    None => value,
                };
            }
        }
    }
}
