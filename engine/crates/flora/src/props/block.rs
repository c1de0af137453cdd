//! Convex blocks, which are carved from a cube by planes as a mason would.

use glam::{Affine3A, Vec3};

use super::hull;
use super::surface::Surface;
use crate::random::Random;

/// A convex polyhedron.
#[derive(Clone)]
pub struct Block {
    points: Vec<Vec3>,
    /// Each anticlockwise from outside.
    faces: Vec<Vec<usize>>,
}

impl Block {
    /// The cube from -1 to 1.
    pub fn cube() -> Self {
        let corner = |bits: usize| Vec3::from([1, 2, 4].map(|bit| (bits & bit).min(1) as f32));
        let faces =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let points = (0..8).map(|bits| 2.0 * corner(bits) - 1.0).collect();
        Self { points, faces: faces.map(Vec::from).into() }
    }

    /// How far it reaches along a unit `direction`.
    pub fn reach(&self, direction: Vec3) -> f32 {
        self.points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max)
    }

    /// Takes off what lies more than `limit` along a unit `direction`, unless that is everything.
    pub fn cut(&mut self, direction: Vec3, mut limit: f32) {
        // A plane that grazed a corner would leave slivers.
        let clearance = 0.004 * (self.reach(direction) + self.reach(-direction));
        let mut heights: Vec<f32> = self.points.iter().map(|point| point.dot(direction)).collect();
        heights.sort_by(f32::total_cmp);
        for &height in &heights {
            if (height - limit).abs() < clearance {
                limit = height + clearance;
            }
        }
        let beyond: Vec<f32> = self.points.iter().map(|at| at.dot(direction) - limit).collect();
        if beyond.iter().all(|&by| by >= 0.0) || beyond.iter().all(|&by| by <= 0.0) {
            return;
        }

        // A point of the result is an old one, or lies on the edge from a kept one to a lost one.
        let mut origins: Vec<[usize; 2]> = Vec::new();
        let mut point = |origin: [usize; 2]| {
            origins.iter().position(|&other| other == origin).unwrap_or_else(|| {
                origins.push(origin);
                origins.len() - 1
            })
        };
        let (mut faces, mut rim) = (Vec::new(), Vec::new());
        for face in &self.faces {
            let (mut kept, mut crossings) = (Vec::new(), [None; 2]);
            for (a, b) in edges(face) {
                let leaves = beyond[a] <= 0.0;
                if leaves {
                    kept.push(point([a, a]));
                }
                if leaves != (beyond[b] <= 0.0) {
                    let crossing = point(if leaves { [a, b] } else { [b, a] });
                    crossings[usize::from(leaves)] = Some(crossing);
                    kept.push(crossing);
                }
            }
            rim.extend(crossings[0].zip(crossings[1]));
            faces.extend((!kept.is_empty()).then_some(kept));
        }
        faces.push(chained(&rim));
        let place = |&[a, b]: &[usize; 2]| {
            let share = if a == b { 0.0 } else { beyond[a] / (beyond[a] - beyond[b]) };
            self.points[a].lerp(self.points[b], share)
        };
        *self = Self { points: origins.iter().map(place).collect(), faces };
    }

    /// Takes `depth` off whatever stands out in `direction`.
    pub fn chip(&mut self, direction: Vec3, depth: f32) {
        let direction = direction.normalize_or(Vec3::Y);
        self.cut(direction, self.reach(direction) - depth);
    }

    /// Moves it by a transform that does not mirror.
    pub fn placed(mut self, transform: Affine3A) -> Self {
        self.points.iter_mut().for_each(|point| *point = transform.transform_point3(*point));
        self
    }

    /// Stretches it to fill the box from `low` to `high`.
    pub fn fitted(self, low: Vec3, high: Vec3) -> Self {
        let [least, most] =
            [-1.0, 1.0].map(|way| way * Vec3::from(Vec3::AXES.map(|axis| self.reach(way * axis))));
        let scale = (high - low) / (most - least);
        self.placed(Affine3A::from_translation(low - least * scale) * Affine3A::from_scale(scale))
    }

    /// Each face's unit normal, and how far along that it lies.
    pub fn planes(&self) -> Vec<(Vec3, f32)> {
        let plane = |face: &Vec<usize>| {
            let from_first = |point: usize| self.points[point] - self.points[face[0]];
            let area: Vec3 = edges(face).map(|(a, b)| from_first(a).cross(from_first(b))).sum();
            let normal = area.normalize_or_zero();
            (normal, normal.dot(self.points[face[0]]))
        };
        self.faces.iter().map(plane).collect()
    }

    /// Adds it with every edge chamfered. The faces keep their normals, so the chamfers look round.
    pub fn bevelled(&self, surface: &mut Surface, bevel_m: f32, wear: f32, random: &mut Random) {
        let unmapped = |_, _| None;
        let finish = surface.finish;
        surface.finish.crease_degrees = 180.0;
        // For each edge, as its face runs along it: its ends, and the spots that they are drawn in to.
        let mut sides = Vec::new();
        for face in &self.faces {
            let middle = face.iter().map(|&k| self.points[k]).sum::<Vec3>() / face.len() as f32;
            let tone = random.between(0.93, 1.07);
            let drawn_in = |&point: &usize| {
                let (way, far_m) = (middle - self.points[point]).normalize_and_length();
                let by_m = (bevel_m * random.between(0.5, 1.6)).min(0.42 * far_m);
                // Edges are rubbed pale.
                surface.spot(self.points[point] + way * by_m, 1.04 * tone)
            };
            let spots: Vec<usize> = face.iter().map(drawn_in).collect();
            let hub = surface.spot(middle, 0.92 * tone);
            surface.polygon(&spots, Some(hub), unmapped);
            sides.extend(edges(face).zip(edges(&spots)));
        }
        surface.finish.say = 0.1 + 1.5 * wear * wear;
        let mut corners = vec![Vec::new(); self.points.len()];
        for &((a, b), (near_a, near_b)) in &sides {
            let Some(&(_, (far_b, far_a))) = sides.iter().find(|side| side.0 == (b, a)) else {
                continue;
            };
            if a < b {
                surface.polygon(&[near_b, near_a, far_a, far_b], None, unmapped);
            }
            corners[a].push((far_a, near_a));
        }
        for rim in corners.iter().filter(|rim| rim.len() > 2) {
            surface.polygon(&chained(rim), None, unmapped);
        }
        surface.finish = finish;
    }

    /// Adds the hull of at most `most` of its corners.
    pub fn simplified(&self, surface: &mut Surface, most: usize) {
        let (corners, triangles) = hull::of(&self.points, most);
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        // What is left out makes it smaller, and this makes up for that.
        let swell = 1.0 + 0.1 * (1.0 - corners.len() as f32 / self.points.len() as f32);
        let first = surface.spots.len();
        for &corner in &corners {
            surface.spot(middle.lerp(corner, swell), 1.0);
        }
        for triangle in triangles {
            surface.polygon(&triangle.map(|corner| first + corner), None, |_, _| None);
        }
    }
}

fn edges(face: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

/// The corners of the loop that `edges` make, in order.
fn chained(edges: &[(usize, usize)]) -> Vec<usize> {
    let next = |&from: &usize| edges.iter().find(|edge| edge.0 == from).map(|edge| edge.1);
    std::iter::successors(edges.first().map(|edge| edge.0), next).take(edges.len()).collect()
}
