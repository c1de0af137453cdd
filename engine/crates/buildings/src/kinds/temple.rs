//! A nave with a tower at its front.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::draft::{Draft, Level, parts};
use crate::luck::Luck;
use crate::parts::block::Block;
use crate::parts::openings::Opening;
use crate::parts::roof::End;
use crate::parts::walls::Side;
use crate::parts::{facing, props, spire};

pub fn temple(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let is_wooden = matches!(d.look.style, Style::Log | Style::Cane);
    let tower = (0.58 * half.x).min(0.3 * half.y);
    let chancel = vec2(0.62 * half.x, 0.2 * half.y);
    let nave = vec2(half.x - 0.6, half.y - 0.85 * tower - 0.9 * chancel.y);
    let side = if is_wooden { Side::Windows } else { Side::Lancets };
    let block = |d: &Draft, half, eaves, sides| {
        let mut block = Block::new(d, half, eaves, luck);
        (block.storeys, block.is_gable_fronted, block.sides) = (1, true, sides);
        (block.ends, block.pitch) = ([End::Gable; 2], 1.1 * block.pitch);
        block
    };
    let eaves = if is_wooden { 0.65 * height } else { height };
    let main = block(d, nave, eaves, [Side::Blind, side, Side::Blind, side]);
    d.at(Vec3::Z * (half.y - 1.7 * tower - nave.y), |d| main.write(d, luck));
    let mut apse = block(d, chancel, 0.8 * eaves, [Side::Blind, side, side, side]);
    apse.ends = [End::Buried, End::HalfHip];
    d.at(Vec3::Z * (chancel.y - half.y), |d| apse.write(d, luck.nth(1)));

    let ridge = main.roof(d).top(0.0);
    d.at(Vec3::Z * (half.y - tower), |d| {
        let paint = d.look.walls[0];
        let top = if is_wooden {
            tiers(d, tower, ridge + 4.0, luck)
        } else {
            steeple(d, tower, (ridge + 4.5).max(3.0 * height), luck)
        };
        spire::finial(d, top);
        let door = Opening::new(d, paint, vec2(0.0, 0.3), vec2(tower.min(1.7), 2.7)).arched(true);
        d.at(Vec3::Z * tower, |d| {
            door.door(d, d.look.trim);
            props::wall_lantern(d, vec2(door.size.x / 2.0 + 0.45, 2.3));
        });
    });
}

/// A stone tower with a belfry and a spire. Gives the height of its tip.
fn steeple(d: &mut Draft, radius: f32, top: f32, luck: Luck) -> f32 {
    let (paint, half) = (d.look.walls[0], Vec2::splat(radius));
    let [low, high] = [vec3(-radius, d.foot, -radius), vec3(radius, top, radius)];
    d.solid_box(paint, low, high);
    d.cuboid(paint, low, high, &[Vec3::Y, Vec3::NEG_Y]);
    let belfry = top - 3.4;
    for side in 0..d.by_level([4, 4, 4, 0]) {
        d.on_side(side, half, |d, half| {
            facing::quoins(d, half, [0.0, top], luck.nth(side));
            for (_, from, to) in parts(-0.7 * half, 0.7 * half, if half > 1.6 { 2 } else { 1 }) {
                let bell = Opening::new(
                    d,
                    paint,
                    vec2((from + to) / 2.0, belfry + 0.6),
                    vec2(0.55 * (to - from), 2.1),
                );
                bell.arched(true).fill(d, d.look.dark());
            }
            if side != 2 && belfry > 7.5 {
                Opening::new(d, paint, vec2(0.0, 0.5 * belfry + 0.7), vec2(0.42 * half, 2.0))
                    .arched(true)
                    .glaze(d, luck);
            }
        });
    }
    for y in [0.45 * belfry, belfry].into_iter().filter(|&y| y > 3.4).take(d.by_level([2, 2, 0, 0]))
    {
        d.lathe(
            d.look.dressed.times(1.2),
            4,
            &[
                (radius, y - 0.25),
                (radius + 0.14, y - 0.15),
                (radius + 0.14, y),
                (radius, y + 0.15),
            ],
        );
    }
    if luck.chance("pinnacles", 0.55) {
        d.lathe(
            paint.times(1.1),
            4,
            &[
                (radius, top - 0.4),
                (radius + 0.2, top - 0.1),
                (radius + 0.2, top + 0.3),
                (0.0, top + 0.3),
            ],
        );
        for side in 0..d.by_level([4, 4, 4, 0]) {
            d.on_side(side, half - 0.15, |d, half| {
                d.at(Vec3::X * half, |d| {
                    d.lathe(paint.times(1.1), 4, &[(0.3, top), (0.3, top + 1.1)]);
                    if d.shows(Level::Far) {
                        spire::cone(d, 4, 0.25, top + 1.1, 1.5);
                    }
                });
            });
        }
        return spire::cone(d, d.by_level([8, 8, 8, 4]), 0.7 * radius, top + 0.5, 5.0 * radius);
    }
    spire::cone(d, 4, radius, top, luck.between("spire", 3.0, 4.6) * radius)
}

/// A wooden tower of shrinking storeys, each with a skirt of roof. Gives the height of its tip.
fn tiers(d: &mut Draft, radius: f32, top: f32, luck: Luck) -> f32 {
    let (paint, tiers) = (d.look.walls[0], if d.look.style == Style::Cane { 5 } else { 3 });
    let mut tip = 0.0;
    for (tier, from, to) in parts(1.5, top, tiers) {
        let wide = radius * (1.0 - 0.55 * tier as f32 / tiers as f32);
        let (to, is_last) = (to.max(3.6), tier + 1 == tiers);
        let line = [(wide, if tier == 0 { d.foot } else { from }), (wide, to)];
        d.lathe(paint, 4, &line);
        d.solid_lathe(paint, 4, &line);
        tip = spire::cone(d, 4, wide + 0.3, to, wide * if is_last { 4.0 } else { 1.7 });
        if tier > 0 && to - from > 2.6 {
            let window = Opening::new(d, paint, vec2(0.0, to - 1.4), vec2(0.6, 0.8));
            (0..4).for_each(|side| {
                d.on_side(side, Vec2::splat(wide), |d, _| window.glaze(d, luck.nth(tier)))
            });
        }
    }
    tip
}
