//! Round towers and turrets.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::battlements::{self, BREAST_M, CORBEL_M, masonry};
use super::openings::Opening;
use super::{props, spire};
use crate::draft::{Draft, Level, circle, count};
use crate::luck::Luck;

/// How far the foot of a wall spreads.
pub const BATTER_M: f32 = 0.35;

pub fn slit(d: &mut Draft, foot: Vec2) {
    if d.shows(Level::Middle) {
        Opening::new(d, masonry(d), foot, vec2(0.2, 1.1)).fill(d, d.look.dark());
    }
}

/// A tower from one height to its walk. One that starts above the floor is corbelled out.
pub fn round_tower(d: &mut Draft, radius: f32, [low, top]: [f32; 2], is_roofed: bool, luck: Luck) {
    let (paint, is_slim) = (masonry(d), radius < 2.0);
    let sides = if is_slim { d.by_level([12, 8, 8, 5]) } else { spire::round(d) };
    let knee = (0.25 * top).min(2.5);
    let (room, wide) = (if is_slim { 1.5 } else { 2.3 }, radius + CORBEL_M);
    let crest = top + if is_roofed { room } else { BREAST_M };
    d.solid_lathe(paint, 12, &[(radius + 0.15, low), (radius + 0.15, crest)]);
    let foot = if low < 0.0 {
        [(radius + BATTER_M, low), (radius, knee)]
    } else {
        [(0.1, low - 1.5 * radius), (radius, low)]
    };
    if d.level == Level::Distant {
        d.lathe(paint, sides, &[(radius, low), (wide, crest)]);
    } else {
        d.lathe(paint.times(0.85), sides, &foot);
        d.lathe(paint, sides, &[foot[1], (radius, top - 0.7)]);
        d.lathe(paint.shaded(0.65), sides, &[(radius, top - 0.7), (wide, top - 0.3)]);
    }
    let is_wooden = matches!(d.look.style, Style::Log | Style::Cane);
    let upper = if is_wooden { d.look.walls[1] } else { paint.times(1.08) };
    for side in 0..d.by_level([4, 4, 4, 0]) {
        d.on_side(side, Vec2::splat(radius), |d, _| {
            let share = if side % 2 == 0 { 0.62 } else { 0.35 };
            if top - foot[1].1 > 4.0 {
                slit(d, vec2(0.0, foot[1].1 + share * (top - foot[1].1 - 1.5)));
            }
            let size = vec2((0.25 * radius).clamp(0.3, 0.65), 0.4 * room);
            let window =
                Opening::new(d, upper, vec2(0.0, top + 0.25 * room), size).arched(!is_wooden);
            if is_roofed {
                d.at(Vec3::Z * CORBEL_M, |d| window.glaze(d, luck.nth(side)));
            }
        });
    }
    if is_roofed {
        if d.shows(Level::Far) {
            d.lathe(upper, sides, &[(wide, top - 0.3), (wide, crest)]);
        }
        for side in 0..if d.is_near() { sides } else { 0 } {
            d.turned(Vec3::ZERO, side as f32 / sides as f32, |d| {
                d.cuboid(
                    d.look.dressed,
                    vec3(-0.14, top - 0.8, radius - 0.05),
                    vec3(0.14, top - 0.25, wide + 0.04),
                    &[Vec3::NEG_Z],
                );
            });
        }
        let tip = spire::cone(d, sides, wide, crest, wide * luck.between("spire", 2.0, 2.6));
        return if luck.chance("flag", 0.5) {
            props::flag(d, Vec3::Y * (tip - 0.3), 2.2)
        } else {
            spire::finial(d, tip)
        };
    }
    d.disc(
        paint.times(0.8),
        sides,
        wide - 0.02,
        if d.shows(Level::Far) { top } else { crest },
        Vec3::Y,
    );
    let faces = count(radius, 0.3).clamp(6, 24);
    let step = circle(0.5 / faces as f32);
    for face in 0..d.by_level([faces, faces, faces, 0]) {
        d.turned(Vec3::ZERO, face as f32 / faces as f32, |d| {
            d.at(Vec3::Z * radius, |d| {
                battlements::parapet(d, wide * step.y / step.x, top, luck.nth(face))
            });
        });
    }
    if d.look.style == Style::Adobe && luck.chance("domed", 0.5) {
        d.lathe(paint, sides, &[(0.6 * radius, top), (0.6 * radius, top + 1.8)]);
        let tip = spire::dome(d, paint.times(1.25), 0.6 * radius, top + 1.8);
        spire::finial(d, tip);
    } else {
        props::flag(d, Vec3::Y * top, 4.5);
    }
}
