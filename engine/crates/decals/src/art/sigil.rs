//! Rings, runes and a star, cut into the ground. It is white, for a tint to colour.

use glam::{Vec2, Vec3};

use super::noise::smooth;
use super::strokes::{Dice, Strokes};
use super::{DecalImage, Paint, ease, inside, toward};

const POINTS: u32 = 7;
const RUNES: u32 = 28;
/// The radius of each ring, and half its width.
const RINGS: [(f32, f32); 6] =
    [(0.92, 0.008), (0.885, 0.003), (0.725, 0.003), (0.7, 0.006), (0.24, 0.005), (0.21, 0.002)];
/// Where the star's points lie, each in a small ring of this radius.
const STAR: (f32, f32) = (0.61, 0.062);

/// A stem with twigs, in a box that runs from -1 to 1 each way.
fn rune(dice: &mut Dice) -> Vec<[Vec2; 2]> {
    let mut pick = |count: f32| dice.between(0.0, count) as i32 as f32;
    let stem = pick(2.0) - 1.0;
    let mut lines = vec![[Vec2::new(stem, -1.0), Vec2::new(stem, 1.0)]];
    for twig in 0..2 {
        let root = Vec2::new(stem, (1.0 - 2.0 * twig as f32) * (1.0 - 0.45 * pick(3.0)));
        let side = if stem == 0.0 && pick(2.0) == 0.0 { -1.0 } else { 1.0 };
        let tip = Vec2::new(side, (root.y + 1.2 * pick(2.0) - 0.6).clamp(-1.0, 1.0));
        lines.push([root, tip]);
        match pick(4.0) as u32 {
            0 => lines.push([tip, Vec2::new(stem, (2.0 * tip.y - root.y).clamp(-1.0, 1.0))]),
            1 if stem == 0.0 => lines.push([root, tip * Vec2::new(-1.0, 1.0)]),
            _ => {}
        }
    }
    lines
}

pub fn image() -> DecalImage {
    let (mut dice, mut lines, mut star) = (Dice::new(3), Strokes::new(0.06), Strokes::new(0.06));
    for place in 0..RUNES {
        let out = toward(place as f32 / RUNES as f32);
        let laid = |at: Vec2| (out * (0.805 + 0.046 * at.y) - out.perp() * 0.03 * at.x, 0.0045);
        rune(&mut dice).into_iter().for_each(|[from, to]| lines.line(laid(from), laid(to)));
        lines.dot(toward((place as f32 + 0.5) / RUNES as f32) * 0.805, 0.005);
    }
    let point = |place: f32| toward(place / POINTS as f32);
    for place in (0..POINTS).map(|place| place as f32) {
        star.line((point(place) * STAR.0, 0.005), (point(place + 2.0) * STAR.0, 0.005));
        lines.dot(point(place) * STAR.0, 0.017);
        lines.line((point(place + 0.5) * 0.53, 0.001), (point(place + 0.5) * 0.6, 0.011));
        lines.line((point(place + 0.5) * 0.6, 0.011), (point(place + 0.5) * 0.66, 0.001));
        lines.line((point(place) * 0.24, 0.005), (point(place) * 0.47, 0.001));
        lines.dot(point(place + 0.5) * 0.31, 0.008);
        // A whirl of blades fills the middle.
        let blade = |step: u32| {
            let share = step as f32 / 6.0;
            (
                point(place + 1.5 * share) * (0.06 + 0.125 * share),
                0.03 * share * (1.0 - share) + 0.001,
            )
        };
        (0..6).for_each(|step| lines.line(blade(step), blade(step + 1)));
    }
    lines.dot(Vec2::ZERO, 0.024);
    let points: Vec<_> = (0..POINTS).map(|place| point(place as f32) * STAR.0).collect();

    DecalImage::painted(1.0, |at| {
        let radius = at.length();
        let to_point =
            points.iter().fold(9.0, |least: f32, point| least.min(point.distance_squared(at)));
        let to_point = to_point.sqrt() - STAR.1;
        let drawn =
            star.distance(at).max(-to_point).min(to_point.abs() - 0.004).min(lines.distance(at));
        let distance =
            RINGS.iter().fold(drawn, |least, (at, half)| least.min((radius - at).abs() - half));
        let (line, flicker) = (inside(distance), smooth(at * 4.0, 1));
        let halo = 0.1 * (1.0 - distance / 0.06).clamp(0.0, 1.0).powi(3);
        let wash = 0.012 * ease(0.98, 0.9, radius) * (1.0 + 0.6 * flicker);
        let alpha = (line * (0.85 + 0.15 * flicker) + halo + wash).min(1.0);
        Paint {
            color: Vec3::splat(alpha),
            alpha,
            height: -0.004 * ease(0.012, -0.004, distance),
            glow: (line * (0.8 + 0.2 * flicker) + 0.7 * halo + wash).min(1.0),
            pressed: ease(0.995, 0.94, radius),
        }
    })
}
