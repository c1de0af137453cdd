//! Filling voids with the smoothest surface that meets their rim.
//!
//! That surface solves Laplace's equation, so it has no peak or pit of its own, and it carries a
//! slope straight across. It is found by full multigrid (Briggs, Henson and McCormick, *A
//! Multigrid Tutorial*), in time proportional to the samples however wide the void.

use landloom_base::Grid;

/// Corrections from the coarser levels at each size, and sweeps before and after each one.
const CYCLES: usize = 4;
const SWEEPS: usize = 2;

/// Fills each NaN, and returns where they were. `limits` are the extremes of the other values.
pub(super) fn fill(values: &mut Grid<f32>, limits: [f32; 2]) -> Voids {
    let mut levels = Vec::new();
    solve(values, &mut levels);
    let finest = levels.pop().unwrap_or_default();
    for (x, z) in finest.voids() {
        values[(x, z)] = values[(x, z)].clamp(limits[0], limits[1]);
    }
    Voids { size: [values.width(), values.height()], runs: finest.runs }
}

/// Where a grid had no data.
pub(super) struct Voids {
    size: [usize; 2],
    runs: Vec<Run>,
}

impl Voids {
    pub fn count(&self) -> usize {
        self.runs.iter().map(|run| run.end - run.start).sum()
    }

    /// The voids on a grid of another size. However small one is, it marks its nearest sample.
    pub fn mask(&self, [width, height]: [usize; 2]) -> Grid<bool> {
        // The new samples that a run of old ones covers, each old one reaching halfway to the next.
        let covered = |first: usize, last: usize, from: usize, to: usize| {
            let place = |at: f64| at * (to - 1) as f64 / (from - 1) as f64;
            let [first, last] = [first, last].map(|at| at as f64);
            let start = place(first - 0.5).ceil().min(place(first).round());
            let end = place(last + 0.5).floor().max(place(last).round());
            start as usize..=(end as usize).min(to - 1)
        };
        let mut mask = Grid::from_fn(width, height, |_, _| false);
        for run in &self.runs {
            for z in covered(run.row, run.row, self.size[1], height) {
                covered(run.start, run.end - 1, self.size[0], width)
                    .for_each(|x| mask[(x, z)] = true);
            }
        }
        mask
    }
}

/// Voids that follow each other along a row.
struct Run {
    row: usize,
    start: usize,
    end: usize,
}

/// The voids at one size. A coarser level has every second sample, and its voids lie wholly within
/// the finer one's, so that a correction can fall short but never overshoot.
#[derive(Default)]
struct Level {
    runs: Vec<Run>,
}

/// Fills the grid. Leaves in `levels` the voids at each size, coarsest first.
fn solve(values: &mut Grid<f32>, levels: &mut Vec<Level>) {
    let level = Level::of(values);
    if level.runs.is_empty() {
        return;
    }
    let mut coarse = halved(values);
    solve(&mut coarse, levels);
    for (x, z) in level.voids() {
        values[(x, z)] = between(&coarse, x, z);
    }
    levels.push(level);
    for _ in 0..CYCLES {
        cycle(values, None, levels);
    }
}

/// One V-cycle toward `4 * value - sum of neighbours = load`.
fn cycle(values: &mut Grid<f32>, load: Option<&Grid<f32>>, levels: &[Level]) {
    let Some((level, coarser)) = levels.split_last() else { return };
    level.relax(values, load);
    if let Some(next) = coarser.last() {
        let mut residual = zeros(values.width().div_ceil(2), values.height().div_ceil(2));
        for (x, z) in next.voids() {
            // A sweep leaves no residual on the odd squares, so the even ones carry it all.
            let (x2, z2) = (2 * x, 2 * z);
            let at = |x: usize, z: usize| {
                neighbours(values, x, z) - 4.0 * values[(x, z)]
                    + load.map_or(0.0, |load| load[(x, z)])
            };
            let ([west, east], [north, south]) =
                (beside(x2, values.width()), beside(z2, values.height()));
            let corners = at(west, north) + at(east, north) + at(west, south) + at(east, south);
            residual[(x, z)] = at(x2, z2) + corners / 4.0;
        }
        let mut correction = zeros(residual.width(), residual.height());
        cycle(&mut correction, Some(&residual), coarser);
        for (x, z) in level.voids() {
            values[(x, z)] += between(&correction, x, z);
        }
    }
    level.relax(values, load);
}

impl Level {
    fn of(values: &Grid<f32>) -> Self {
        let mut runs = Vec::new();
        for row in 0..values.height() {
            let mut start = 0;
            for run in values.row(row).chunk_by(|a, b| a.is_nan() == b.is_nan()) {
                if run[0].is_nan() {
                    runs.push(Run { row, start, end: start + run.len() });
                }
                start += run.len();
            }
        }
        Self { runs }
    }

    fn voids(&self) -> impl Iterator<Item = (usize, usize)> {
        self.runs.iter().flat_map(|run| (run.start..run.end).map(|x| (x, run.row)))
    }

    /// Gauss-Seidel, over the even squares of a chessboard and then the odd ones.
    fn relax(&self, values: &mut Grid<f32>, load: Option<&Grid<f32>>) {
        for parity in 0..2 * SWEEPS {
            for &Run { row, start, end } in &self.runs {
                let mut x = start + (start + row + parity) % 2;
                while x < end {
                    let load = load.map_or(0.0, |load| load[(x, row)]);
                    values[(x, row)] = (neighbours(values, x, row) + load) / 4.0;
                    x += 2;
                }
            }
        }
    }
}

fn zeros(width: usize, height: usize) -> Grid<f32> {
    Grid::from_vec(width, height, vec![0.0; width * height])
}

/// The indices on either side, mirrored at the edges, so that a fill meets an edge level.
#[inline(always)]
fn beside(at: usize, length: usize) -> [usize; 2] {
    let before = if at > 0 { at - 1 } else { 1.min(length - 1) };
    [before, if at + 1 < length { at + 1 } else { before }]
}

#[inline(always)]
fn neighbours(values: &Grid<f32>, x: usize, z: usize) -> f32 {
    let ([west, east], [north, south]) = (beside(x, values.width()), beside(z, values.height()));
    (values[(west, z)] + values[(east, z)]) + (values[(x, north)] + values[(x, south)])
}

/// Every second sample; for a void, the mean of the ground that touches it, or NaN if none does.
fn halved(values: &Grid<f32>) -> Grid<f32> {
    Grid::from_fn(values.width().div_ceil(2), values.height().div_ceil(2), |x, z| {
        let (x, z) = (2 * x, 2 * z);
        if !values[(x, z)].is_nan() {
            return values[(x, z)];
        }
        let (mut sum, mut count) = (0.0, 0.0);
        for row in z.saturating_sub(1)..(z + 2).min(values.height()) {
            let near = &values.row(row)[x.saturating_sub(1)..(x + 2).min(values.width())];
            for value in near.iter().filter(|value| !value.is_nan()) {
                (sum, count) = (sum + value, count + 1.0);
            }
        }
        sum / count
    })
}

/// A coarser level's value at a finer one's sample.
#[inline(always)]
fn between(coarse: &Grid<f32>, x: usize, z: usize) -> f32 {
    let (west, east) = (x / 2, x.div_ceil(2).min(coarse.width() - 1));
    let (north, south) = (z / 2, z.div_ceil(2).min(coarse.height() - 1));
    ((coarse[(west, north)] + coarse[(east, north)])
        + (coarse[(west, south)] + coarse[(east, south)]))
        / 4.0
}

#[cfg(test)]
mod tests {
    use landloom_base::scramble;

    use super::*;

    const ANY: [f32; 2] = [f32::MIN, f32::MAX];

    #[test]
    fn a_wide_void_in_a_saddle_is_filled_with_that_saddle() {
        // A saddle on a slope solves Laplace's equation exactly.
        let saddle = |x: usize, z: usize| {
            let (x, z) = (x as f32 - 170.0, z as f32 - 140.0);
            1000.0 + (x * x - z * z) / 200.0 + x - 0.5 * z
        };
        let is_void =
            |x: usize, z: usize| x.abs_diff(180).pow(2) + z.abs_diff(150).pow(2) < 130 * 130;
        let mut grid =
            Grid::from_fn(350, 301, |x, z| if is_void(x, z) { f32::NAN } else { saddle(x, z) });
        let voids = grid.cells().iter().filter(|value| value.is_nan()).count();
        assert_eq!(fill(&mut grid, ANY).count(), voids);
        for (x, z) in (0..350).flat_map(|x| (0..301).map(move |z| (x, z))) {
            let slack = if is_void(x, z) { 1.0 } else { 0.0 };
            assert!(
                (grid[(x, z)] - saddle(x, z)).abs() <= slack,
                "{} at {x}, {z}",
                grid[(x, z)] - saddle(x, z)
            );
        }
    }

    #[test]
    fn any_pattern_of_voids_is_filled_without_spikes_or_pits() {
        for seed in 0..200 {
            let random = |salt: usize| scramble(seed * 100_003 + salt as u32) as usize;
            let (width, height) = (2 + random(0) % 70, 2 + random(1) % 70);
            let (one_in, spared) = (1 + random(2) % 400, random(3) % (width * height));
            let given = Grid::from_fn(width, height, |x, z| {
                let index = z * width + x;
                let is_known = index == spared || random(index + 4) % one_in == 0;
                if is_known { (random(index + 9000) % 100) as f32 } else { f32::NAN }
            });
            let mut filled = given.clone();
            fill(&mut filled, ANY);
            for (x, z) in (0..width).flat_map(|x| (0..height).map(move |z| (x, z))) {
                if given[(x, z)].is_nan() {
                    let bump = filled[(x, z)] - neighbours(&filled, x, z) / 4.0;
                    assert!(bump.abs() < 0.5, "seed {seed}: {bump} at {x}, {z}");
                } else {
                    assert_eq!(filled[(x, z)], given[(x, z)]);
                }
            }
        }
    }
}
