//! The parapets of walls and towers.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

/// How far a parapet stands out from its wall, and how thick it is.
pub const CORBEL_M: f32 = 0.3;
const THICK_M: f32 = 0.5;
/// The heights of a parapet and of its merlons.
pub const BREAST_M: f32 = 0.9;
const MERLON_M: f32 = 1.7;

/// What a fortress is built of.
pub fn masonry(d: &Draft) -> Paint {
    match d.look.style {
        Style::Adobe => d.look.walls[0],
        Style::Timbered => d.look.dressed.times(0.72),
        _ => d.look.stone,
    }
}

/// A parapet on top of a wall that lies in x and y.
pub fn parapet(d: &mut Draft, half: f32, walk: f32, luck: Luck) {
    let is_wooden = matches!(d.look.style, Style::Log | Style::Cane);
    let paint = if is_wooden { d.look.planks } else { masonry(d).times(1.08) };
    let [back, front] = [CORBEL_M - THICK_M, CORBEL_M];
    let [low, high] = [vec3(-half, walk - 0.35, back), vec3(half, walk + BREAST_M, front)];
    d.solid_box(paint, low, high.with_y(walk + 1.3));
    if d.level == Level::Distant {
        let [low, high] = [walk - 0.35, walk + 1.3];
        return d.sheet(
            paint,
            [
                vec3(-half, low, 0.0),
                vec3(half, low, 0.0),
                vec3(half, high, 0.0),
                vec3(-half, high, 0.0),
            ],
        );
    }
    d.cuboid(paint, low, high, &[]);
    if d.is_near() {
        let corbel = if is_wooden { d.look.timber } else { paint.times(0.95) };
        for (_, from, to) in parts(-half, half, count(half, 0.5)) {
            let [left, right] = [-0.16, 0.16].map(|aside| (from + to) / 2.0 + aside);
            let side = |x: f32| {
                [vec3(x, low.y, front), vec3(x, low.y - 0.55, -0.05), vec3(x, low.y, -0.05)]
            };
            d.face(corbel, Vec3::Z, [side(left)[0], side(left)[1], side(right)[1], side(right)[0]]);
            d.face(corbel.shaded(0.7), Vec3::NEG_X, side(left));
            d.face(corbel.shaded(0.7), Vec3::X, side(right));
        }
    }
    if is_wooden {
        return stakes(d, half, walk, luck);
    }
    for (number, from, to) in parts(-half, half, count(2.0 * half, 1.7)) {
        let (luck, gap) = (luck.nth(number), 0.2 * (to - from));
        let (paint, top) =
            (paint.varied(luck).toward(paint, 0.4), walk + MERLON_M + luck.about("worn", 0.05));
        let [left, right] = [from + gap, to - gap];
        if d.level == Level::Far {
            d.sheet(
                paint,
                [
                    vec3(left, high.y, front),
                    vec3(right, high.y, front),
                    vec3(right, top, front),
                    vec3(left, top, front),
                ],
            );
        } else if d.look.style == Style::Adobe {
            let middle = (left + right) / 2.0;
            let outline = [
                vec2(left, high.y),
                vec2(right, high.y),
                vec2(right, top - 0.4),
                vec2(middle, top + 0.1),
                vec2(left, top - 0.4),
            ];
            d.prism(paint, &outline, [back, front]);
        } else {
            d.block(paint, vec3(left, high.y, back), vec3(right, top, front));
            if d.is_near() {
                let cap = d.look.dressed.times(1.15).varied(luck);
                d.cuboid(
                    cap,
                    vec3(left - 0.05, top - 0.1, back - 0.05),
                    vec3(right + 0.05, top + 0.04, front + 0.05),
                    &[],
                );
            }
        }
    }
}

fn stakes(d: &mut Draft, half: f32, walk: f32, luck: Luck) {
    let paint =
        Paint::new(if d.look.style == Style::Cane { Stuff::Cane } else { Stuff::Logs }, Luck(0))
            .made_of(Stuff::Timber);
    for (number, from, to) in
        parts(-half, half, count(2.0 * half, d.by_level([0.42, 0.42, 0.84, 0.84])))
    {
        let (luck, x) = (luck.nth(number), (from + to) / 2.0);
        let (top, paint) = (walk + MERLON_M + luck.about("length", 0.18), paint.varied(luck));
        let (radius, low) = (0.48 * (to - from), walk - 0.6);
        if d.is_near() {
            d.at(vec3(x, 0.0, CORBEL_M), |d| {
                d.lathe(paint, 5, &[(0.9 * radius, low), (0.9 * radius, top - 0.45), (0.0, top)]);
                d.disc(paint, 5, 0.9 * radius, low, Vec3::NEG_Y);
            });
        } else {
            let outline = [(from, low), (to, low), (to, top - 0.45), (x, top), (from, top - 0.45)];
            d.sheet(paint, outline.map(|(x, y)| vec3(x, y, CORBEL_M + 0.1)));
        }
    }
}
