//! Changing a grid's resolution while its corners stay where they are.
//!
//! The filter is the Catmull-Rom cubic, which passes through the samples on the way up, and is
//! widened to the new spacing on the way down. Each sum is taken in one fixed order.

use landloom_base::Grid;
use rayon::prelude::*;

/// The grid at another size. No value leaves `limits`, so that a coast digs no trench in the sea.
pub(super) fn resample(
    grid: &Grid<f32>,
    [width, height]: [usize; 2],
    limits: [f32; 2],
) -> Grid<f32> {
    let (across, down) = (taps(grid.width(), width), taps(grid.height(), height));
    let mut cells = vec![0.0; width * height];
    cells.par_chunks_mut(width).zip(&down).for_each_init(Vec::new, |blend, (row, tap)| {
        blend.clear();
        blend.resize(grid.width(), 0.0_f64);
        for (source, weight) in (tap.first..).zip(&tap.weights) {
            for (sum, &value) in blend.iter_mut().zip(grid.row(source)) {
                *sum += weight * f64::from(value);
            }
        }
        for (cell, tap) in row.iter_mut().zip(&across) {
            let terms =
                blend[tap.first..].iter().zip(&tap.weights).map(|(value, weight)| value * weight);
            *cell = (terms.sum::<f64>() as f32).clamp(limits[0], limits[1]);
        }
    });
    Grid::from_vec(width, height, cells)
}

/// The run of old samples that makes one new one.
struct Tap {
    first: usize,
    weights: Vec<f64>,
}

fn taps(from: usize, to: usize) -> Vec<Tap> {
    let last = from as isize - 1;
    let widening = (last as f64 / (to - 1) as f64).max(1.0);
    let tap = |index: usize| {
        let centre = (index * (from - 1)) as f64 / (to - 1) as f64;
        let reach = (centre - 2.0 * widening).ceil() as isize..=(centre + 2.0 * widening) as isize;
        let (first, end) = (*reach.start().max(&0), *reach.end().min(&last));
        let mut weights = vec![0.0; (end - first + 1) as usize];
        let mut add =
            |at: isize, weight| weights[(at.clamp(first, end) - first) as usize] += weight;
        for at in reach {
            let weight = catmull_rom((at as f64 - centre).abs() / widening);
            // Past an edge the ground is mirrored through the edge sample, so that slopes carry on.
            let edge = at.clamp(0, last);
            if edge == at {
                add(at, weight);
            } else {
                add(edge, 2.0 * weight);
                add(2 * edge - at, -weight);
            }
        }
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        Tap { first: first as usize, weights }
    };
    (0..to).map(tap).collect()
}

fn catmull_rom(distance: f64) -> f64 {
    match distance {
        ..1.0 => (1.5 * distance - 2.5) * distance * distance + 1.0,
        ..2.0 => ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANY: [f32; 2] = [f32::MIN, f32::MAX];

    #[test]
    fn a_plane_stays_the_same_plane_at_every_size() {
        let plane = |[width, height]: [usize; 2]| {
            let share = |at: usize, of: usize| at as f32 / (of - 1) as f32;
            Grid::from_fn(width, height, |x, z| 300.0 * share(x, width) - 100.0 * share(z, height))
        };
        for (from, to) in
            [([2, 2], [64, 3]), ([41, 29], [97, 64]), ([401, 290], [64, 47]), ([90, 7], [3, 3])]
        {
            let resampled = resample(&plane(from), to, ANY);
            for (got, wanted) in resampled.cells().iter().zip(plane(to).cells()) {
                assert!((got - wanted).abs() < 0.05, "{from:?} to {to:?}: {got} for {wanted}");
            }
        }
    }

    #[test]
    fn doubling_keeps_every_sample_and_follows_a_curve_between_them() {
        let wave = |x: f32, z: f32| 100.0 * (x * 0.3).sin() * (z * 0.2).cos();
        let coarse = Grid::from_fn(30, 20, |x, z| wave(x as f32, z as f32));
        let fine = resample(&coarse, [59, 39], ANY);
        for (x, z) in (2..57).flat_map(|x| (2..37).map(move |z| (x, z))) {
            if x % 2 == 0 && z % 2 == 0 {
                assert_eq!(fine[(x, z)], coarse[(x / 2, z / 2)]);
            }
            // Straight lines between the samples would be out by 1.6.
            assert!((fine[(x, z)] - wave(x as f32 / 2.0, z as f32 / 2.0)).abs() < 0.05);
        }
    }

    #[test]
    fn ripples_finer_than_the_new_spacing_are_filtered_out() {
        let ripples = Grid::from_fn(401, 9, |x, _| 50.0 * (x as f32 * 1.5).sin());
        let coarse = resample(&ripples, [101, 3], ANY);
        assert!(coarse.row(1)[2..99].iter().all(|height| height.abs() < 1.0));
    }

    #[test]
    fn a_cliff_digs_no_trench_in_the_sea() {
        let coast = Grid::from_fn(8, 8, |x, _| if x < 4 { 0.0 } else { 80.0 });
        assert!(
            resample(&coast, [64, 64], [0.0, 80.0]).cells().iter().all(|&height| height >= 0.0)
        );
    }
}
