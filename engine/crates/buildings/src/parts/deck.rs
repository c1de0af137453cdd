//! A wooden deck along x, whose top is at the floor.

use glam::{Vec2, Vec3, vec3};

use crate::Stuff;
use crate::draft::{Corner, Draft, Level, count, parts};
use crate::luck::Luck;

/// A deck lies this far above its floor, so that the ground at its ends does not show through.
pub const LIFT_M: f32 = 0.03;
const BOARD_M: f32 = 0.42;
const THICK_M: f32 = 0.09;

pub fn boards(d: &mut Draft, half: Vec2, luck: Luck) {
    let [low, high] = [vec3(-half.x, -0.35, -half.y), vec3(half.x, LIFT_M, half.y)];
    d.solid_box(d.look.planks, low, high);
    if !d.is_near() {
        return d.cuboid(d.look.planks.times(1.15), low.with_y(-0.25), high, &[]);
    }
    let inset = vec3(0.0, THICK_M + LIFT_M, 0.15f32.min(0.5 * half.y));
    d.cuboid(d.look.timber, low + inset.with_y(0.0), high - inset.with_y(0.03), &[]);
    for (number, from, to) in parts(-half.x, half.x, count(2.0 * half.x, BOARD_M).min(400)) {
        let luck = luck.nth(number);
        let paint = d.look.planks.times(1.2).varied(luck).made_of(Stuff::Timber);
        let [near, far] = ["near", "far"].map(|end| half.y + luck.between(end, 0.0, 0.12));
        let [low, high] =
            [vec3(from + 0.015, LIFT_M - THICK_M, -far), vec3(to - 0.015, LIFT_M, near)];
        let top =
            [low.with_y(high.y), vec3(high.x, high.y, low.z), high, vec3(low.x, high.y, high.z)];
        d.polygon(paint, Vec3::Y, Vec3::Z, &top.map(Corner::new));
        d.cuboid(paint.times(0.8), low, high, &[Vec3::Y]);
    }
}

/// A post from the foundations up to a height.
pub fn pile(d: &mut Draft, top: Vec3, radius: f32, luck: Luck) {
    let paint = d.look.wood().times(0.65).varied(luck);
    d.at(top.with_y(0.0), |d| d.solid_lathe(paint, 4, &[(radius, d.foot), (radius, top.y)]));
    let foot = top.with_y(d.foot);
    match d.level {
        Level::Near => d.rod(
            paint,
            foot,
            top + vec3(luck.about("x", 0.04), 0.0, luck.about("z", 0.04)),
            radius,
            6,
        ),
        Level::Middle => d.rod(paint, foot, top, radius, 4),
        Level::Far => d.along(foot, top, |d, length| {
            d.lathe(paint, 3, &[(0.7 * radius, 0.0), (0.7 * radius, length)])
        }),
        Level::Distant => {}
    }
}
