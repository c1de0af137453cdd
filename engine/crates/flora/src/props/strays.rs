//! How far one level lies from another.

use glam::Vec3;
use landloom_mesh::Mesh;

/// The farthest that either mesh lies from the other above the ground. It is sampled at the
/// vertices and at the middles of the triangles.
pub fn between_m(a: &Mesh, b: &Mesh) -> f32 {
    let (of_a, of_b) = (triangles(a), triangles(b));
    let mut worst_m = 0.0_f32;
    for (mesh, from, to) in [(a, &of_a, &of_b), (b, &of_b, &of_a)] {
        let middles = from.iter().map(|&[a, b, c]| (a + b + c) / 3.0);
        let points = mesh.vertices.iter().map(|vertex| vertex.position_m).chain(middles);
        // A point is let go at the first triangle that is near enough, which is often the last one's.
        let mut start = 0;
        for point in points.filter(|point| point.y >= 0.0) {
            let mut nearest_m = f32::MAX;
            for index in (start..to.len()).chain(0..start) {
                let gap_m = distance_m(point, to[index]);
                if gap_m < nearest_m {
                    (nearest_m, start) = (gap_m, index);
                }
                if nearest_m <= worst_m {
                    break;
                }
            }
            worst_m = worst_m.max(nearest_m);
        }
    }
    worst_m
}

fn triangles(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    let place = |index: u32| mesh.vertices[index as usize].position_m;
    mesh.indices.triangles().map(|corners| corners.map(place)).collect()
}

fn distance_m(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from, point - from));
    if edges.iter().all(|(edge, offset)| edge.cross(*offset).dot(normal) > 0.0) {
        return normal.normalize_or_zero().dot(point - a).abs();
    }
    let squares = edges.map(|(edge, offset)| {
        let share = offset.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        offset.distance_squared(edge * share.clamp(0.0, 1.0))
    });
    Vec3::from(squares).min_element().sqrt()
}
