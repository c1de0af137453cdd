//! The frame that sprays are painted in: a diamond with its base at (0, 0), its tip at (0, 1) and
//! its side corners at (±0.5, 0.5). The stalk is the layer's diagonal.

use glam::{Affine2, Vec2};

use super::Canvas;

pub const MIDDLE: Vec2 = Vec2::new(0.0, 0.5);

pub fn canvas() -> Canvas {
    Canvas::clear().framed(Affine2::from_cols(Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::ZERO))
}

/// How far out a place is: 0 in the middle, and 1 on the diamond's edge.
pub fn outness(place: Vec2) -> f32 {
    2.0 * (place - MIDDLE).abs().element_sum()
}

/// `vector`, turned anticlockwise by `angle` radians.
pub fn turned(vector: Vec2, angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec2::new(cosine, sine).rotate(vector)
}

/// `to`, or as far towards it from `from` as stays clear of the edge.
pub fn within(from: Vec2, to: Vec2, outness_limit: f32) -> Vec2 {
    let mut steps = (1..=16).rev().map(|step| from.lerp(to, step as f32 / 16.0));
    steps.find(|&place| outness(place) < outness_limit).unwrap_or(from)
}
