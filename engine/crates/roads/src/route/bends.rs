//! The arcs that routes are made of.

use std::f64::consts::TAU;

use glam::DVec2;
use landloom_world::RoadRank;

use crate::lattice::{compass, toward};

pub const HEADINGS: usize = 48;
/// A stride's turns, in steps of heading, and what each costs in strides.
const TURNS: [(i32, f64); 3] = [(1, 0.03), (3, 0.2), (7, 0.9)];
/// The turns of hairpins, and what each costs. They are tried only on slopes.
const HAIRPINS: [(i32, f64); 2] = [(15, 70.0), (22, 85.0)];
const HAIRPIN_RADIUS_M: f64 = 7.5;
const TRAIL_HAIRPIN_RADIUS_M: f64 = 4.5;
/// The sharpest turn onto a bridge, and its radius.
pub const MOST_APPROACH: i32 = 13;
const APPROACH_RADIUS_M: f64 = 11.0;
/// A bend is checked at points no further apart than this.
const PROBE_M: f64 = 5.0;

/// A piece of a route: an arc or a straight.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from_m: DVec2,
    pub way: DVec2,
    pub turn_radians: f64,
    pub length_m: f64,
    /// Whether smoothing must leave it where it is.
    pub is_fixed: bool,
    /// If it is a bridge, the lowest that its deck may be.
    pub deck_m: Option<f64>,
}

impl Leg {
    pub fn at_m(&self, share: f64) -> DVec2 {
        self.from_m + self.way.rotate(arc_m(self.turn_radians * share, self.length_m * share))
    }
}

/// Where an arc ends, if it starts from the origin along x.
pub fn arc_m(turn_radians: f64, length_m: f64) -> DVec2 {
    let (half, way) = (turn_radians / 2.0, toward(turn_radians / 2.0));
    way * if half.abs() < 1e-9 { length_m } else { length_m * way.y / half }
}

/// An arc from the origin along x.
pub struct Bend {
    pub turn: i32,
    pub length_m: f64,
    pub cost: f64,
    pub end_m: DVec2,
    /// Points along it, each with the way that it runs there. The last is its end.
    pub probes: Vec<(DVec2, DVec2)>,
}

impl Bend {
    pub fn new(turn: i32, length_m: f64, cost: f64) -> Self {
        let count = (length_m / PROBE_M).ceil() as usize;
        let probe = |number: usize| {
            let share = number as f64 / count as f64;
            (arc_m(radians(turn) * share, length_m * share), toward(radians(turn) * share))
        };
        let probes = (1..=count).map(probe).collect();
        Self { turn, length_m, cost, end_m: arc_m(radians(turn), length_m), probes }
    }

    pub fn is_hairpin(&self) -> bool {
        self.turn.abs() >= HAIRPINS[0].0
    }
}

pub struct Bends {
    /// The unit vector of each heading.
    pub ways: Vec<DVec2>,
    /// The strides, then the hairpins.
    pub onward: Vec<Bend>,
    /// The turns onto a bridge, from the sharpest one way to the sharpest the other.
    pub approaches: Vec<Bend>,
}

impl Bends {
    /// How many of the bends onward are strides.
    pub const STRIDES: usize = 2 * TURNS.len() + 1;

    pub fn new(step_m: f64, rank: RoadRank) -> Self {
        let is_trail = rank == RoadRank::Trail;
        let radius_m = if is_trail { TRAIL_HAIRPIN_RADIUS_M } else { HAIRPIN_RADIUS_M };
        let mut onward = vec![Bend::new(0, step_m, 0.0)];
        for (turn, cost) in TURNS {
            onward.extend([turn, -turn].map(|turn| Bend::new(turn, step_m, cost * step_m)));
        }
        for (turn, cost) in HAIRPINS {
            let (length_m, cost) = (radius_m * radians(turn), cost * radius_m / HAIRPIN_RADIUS_M);
            onward.extend([turn, -turn].map(|turn| Bend::new(turn, length_m, cost)));
        }
        let approach = |turn: i32| {
            let length_m = (APPROACH_RADIUS_M * radians(turn.abs())).max(3.0);
            Bend::new(turn, length_m, 0.3 * f64::from(turn * turn))
        };
        let approaches = (-MOST_APPROACH..=MOST_APPROACH).map(approach).collect();
        Self { ways: compass(HEADINGS).collect(), onward, approaches }
    }
}

pub fn radians(turn: i32) -> f64 {
    f64::from(turn) * TAU / HEADINGS as f64
}

pub fn turned(heading: usize, turn: i32) -> usize {
    (heading as i32 + turn).rem_euclid(HEADINGS as i32) as usize
}
