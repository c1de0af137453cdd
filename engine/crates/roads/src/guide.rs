//! About what a road would cost from each node to a goal. It steers the search for the real one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use crate::land::{Land, STEPS, Spot};
use crate::lattice::bilinear;
use crate::rules::Rules;

/// No road is built on a steeper hillside than this.
const STEEPEST: f32 = 1.3;
/// What a metre adds for hairpins, of each that a slope needs beyond the straight way up.
const WINDING_RATE: f64 = 0.7;
/// The cut and fill that a hillside of 45 degrees needs.
const USUAL_DEPTH_M: f64 = 1.6;

pub struct Guide {
    costs: Vec<f32>,
    reached: Vec<u32>,
}

impl Guide {
    /// A guide with no goals.
    pub fn new(land: &Land) -> Self {
        Self { costs: vec![f32::INFINITY; land.lattice.len()], reached: Vec::new() }
    }

    /// Forgets every goal.
    pub fn clear(&mut self) {
        self.reached.drain(..).for_each(|node| self.costs[node as usize] = f32::INFINITY);
    }

    /// Adds goals, each a place and what ending there costs, by Dijkstra's algorithm. It spreads
    /// from every node that `is_wanted` with its cost, and `surcharge` is for stepping on one.
    pub fn add_goals(
        &mut self,
        land: &Land,
        goals: impl Iterator<Item = (DVec2, f64)>,
        mut is_wanted: impl FnMut(usize, f32) -> bool,
        surcharge: impl Fn(usize) -> f32,
    ) {
        let (lattice, mut open) = (&land.lattice, BinaryHeap::new());
        for (place_m, cost) in goals {
            let ground_m = land.rough_ground(place_m).0;
            for node in lattice.corners(place_m).0 {
                let (spot, from_m) = (&land.spots[node], lattice.place_m(node));
                let run_m = from_m.distance(place_m).max(1.0);
                let rise_m = (f64::from(spot.height_m) - ground_m).abs();
                let walk = step_cost(&land.rules, [spot, spot], run_m, rise_m);
                if spot.landmass.is_some() {
                    self.lower(&mut open, node, cost as f32 + walk);
                }
            }
        }
        let runs_m = STEPS.map(|step| (step.as_dvec2() * lattice.spacing_m).length());
        while let Some(Reverse(entry)) = open.pop() {
            let (cost, node) = (f32::from_bits((entry >> 32) as u32), entry as u32 as usize);
            if cost > self.costs[node] || !is_wanted(node, cost) {
                continue;
            }
            let (at, here, cost) = (lattice.at(node), &land.spots[node], cost + surcharge(node));
            for (way, (step, run_m)) in STEPS.into_iter().zip(runs_m).enumerate() {
                for sign in [1, -1] {
                    let Some(next) = lattice.node(at + step * sign) else { continue };
                    if self.costs[next] <= cost + 0.5 * run_m as f32 {
                        continue;
                    }
                    let there = &land.spots[next];
                    if there.landmass == here.landmass
                        && there.slope < STEEPEST
                        && f64::from(here.shore_m + there.shore_m) > 0.8 * run_m
                    {
                        let toll = land.tolls[if sign > 0 { node } else { next }][way];
                        let rise_m = (here.height_m - there.height_m).abs().into();
                        let walk = step_cost(&land.rules, [here, there], run_m, rise_m);
                        self.lower(&mut open, next, cost + walk + toll);
                    }
                }
            }
        }
    }

    #[inline]
    fn lower(&mut self, open: &mut BinaryHeap<Reverse<u64>>, node: usize, cost: f32) {
        if cost < self.costs[node] {
            if self.costs[node] == f32::INFINITY {
                self.reached.push(node as u32);
            }
            self.costs[node] = cost;
            // Positive floats sort as their bits do.
            open.push(Reverse(u64::from(cost.to_bits()) << 32 | node as u64));
        }
    }

    /// The cost from a node; infinite where no goal can be reached.
    pub fn from(&self, node: usize) -> f64 {
        self.costs[node].into()
    }

    /// The cost from a place, if a goal can be reached from any corner of its cell.
    #[inline]
    pub fn at(&self, land: &Land, place_m: DVec2) -> Option<f64> {
        let (nodes, across) = land.lattice.corners(place_m);
        let mut costs = nodes.map(|node| self.costs[node]);
        if costs.iter().sum::<f32>() == f32::INFINITY {
            let worst = costs.into_iter().filter(|cost| cost.is_finite()).reduce(f32::max)?;
            costs = costs.map(|cost| cost.min(worst + land.lattice.cell_m() as f32));
        }
        Some(bilinear(costs, across))
    }
}

#[inline]
fn step_cost(rules: &Rules, [a, b]: [&Spot; 2], run_m: f64, rise_m: f64) -> f32 {
    let country = f64::from(a.country + b.country) / 2.0;
    let slope = f64::from(a.slope + b.slope) / 2.0;
    let needed_m = rise_m / rules.search_grade;
    let length_m = run_m.max(needed_m);
    let rate = Rules::rate(country, slope, needed_m / length_m)
        + rules.digging_rate(USUAL_DEPTH_M * slope);
    (length_m * rate + (length_m - run_m) * WINDING_RATE) as f32
}
