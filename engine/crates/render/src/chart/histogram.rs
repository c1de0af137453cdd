//! How much ground lies at each height.

use landloom_world::Ground;

use super::round_step;

/// The most bars, and how many finer counts each is summed from to find the median.
const MOST_BARS: f64 = 80.0;
const COUNTS_A_BAR: usize = 256;

/// The spread of a ground's heights, over all of its samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// The height at which the first bar starts.
    pub start_m: f64,
    /// The heights that one bar spans: a round number.
    pub bar_m: f64,
    /// Each bar's share of the samples.
    pub shares: Vec<f64>,
    /// The lowest and highest sample.
    pub extremes_m: [f64; 2],
    /// The mean height.
    pub mean_m: f64,
    /// The height that half of the samples lie below, to within 1/256 of a bar.
    pub median_m: f64,
}

impl Histogram {
    /// Counts every sample.
    pub fn of(ground: &Ground) -> Self {
        let extremes_m @ [min_m, max_m] = [ground.min_m, ground.max_m].map(f64::from);
        let bar_m = round_step(((max_m - min_m) / MOST_BARS).max(0.01));
        let start_m = (min_m / bar_m).floor() * bar_m;
        let bars = ((max_m - start_m) / bar_m) as usize + 1;
        let count_m = bar_m / COUNTS_A_BAR as f64;

        let (heights_m, mut sum_m) = (ground.height_m.cells(), 0.0);
        let mut counts = vec![0_usize; bars * COUNTS_A_BAR];
        for height_m in heights_m.iter().copied().map(f64::from) {
            counts[(((height_m - start_m) / count_m) as usize).min(bars * COUNTS_A_BAR - 1)] += 1;
            sum_m += height_m;
        }
        let mut below = 0;
        let middle = counts.iter().take_while(|&count| {
            below += count;
            2 * below < heights_m.len()
        });
        let median_m = (start_m + (middle.count() as f64 + 0.5) * count_m).clamp(min_m, max_m);
        let samples = heights_m.len() as f64;
        let share = |bar: &[usize]| bar.iter().sum::<usize>() as f64 / samples;
        let shares = counts.chunks(COUNTS_A_BAR).map(share).collect();
        Self { start_m, bar_m, shares, extremes_m, mean_m: sum_m / samples, median_m }
    }
}
