//! A flat-roofed block of mud brick, with beams that poke through its walls.

use glam::{Vec2, Vec3, vec3};

use super::block::STOREY_M;
use super::walls::{Side, Wall};
use crate::draft::{Draft, Level, count, parts};
use crate::luck::Luck;

pub const PARAPET_M: f32 = 0.55;
const THICK_M: f32 = 0.32;

/// A room or a stack of them, between two heights. One that starts at the floor has the door.
pub fn cube(
    d: &mut Draft,
    half: Vec2,
    [low, high]: [f32; 2],
    sides: [Side; 4],
    house: Luck,
    luck: Luck,
) {
    let (paint, top) = (d.look.walls[0].times(luck.between("coat", 0.93, 1.07)), high + PARAPET_M);
    let (is_ground, corner) = (low == 0.0, |y: f32| vec3(half.x, y, half.y));
    let foot = -corner(if is_ground { -d.foot } else { -low });
    d.solid_box(paint, foot, corner(top));
    if d.level == Level::Distant {
        return d.block(paint, foot, corner(top));
    }
    let floor = if is_ground { 0.15 } else { low };
    if is_ground {
        d.cuboid(paint.times(0.72), foot, corner(floor), &[Vec3::Y, Vec3::NEG_Y]);
    }
    let inner = half - THICK_M.min(0.4 * half.min_element());
    let roof = [vec3(-1.0, 1.0, -1.0), vec3(1.0, 1.0, -1.0), Vec3::ONE, vec3(-1.0, 1.0, 1.0)];
    let deck = if d.shows(Level::Middle) { vec3(inner.x, high, inner.y) } else { corner(top) };
    d.face(paint.times(0.85), Vec3::Y, roof.map(|at| at * deck));
    let has_horns = house.chance("horns", 0.5);
    for (number, side) in sides.into_iter().enumerate() {
        let thick = half.x - inner.x;
        d.on_side(number, half, |d, half| {
            for (storey, from, to) in parts(floor, high, count(high - floor, STOREY_M).min(6)) {
                let is_ground = is_ground && storey == 0;
                let (y, hidden) = ([from, to], [f32::MAX; 2]);
                let wall =
                    Wall { half, y, paint, side, is_ground, hidden, headroom: 0.0, is_end: false };
                wall.write(d, house, luck.nth(number).nth(storey));
                for (beam, left, right) in parts(-half + 0.3, half - 0.3, count(half, 0.42)) {
                    if d.is_near() && number % 2 == 0 {
                        let (at, out) = (
                            vec3((left + right) / 2.0, to - 0.15, -0.05),
                            luck.nth(beam).between("beam", 0.35, 0.5),
                        );
                        d.rod(d.look.timber.times(1.4), at, at + Vec3::Z * out, 0.065, 4);
                    }
                }
            }
            d.panel(paint, [-half, half], [high, top], 0.0);
            if d.shows(Level::Middle) {
                let [a, b] = [vec3(-half, top, 0.0), vec3(half, top, 0.0)];
                let [c, e] = [vec3(half - thick, top, -thick), vec3(thick - half, top, -thick)];
                d.face(paint.times(1.15), Vec3::Y, [a, b, c, e]);
                d.face(paint.shaded(0.8), Vec3::NEG_Z, [c, e, e.with_y(high), c.with_y(high)]);
                if has_horns {
                    d.at(vec3(half - 0.25, top, -0.25), |d| {
                        d.lathe(paint.times(1.1), 4, &[(0.25, 0.0), (0.2, 0.25), (0.0, 0.5)])
                    });
                }
            }
        });
    }
}
