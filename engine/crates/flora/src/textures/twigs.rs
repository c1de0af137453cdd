//! Bare twigs.

use glam::{Vec2, Vec3};

use super::Canvas;
use super::kite::{self, turned, within};
use crate::random::Random;

pub fn spray() -> Canvas {
    twigs(0.0052, 0.2, 3)
}

pub fn mass() -> Canvas {
    twigs(0.004, 0.17, 4)
}

fn twigs(radius: f32, step: f32, seed: u32) -> Canvas {
    let (mut canvas, mut random) = (kite::canvas(), Random::new(seed));
    let mut growing = vec![(Vec2::new(0.0, 0.03), Vec2::Y * step, radius, 1.0)];
    while let Some((from, reach, thickness, hand)) = growing.pop() {
        let to = within(from, from + reach * random.between(0.8, 1.2), 0.96);
        let radii = [thickness, 0.85 * thickness].map(|radius: f32| radius.max(0.0017));
        canvas.stroke(from, to, radii, Vec3::splat(1.0 - 40.0 * thickness));
        if thickness > 0.36 * radius && to.distance(from) > 0.6 * reach.length() {
            let kink = -hand * random.between(0.05, 0.3);
            growing.push((to, turned(reach, kink) * 0.9, 0.84 * thickness, -hand));
            let fork = hand * random.between(0.5, 0.8);
            growing.push((to, turned(reach, fork) * 0.8, 0.66 * thickness, -hand));
        }
    }
    canvas
}
