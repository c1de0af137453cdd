//! The line of a wall: the cheapest loop round a centre.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::claims::Holder;
use crate::shape::{Quad, bearing, sides};
use crate::site::{Site, dice};

/// How many distances from the centre each corner chooses from, and how many of them one side spans.
const RUNGS: usize = 9;
const STRIDE: usize = 3;
/// A side's cost for each sample on a road, in a river or on a bridge, , and in still water.
/// A side that crosses a road or a river squarely has the fewest samples on it.
const ON_ROAD: f64 = 0.5;
const IN_RIVER: f64 = 0.35;
const ON_BRIDGE: f64 = 3.0;
const IN_WATER: f64 = 0.12;
const SAMPLE_M: f64 = 5.0;

/// A loop that every ray from its centre crosses once.
pub struct Ring {
    pub corners_m: Vec<DVec2>,
}

impl Ring {
    /// The loop with this many corners, between these radii, that suits the ground and crosses
    /// roads and rivers squarely. `height_cost` is given a corner's height above the centre.
    pub fn trace(
        site: &Site,
        count: usize,
        [least_m, most_m]: [f64; 2],
        height_cost: fn(f64) -> f64,
    ) -> Self {
        let mut dice = dice(site.settlement.id.child("ring", 0));
        let [start, oval, lobes] = [(); 3].map(|()| dice.between(0.0, TAU));
        let spokes: Vec<[(DVec2, f64); RUNGS]> = (0..count)
            .map(|at| {
                let radians = start + TAU * (at as f64 + dice.between(-0.18, 0.18)) / count as f64;
                let wish = 0.58
                    + 0.26 * libm::sin(2.0 * radians + oval)
                    + 0.16 * libm::sin(3.0 * radians + lobes)
                    + dice.between(-0.1, 0.1);
                std::array::from_fn(|rung| {
                    let share = rung as f64 / (RUNGS - 1) as f64;
                    let out_m = least_m + (most_m - least_m) * share;
                    let place_m = site.centre_m + bearing(radians) * out_m;
                    let height_m = site.land.broad_m(place_m) - site.settlement.position_m.y;
                    let slope = site.land.rise(place_m, SAMPLE_M).length();
                    let astray = share - wish;
                    (place_m, 9.0 * astray * astray + height_cost(height_m) + 4.0 * slope * slope)
                })
            })
            .collect();
        let costs: Vec<[[f64; RUNGS]; RUNGS]> = (0..count)
            .map(|at| {
                std::array::from_fn(|from| {
                    std::array::from_fn(|to| {
                        let ((from_m, _), (to_m, cost)) =
                            (spokes[at][from], spokes[(at + 1) % count][to]);
                        match from.abs_diff(to) {
                            rungs @ ..=STRIDE => {
                                cost + 0.05 * (rungs * rungs) as f64 + toll(site, [from_m, to_m])
                            }
                            _ => f64::INFINITY,
                        }
                    })
                })
            })
            .collect();
        let loops = (0..RUNGS).map(|start| cheapest_loop(&costs, start));
        let rungs = loops.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1;
        Self { corners_m: spokes.iter().zip(rungs).map(|(spoke, rung)| spoke[rung].0).collect() }
    }

    pub fn holds(&self, place_m: DVec2) -> bool {
        let is_crossed = |[from, to]: &[DVec2; 2]| {
            (from.y > place_m.y) != (to.y > place_m.y)
                && ((to - from).perp_dot(place_m - from) > 0.0) == (to.y > from.y)
        };
        sides(&self.corners_m).filter(is_crossed).count() % 2 == 1
    }
}

/// What lies in the way of one side.
fn toll(site: &Site, [from_m, to_m]: [DVec2; 2]) -> f64 {
    let samples = (from_m.distance(to_m) / SAMPLE_M).ceil().max(1.0);
    let places_m = (0..samples as u32).map(|at| from_m.lerp(to_m, f64::from(at) / samples));
    let toll_at = |place_m: DVec2| {
        let around = Quad::around(place_m, SAMPLE_M);
        let tolls = site.claims.on(&around.0).map(|claim| match claim.holder {
            Holder::Road => ON_ROAD,
            Holder::River => IN_RIVER,
            _ => ON_BRIDGE,
        });
        tolls.fold(IN_WATER * f64::from(!site.land.is_dry_at(place_m)), f64::max)
    };
    places_m.map(toll_at).sum()
}

/// The cost and the rungs of the cheapest loop through one rung of the first spoke.
fn cheapest_loop(costs: &[[[f64; RUNGS]; RUNGS]], start: usize) -> (f64, Vec<usize>) {
    let mut totals = [f64::INFINITY; RUNGS];
    totals[start] = 0.0;
    let mut sources = Vec::new();
    for costs in costs {
        let source: [usize; RUNGS] = std::array::from_fn(|to| {
            let total = |from: &usize| totals[*from] + costs[*from][to];
            (0..RUNGS).min_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or(to)
        });
        totals = std::array::from_fn(|to| totals[source[to]] + costs[source[to]][to]);
        sources.push(source);
    }
    let (mut rungs, mut rung) = (vec![start; costs.len()], start);
    for (at, source) in sources.iter().enumerate().rev() {
        rung = source[rung];
        rungs[at] = rung;
    }
    (totals[start], rungs)
}
