//! Which ground can be reached from which without crossing the sea or a lake.

use std::ops::Range;

use landloom_base::Grid;

/// The connected pieces of dry ground, kept as runs of samples.
pub struct Landmasses {
    width: usize,
    /// Where each row's runs start, and where the last row's end.
    starts: Vec<usize>,
    runs: Vec<Range<usize>>,
    /// For each run, the first run of its landmass.
    firsts: Vec<usize>,
}

impl Landmasses {
    /// Joins the samples whose water is NaN, along the axes and the diagonals.
    pub fn new(water_m: &Grid<f32>) -> Self {
        let (mut starts, mut runs, mut firsts) = (vec![0], Vec::<Range<usize>>::new(), Vec::new());
        for row in 0..water_m.height() {
            let (mut column, mut above) = (0, starts[row.saturating_sub(1)]);
            for alike in water_m.row(row).chunk_by(|a, b| a.is_nan() == b.is_nan()) {
                let run = column..column + alike.len();
                column = run.end;
                if !alike[0].is_nan() {
                    continue;
                }
                firsts.push(runs.len());
                while above < starts[row] && runs[above].end < run.start {
                    above += 1;
                }
                for other in (above..starts[row]).take_while(|&at| runs[at].start <= run.end) {
                    let [a, b] = [other, runs.len()].map(|at| first_of(&mut firsts, at));
                    firsts[a.max(b)] = a.min(b);
                }
                runs.push(run);
            }
            starts.push(runs.len());
        }
        (0..runs.len()).for_each(|run| firsts[run] = firsts[firsts[run]]);
        Self { width: water_m.width(), starts, runs, firsts }
    }

    /// The number of the landmass that a sample lies on, unless it is under water.
    pub fn at(&self, sample: usize) -> Option<u32> {
        let (column, row) = (sample % self.width, sample / self.width);
        let runs = &self.runs[self.starts[row]..self.starts[row + 1]];
        let found = runs.partition_point(|run| run.end <= column);
        runs.get(found)?.contains(&column).then(|| self.firsts[self.starts[row] + found] as u32)
    }
}

fn first_of(firsts: &mut [usize], mut run: usize) -> usize {
    while firsts[run] != run {
        firsts[run] = firsts[firsts[run]];
        run = firsts[run];
    }
    run
}

#[cfg(test)]
mod tests {
    use landloom_base::maths::mulberry32;

    use super::*;

    #[test]
    fn landmasses_are_those_of_a_flood_fill() {
        let mut random = mulberry32(3);
        let water_m =
            Grid::from_fn(41, 30, |_, _| if random.next_f64() < 0.42 { f32::NAN } else { 0.0 });
        let landmasses = Landmasses::new(&water_m);
        for start in (0..41 * 30).step_by(7) {
            let (mut is_reached, mut open) = (vec![false; 41 * 30], vec![start]);
            while let Some(at) = open.pop() {
                if water_m.cells()[at].is_nan() && !std::mem::replace(&mut is_reached[at], true) {
                    let span = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
                    open.extend(
                        span(at / 41, 30).flat_map(|z| span(at % 41, 41).map(move |x| z * 41 + x)),
                    );
                }
            }
            let own = landmasses.at(start);
            for (other, is_reached) in is_reached.into_iter().enumerate() {
                assert_eq!(own.is_some() && own == landmasses.at(other), is_reached);
            }
        }
    }
}
