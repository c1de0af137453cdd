//! Long cards: a frond, which rises from `v` = 0, and strands, which hang from `v` = 1.

use glam::{Affine2, FloatExt, Vec2, Vec3};

use super::Canvas;
use super::kite::turned;
use super::sprays::ovate;
use crate::random::Random;

/// A canvas whose `x` runs from -0.5 to 0.5, and whose `y` runs from 0 to `length`.
fn ribbon(length: f32) -> Canvas {
    Canvas::clear().framed(Affine2::from_cols(Vec2::X, Vec2::Y / length, Vec2::new(0.5, 0.0)))
}

pub fn frond() -> Canvas {
    const LENGTH: f32 = 2.8;
    const PAIRS: u32 = 27;
    let (mut canvas, mut random) = (ribbon(LENGTH), Random::new(1));
    for number in (0..2 * PAIRS).rev() {
        let share = number as f32 / (2 * PAIRS) as f32;
        let hand = if number % 2 == 0 { 1.0 } else { -1.0 };
        let base = Vec2::new(0.0, LENGTH * 0.1.lerp(0.89, share));
        let way =
            turned(Vec2::Y, hand * (1.1.lerp(0.3, share * share * share) + 0.06 * random.signed()));
        let reach = 0.56 * ovate(0.05 + 0.72 * share).min(1.0) * random.between(0.88, 1.0);
        let light = random.between(0.86, 1.1);
        canvas.leaf(
            [base, base + way * reach.min(0.48 / way.x.abs())],
            0.082,
            ovate,
            Vec3::splat(light),
        );
    }
    let rib = [Vec2::Y * 0.03, Vec2::Y * 0.95 * LENGTH];
    canvas.stroke(rib[0], rib[1], [0.024, 0.006], Vec3::new(1.7, 1.2, 1.0));
    canvas
}

/// Calls `paint` with each step down `count` wavering threads, and the step's number.
fn threads(count: u32, length: f32, step: f32, mut paint: impl FnMut([Vec2; 2], u32, f32)) {
    let mut random = Random::new(count);
    for thread in 0..count {
        let across = 2.0 * (thread as f32 + 0.5) / count as f32 - 1.0;
        let drop = length * 0.95 * (1.0 - 0.3 * across * across) * random.between(0.68, 1.0);
        let (phase, tone) = (6.0 * random.unit(), random.between(0.85, 1.1));
        let place = |number: u32| {
            let down = number as f32 * step;
            // They part from one bough.
            let parted = (0.25 + 3.0 * down / length).min(1.0);
            let x = 0.36 * across * parted + 0.035 * libm::sinf(phase + 9.0 * down / length);
            Vec2::new(x, 0.985 * length - down)
        };
        (0..(drop / step) as u32).for_each(|k| paint([place(k), place(k + 1)], k + thread, tone));
    }
}

pub fn shoots() -> Canvas {
    const LENGTH: f32 = 3.6;
    let (mut canvas, mut random) = (ribbon(LENGTH), Random::new(2));
    threads(7, LENGTH, 0.05, |[from, to], number, tone| {
        canvas.stroke(from, to, [0.006; 2], Vec3::splat(0.8));
        let angle = random.between(0.2, 0.6) * if number % 2 == 0 { 1.0 } else { -1.0 };
        let tip = from + turned(Vec2::NEG_Y, angle) * random.between(0.13, 0.19);
        canvas.leaf([from, tip], 0.052, ovate, Vec3::splat(tone * random.between(0.9, 1.1)));
    });
    canvas
}

pub fn bare_shoots() -> Canvas {
    const LENGTH: f32 = 3.6;
    let mut canvas = ribbon(LENGTH);
    threads(7, LENGTH, 0.1, |[from, to], _, tone| {
        canvas.stroke(from, to, [0.006; 2], Vec3::splat(tone))
    });
    canvas
}

pub fn creepers() -> Canvas {
    const LENGTH: f32 = 7.0;
    let (mut canvas, mut random) = (ribbon(LENGTH), Random::new(3));
    threads(3, LENGTH, 0.09, |[from, to], number, tone| {
        canvas.stroke(from, to, [0.016; 2], Vec3::new(1.0, 0.45, 0.6));
        // Leaves come in runs, with bare rope between.
        if random.unit() < 0.62 + 0.5 * libm::sinf(0.3 * number as f32) {
            let angle = random.between(0.4, 1.1) * if number % 2 == 0 { 1.0 } else { -1.0 };
            let tip = from + turned(Vec2::NEG_Y, angle) * random.between(0.16, 0.23);
            canvas.leaf([from, tip], 0.14, ovate, Vec3::splat(tone * random.between(0.85, 1.15)));
        }
    });
    canvas
}
