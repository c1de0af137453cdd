//! Grows a network from its mouth: a trunk, then branches from its level places.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::Mulberry32;
use landloom_world::CaveKind;

use crate::network::{Network, SHARPEST};
use crate::plan::Plan;
use crate::rock::{headings, node, onward, turned};

/// The least and the greatest distance between two nodes of a passage.
const STEP_M: [f64; 2] = [7.5, 11.5];
/// The trunk's share of the passage, and a branch's least and greatest length.
const TRUNK: f64 = 0.42;
const BRANCH_M: [f64; 2] = [25.0, 75.0];
/// The fall of a floor that counts as level, and the most that a fork may have.
const LEVEL: f64 = 0.02;
const FORKABLE: f64 = 0.075;
/// The fall with which a passage ducks under thinning rock.
const DUCK: f64 = 0.3;
/// The greatest fall of a stream.
const STREAM: f64 = 0.09;
/// The most that a passage bends at one node, in radians.
const BEND: f64 = 0.75;

pub struct Digger<'a> {
    pub network: Network<'a>,
    pub plan: &'a Plan<'a>,
    pub dice: Mulberry32,
}

/// The working face of a passage.
#[derive(Clone, Copy)]
struct Face {
    node: usize,
    heading: DVec2,
}

impl Digger<'_> {
    /// Digs the main way on from the last node.
    pub fn trunk(&mut self) {
        let last = self.network.nodes.len() - 1;
        let Some(back) = self.network.ways(last).next() else { return };
        let face = Face { node: last, heading: -back };
        if self.plan.kind == CaveKind::MineShafts {
            // Past the stope, the level follows the ore.
            return self.run(face, 0.4 * TRUNK * self.plan.length_m, 0.0, false);
        }
        let is_stream = self.plan.kind == CaveKind::SubterraneanRiver;
        self.run(face, TRUNK * self.plan.length_m, self.plan.fall, is_stream);
    }

    /// Drives an incline from the mouth to a point, and opens a hall there.
    pub fn drive_to(&mut self, goal_m: DVec3, mut heading: DVec2) -> Option<()> {
        const TURN: f64 = 0.5;
        let (mut here, hall_m) = (1, self.plan.hall_m(&mut self.dice));
        let (landing_m, steepest) = (hall_m[0].max(STEP_M[0]), self.plan.fall.abs());
        for _ in 0..30 {
            let from_m = self.network.nodes[here].floor_m;
            let (way, away_m) = (goal_m - from_m).xz().normalize_and_length();
            let astray = libm::atan2(heading.perp_dot(way), heading.dot(way));
            heading = turned(heading, astray.clamp(-TURN, TURN));
            if away_m < landing_m + 4.5 {
                let stope = node(onward(from_m, heading, away_m.max(landing_m), 0.0), hall_m);
                return self.network.extend(here, stope).map(drop);
            }
            let left_m = away_m - landing_m;
            let fall = ((from_m.y - goal_m.y) / left_m).clamp(-steepest, steepest);
            let run_m = left_m / (left_m / STEP_M[1]).ceil();
            let next = node(onward(from_m, heading, run_m, fall), self.plan.passage_m(0.5));
            here = self.network.extend(here, next)?;
        }
        None
    }

    /// Adds branches until the network has `length_m` of passage, or no more fit.
    pub fn branch(&mut self, length_m: f64) {
        for _ in 0..8 + (length_m / 20.0) as u32 {
            let (left_m, forks) = (length_m - self.network.length_m(), self.forks());
            if left_m < BRANCH_M[0] / 2.0 || forks.is_empty() {
                return;
            }
            let fork = forks[self.dice.next_u32() as usize % forks.len()];
            let toward = turned(DVec2::X, self.dice.between(0.0, std::f64::consts::TAU));
            let Some(heading) = self.opening(fork, toward) else { continue };
            // Side passages of a stream climb, so they stay dry.
            let fall = match self.plan.kind {
                CaveKind::SubterraneanRiver => -0.14,
                _ => self.plan.fall * self.dice.between(-0.6, 1.0),
            };
            let run_m = self.dice.between(BRANCH_M[0], BRANCH_M[1]).min(left_m);
            self.run(Face { node: fork, heading }, run_m, fall, false);
        }
    }

    /// The nodes from which another passage may leave. Their floors are level, so that the
    /// passages meet without a step.
    pub fn forks(&self) -> Vec<usize> {
        let network = &self.network;
        let is_fork = |&index: &usize| {
            let (here, around) = (&network.nodes[index], network.neighbours(index));
            let is_level = |other: usize| {
                let apart_m = network.nodes[other].floor_m - here.floor_m;
                apart_m.y.abs() <= FORKABLE * apart_m.xz().length()
            };
            let most = if self.plan.is_hall(here.width_m) || self.plan.is_square() { 4 } else { 3 };
            around.clone().count() < most && around.clone().all(is_level)
        };
        (2..network.nodes.len()).filter(is_fork).collect()
    }

    /// The free heading from a node that lies nearest to `toward`.
    pub fn opening(&self, fork: usize, toward: DVec2) -> Option<DVec2> {
        let ways: Vec<_> = self.network.ways(fork).collect();
        let around = headings(if self.plan.is_square() { 4 } else { 20 });
        let is_free = |way: &DVec2| ways.iter().all(|other| other.dot(*way) < SHARPEST - 0.1);
        let free = around.filter_map(|way| Some(ways.last()?.rotate(way))).filter(is_free);
        free.max_by(|a, b| a.dot(toward).total_cmp(&b.dot(toward)))
    }

    /// Digs about `length_m` of passage, in sloping stretches and level ones, with halls.
    fn run(&mut self, mut face: Face, length_m: f64, fall: f64, is_stream: bool) {
        let (row, first, inward) = (self.plan.row, face.node, face.heading);
        let (halls, bend) = (f64::from(row.halls), BEND * f64::from(row.winding));
        let (mut dug_m, mut since_hall, mut turn) = (0.0, 0, 0.0);
        let (mut is_sloping, mut stretch) = (first == 1, if first == 1 { 3 } else { 1 });
        let mut has_ended = false;
        while !has_ended {
            has_ended = dug_m + STEP_M[1] >= length_m;
            // A bend carries on for a while, and then the passage swings back to its course.
            let astray = libm::atan2(inward.perp_dot(face.heading), inward.dot(face.heading));
            turn = 0.45 * turn + bend * (self.dice.between(-0.9, 0.9) - 0.35 * astray);
            let heading = turned(face.heading, turn.clamp(-BEND, BEND));
            if stretch == 0 {
                (is_sloping, stretch) = (!is_sloping, 2 + self.dice.next_u32() % 2);
            }
            let fall = match (is_stream, is_sloping) {
                (true, _) => fall.clamp(-STREAM, STREAM),
                (false, true) => fall * self.dice.between(0.7, 1.0),
                (false, false) => fall.clamp(-LEVEL, LEVEL),
            };
            let is_in_hall = self.is_in_hall(face);
            let chance = match since_hall {
                // A natural hall is two nodes long.
                0 if is_in_hall && face.node != first && !self.plan.is_square() => 0.6,
                _ if is_in_hall => 0.0,
                _ if has_ended && first == 1 => 10.0 * halls,
                _ if has_ended && since_hall > 0 => halls,
                _ => 0.2 * halls * (f64::from(since_hall) - 2.0),
            };
            let (hall_m, width) = (self.plan.hall_m(&mut self.dice), self.dice.next_f64());
            let passage_m = self.plan.passage_m(if has_ended { 0.0 } else { width });
            let wants_hall = self.dice.next_f64() < chance;
            let mut sizes_m = wants_hall.then_some(hall_m).into_iter().chain([passage_m]);
            let may_duck = !is_stream && (face.node != first || first == 1);
            let aimed = Face { heading, ..face };
            let Some(next) = sizes_m.find_map(|size_m| self.step(aimed, size_m, fall, may_duck))
            else {
                return;
            };
            dug_m += self.network.place_m(next.node).distance(self.network.place_m(face.node));
            since_hall = if self.is_in_hall(next) && !is_in_hall { 0 } else { since_hall + 1 };
            let has_pool = self.plan.kind != CaveKind::SubterraneanRiver
                && self.is_in_hall(next)
                && self.dice.next_f64() < 0.45;
            if is_stream || has_pool {
                self.network.nodes[next.node].water_depth_m = row.water_depth_m;
            }
            (face, stretch) = (next, stretch - 1);
        }
    }

    fn is_in_hall(&self, face: Face) -> bool {
        self.plan.is_hall(self.network.nodes[face.node].width_m)
    }

    /// Digs one passage, turning aside or ducking as little as it must.
    fn step(&mut self, face: Face, size_m: [f64; 2], fall: f64, may_duck: bool) -> Option<Face> {
        use std::f64::consts::FRAC_PI_2;
        let from = self.network.nodes[face.node];
        let is_hall = self.plan.is_hall(size_m[0] as f32);
        let is_level = is_hall || self.is_in_hall(face);
        let fall = if is_level { fall.clamp(-LEVEL, LEVEL) } else { fall };
        let (usual_m, turns): (_, &[f64]) = match (self.plan.is_square(), is_hall) {
            (true, _) => (STEP_M[1], &[0.0, FRAC_PI_2, -FRAC_PI_2]),
            (false, true) => (STEP_M[0], &[0.0, 0.5, -0.5]),
            _ => (self.dice.between(STEP_M[0], STEP_M[1]), &[0.0, 0.4, -0.4, 0.85, -0.85]),
        };
        let run_m = usual_m.max(0.45 * (size_m[0] + f64::from(from.width_m)) + 1.5);
        let ducks = (may_duck && !is_level).then_some(DUCK);
        turns.iter().find_map(|&turn| {
            let heading = turned(face.heading, turn);
            let next = [fall].into_iter().chain(ducks).find_map(|fall| {
                let next = node(onward(from.floor_m, heading, run_m, fall), size_m);
                self.network.extend(face.node, next)
            })?;
            Some(Face { node: next, heading })
        })
    }
}
