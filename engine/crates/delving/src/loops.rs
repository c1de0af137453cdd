//! Passages that leave a network and come back to it.

use glam::{DVec3, Vec3Swizzles};
use landloom_world::CaveNode;

use crate::digger::Digger;
use crate::rock::{node, onward, radius_m};

/// The least and the greatest distance between a loop's ends.
const SPAN_M: [f64; 2] = [18.0, 62.0];
/// The least number of passages between its ends, so that it goes round a real pillar.
const LEAST_HOPS: u32 = 3;
/// How far it runs level from the wall at each end.
const LANDING_M: f64 = 9.0;
const STEP_M: f64 = 10.5;

impl Digger<'_> {
    /// Closes loops until they have taken `length_m` of passage, or no more fit.
    pub fn close_loops(&mut self, length_m: f64) {
        let (enough_m, mut forks) = (self.network.length_m() + length_m, self.forks());
        for _ in 0..(length_m / 2.0).ceil() as u32 {
            if forks.is_empty() || self.network.length_m() >= enough_m {
                return;
            }
            let from = forks[self.dice.next_u32() as usize % forks.len()];
            let (hops, place_m) = (self.network.hops_from(from), self.network.place_m(from));
            let suits = |to: &usize| {
                let span_m = place_m.distance(self.network.place_m(*to));
                hops[*to] >= LEAST_HOPS && (SPAN_M[0]..SPAN_M[1]).contains(&span_m)
            };
            let ends: Vec<_> = forks.iter().copied().filter(suits).collect();
            let Some(&to) = ends.get(self.dice.next_u32() as usize % ends.len().max(1)) else {
                continue;
            };
            if self.chain(from, to).is_some_and(|chain| self.network.bypass(from, &chain, to)) {
                forks = self.forks();
            }
        }
    }

    /// The nodes of a way between two forks, which bows out to one side.
    fn chain(&mut self, from: usize, to: usize) -> Option<Vec<CaveNode>> {
        let along = (self.network.place_m(to) - self.network.place_m(from)).normalize();
        let aside = along.perp() * self.dice.between(-0.6, 0.6);
        let landing_m = |fork: usize, toward| {
            let end = &self.network.nodes[fork];
            Some(onward(end.floor_m, self.opening(fork, toward)?, radius_m(end) + LANDING_M, 0.0))
        };
        let (first_m, last_m) = (landing_m(from, along + aside)?, landing_m(to, aside - along)?);
        let gap_m = (last_m - first_m).xz().length();
        let bow_m = aside.normalize_or_zero() * (0.3 * gap_m * f64::from(self.plan.row.winding));
        let steps = (gap_m / STEP_M).round();
        let places_m = (0..=steps as u32).map(|step| {
            let share = if steps > 0.0 { f64::from(step) / steps } else { 0.5 };
            first_m.lerp(last_m, share)
                + DVec3::new(bow_m.x, 0.0, bow_m.y) * (4.0 * share * (1.0 - share))
        });
        Some(
            places_m
                .map(|at_m| node(at_m, self.plan.passage_m(self.dice.between(0.0, 0.6))))
                .collect(),
        )
    }
}
