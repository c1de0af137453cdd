//! Smoothing the terraces that rounding leaves in gentle ground.
//!
//! Ever wider blurs are tried. Each is taken only where it differs from the stored values by no
//! more than rounding explains, so that plains are smoothed widely and ridges are left alone.

use landloom_base::Grid;
use rayon::prelude::*;

/// Each blur reaches twice as far as the last; together they span terraces of 60 samples.
const BLURS: u32 = 6;
/// The mean square of rounding error is 1/12 of a step squared. A blur is taken in full where its
/// misfit is below the first of these, and not at all above the second.
const MISFITS: [f32; 2] = [1.0 / 12.0, 1.5 / 12.0];

/// The smallest difference between neighbours that differ, or 0 if the ground is flat.
pub(super) fn smallest(values: &Grid<f32>) -> f32 {
    let rise = |least: f32, (a, b): (&f32, &f32)| {
        let rise = (a - b).abs();
        if rise > 0.0 && rise < least { rise } else { least }
    };
    let in_row = |row: usize| {
        let (here, above) = (values.row(row), values.row(row.saturating_sub(1)));
        here.iter().zip(above).fold(here.iter().zip(&here[1..]).fold(f32::MAX, rise), rise)
    };
    let least = (0..values.height()).into_par_iter().map(in_row).reduce(|| f32::MAX, f32::min);
    if least == f32::MAX { 0.0 } else { least }
}

/// Smooths the values, moving none by more than half a `step`.
pub(super) fn smooth(values: &Grid<f32>, step: f32) -> Grid<f32> {
    let (mut result, mut blurred) = (values.clone(), values.clone());
    if step * step < f32::MIN_POSITIVE {
        return result;
    }
    for level in 0..BLURS {
        blurred = blur(&blurred, 1 << level);
        let mut misfit = blurred.clone();
        (misfit.cells_mut().par_iter_mut().zip(values.cells())).for_each(|(cell, value)| {
            let steps = (*cell - value) / step;
            *cell = steps * steps;
        });
        let misfit = (0..=level.max(1)).fold(misfit, |misfit, level| blur(&misfit, 1 << level));
        let cells = result.cells_mut().par_iter_mut().zip(blurred.cells()).zip(misfit.cells());
        cells.for_each(|((cell, blurred), misfit)| {
            let trust = ((MISFITS[1] - misfit) / (MISFITS[1] - MISFITS[0])).clamp(0.0, 1.0);
            *cell += trust * (blurred - *cell);
        });
    }
    (result.cells_mut().par_iter_mut().zip(values.cells()))
        .for_each(|(cell, value)| *cell = cell.clamp(value - step / 2.0, value + step / 2.0));
    result
}

/// Weights of 1, 2, 1 along both axes, `reach` apart. The reach shrinks at the edges, where a
/// lopsided blur would bend a slope.
fn blur(grid: &Grid<f32>, reach: usize) -> Grid<f32> {
    let (width, height) = (grid.width(), grid.height());
    let mut cells = vec![0.0; width * height];
    cells.par_chunks_mut(width).enumerate().for_each(|(z, row)| {
        let dz = reach.min(z).min(height - 1 - z);
        let (above, here, below) = (grid.row(z - dz), grid.row(z), grid.row(z + dz));
        let column = |x: usize| above[x] + 2.0 * here[x] + below[x];
        for (x, cell) in row.iter_mut().enumerate() {
            let dx = reach.min(x).min(width - 1 - x);
            *cell = (column(x - dx) + 2.0 * column(x) + column(x + dx)) / 16.0;
        }
    });
    Grid::from_vec(width, height, cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_terraces_become_the_slope_that_was_rounded() {
        let slope = |x: usize, z: usize| x as f32 / 23.0 + z as f32 / 57.0;
        let stepped = Grid::from_fn(200, 200, |x, z| slope(x, z).round());
        assert_eq!(smallest(&stepped), 1.0);
        let smooth = smooth(&stepped, 1.0);
        for (x, z) in (30..170).flat_map(|x| (30..170).map(move |z| (x, z))) {
            assert!((smooth[(x, z)] - slope(x, z)).abs() < 0.1);
            assert!(smooth[(x + 1, z)] > smooth[(x, z)]);
        }
    }

    #[test]
    fn rugged_ground_moves_by_half_a_step_at_most() {
        let rugged =
            Grid::from_fn(40, 30, |x, z| (landloom_base::scramble((z * 40 + x) as u32) % 3) as f32);
        let smooth = smooth(&rugged, 1.0);
        assert!(smooth.cells().iter().zip(rugged.cells()).all(|(a, b)| (a - b).abs() <= 0.5));
    }
}
