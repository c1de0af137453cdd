//! Filling a simple polygon with triangles, by clipping ears.

use glam::Vec2;

use crate::writer::held_bytes;

/// The work grows with the square of this, or at worst its cube.
const MOST_CORNERS: usize = 2048;

/// Corners that turn by less than this many radians are straight, and would clip to a sliver.
const STRAIGHT: f64 = 1e-5;

/// Keeps its lists from one polygon to the next.
#[derive(Default)]
pub struct Triangulator {
    left: Vec<u32>,
    triangles: Vec<[u32; 3]>,
}

impl Triangulator {
    /// Fills the anticlockwise `corners`, using every one, or says what is wrong with them.
    pub fn fill(&mut self, corners: &[Vec2]) -> Result<&[[u32; 3]], &'static str> {
        if corners.len() > MOST_CORNERS {
            return Err("has over 2,048 corners");
        }
        if crosses_itself(corners) {
            return Err("crosses itself");
        }
        self.triangles.clear();
        self.left.clear();
        self.left.extend(0..corners.len() as u32);
        let (mut at, mut misses) = (0, 0);
        while self.left.len() >= 3 {
            let count = self.left.len();
            let ear = [0, 1, 2].map(|step| self.left[(at + step) % count]);
            let [a, b, c] = ear.map(|corner| corners[corner as usize]);
            let blocks = |other: &u32| {
                let point = corners[*other as usize];
                let sides = [(a, b), (b, c), (c, a)];
                !ear.contains(other) && sides.iter().all(|&(p, q)| turn(p, q, point) >= -STRAIGHT)
            };
            if turn(a, b, c) > STRAIGHT && !self.left.iter().any(blocks) {
                self.triangles.push(ear);
                self.left.remove((at + 1) % count);
                misses = 0;
            } else if misses == count {
                return Err("touches itself, or has no area");
            } else {
                misses += 1;
            }
            at = (at + 1) % self.left.len();
        }
        Ok(&self.triangles)
    }

    pub fn held_bytes(&self) -> usize {
        held_bytes(&self.left) + held_bytes(&self.triangles)
    }
}

/// Twice the area inside `corners`, which is negative if they run clockwise.
pub fn signed_area(corners: &[Vec2]) -> f64 {
    let corner = |index: usize| corners[index % corners.len()].as_dvec2();
    (0..corners.len()).map(|index| corner(index).perp_dot(corner(index + 1))).sum()
}

/// The sine of the angle at `a` from `b` to `c`.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let towards = |point: Vec2| (point.as_dvec2() - a.as_dvec2()).normalize_or_zero();
    towards(b).perp_dot(towards(c))
}

fn crosses_itself(corners: &[Vec2]) -> bool {
    let edge = |index: usize| (corners[index], corners[(index + 1) % corners.len()]);
    let parts = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        let (first, second) = (turn(a, b, c), turn(a, b, d));
        first.min(second) < -STRAIGHT && first.max(second) > STRAIGHT
    };
    (0..corners.len()).any(|i| (0..i).any(|j| parts(edge(i), edge(j)) && parts(edge(j), edge(i))))
}
