//! The edges that a patch's triangles must keep: its outlines and its border.

use std::collections::BTreeMap;

use glam::DVec2;
use landloom_world::{Chord, CrossingId};

use crate::BorderKind;
use crate::patch::{CELL, Patch};

/// A corner of the triangles.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub at: DVec2,
    /// The outline that it lies on, if any.
    pub line: Option<usize>,
    /// The surface on that outline's lower and higher side.
    pub heights_m: [f64; 2],
}

impl Point {
    pub fn plain(at: DVec2, height_m: f64) -> Self {
        Self { at, line: None, heights_m: [height_m; 2] }
    }

    /// Its height as a corner of a triangle in this band.
    pub fn height_m(&self, band: usize) -> f64 {
        self.heights_m[usize::from(self.line.is_some_and(|line| band > line))]
    }
}

/// Each run is the numbers of its points, in order.
#[derive(Default)]
pub struct Plan {
    pub points: Vec<Point>,
    /// A run along each chord.
    pub chords: Vec<(Chord, Vec<usize>)>,
    /// Runs along the border, from one outline or corner to the next, each with its band.
    pub sides: Vec<(usize, Vec<usize>)>,
}

impl Plan {
    pub fn new(patch: &Patch) -> Self {
        let (mut plan, mut crossings) = (Self::default(), BTreeMap::<CrossingId, usize>::new());
        for chord in patch.cells().flat_map(|cell| patch.land.chords_in(cell)) {
            let kind = BorderKind::of(patch.land, chord.line);
            let point = |at: DVec2| {
                let heights_m = kind.heights_m(patch.world, patch.land.place_m(at));
                Point { at, line: Some(chord.line), heights_m }
            };
            let ends = chord.ends.map(|end| {
                *crossings.entry(end.id).or_insert_with(|| plan.add(point(end.at.as_dvec2())))
            });
            let ([from, to], parts) =
                (chord.ends.map(|end| end.at.as_dvec2()), patch.probes_a_side);
            let between =
                (1..parts).map(|part| from + (to - from) * f64::from(part) / f64::from(parts));
            let run = plan.run(patch, ends, between.map(point), &[chord.line, chord.line + 1]);
            plan.chords.push((chord, run));
        }

        let [low, high] = [patch.low, patch.high].map(|corner| corner.as_dvec2() * CELL);
        for at in [low, low.with_x(high.x), low.with_y(high.y), high] {
            plan.add(Point::plain(at, patch.height_m(patch.band_at(at), at)));
        }
        for (along, across) in [(0, 1), (1, 0)] {
            for side in [low[across], high[across]] {
                plan.add_side(patch, along, side);
            }
        }
        plan
    }

    /// What is added depends only on the line of cells' edges, so the next patch adds the same.
    fn add_side(&mut self, patch: &Patch, along: usize, side: f64) {
        let is_on_side = |&number: &usize| self.points[number].at[1 - along] == side;
        let mut stops: Vec<usize> = (0..self.points.len()).filter(is_on_side).collect();
        stops.sort_by(|&a, &b| self.points[a].at[along].total_cmp(&self.points[b].at[along]));
        let step = CELL / f64::from(patch.probes_a_side);
        for ends in stops.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|end| self.points[end].at);
            let band = patch.band_at(from.midpoint(to));
            let steps = (from[along] / step) as u32 + 1..(to[along] / step).ceil() as u32;
            let between = steps.filter(|_| !patch.is_deep(band)).map(|steps| {
                let mut at = from;
                at[along] = f64::from(steps) * step;
                Point::plain(at, patch.height_m(band, at))
            });
            let run = self.run(patch, [ends[0], ends[1]], between, &[band]);
            self.sides.push((band, run));
        }
    }

    fn add(&mut self, point: Point) -> usize {
        self.points.push(point);
        self.points.len() - 1
    }

    /// A straight run between two points, through those `between` that the surface needs.
    fn run(
        &mut self,
        patch: &Patch,
        [from, to]: [usize; 2],
        between: impl Iterator<Item = Point>,
        bands: &[usize],
    ) -> Vec<usize> {
        let (between, mut needed): (Vec<_>, _) = (between.collect(), Vec::new());
        simplify(patch, [self.points[from], self.points[to]], &between, bands, &mut needed);
        [from].into_iter().chain(needed.into_iter().map(|it| self.add(it))).chain([to]).collect()
    }

    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let runs =
            self.chords.iter().map(|(_, run)| run).chain(self.sides.iter().map(|(_, run)| run));
        runs.flat_map(|run| run.windows(2).map(|ends| [ends[0], ends[1]]))
    }
}

/// Douglas and Peucker's method, on the heights of a straight line.
fn simplify(
    patch: &Patch,
    [from, to]: [Point; 2],
    between: &[Point],
    bands: &[usize],
    needed: &mut Vec<Point>,
) {
    let excess_m = |point: &Point| {
        let share = from.at.distance(point.at) / from.at.distance(to.at);
        let excesses_m = bands.iter().map(|&band| {
            let [from_m, to_m, true_m] = [from, to, *point].map(|it| it.height_m(band));
            (from_m + (to_m - from_m) * share - true_m).abs() - patch.tolerance_m(true_m)
        });
        excesses_m.fold(f64::MIN, f64::max)
    };
    let worst = between.iter().map(excess_m).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((at, _)) = worst.filter(|&(_, excess_m)| excess_m > 0.0) {
        simplify(patch, [from, between[at]], &between[..at], bands, needed);
        needed.push(between[at]);
        simplify(patch, [between[at], to], &between[at + 1..], bands, needed);
    }
}
