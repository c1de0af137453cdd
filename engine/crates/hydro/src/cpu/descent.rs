//! Steepest descent.

use landloom_base::Grid;
use multiversion::multiversion;
use rayon::prelude::*;

use crate::direction::{Neighbours, OUTLET};
use crate::drainage::LEAST_DROP_M;

/// Points each cell at its steepest way down, the lowest code winning a tie. Outlets, which
/// include the border, and cells with no lower neighbour keep their direction.
pub(super) fn descend(heights_m: &Grid<f32>, slope_weights: [f32; 8], directions: &mut Grid<u8>) {
    let width = heights_m.width();
    let rows = directions.cells_mut().par_chunks_mut(width).enumerate();
    rows.take(heights_m.height() - 1).skip(1).for_each(|(row, codes)| {
        descend_row(heights_m, slope_weights, row * width + 1, &mut codes[1..width - 1]);
    });
}

#[multiversion(targets("x86_64+avx2"))]
fn descend_row(heights_m: &Grid<f32>, slope_weights: [f32; 8], first: usize, codes: &mut [u8]) {
    let neighbours = Neighbours::new(heights_m.width());
    let from = |cell: usize| &heights_m.cells()[cell..][..codes.len()];
    let own_m = from(first);
    let around_m: [&[f32]; 8] = std::array::from_fn(|code| from(neighbours.of(first, code as u8)));
    for index in 0..codes.len() {
        let (mut steepest, mut best) = (0.0, u32::from(codes[index]));
        for code in 0..8 {
            let drop_m = own_m[index] - around_m[code][index];
            let counted_m = if drop_m > LEAST_DROP_M { drop_m } else { LEAST_DROP_M };
            let slope = counted_m * slope_weights[code];
            if (drop_m > 0.0) & (slope > steepest) {
                (steepest, best) = (slope, code as u32);
            }
        }
        codes[index] = if codes[index] == OUTLET { OUTLET } else { best as u8 };
    }
}
