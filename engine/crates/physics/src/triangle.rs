//! Questions about one triangle.

use glam::{DVec2, DVec3, Vec3Swizzles};

/// Anticlockwise from outside.
pub type Triangle = [DVec3; 3];

/// Lets a point on a shared edge belong to both triangles, whatever the rounding.
const SEAM: f64 = 1e-9;

/// Zero if it has no area.
pub fn normal([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

pub fn middle([a, b, c]: Triangle) -> DVec3 {
    (a + b + c) / 3.0
}

/// The farthest that a corner lies from the middle.
pub fn radius_m(triangle: Triangle) -> f64 {
    let middle = middle(triangle);
    triangle.iter().map(|corner| corner.distance_squared(middle)).fold(0.0, f64::max).sqrt()
}

pub fn edges([a, b, c]: Triangle) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

pub fn distance_m(triangle: Triangle, point: DVec3) -> f64 {
    let [a, b, c] = triangle;
    let across = (b - a).cross(c - a);
    let edges = edges(triangle).map(|[from, to]| (to - from, point - from));
    if edges.iter().all(|(edge, offset)| edge.cross(*offset).dot(across) > 0.0) {
        return across.dot(point - a).abs() / across.length();
    }
    let squares = edges.map(|(edge, offset)| {
        let share = offset.dot(edge) / edge.length_squared().max(f64::MIN_POSITIVE);
        offset.distance_squared(edge * share.clamp(0.0, 1.0))
    });
    DVec3::from(squares).min_element().sqrt()
}

/// How many times `direction` takes a line from `origin` to either side of it (Möller and Trumbore).
pub fn crossing([a, b, c]: Triangle, origin: DVec3, direction: DVec3) -> Option<f64> {
    let (ab, ac, offset) = (b - a, c - a, origin - a);
    let (p, q) = (direction.cross(ac), offset.cross(ab));
    let scale = ab.dot(p).recip();
    let (u, v) = (offset.dot(p) * scale, direction.dot(q) * scale);
    (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM).then(|| ac.dot(q) * scale)
}

/// Its point over or under a place.
pub fn point_over(triangle: Triangle, place_m: DVec2) -> Option<DVec3> {
    let origin = DVec3::new(place_m.x, 0.0, place_m.y);
    crossing(triangle, origin, DVec3::Y).map(|y_m| origin.with_y(y_m))
}

/// The way up it, on the map.
pub fn uphill(triangle: Triangle) -> DVec2 {
    let [a, b, c] = triangle;
    let across = (b - a).cross(c - a);
    -across.xz() * across.y.signum()
}

/// Halves it across its longest edge, again and again, until `is_settled` accepts every part.
pub fn refine(triangle: Triangle, is_settled: &mut impl FnMut(Triangle) -> bool) {
    if is_settled(triangle) {
        return;
    }
    let lengths = DVec3::from(edges(triangle).map(|[from, to]| from.distance_squared(to)));
    let [a, b, c] = [0, 1, 2].map(|corner| triangle[(lengths.max_position() + corner) % 3]);
    refine([a, a.midpoint(b), c], is_settled);
    refine([a.midpoint(b), b, c], is_settled);
}
