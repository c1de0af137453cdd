//! Noise for one point at a time. Landforms are sparse, so the sixteen-lane kind would idle.

use glam::DVec2;
use landloom_base::scramble;

use crate::maths::stream;

/// The `lane`th random number of a seed, from -1 to 1.
pub fn random(seed: u32, lane: u32) -> f64 {
    f64::from(stream(seed, lane)) / f64::from(u32::MAX) * 2.0 - 1.0
}

/// Gradient noise on a lattice of triangles, from about -1 to 1, with features one unit apart.
pub fn noise(point: DVec2, seed: u32) -> f32 {
    const SKEW: f64 = 0.366_025_403_784_438_6;
    const UNSKEW: f64 = 0.211_324_865_405_187_1;
    let point = point * 0.75 + f64::from(seed >> 20) * 0.37;
    let first = (point + point.element_sum() * SKEW).floor();
    let from = |corner: DVec2| point - (corner - corner.element_sum() * UNSKEW);
    let middle = if from(first).x > from(first).y { DVec2::X } else { DVec2::Y };
    let part = |corner: DVec2| {
        let offset = from(corner).as_vec2();
        let hash = scramble(scramble(corner.x as i32 as u32 ^ seed) ^ corner.y as i32 as u32);
        let slope = glam::Vec2::new((hash & 0xffff) as f32, (hash >> 16) as f32) / 32_767.5 - 1.0;
        let near = (0.5 - offset.length_squared()).max(0.0);
        (near * near) * (near * near) * slope.dot(offset)
    };
    90.0 * (part(first) + part(first + middle) + part(first + 1.0))
}
