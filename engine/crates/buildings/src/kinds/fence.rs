//! Fences, and low walls where stone or mud is what there is.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::luck::Luck;

pub fn fence(d: &mut Draft, plan: Plan) {
    [-plan.half.x, plan.half.x].into_iter().for_each(|x| d.reaches(vec3(x, plan.height, 0.0)));
    match d.look.style {
        Style::Stone | Style::Adobe => dyke(d, plan),
        _ => rails(d, plan),
    }
}

fn dyke(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let is_stone = d.look.style == Style::Stone;
    let (paint, thick, top) =
        (if is_stone { d.look.stone } else { d.look.walls[0] }, half.y.max(0.22), 0.82 * height);
    d.solid_box(paint, vec3(-half.x, d.foot, -thick), vec3(half.x, height, thick));
    if !d.shows(Level::Far) {
        return;
    }
    let section = [
        vec2(-thick, d.foot),
        vec2(thick, d.foot),
        vec2(0.75 * thick, top),
        vec2(0.0, top + 0.1),
        vec2(-0.75 * thick, top),
    ];
    d.turned(Vec3::ZERO, 0.25, |d| d.prism(paint, &section, [-half.x, half.x]));
    for (number, from, to) in parts(-half.x, half.x, count(half.x, 0.3)).filter(|_| is_stone) {
        let luck = luck.nth(number);
        if d.is_near() {
            let (wide, high) =
                (thick * luck.between("wide", 0.75, 0.95), height + luck.about("high", 0.06));
            d.cuboid(
                paint.times(1.1).varied(luck),
                vec3(from + 0.02, top - 0.03, -wide),
                vec3(to - 0.02, high, wide),
                &[Vec3::NEG_Y],
            );
        }
    }
}

fn rails(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let wood = if d.look.style == Style::Cane {
        d.look.walls[0].made_of(Stuff::Timber)
    } else {
        d.look.wood()
    };
    d.solid_box(wood, vec3(-half.x, d.foot, -0.07), vec3(half.x, height, 0.07));
    if !d.shows(Level::Middle) {
        return;
    }
    let bays = count(half.x, 1.1);
    let post = |number: usize| -> (Vec3, Luck) {
        let (luck, x) = (luck.nth(number), half.x * (2.0 * number as f32 / bays as f32 - 1.0));
        (
            vec3(x + luck.about("x", 0.05), height + luck.about("y", 0.07), luck.about("z", 0.05)),
            luck,
        )
    };
    for number in 0..=bays {
        let (top, luck) = post(number);
        let foot = vec3(top.x - luck.about("x", 0.05), d.foot, 0.0);
        if d.is_near() {
            d.along(foot, top, |d, length| {
                d.lathe(
                    wood.times(0.8).varied(luck),
                    4,
                    &[(0.07, 0.0), (0.06, length - 0.07), (0.0, length)],
                )
            });
        } else {
            let aside = Vec3::X * 0.08;
            d.sheet(wood.times(0.8), [foot - aside, foot + aside, top + aside, top - aside]);
        }
        if number == bays {
            break;
        }
        let (next, next_luck) = post(number + 1);
        let heights: &[[f32; 2]] = match d.look.style {
            // Split rails lie aslant.
            Style::Log => &[[0.15, 0.5], [0.42, 0.75], [0.68, 0.98]],
            Style::Cane => &[[0.25, 0.8], [0.8, 0.25], [0.85, 0.85]],
            _ => &[[0.4, 0.4], [0.8, 0.8]],
        };
        for (rail, shares) in heights.iter().enumerate() {
            let end = |top: Vec3, share: f32, luck: Luck| {
                top.with_y(share * height + luck.nth(rail).about("sag", 0.04))
            };
            let [from, to] = [end(top, shares[0], luck), end(next, shares[1], next_luck)];
            if d.is_near() {
                d.beam(wood.times(1.15).varied(luck.nth(rail)), from, to, 0.085);
            } else {
                let up = Vec3::Y * 0.05;
                d.sheet(wood.times(1.15), [from - up, to - up, to + up, from + up]);
            }
        }
    }
}
