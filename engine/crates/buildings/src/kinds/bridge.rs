//! Bridges: arches of masonry, and trestles.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;
use crate::parts::arch::Arch;
use crate::parts::deck::{self, LIFT_M};
use crate::parts::props;

/// The height of a parapet or a rail, and a parapet's thickness.
const RAIL_M: f32 = 1.0;
const PARAPET_M: f32 = 0.42;
/// The masonry between the top of an arch and the deck.
const CROWN_M: f32 = 0.55;

pub fn bridge(d: &mut Draft, plan: Plan) {
    if matches!(d.look.style, Style::Log | Style::Cane) {
        trestle(d, plan)
    } else {
        arches(d, plan)
    }
}

fn arches(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (paint, wide) = (d.look.stone.times(1.08), half.y + PARAPET_M);
    let [low, high] = [vec3(-half.x, -0.4, -wide), vec3(half.x, LIFT_M, wide)];
    let paving = Paint::new(Stuff::Cobble, luck);
    d.solid_box(paving, low, high);
    d.face(paving, Vec3::Y, [low.with_y(LIFT_M), high.with_z(-wide), high, high.with_x(-half.x)]);

    let clear = half.x - (0.12 * half.x).clamp(0.3, 2.5);
    let spans = count(2.0 * clear, (2.6 * height + 4.0).clamp(7.0, 22.0));
    let pier = (0.16 * clear / spans as f32).min(1.2);
    // Each arch springs from a little under the water.
    let rise = (height - CROWN_M + 0.35).max(0.7).min(clear / spans as f32 - pier);
    d.foot = d.foot.min(-CROWN_M - rise - 0.1);
    let mut solid_from = -half.x;
    for (number, from, to) in parts(-clear - pier, clear + pier, spans) {
        let (middle, radii) =
            (vec2((from + to) / 2.0, -CROWN_M - rise), vec2((to - from) / 2.0 - pier, rise));
        let arch = Arch { middle, radii, top: LIFT_M, depth: wide, ring: CROWN_M - 0.1 };
        arch.write(d, paint, luck.nth(number));
        let [low, high] = [vec3(solid_from, d.foot, -wide), vec3(from + pier, LIFT_M, wide)];
        d.solid_box(paint, low, high);
        d.cuboid(paint, low, high, &[Vec3::Y, Vec3::NEG_Y]);
        solid_from = to - pier;
        for hand in [0.0, 0.5].into_iter().filter(|_| number > 0) {
            d.turned(Vec3::X * from, hand, |d| {
                cutwater(d, paint, pier, wide, middle.y + 0.55 * rise)
            });
        }
    }
    let [low, high] = [vec3(solid_from, d.foot, -wide), vec3(half.x, LIFT_M, wide)];
    d.solid_box(paint, low, high);
    d.cuboid(paint, low, high, &[Vec3::Y, Vec3::NEG_Y]);

    for side in [0, 2] {
        d.on_side(side, vec2(half.x, wide), |d, half| {
            parapet(d, paint, half, luck.nth(side));
            if wide > 2.2 {
                let foot = vec3(half - 0.25, 1.4, 0.32 - PARAPET_M);
                d.solid_box(d.look.iron, foot - vec3(0.1, 2.4, 0.1), foot + vec3(0.1, 1.1, 0.1));
                props::lantern(d, foot + Vec3::Y * 0.85, 0.27);
                if d.shows(Level::Middle) {
                    d.beam(d.look.iron, foot, foot + Vec3::Y * 0.7, 0.07);
                }
            }
        });
    }
}

/// The pointed end of a pier, on the side that faces z.
fn cutwater(d: &mut Draft, paint: Paint, pier: f32, wide: f32, top: f32) {
    let at = |x: f32, y: f32| vec3(x * pier, y, wide + 1.4 * pier * (1.0 - x.abs()));
    let peak = vec3(0.0, (top + 1.2 * pier).min(-0.2), wide);
    d.solid(
        paint,
        [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|x| [at(x, d.foot), at(x, top)])
            .chain([peak])
            .collect::<Vec<_>>(),
    );
    for hand in [-1.0, 1.0].into_iter().take(d.by_level([2, 2, 2, 0])) {
        d.face(
            paint.times(0.95),
            vec3(hand, 0.0, 1.0),
            [at(hand, d.foot), at(0.0, d.foot), at(0.0, top), at(hand, top)],
        );
        d.face(d.look.dressed, vec3(hand, 1.0, 1.0), [at(hand, top), at(0.0, top), peak]);
    }
}

/// It rises a little toward the middle, and ends in posts.
fn parapet(d: &mut Draft, paint: Paint, half: f32, luck: Luck) {
    let top = |x: f32| RAIL_M - 0.3 * (x / half) * (x / half);
    d.solid_box(paint, vec3(-half, 0.0, -PARAPET_M), vec3(half, RAIL_M, 0.0));
    if !d.shows(Level::Middle) {
        return d.block(paint, vec3(-half, 0.0, -PARAPET_M), vec3(half, 0.9 * RAIL_M, 0.0));
    }
    d.relief(d.look.dressed.times(1.1), [-half, half], [-0.1, 0.08], 0.1);
    for (number, from, to) in parts(-half, half, count(half, d.by_level([0.5, 2.0, 2.0, 2.0]))) {
        for (z, out) in [(0.0, Vec3::Z), (-PARAPET_M, Vec3::NEG_Z)] {
            d.face(
                paint,
                out,
                [
                    vec3(from, 0.0, z),
                    vec3(to, 0.0, z),
                    vec3(to, top(to), z),
                    vec3(from, top(from), z),
                ],
            );
        }
        let (luck, gap) = (luck.nth(number), d.by_level([0.012, 0.0, 0.0, 0.0]));
        let thick = 0.14 + d.by_level([luck.about("thick", 0.025), 0.0, 0.0, 0.0]);
        let [from, to] = [vec2(from + gap, top(from) - 0.03), vec2(to - gap, top(to) - 0.03)];
        let coping = d.look.dressed.times(1.1).varied(luck);
        d.prism(
            coping,
            &[from, to, to + vec2(0.0, thick), from + vec2(0.0, thick)],
            [-PARAPET_M - 0.04, 0.06],
        );
    }
    for x in [0.25 - half, half - 0.25] {
        d.at(vec3(x, 0.0, 0.32 - PARAPET_M), |d| {
            d.lathe(
                d.look.dressed,
                4,
                &[(0.32, -1.2), (0.32, 1.15), (0.38, 1.15), (0.38, 1.28), (0.0, 1.48)],
            );
        });
    }
}

fn trestle(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (wood, wide) = (d.look.wood(), half.y + 0.1);
    deck::boards(d, vec2(half.x, wide + 0.12), luck);
    let bays = count(half.x, 1.7);
    let post = |number: usize| (half.x - 0.15) * (2.0 * number as f32 / bays as f32 - 1.0);
    let low = (0.2 - height).max(d.foot).min(-0.8);
    for hand in [-1.0, 1.0] {
        let z = hand * wide;
        d.solid_box(wood, vec3(-half.x, 0.0, z - 0.08), vec3(half.x, RAIL_M, z + 0.08));
        for number in 0..=bays {
            let (x, luck) = (post(number), luck.nth(number).nth(usize::from(hand > 0.0)));
            deck::pile(d, vec3(x, RAIL_M + 0.18, z + hand * 0.03), 0.15, luck);
            if !d.shows(Level::Middle) {
                continue;
            }
            for (_, from, to) in parts(low, -0.4, count(-low, 3.0).min(8)) {
                d.beam(
                    wood.times(0.65),
                    vec3(x + 0.1 * hand, from, z),
                    vec3(x + 0.1 * hand, to, -z),
                    0.15,
                );
            }
            if number < bays {
                let (next, middle) = (post(number + 1), (x + post(number + 1)) / 2.0);
                d.beam(
                    wood.varied(luck),
                    vec3(x, RAIL_M - 0.05, z),
                    vec3(next, RAIL_M - 0.05, z),
                    0.12,
                );
                for (from, to) in [(x, next), (next, x)].into_iter().take(d.by_level([2, 1, 0, 0]))
                {
                    d.beam(wood.times(0.9), vec3(from, 0.1, z), vec3(to, RAIL_M - 0.1, z), 0.07);
                    d.beam(
                        wood.times(0.65),
                        vec3(from, low.max(-1.6), z),
                        vec3(middle, -0.25, z),
                        0.12,
                    );
                }
            }
        }
    }
}
