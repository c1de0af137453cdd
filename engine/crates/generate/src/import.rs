//! Relief finer than an imported file's samples. It exists once, in Rust.

use landloom_base::Grid;
use landloom_recipe::Recipe;
use landloom_world::Elevation;
use rayon::prelude::*;

use crate::maths::*;

/// At full detail, an octave's height over its wavelength on a slope of one.
const RELIEF: f32 = 0.16;
/// Level ground gets as much detail as this slope would.
const LEAST_SLOPE: f32 = 0.04;

/// The file's ground, with the detail that the recipe asks for.
///
/// Octaves run from the file's spacing down to the world's, and grow with the slope: cliffs turn
/// to crags, while plains and water stay level.
pub fn detailed(recipe: &Recipe, elevation: &Elevation) -> Grid<f32> {
    let Elevation { layout, height_m: plain_m, source_spacing_m, .. } = elevation;
    let [spacing_x_m, spacing_z_m] = layout.spacing_m.map(|spacing_m| spacing_m as f32);
    let longest_m = *source_spacing_m as f32 * 2.0;
    let wavelengths_m = std::iter::successors(Some(longest_m), |length_m| Some(length_m / 2.0));
    let count = wavelengths_m.take_while(|&m| m > spacing_x_m.max(spacing_z_m) * 2.01).count();
    let mut height_m = plain_m.clone();
    if recipe.import.detail == 0.0 || count == 0 {
        return height_m;
    }

    let seed = landloom_base::scramble(recipe.seed);
    let amplitude_m = recipe.import.detail * RELIEF * longest_m;
    height_m.cells_mut().par_chunks_mut(layout.width).enumerate().for_each(|(row, cells)| {
        for (first, block) in (0..).step_by(LANES).zip(cells.chunks_mut(LANES)) {
            let point = Point {
                x: each!(Floats, |lane| (first + lane) as f32 * spacing_x_m / longest_m),
                z: (row as f32 * spacing_z_m / longest_m).into(),
            };
            let relief = octaves(point, seed, count as u32, 0.55);
            for ((column, cell), relief) in (first as isize..).zip(block).zip(relief.0) {
                let at = |east, south| plain_m.clamped(column + east, row as isize + south);
                let east = (at(1, 0) - at(-1, 0)) / (2.0 * spacing_x_m);
                let south = (at(0, 1) - at(0, -1)) / (2.0 * spacing_z_m);
                let slope = (east * east + south * south).sqrt().min(1.0);
                *cell += relief * amplitude_m * slope.max((slope * 8.0).min(LEAST_SLOPE));
            }
        }
    });
    height_m
}
