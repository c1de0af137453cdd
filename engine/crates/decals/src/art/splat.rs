//! A pool of liquid, with runs and drops. It is white, for a tint to colour.

use glam::{Vec2, Vec3};

use super::noise::smooth;
use super::strokes::{Dice, Strokes};
use super::{DecalImage, Paint, ease, inside, toward};

const RUNS: u32 = 17;

pub fn image() -> DecalImage {
    let (mut dice, mut pool) = (Dice::new(11), Strokes::new(0.14));
    pool.merging = 0.1;
    pool.dot(Vec2::ZERO, 0.27);
    for lobe in 0..6 {
        let heading = toward((lobe as f32 + dice.between(-0.4, 0.4)) / 6.0);
        pool.dot(heading * dice.between(0.2, 0.42), dice.between(0.07, 0.15));
    }
    for run in 0..RUNS {
        let turns = (run as f32 + dice.between(-0.5, 0.5)) / RUNS as f32;
        let length = if dice.between(0.0, 1.0) < 0.45 {
            dice.between(0.58, 0.84)
        } else {
            dice.between(0.42, 0.55)
        };
        let (heading, bulb) =
            (toward(turns + dice.between(-0.012, 0.012)), dice.between(0.012, 0.042));
        let neck = (toward(turns) * (0.3 + 0.65 * (length - 0.3)), 0.42 * bulb);
        pool.merging = 0.085;
        pool.line((toward(turns) * 0.28, 1.1 * bulb), neck);
        pool.merging = 0.0;
        pool.line(neck, (heading * length, 0.55 * bulb));
        pool.merging = 0.03;
        pool.dot(heading * length, bulb);
        // Each run throws a few drops ahead of itself.
        let (mut reach, mut drop) = (length + bulb + dice.between(0.04, 0.09), 0.55 * bulb);
        pool.merging = 0.0;
        while reach < 0.92 && drop > 0.007 {
            let at = toward(turns + dice.between(-0.006, 0.006)) * reach;
            pool.line((at - heading * drop, 0.6 * drop), (at, drop));
            (reach, drop) = (reach + dice.between(0.06, 0.13), drop * dice.between(0.4, 0.75));
        }
    }
    for _ in 0..70 {
        let (heading, size) = (toward(dice.between(0.0, 1.0)), dice.between(0.0, 1.0));
        pool.dot(heading * dice.between(0.46, 0.91), 0.004 + 0.018 * size * size * size);
    }

    DecalImage::painted(1.0, |at| {
        let waver = Vec2::new(smooth(at * 6.0, 1), smooth(at * 6.0, 2));
        let distance = pool.distance(
            at + 0.01 * waver + 0.035 * Vec2::new(smooth(at * 2.2, 4), smooth(at * 2.2, 5)),
        );
        let (alpha, swell) = (inside(distance), smooth(at * 3.5, 3));
        // It stands in a bead at its edge, and is darker where it lies deep.
        let bead = 1.0 - (1.0 + distance / 0.045).clamp(0.0, 1.0).powi(2);
        let deep = ease(-0.02, -0.25, distance + 0.05 * swell);
        Paint {
            color: Vec3::splat(alpha * (1.0 - 0.14 * bead - 0.3 * deep)),
            alpha,
            height: 0.017 * bead + 0.012 * deep + bead * (0.005 * swell + 0.0015 * waver.x),
            glow: alpha * (1.0 - 0.5 * deep),
            pressed: ease(0.12, 0.0, distance) * ease(0.98, 0.6, at.length()),
        }
    })
}
