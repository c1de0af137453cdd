//! A network as it is dug. It takes only passages that are walkable, buried and apart from others.

use glam::{DVec2, Vec3Swizzles};
use landloom_world::{Cave, CaveNode, nearest_on};

use crate::mouth::Mouth;
use crate::rock::{Rock, between, radius_m};

/// The steepest floor, as rise over run: 21 degrees.
pub const STEEPEST: f64 = 0.385;
/// The rock between passages that do not join.
const WALL_M: f64 = 4.0;
/// The cosine of the sharpest angle at which two passages meet.
pub const SHARPEST: f64 = 0.45;
const SHORTEST_M: f64 = 4.0;

pub struct Network<'a> {
    rock: Rock<'a>,
    /// The caves dug before it.
    others: Vec<Other<'a>>,
    pub nodes: Vec<CaveNode>,
    pub passages: Vec<[u32; 2]>,
}

/// Another cave, and the box that holds it.
struct Other<'a>(&'a Cave, [DVec2; 2]);

impl<'a> Network<'a> {
    /// Starts at a mouth, unless another cave is in the way.
    pub fn new(rock: Rock<'a>, caves: &'a [Cave], mouth: &Mouth) -> Option<Self> {
        let boxed = |cave: &'a Cave| {
            let corners_m =
                cave.nodes.iter().fold([DVec2::MAX, DVec2::MIN], |[low, high], node| {
                    [
                        low.min(node.floor_m.xz() - radius_m(node)),
                        high.max(node.floor_m.xz() + radius_m(node)),
                    ]
                });
            Other(cave, corners_m)
        };
        let others = caves.iter().map(boxed).collect();
        let network = Self { rock, others, nodes: mouth.nodes.into(), passages: vec![[0, 1]] };
        samples(mouth.nodes).all(|here| network.is_clear_of_others(&here)).then_some(network)
    }

    pub fn place_m(&self, node: usize) -> DVec2 {
        self.nodes[node].floor_m.xz()
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let ends = self.passages.iter().map(|ends| ends.map(|end| end as usize));
        ends.filter(move |ends| ends.contains(&node)).map(move |[a, b]| a + b - node)
    }

    /// The directions of the passages that leave a node.
    pub fn ways(&self, node: usize) -> impl Iterator<Item = DVec2> + Clone {
        self.neighbours(node).map(move |to| (self.place_m(to) - self.place_m(node)).normalize())
    }

    pub fn length_m(&self) -> f64 {
        let length_m =
            |&[a, b]: &[u32; 2]| self.place_m(a as usize).distance(self.place_m(b as usize));
        self.passages.iter().map(length_m).sum()
    }

    /// The number of passages between a node and each of the others.
    pub fn hops_from(&self, node: usize) -> Vec<u32> {
        let (mut hops, mut queue) = (vec![u32::MAX; self.nodes.len()], vec![node]);
        hops[node] = 0;
        let mut next = 0;
        while let Some(&here) = queue.get(next) {
            for onward in self.neighbours(here) {
                if hops[onward] == u32::MAX {
                    hops[onward] = hops[here] + 1;
                    queue.push(onward);
                }
            }
            next += 1;
        }
        hops
    }

    /// Digs from a node to a new one, if the passage fits.
    pub fn extend(&mut self, from: usize, node: CaveNode) -> Option<usize> {
        self.fits(from, &node, None).then(|| {
            self.passages.push([from as u32, self.nodes.len() as u32]);
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// Digs between two nodes, if the passage fits.
    pub fn join(&mut self, from: usize, to: usize) -> bool {
        let fits = self.fits(from, &self.nodes[to], Some(to));
        self.passages.extend(fits.then_some([from as u32, to as u32]));
        fits
    }

    /// Digs a chain of new nodes from one node to another: all of it, or none.
    pub fn bypass(&mut self, from: usize, chain: &[CaveNode], to: usize) -> bool {
        let (nodes, passages) = (self.nodes.len(), self.passages.len());
        let last = chain.iter().try_fold(from, |from, node| self.extend(from, *node));
        let is_dug = last.is_some_and(|last| self.join(last, to));
        if !is_dug {
            self.nodes.truncate(nodes);
            self.passages.truncate(passages);
        }
        is_dug
    }

    fn fits(&self, from: usize, to: &CaveNode, joined: Option<usize>) -> bool {
        let start = &self.nodes[from];
        let (way, run_m) = (to.floor_m - start.floor_m).xz().normalize_and_length();
        run_m >= SHORTEST_M
            && (to.floor_m.y - start.floor_m.y).abs() <= STEEPEST * run_m
            && self.ways(from).all(|other| other.dot(way) < SHARPEST)
            && joined.is_none_or(|to| self.ways(to).all(|other| other.dot(-way) < SHARPEST))
            && self.is_apart([*start, *to], [from, joined.unwrap_or(from)])
            && self.rock.covers(start, to)
    }

    /// Whether a passage keeps a wall from all but those that meet it at the nodes `joints`.
    fn is_apart(&self, ends: [CaveNode; 2], joints: [usize; 2]) -> bool {
        let nearby: Vec<_> = joints.iter().flat_map(|&joint| self.neighbours(joint)).collect();
        let middle = between(&ends[0], &ends[1], 0.5);
        let reach_m =
            middle.floor_m.distance(ends[0].floor_m) + ends.iter().map(radius_m).sum::<f64>();
        let is_clear = |&[a, b]: &[u32; 2]| {
            let (indices, other) =
                ([a as usize, b as usize], [a, b].map(|n| self.nodes[n as usize]));
            if indices.iter().any(|end| joints.contains(end))
                || gap_m(&middle, other) > reach_m + WALL_M
            {
                return true;
            }
            // The wall of a fork starts from nothing.
            let is_forked = indices.iter().any(|end| nearby.contains(end));
            samples(ends).all(|here| {
                let out_m = joints.map(|joint| {
                    self.place_m(joint).distance(here.floor_m.xz()) - radius_m(&self.nodes[joint])
                });
                let out_m = out_m[0].min(out_m[1]);
                let wall_m = if is_forked { WALL_M.min(0.4 * out_m) } else { WALL_M };
                out_m <= 0.0 || gap_m(&here, other) >= wall_m
            })
        };
        self.passages.iter().all(is_clear) && samples(ends).all(|it| self.is_clear_of_others(&it))
    }

    fn is_clear_of_others(&self, here: &CaveNode) -> bool {
        let (place_m, wall_m) = (here.floor_m.xz(), 2.0 * WALL_M);
        self.others.iter().all(|Other(cave, [low_m, high_m])| {
            let ends = |ends: &[u32; 2]| ends.map(|end| cave.nodes[end as usize]);
            place_m.distance(place_m.max(*low_m).min(*high_m)) > radius_m(here) + wall_m
                || cave.passages.iter().all(|passage| gap_m(here, ends(passage)) >= wall_m)
        })
    }
}

/// A passage every few metres, with both its ends.
fn samples([from, to]: [CaveNode; 2]) -> impl Iterator<Item = CaveNode> {
    let steps = (from.floor_m.distance(to.floor_m) / 2.5).ceil().max(1.0);
    (0..=steps as u32).map(move |step| between(&from, &to, f64::from(step) / steps))
}

/// The rock between a node and a passage, as seen from above.
fn gap_m(here: &CaveNode, [from, to]: [CaveNode; 2]) -> f64 {
    let place_m = here.floor_m.xz();
    let (share, offset_m) = nearest_on([from.floor_m.xz(), to.floor_m.xz()], place_m);
    let beside_m = offset_m.length() - radius_m(&between(&from, &to, share));
    // A hall's round end bulges past the line of its passage's wall.
    let ends_m = [from, to].map(|end| end.floor_m.xz().distance(place_m) - radius_m(&end));
    beside_m.min(ends_m[0]).min(ends_m[1]) - radius_m(here)
}
