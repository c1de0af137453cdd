//! Convex solids.

use std::collections::BTreeSet;

use glam::DVec3;

use super::{Cell, Face, SIZES_M, Side, Solid, size_m};
use crate::ShatterError;

const MOST_POINTS: usize = 2048;
/// A point this share of the size from a face lies in it.
const LEVEL: f64 = 1e-9;
/// Points closer than this share of the size are one, and a thinner solid is flat.
const FINEST: f64 = 1e-4;

impl Solid {
    /// The convex hull of 4 to 2,048 points.
    pub fn convex(points_m: &[DVec3]) -> Result<Self, ShatterError> {
        let fault = if !(4..=MOST_POINTS).contains(&points_m.len()) {
            "must number 4 to 2,048"
        } else if !points_m.iter().all(|point| point.is_finite()) {
            "are not all finite"
        } else if !SIZES_M.contains(&size_m(points_m.iter().copied())) {
            "must span 0.1 mm to 10 km"
        } else if let Some(cell) = hull(points_m) {
            return Self::of(points_m.to_vec(), vec![cell]).checked(ShatterError::Points);
        } else {
            "lie in one plane"
        };
        Err(ShatterError::Points(fault))
    }

    pub(crate) fn cuboid(low: DVec3, high: DVec3) -> Self {
        let is_high = |corner: u32| glam::BVec3::from_array([1, 2, 4].map(|bit| corner & bit != 0));
        let points = (0..8).map(|corner| DVec3::select(is_high(corner), high, low)).collect();
        let faces = (0..3).flat_map(|axis| {
            let [own, u, v] = [0, 1, 2].map(|step| 1 << ((axis + step) % 3));
            let outward = DVec3::AXES[axis];
            [
                Face::flat([0, v, u | v, u], Side::Outer, -outward),
                Face::flat([own, own | u, own | u | v, own | v], Side::Outer, outward),
            ]
        });
        Self::of(points, vec![faces.collect()])
    }

    /// A solid of one cell with its edges planed off, and shaded as if they were round.
    /// Wear has rubbed them pale: the faces between have the tone `unworn`.
    pub(crate) fn bevelled(self, width_m: f64, unworn: f32) -> Self {
        let (mut points, mut normals) = (Vec::new(), Vec::new());
        for face in &self.cells[0] {
            let count = face.corners.len();
            let place = |corner: usize| self.points[face.corners[corner % count].point as usize];
            for corner in count..2 * count {
                let along = |other: usize| {
                    let edge = place(other) - place(corner);
                    edge * (width_m / edge.length()).min(0.3)
                };
                points.push(place(corner) + along(corner - 1) + along(corner + 1));
                normals.push(face.normal.as_vec3());
            }
        }
        let Some(mut cell) = hull(&points) else { return self };
        for face in &mut cell {
            let normal_of = |corner: usize| normals[face.corners[corner].point as usize];
            let is_bevel = normal_of(0) != normal_of(1) || normal_of(1) != normal_of(2);
            for corner in &mut face.corners {
                corner.normal = normals[corner.point as usize];
                corner.tone = if is_bevel { 1.0 } else { unworn };
            }
        }
        Self { points, cells: vec![cell], ..self }
    }
}

/// Adds the points one by one to a tetrahedron, the outermost first. `None` if they are flat.
fn hull(points: &[DVec3]) -> Option<Cell> {
    let size_m = size_m(points.iter().copied());
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    let mut order: Vec<u32> = (0..points.len() as u32).collect();
    let at = |point: u32| points[point as usize];
    order.sort_by(|&a, &b| at(b).distance(middle).total_cmp(&at(a).distance(middle)));

    let furthest = |distance_m: &dyn Fn(DVec3) -> f64| {
        let found = order.iter().max_by(|&&a, &&b| distance_m(at(a)).total_cmp(&distance_m(at(b))));
        found.copied().filter(|&point| distance_m(at(point)) > FINEST * size_m)
    };
    let normal_of = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a)).normalize_or_zero();
    let a = order[0];
    let b = furthest(&|point| point.distance(at(a)))?;
    let c = furthest(&|point| (point - at(a)).reject_from(at(b) - at(a)).length())?;
    let d = furthest(&|point| (point - at(a)).dot(normal_of([a, b, c])).abs())?;
    let (b, c) = if (at(d) - at(a)).dot(normal_of([a, b, c])) > 0.0 { (c, b) } else { (b, c) };
    let facing = |corners| (corners, normal_of(corners));
    let mut faces = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(facing).to_vec();

    let mut used = vec![a, b, c, d];
    for &point in &order {
        if used.iter().any(|&other| at(other).distance(at(point)) < FINEST * size_m) {
            continue;
        }
        let sees = |(corners, normal): &mut ([u32; 3], DVec3)| {
            (at(point) - at(corners[0])).dot(*normal) > LEVEL * size_m
        };
        let seen = faces.extract_if(.., sees);
        let edges: BTreeSet<_> = seen.flat_map(|([a, b, c], _)| [(a, b), (b, c), (c, a)]).collect();
        let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        faces.extend(horizon.map(|&(from, to)| facing([from, to, point])));
        used.extend((!edges.is_empty()).then_some(point));
    }
    Some(faces.into_iter().map(|(it, normal)| Face::flat(it, Side::Outer, normal)).collect())
}
