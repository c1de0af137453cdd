//! Sprays of leaves.

use glam::{Vec2, Vec3};

use super::Canvas;
use crate::random::Random;

pub fn broad() -> Canvas {
    let (mut canvas, mut random) = (twigs(), Random::new(1));
    for _ in 0..110 {
        let out = random.direction().truncate();
        let base = 0.5 + out * 0.33;
        let ends = [base, base + out.normalize_or(Vec2::Y) * 0.14];
        let colour = Vec3::splat(random.between(0.7, 1.0));
        canvas.leaf(ends, 0.08, |along| 4.0 * along * (1.0 - along), colour);
    }
    canvas
}

pub fn twigs() -> Canvas {
    let (mut canvas, mut random) = (Canvas::clear(), Random::new(2));
    for _ in 0..14 {
        let tip = 0.5 + random.direction().truncate() * 0.4;
        canvas.stroke(Vec2::new(0.5, 0.05), tip, [0.008, 0.003], Vec3::splat(0.5));
    }
    canvas
}
