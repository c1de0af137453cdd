//! Convex hulls that take the points that matter most first.

use glam::Vec3;

/// What is under the ground counts for this much.
const BURIED_WEIGHT: f32 = 0.4;

/// The corners and the triangles of a hull of at most `most` of `points`, and of at least four.
pub fn of(points: &[Vec3], most: usize) -> (Vec<Vec3>, Vec<[usize; 3]>) {
    let best = |score: &dyn Fn(Vec3) -> f32| {
        let scored = points.iter().map(|&point| (score(point), point));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    };
    let a = best(&|point| point.y).1;
    let (span, b) = best(&|point| point.distance(a));
    let c = best(&|point| (point - a).cross(b - a).length_squared()).1;
    let normal = (b - a).cross(c - a);
    let d = best(&|point| (point - a).dot(normal).abs()).1;
    let mut corners = if (d - a).dot(normal) < 0.0 { vec![a, b, c, d] } else { vec![a, c, b, d] };

    let face = |corners: &[Vec3], triangle: [usize; 3]| {
        let [a, b, c] = triangle.map(|corner| corners[corner]);
        (triangle, a, (b - a).cross(c - a).normalize_or_zero())
    };
    let above = |&(_, on, normal): &([usize; 3], Vec3, Vec3), point: Vec3| normal.dot(point - on);
    let mut faces =
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].map(|k| face(&corners, k)).to_vec();
    while corners.len() < most {
        let (outside, point) = best(&|point| {
            let weight = if point.y < 0.0 { BURIED_WEIGHT } else { 1.0 };
            weight * faces.iter().map(|face| above(face, point)).fold(0.0, f32::max)
        });
        if outside <= 0.004 * span {
            break;
        }
        let mut lost = Vec::new();
        for ([a, b, c], ..) in faces.extract_if(.., |face| above(face, point) > 1e-5 * span) {
            lost.extend([(a, b), (b, c), (c, a)]);
        }
        corners.push(point);
        let horizon = lost.iter().filter(|&&(a, b)| !lost.contains(&(b, a)));
        faces.extend(horizon.map(|&(a, b)| face(&corners, [a, b, corners.len() - 1])));
    }
    (corners, faces.into_iter().map(|face| face.0).collect())
}
