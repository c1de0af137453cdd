//! Small things that make a place look lived in.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

pub fn chimney(d: &mut Draft, foot: Vec3, height: f32, luck: Luck) {
    let is_brick = d.look.style == Style::Timbered && luck.chance("brick", 0.6);
    let paint = match d.look.style {
        Style::Adobe => d.look.walls[0],
        _ if is_brick => Paint::new(Stuff::Brick, luck),
        _ => d.look.stone,
    };
    let radius = luck.between("girth", 0.3, 0.38);
    let top = foot + vec3(luck.about("lean", 0.03), 1.0, 0.0) * height;
    d.smokes(top + Vec3::Y * 0.35);
    d.along(foot, top, |d, top| {
        let stack = [(1.15 * radius, 0.0), (0.92 * radius, top - 0.22)];
        d.solid_lathe(paint, 4, &stack);
        if d.level == Level::Far {
            d.lathe(paint, 4, &[stack[0], (radius, top)]);
            d.disc(paint, 4, radius, top, Vec3::Y);
        } else if d.shows(Level::Middle) {
            d.lathe(paint, 4, &stack);
            d.cuboid(
                d.look.dressed,
                vec3(-1.2 * radius, top - 0.22, -1.2 * radius),
                vec3(1.2 * radius, top - 0.05, 1.2 * radius),
                &[],
            );
            let sides = d.by_level([6, 4, 4, 4]);
            d.lathe(
                Paint::new(Stuff::Tile, luck).made_of(Stuff::Adobe),
                sides,
                &[(0.16, top - 0.05), (0.12, top + 0.35)],
            );
            d.disc(d.look.dark(), sides, 0.12, top + 0.35, Vec3::Y);
        }
    });
}

pub fn lantern(d: &mut Draft, middle: Vec3, size: f32) {
    d.shines(middle);
    if !d.shows(Level::Far) {
        return;
    }
    d.at(middle, |d| {
        let panes = [(0.32 * size, -0.6 * size), (0.5 * size, 0.5 * size)];
        d.lathe(Paint::new(Stuff::Flame, Luck(0)), 4, &panes);
        if d.shows(Level::Middle) {
            d.lathe(d.look.iron, 4, &[(0.68 * size, 0.5 * size), (0.0, 1.15 * size)]);
            d.disc(d.look.iron, 4, 0.68 * size, 0.5 * size, Vec3::NEG_Y);
            d.disc(d.look.iron, 4, panes[0].0, panes[0].1, Vec3::NEG_Y);
        }
    });
}

pub fn wall_lantern(d: &mut Draft, at: Vec2) {
    lantern(d, at.extend(0.3), 0.2);
    if d.is_near() {
        d.beam(
            d.look.iron,
            at.extend(-0.05) + Vec3::Y * 0.3,
            at.extend(0.32) + Vec3::Y * 0.21,
            0.04,
        );
    }
}

/// Striped cloth that slopes out from a wall.
pub fn awning(d: &mut Draft, [left, right]: [f32; 2], top: f32, depth: f32, luck: Luck) {
    let stripes = [Paint::new(Stuff::Cloth, luck), Paint::from("sail", Stuff::Cloth, Luck(1))];
    let lip = top - 0.35 * depth;
    let is_plain = !d.shows(Level::Middle);
    for (stripe, from, to) in
        parts(left, right, if is_plain { 1 } else { count(right - left, 0.32) | 1 })
    {
        let paint = stripes[stripe % 2].toward(stripes[1], if is_plain { 0.45 } else { 0.0 });
        d.sheet(
            paint,
            [
                vec3(from, top, 0.0),
                vec3(to, top, 0.0),
                vec3(to, lip, depth),
                vec3(from, lip, depth),
            ],
        );
        if d.is_near() {
            d.sheet(
                paint,
                [
                    vec3(from, lip, depth),
                    vec3(to, lip, depth),
                    vec3((from + to) / 2.0, lip - 0.17, depth),
                ],
            );
        }
    }
}

pub fn barrel(d: &mut Draft, foot: Vec3) {
    d.at(foot, |d| {
        if !d.is_near() {
            return d.block(d.look.planks, vec3(-0.24, 0.0, -0.24), vec3(0.24, 0.85, 0.24));
        }
        d.lathe(d.look.planks, 7, &[(0.24, 0.0), (0.31, 0.42), (0.24, 0.85)]);
        d.lathe(d.look.iron, 7, &[(0.294, 0.58), (0.284, 0.64)]);
        d.disc(d.look.planks.times(0.8), 7, 0.24, 0.85, Vec3::Y);
    });
}

pub fn chest(d: &mut Draft, foot: Vec3, half: f32, luck: Luck) {
    d.turned(foot, luck.about("turn", 0.05), |d| {
        d.block(
            d.look.planks.times(1.35).varied(luck),
            vec3(-half, 0.0, -half),
            vec3(half, 2.0 * half, half),
        );
    });
}

/// Perhaps something that stands against a wall.
pub fn clutter(d: &mut Draft, x: f32, luck: Luck) {
    if !d.shows(Level::Middle) {
        return;
    }
    // The ground is a little below the floor.
    let foot = vec3(x + luck.about("shift", 0.3), -0.2, 0.42);
    match luck.share("clutter") {
        ..0.16 => barrel(d, foot),
        ..0.26 => {
            chest(d, foot, 0.3, luck);
            chest(d, foot + vec3(0.08, 0.6, 0.0), 0.2, luck.nth(1));
        }
        ..0.38 if d.look.style == Style::Adobe => d.at(foot, |d| {
            let clay = Paint::new(Stuff::Tile, luck).made_of(Stuff::Adobe);
            let sides = d.by_level([7, 4, 4, 4]);
            d.lathe(clay, sides, &[(0.15, 0.0), (0.3, 0.5), (0.12, 0.82), (0.16, 0.92)]);
            d.disc(d.look.dark(), sides, 0.16, 0.92, Vec3::Y);
        }),
        ..0.42 if d.look.style == Style::Log && !d.is_near() => {
            d.prism(
                d.look.wood().times(1.5),
                &[(-0.55, 0.1), (0.5, 0.1), (0.2, 0.72), (-0.25, 0.72)]
                    .map(|(x, y)| vec2(foot.x + x, foot.y + y)),
                [0.1, 0.67],
            );
        }
        ..0.42 if d.look.style == Style::Log => {
            for (row, logs) in [4, 3, 2].into_iter().enumerate() {
                for log in 0..logs {
                    let at = foot
                        + vec3(
                            0.25 * log as f32 + 0.125 * row as f32 - 0.4,
                            0.2 + 0.21 * row as f32,
                            0.0,
                        );
                    let wood = d.look.wood().times(1.3).varied(luck.nth(4 * row + log));
                    d.rod(wood, at - Vec3::Z * 0.3, at + Vec3::Z * 0.25, 0.11, 5);
                }
            }
        }
        ..0.38 => {
            d.cuboid(
                d.look.planks,
                foot + vec3(-0.6, 0.5, -0.2),
                foot + vec3(0.6, 0.57, 0.15),
                &[],
            );
            for x in [-0.45, 0.45].into_iter().take(d.by_level([2, 0, 0, 0])) {
                d.beam(d.look.timber, foot + Vec3::X * x, foot + vec3(x, 0.5, 0.0), 0.14);
            }
        }
        ..0.55 => {
            let leaves = Paint::new(Stuff::Leaves, luck);
            d.lump(leaves, foot, 0.42, 0.95);
            d.lump(leaves.times(1.35), foot + vec3(0.45, 0.0, 0.08), 0.3, 0.65);
        }
        _ => {}
    }
}

/// A pole with a pennant.
pub fn flag(d: &mut Draft, foot: Vec3, height: f32) {
    let top = foot + Vec3::Y * height;
    d.reaches(top + Vec3::X);
    if d.shows(Level::Middle) {
        d.beam(d.look.iron, foot, top, 0.07);
        let at = |out: f32, down: f32, z: f32| top + vec3(out, -down, z) * (0.5 * height).min(1.2);
        d.sheet(
            d.look.cloth,
            [at(0.0, 0.0, 0.0), at(0.0, 0.62, 0.0), at(0.6, 0.6, 0.15), at(0.6, 0.14, 0.15)],
        );
        d.sheet(d.look.cloth, [at(0.6, 0.14, 0.15), at(0.6, 0.6, 0.15), at(1.5, 0.42, -0.1)]);
    }
}

/// A long cloth that hangs on a wall.
pub fn banner(d: &mut Draft, top: Vec2, length: f32) {
    if d.shows(Level::Far) {
        let at = |x: f32, down: f32, z: f32| vec3(top.x + x * length, top.y - down * length, z);
        let cloth = [(-0.17, 0.0), (-0.17, 0.85), (0.0, 1.0), (0.17, 0.85), (0.17, 0.0)];
        d.face(d.look.cloth, Vec3::Z, cloth.map(|(x, down)| at(x, down, 0.08)));
        let device = [(0.0, 0.25), (-0.1, 0.42), (0.0, 0.59), (0.1, 0.42)];
        d.face(
            Paint::from("sail", Stuff::Cloth, Luck(1)),
            Vec3::Z,
            device.map(|(x, down)| at(x, down, 0.1)),
        );
    }
}
