//! Measurements of meshes that share no code with the compiler.

use std::collections::BTreeSet;

use glam::Vec3;
use landloom_mesh::{Detail, Mesh, MeshError, Shape, Vertex};

pub fn try_build(detail: Detail, shape: impl Shape) -> Result<Mesh, MeshError> {
    Mesh::build(|writer| shape.write(writer.detail(detail)))
}

/// Builds a shape, which must be valid.
#[track_caller]
pub fn build(detail: Detail, shape: impl Shape) -> Mesh {
    valid(try_build(detail, shape).unwrap())
}

#[track_caller]
pub fn valid(mesh: Mesh) -> Mesh {
    let report = mesh.validate();
    assert!(report.is_valid(), "{report}");
    mesh
}

pub fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> + '_ {
    mesh.indices.triangles().map(|corners| corners.map(|index| mesh.vertices[index as usize]))
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> + '_ {
    triangles(mesh).map(|triangle| triangle.map(|vertex| vertex.position_m))
}

pub fn area(mesh: &Mesh) -> f32 {
    corners(mesh).map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0).sum::<f64>()
        as f32
}

pub fn volume(mesh: &Mesh) -> f32 {
    corners(mesh).map(|[a, b, c]| f64::from(a.dot(b.cross(c))) / 6.0).sum::<f64>() as f32
}

/// Points less edges plus faces, by identity.
pub fn euler(mesh: &Mesh) -> i32 {
    let (mut points, mut edges) = (BTreeSet::new(), BTreeSet::new());
    for triangle in mesh.indices.triangles() {
        let [a, b, c] = triangle.map(|index| mesh.identities[index as usize]);
        points.extend([a, b, c]);
        edges.extend([(a, b), (b, c), (c, a)].map(|(p, q)| (p.min(q), p.max(q))));
    }
    points.len() as i32 - edges.len() as i32 + mesh.triangle_count() as i32
}

/// The largest `distance` on a grid over every triangle.
pub fn farthest(mesh: &Mesh, distance: impl Fn(Vec3) -> f32) -> f32 {
    let grid = || (0..=6).flat_map(|i| (0..=6 - i).map(move |j| (i as f32 / 6.0, j as f32 / 6.0)));
    let points =
        corners(mesh).flat_map(|[a, b, c]| grid().map(move |(s, t)| a + (b - a) * s + (c - a) * t));
    points.map(|point| distance(point).abs()).fold(0.0, f32::max)
}

/// The distance from `point` to the nearest triangle.
pub fn distance_to(mesh: &Mesh, point: Vec3) -> f32 {
    let distances = corners(mesh).map(|[a, b, c]| {
        let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
        if edges.iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0) {
            return (point - a).dot(normal).abs();
        }
        let to_edge = |(p, q): (Vec3, Vec3)| {
            point.distance(
                p.lerp(q, ((point - p).dot(q - p) / p.distance_squared(q)).clamp(0.0, 1.0)),
            )
        };
        edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
    });
    distances.fold(f32::MAX, f32::min)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not {expected}");
}

/// A seeded number from 0 to 1.
pub fn random(state: &mut u32) -> f32 {
    *state = landloom_base::scramble(state.wrapping_add(0x9e37_79b9));
    (*state >> 8) as f32 / (1 << 24) as f32
}

pub fn random_vector(state: &mut u32) -> Vec3 {
    Vec3::new(random(state), random(state), random(state)) * 2.0 - 1.0
}
