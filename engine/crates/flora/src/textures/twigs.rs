//! Bare twigs.

use glam::{Vec2, Vec3};

use super::Canvas;
use super::kite::{self, turned, within};
use crate::random::Random;

pub fn spray() -> Canvas {
    twigs(&[(0.03, 0.0)], 0.007, 0.17)
}

/// A whole clump's twigs, which spread from the end of its bough.
pub fn mass() -> Canvas {
    twigs(&[(0.06, 0.0), (0.3, 0.85), (0.36, -0.85)], 0.0046, 0.125)
}

/// Forks twigs from each of `starts`: how far up the stalk, and at what angle.
fn twigs(starts: &[(f32, f32)], radius: f32, step: f32) -> Canvas {
    let (mut canvas, mut random) = (kite::canvas(), Random::new(3));
    let start = |&(y, angle): &(f32, f32)| {
        (Vec2::Y * y, turned(Vec2::Y, angle) * step, radius * (1.0 - 0.3 * angle.abs()), 1.0)
    };
    let mut growing: Vec<_> = starts.iter().map(start).collect();
    while let Some((from, reach, thickness, hand)) = growing.pop() {
        let to = within(from, from + reach * random.between(0.8, 1.2), random.between(0.82, 0.96));
        let radii = [thickness, 0.85 * thickness].map(|own: f32| own.max(0.34 * radius));
        canvas.stroke(from, to, radii, Vec3::splat(1.0 - 40.0 * thickness));
        if thickness > 0.33 * radius && to.distance(from) > 0.6 * reach.length() {
            let kink = -hand * random.between(0.05, 0.3);
            growing.push((to, turned(reach, kink) * 0.94, 0.86 * thickness, -hand));
            let fork = hand * random.between(0.45, 0.75);
            growing.push((to, turned(reach, fork) * 0.82, 0.68 * thickness, -hand));
        }
    }
    canvas
}
