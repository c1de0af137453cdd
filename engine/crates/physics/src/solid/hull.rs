//! Convex hulls, grown from the farthest point outside until none is far.
//!
//! Corners are rounded to a lattice, on which whole numbers say exactly which faces a point sees.
//! Rounded arithmetic can find a set with a hole in it, and so leave a hull that is not closed.

use glam::DVec3;

use crate::triangle::{self, Triangle};

/// A hull with no volume is given about this thickness.
const THINNEST_M: f64 = 0.002;
/// A point that is this close to a face's plane lies in it.
const FLUSH_M: f64 = 1e-8;
/// The lattice's steps in a metre. A volume fits 128 bits for hulls up to 2 km wide.
const STEPS_A_METRE: f64 = (1 << 30) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise from outside.
    pub corners: [u32; 3],
    pub normal: DVec3,
    offset_m: f64,
    /// Whether it lies where a model was cut in two, and so inside the model.
    pub is_cut: bool,
}

impl Face {
    /// How far a point lies outside its plane.
    pub fn outside_m(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset_m
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    pub corners: Vec<DVec3>,
    pub faces: Vec<Face>,
    /// The least and greatest corners of its box.
    pub bounds: [DVec3; 2],
}

impl Hull {
    /// The hull of at most `most` of some finite points, of which there is at least one. While it
    /// has fewer corners, no point is left more than `slack_m` outside any face.
    pub fn of(points: &[DVec3], slack_m: f64, most: usize) -> Self {
        let mut left: Vec<_> = points.iter().map(|&point| rounded(point)).collect();
        let mut hull = Self::tetrahedron(&left);
        while hull.corners.len() < most {
            let mut farthest = (slack_m, None);
            left.retain(|&point| {
                let outside_m = hull.outside_m(point);
                if outside_m > farthest.0 {
                    farthest = (outside_m, Some(point));
                }
                outside_m > FLUSH_M
            });
            let Some(point) = farthest.1 else { break };
            hull.reach(point);
        }
        hull.bounds = bounds(&hull.corners);
        hull
    }

    fn tetrahedron(points: &[DVec3]) -> Self {
        let best = |score: &dyn Fn(DVec3) -> f64| {
            let scored = points.iter().map(|&point| (score(point), point));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };
        // Where the points have no width, the next corner is made up.
        let or_thickened = |(width_m, point): (f64, DVec3), way: DVec3| {
            if width_m > THINNEST_M / 2.0 { point } else { rounded(point + way * THINNEST_M) }
        };
        let start = best(&|point| point.distance(points[0])).1;
        let end = or_thickened(best(&|point| point.distance(start)), DVec3::X);
        let along = (end - start).normalize();
        let aside = best(&|point| (point - start).cross(along).length());
        let aside = or_thickened(aside, along.any_orthonormal_vector());
        let normal = triangle::normal([start, end, aside]);
        let apex = or_thickened(best(&|point| (point - start).dot(normal).abs()), normal);
        let is_under = (apex - start).dot(normal) < 0.0;
        let corners = if is_under { [start, end, aside, apex] } else { [start, aside, end, apex] };
        let mut hull = Self { corners: corners.into(), faces: Vec::new(), bounds: [start; 2] };
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter().for_each(|face| hull.add(face));
        hull
    }

    fn add(&mut self, corners: [u32; 3]) {
        let triangle = corners.map(|corner| self.corners[corner as usize]);
        let normal = DVec3::from(across(triangle).map(|part| part as f64)).normalize();
        self.faces.push(Face { corners, normal, offset_m: normal.dot(triangle[0]), is_cut: false });
    }

    fn reach(&mut self, point: DVec3) {
        let mut lost = Vec::new();
        let sees = |face: &mut Face| {
            let triangle = face.corners.map(|corner| self.corners[corner as usize]);
            let (normal, offset) = (across(triangle), steps(point - triangle[0]));
            (0..3).map(|axis| normal[axis] * offset[axis]).sum::<i128>() > 0
        };
        for face in self.faces.extract_if(.., sees) {
            let [a, b, c] = face.corners;
            lost.extend([(a, b), (b, c), (c, a)]);
        }
        self.corners.push(point);
        for &(a, b) in lost.iter().filter(|&&(a, b)| !lost.contains(&(b, a))) {
            self.add([a, b, self.corners.len() as u32 - 1]);
        }
    }

    pub fn triangle(&self, face: &Face) -> Triangle {
        face.corners.map(|corner| self.corners[corner as usize])
    }

    /// How far a point lies outside the plane that it is farthest outside: negative within.
    pub fn outside_m(&self, point: DVec3) -> f64 {
        self.faces.iter().map(|face| face.outside_m(point)).fold(f64::MIN, f64::max)
    }

    /// Zero within.
    pub fn distance_m(&self, point: DVec3) -> f64 {
        if self.outside_m(point) <= FLUSH_M {
            return 0.0;
        }
        let facing = self.faces.iter().filter(|face| face.outside_m(point) > -FLUSH_M);
        let distances_m = facing.map(|face| triangle::distance_m(self.triangle(face), point));
        distances_m.fold(f64::MAX, f64::min)
    }

    pub fn volume_m3(&self) -> f64 {
        let cones = self.faces.iter().map(|face| self.triangle(face));
        cones.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    /// How many times `direction` takes a ray from outside to reach it, and the normal there.
    pub fn entry(&self, origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
        let (mut entry, mut exit) = ((f64::NEG_INFINITY, DVec3::ZERO), f64::INFINITY);
        for face in &self.faces {
            let (outside_m, closing) = (face.outside_m(origin), -face.normal.dot(direction));
            if closing > 0.0 && outside_m / closing > entry.0 {
                entry = (outside_m / closing, face.normal);
            } else if closing < 0.0 {
                exit = exit.min(outside_m / closing);
            } else if closing == 0.0 && outside_m > 0.0 {
                return None;
            }
        }
        (entry.0 >= 0.0 && entry.0 <= exit).then_some(entry)
    }
}

fn rounded(point: DVec3) -> DVec3 {
    (point * STEPS_A_METRE).round() / STEPS_A_METRE
}

fn steps(offset_m: DVec3) -> [i128; 3] {
    (offset_m * STEPS_A_METRE).to_array().map(|steps| i128::from(steps as i64))
}

/// The exact cross product of two of its sides.
fn across([a, b, c]: Triangle) -> [i128; 3] {
    let (u, v) = (steps(b - a), steps(c - a));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

/// The least and greatest corners of the box round some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> [DVec3; 2] {
    let widen = |[low, high]: [DVec3; 2], point: &DVec3| [low.min(*point), high.max(*point)];
    points.into_iter().fold([DVec3::MAX, DVec3::MIN], widen)
}
