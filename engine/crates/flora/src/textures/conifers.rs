//! Needles: a pine's brushes, and a spruce's flat sprays.

use glam::{FloatExt, Vec2, Vec3};

use super::Canvas;
use super::kite::{self, MIDDLE, turned, within};
use super::sprays::ovate;
use crate::random::Random;

pub fn tufts() -> Canvas {
    brushes(16, 0.125, 34, 0.0048)
}

pub fn tuft_mass() -> Canvas {
    brushes(44, 0.078, 20, 0.005)
}

/// Fans of needles `length` long, each at the end of a twig.
fn brushes(count: u32, length: f32, needles: u32, radius: f32) -> Canvas {
    let (mut canvas, mut random) = (kite::canvas(), Random::new(count));
    for number in (0..count).rev() {
        let way = turned(Vec2::Y, number as f32 * 2.399_963 + 0.2 * random.signed());
        let room = 0.5 / way.abs().element_sum().max(1.1) - 0.85 * length;
        let heart = MIDDLE - Vec2::Y * 0.25 * length
            + way * room * ((number as f32 + 0.3) / count as f32).sqrt();
        let heading = (heart - Vec2::new(0.0, 0.1)).normalize_or(Vec2::Y);
        let tone = random.between(0.88, 1.1);
        for needle in 0..needles {
            let fan = 2.0 * (needle as f32 * 0.618_034).fract() - 1.0;
            let base = heart - heading * 0.3 * length * fan.abs();
            let tip = base + turned(heading, 1.6 * fan) * length * random.between(0.7, 1.1);
            let light = tone * (1.08 - 0.3 * fan.abs()) * random.between(0.92, 1.08);
            canvas.stroke(
                base,
                within(base, tip, 0.96),
                [1.3 * radius, 0.4 * radius],
                Vec3::splat(light),
            );
        }
    }
    canvas
}

pub fn needles() -> Canvas {
    herringbone(6, 2, &bristles)
}

pub fn needle_mass() -> Canvas {
    herringbone(8, 4, &|canvas, ends, tone| shoot(canvas, ends, 0.055, tone))
}

/// A shoot with each needle drawn, over a dark core.
fn bristles(canvas: &mut Canvas, [from, to]: [Vec2; 2], tone: f32) {
    const NEEDLE: f32 = 0.042;
    let (way, length) = (to - from).normalize_and_length();
    let (end, count) = (to - way * NEEDLE.min(length), (length / 0.0058) as u32);
    canvas.stroke(from, end, [0.017, 0.014], Vec3::splat(0.66 * tone));
    for needle in 0..count {
        let (on, luck) = (needle as f32 / count as f32, (needle as f32 * 0.618_034).fract());
        let base = from.lerp(end, on);
        let tip = base + turned(way, 1.9 * (luck - 0.5) * (1.15 - 0.3 * on)) * NEEDLE;
        let light = tone * (0.8 + 0.3 * on * on + 0.2 * (needle as f32 * 0.377).fract());
        let colour = Vec3::new(0.75 + 0.25 * light, 1.0, 1.15 - 0.15 * light) * light;
        canvas.stroke(base, within(base, tip, 0.98), [0.0052, 0.0026], colour);
    }
}

pub fn bare() -> Canvas {
    herringbone(7, 2, &|canvas, [from, to], tone| {
        canvas.stroke(from, to, [0.006, 0.0035], Vec3::splat(tone))
    })
}

/// A shoot seen from too far to tell its needles apart.
fn shoot(canvas: &mut Canvas, ends: [Vec2; 2], width: f32, tone: f32) {
    let length = ends[0].distance(ends[1]);
    let outline = |along: f32| {
        let body = ovate((1.0 - (1.0 - along) * length / 0.12).max(0.33)).min(1.0);
        body * (0.55 + 0.45 * (along * length * 62.0).fract())
    };
    canvas.leaf(ends, width, outline, Vec3::new(tone * tone, tone, tone.sqrt()));
}

/// A stalk with `pairs` of side shoots, the longest of which have `sprigs` pairs of their own.
fn herringbone(pairs: u32, sprigs: u32, paint: &dyn Fn(&mut Canvas, [Vec2; 2], f32)) -> Canvas {
    let (mut canvas, mut random) = (kite::canvas(), Random::new(pairs));
    for number in 0..2 * pairs {
        let (share, hand) =
            (number as f32 / (2 * pairs) as f32, if number % 2 == 0 { 1.0 } else { -1.0 });
        let base = Vec2::new(0.0, 0.06.lerp(0.86, share));
        let way = turned(Vec2::Y, hand * (0.68 + 0.16 * random.signed()));
        let tip = base.lerp(within(base, base + way * 0.62, 0.93), random.between(0.62, 1.0));
        let (length, tone) =
            (base.distance(tip), (0.86 + 0.2 * share) * random.between(0.93, 1.07));
        let own = (2.0 * sprigs as f32 * length / 0.4) as u32;
        for sprig in 0..own {
            let on = (sprig as f32 + 1.0) / (own as f32 + 1.5);
            let from = base.lerp(tip, on);
            let reach =
                turned(way, if sprig % 2 == 0 { 0.62 } else { -0.62 }) * 0.15.lerp(0.08, on);
            paint(
                &mut canvas,
                [from, within(from, from + reach, 0.93)],
                tone * random.between(0.86, 1.0),
            );
        }
        paint(&mut canvas, [base, tip], tone);
    }
    paint(&mut canvas, [Vec2::new(0.0, 0.05), Vec2::new(0.0, 0.97)], 1.0);
    canvas
}
