//! What some houses have on their walls and others lack. Each is in the frame of its wall.

use glam::{Vec2, Vec3, vec2, vec3};

use super::openings::Opening;
use super::roof::Roof;
use crate::Stuff;
use crate::draft::{Draft, Level, circle, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

/// A creeper that spreads as it climbs from a point.
pub fn ivy(d: &mut Draft, root: Vec2, size: Vec2, luck: Luck) {
    let (green, leaves) = (Paint::new(Stuff::Leaves, luck), count(size.x * size.y, 0.06).min(90));
    // From afar a third as many are larger.
    let (step, scale) = d.by_level([(1, 1.0), (3, 1.5), (0, 0.0), (0, 0.0)]);
    for leaf in (0..leaves).filter(|leaf| step > 0 && leaf % step == 0).map(|leaf| luck.nth(leaf)) {
        let up = leaf.share("up");
        let aside = leaf.about("aside", 0.5) * (0.3 + 2.8 * up * (1.0 - up))
            + 0.15 * circle(up + luck.share("wind")).x;
        let middle = (root + size * vec2(aside, up)).extend(leaf.between("proud", 0.08, 0.16));
        let way = circle(leaf.about("turn", 0.15)) * leaf.between("size", 0.15, 0.24) * scale;
        let [right, top] = [way.extend(leaf.about("twist", 0.04)), way.perp().extend(-0.06)];
        let paint = green.times(leaf.between("shade", 0.8, 1.7));
        d.face(paint, Vec3::Z, [middle - right, middle - top, middle + right, middle + top]);
    }
}

/// A gallery with a rail of boards.
pub fn balcony(d: &mut Draft, half: f32, floor: f32) {
    const DEEP_M: f32 = 0.6;
    if !d.shows(Level::Middle) {
        return;
    }
    let wood = d.look.planks.times(1.2);
    d.cuboid(wood, vec3(-half, floor - 0.1, 0.0), vec3(half, floor + 0.06, DEEP_M), &[Vec3::NEG_Z]);
    let rail = |x: f32, z: f32| vec3(x * (half - 0.05), floor + 0.85, z * (DEEP_M - 0.05));
    for (from, to) in [
        (rail(-1.0, 0.0), rail(-1.0, 1.0)),
        (rail(-1.0, 1.0), rail(1.0, 1.0)),
        (rail(1.0, 1.0), rail(1.0, 0.0)),
    ] {
        d.rod(d.look.timber.times(1.3), from, to, 0.05, 4);
        for (_, start, end) in
            parts(0.0, 1.0, count(from.distance(to), d.by_level([0.3, 0.6, 0.6, 0.6])))
        {
            let [left, right] =
                [0.2, 0.8].map(|share| from.lerp(to, start + share * (end - start)));
            d.sheet(wood, [left, right, right.with_y(floor), left.with_y(floor)]);
        }
    }
}

/// A fringe of roof round a storey, which throws rain clear of the one below. It is mitred by
/// `past` at each end.
pub fn skirt(d: &mut Draft, half: f32, y: f32, [deep, past]: [f32; 2]) {
    let paint = d.look.roof;
    let section = |hand: f32| {
        let lip = vec3(hand * (half + past), y - 0.1, deep);
        [vec3(hand * half, y + 0.65, 0.0), lip, lip - Vec3::Y * 0.16, vec3(hand * half, y, 0.0)]
    };
    let [left, right] = [section(-1.0), section(1.0)];
    for (band, out) in
        [Vec3::Y, Vec3::Z, Vec3::NEG_Y].into_iter().enumerate().take(d.by_level([3, 3, 1, 1]))
    {
        d.face(
            paint.times(1.0 - 0.2 * band as f32),
            out,
            [left[band], right[band], right[band + 1], left[band + 1]],
        );
    }
}

/// A bay window that is corbelled out from an upper storey.
pub fn oriel(d: &mut Draft, wall: Paint, [from, to]: [f32; 2], [low, high]: [f32; 2], luck: Luck) {
    const DEEP_M: f32 = 0.45;
    let (x, half, top) = ((from + to) / 2.0, 0.44 * (to - from), high - 0.6);
    let ring = |half: f32, y: f32, z: f32| {
        [
            vec3(x - half, y, -0.02),
            vec3(x - 0.72 * half, y, z),
            vec3(x + 0.72 * half, y, z),
            vec3(x + half, y, -0.02),
        ]
    };
    let foot = low + 0.55;
    let bands = [
        (ring(0.5 * half, low, 0.0), ring(half, foot, DEEP_M), d.look.timber),
        (ring(half, foot, DEEP_M), ring(half, top, DEEP_M), wall),
        (ring(half, top, DEEP_M), ring(half + 0.15, top - 0.03, DEEP_M + 0.12), d.look.timber),
        (ring(half + 0.15, top - 0.03, DEEP_M + 0.12), ring(0.6 * half, high, 0.0), d.look.roof),
    ];
    for (lower, upper, paint) in bands.into_iter().take(d.by_level([4, 4, 0, 0])) {
        for side in 0..3 {
            let out = (lower[side + 1] - lower[side]).cross(upper[side] - lower[side]);
            d.face(paint, out, [lower[side], lower[side + 1], upper[side + 1], upper[side]]);
        }
    }
    let window = Opening::new(
        d,
        wall,
        vec2(x, foot + 0.3),
        vec2(1.44 * half - 0.3, (top - foot - 0.5).max(0.3)),
    );
    d.at(Vec3::Z * DEEP_M, |d| window.glaze(d, luck));
}

/// A stone gable that rises past its roof in steps.
pub fn crow_steps(d: &mut Draft, roof: &Roof) {
    let steps = count(roof.half.y, d.by_level([0.55, 0.55, 1.4, 1.4]));
    for (_, inner, outer) in parts(0.0, roof.half.y + 0.03, steps) {
        let (low, top) = (roof.under(outer) - 0.2, roof.top(inner) + 0.14);
        for [left, right] in [[inner, outer], [-outer, -inner]] {
            d.cuboid(
                roof.gable,
                vec3(left, low, -0.4),
                vec3(right, top, 0.025),
                &[Vec3::NEG_Y][..d.by_level([0, 1, 1, 1])],
            );
            if d.is_near() {
                d.cuboid(
                    d.look.dressed.times(1.1),
                    vec3(left - 0.04, top, -0.45),
                    vec3(right + 0.04, top + 0.09, 0.075),
                    &[],
                );
            }
        }
    }
}

/// A patch where mud plaster has fallen from its bricks.
pub fn scar(d: &mut Draft, wall: Paint, middle: Vec2, luck: Luck) {
    for (course, y, _) in parts(-0.25, 0.25, 3).take(d.by_level([3, 0, 0, 0])) {
        let [left, right] = ["left", "right"].map(|end| luck.nth(course).between(end, 0.15, 0.55));
        let paint = wall.times(0.72).made_of(Stuff::Brick);
        d.panel(
            paint,
            [middle.x - left, middle.x + right],
            [middle.y + y, middle.y + y + 0.5 / 3.0],
            0.008,
        );
    }
}
