//! Walls, towers, gatehouses and keeps.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::luck::Luck;
use crate::parts::arch::Arch;
use crate::parts::battlements::{self, BREAST_M, masonry};
use crate::parts::openings::Opening;
use crate::parts::roof::{End, Roof};
use crate::parts::tower::{BATTER_M, round_tower, slit};
use crate::parts::{extras, facing, props, spire};

/// The way through a gatehouse, as a share of its width.
const GATEWAY: f32 = 0.4;

/// One face of a fortress, from its foundations to its walk.
fn curtain(d: &mut Draft, half: f32, top: f32, luck: Luck) {
    let (paint, knee) = (masonry(d), (0.25 * top).min(2.5));
    if !d.shows(Level::Middle) {
        return d.panel(paint.shaded(0.9), [-half, half], [d.foot, top], 0.0);
    }
    facing::plain(d, paint, half, [knee, top]);
    let wide = half + BATTER_M;
    let skirt = [
        vec3(-wide, d.foot, BATTER_M),
        vec3(wide, d.foot, BATTER_M),
        vec3(half, knee, 0.0),
        vec3(-half, knee, 0.0),
    ];
    d.face(paint.times(0.82).shaded(0.8), Vec3::Z, skirt);
    if paint.stuff != Stuff::Adobe {
        d.relief(
            d.look.dressed.times(1.1),
            [-half - 0.08, half + 0.08],
            [knee - 0.1, knee + 0.12],
            0.08,
        );
        facing::stones(d, paint, half, [knee, top - 1.0], luck);
        if half > 3.0 && luck.chance("ivy", 0.4) {
            let size = vec2(2.2, (0.5 * top).min(4.0));
            extras::ivy(d, vec2(luck.about("root", half - 2.0), 0.0), size, luck);
        }
    }
}

fn leads(d: &mut Draft, half: Vec2, y: f32) {
    let corners =
        [vec2(-1.0, -1.0), vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)].map(|at| at * half);
    d.face(masonry(d).times(0.8), Vec3::Y, corners.map(|at| vec3(at.x, y, at.y)));
}

pub fn wall(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let paint = masonry(d);
    let [low, high] = [vec3(-half.x, d.foot, -half.y), vec3(half.x, height, half.y)];
    d.solid_box(paint, low, high);
    if d.level == Level::Distant {
        return d.block(paint, low, high + Vec3::Y * BREAST_M);
    }
    leads(d, half, height);
    (0..4)
        .for_each(|side| d.on_side(side, half, |d, half| curtain(d, half, height, luck.nth(side))));
    d.on_side(0, half, |d, half| {
        battlements::parapet(d, half, height, luck);
        for (_, from, to) in
            parts(-half, half, count(half, 3.0)).filter(|_| height > 4.5 && half > 1.5)
        {
            slit(d, vec2((from + to) / 2.0, height - 2.6));
        }
    });
    let [low, high] = [low.with_y(height), vec3(half.x, height + 0.55, 0.3 - half.y)];
    d.solid_box(paint, low, high);
    if d.shows(Level::Middle) {
        d.block(paint.times(1.08), low, high);
    }
}

pub fn tower(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let is_roofed = d.look.style != Style::Adobe && luck.chance("roofed", 0.72);
    round_tower(d, half.min_element() - 0.15, [d.foot, height], is_roofed, luck);
}

/// Battlements round a box, with a hipped roof inside them.
fn crown(d: &mut Draft, half: Vec2, walk: f32, luck: Luck) {
    leads(d, half, walk);
    for side in 0..d.by_level([4, 4, 4, 0]) {
        d.on_side(side, half, |d, half| battlements::parapet(d, half, walk, luck.nth(side)));
    }
    let (inner, eaves) = ((half - 1.2).max(0.5 * half), walk + 2.2);
    let paint = if d.look.style == Style::Timbered {
        d.look.walls[1].toward(masonry(d), 0.3)
    } else {
        masonry(d)
    };
    d.solid_block(paint, vec3(-inner.x, walk, -inner.y), vec3(inner.x, eaves, inner.y));
    if d.look.style == Style::Adobe {
        let tip = spire::dome(d, paint.times(1.25), 0.85 * inner.min_element(), eaves);
        return spire::finial(d, tip);
    }
    let mut roof = Roof::new(d, vec2(inner.max_element(), inner.min_element()), eaves, 1.25);
    (roof.ends, roof.overhang) = ([End::Hip; 2], Vec2::splat(0.5));
    d.turned(Vec3::ZERO, if inner.y > inner.x { 0.25 } else { 0.0 }, |d| roof.write(d, luck));
    if inner.min_element() > 3.0 {
        props::chimney(
            d,
            vec3(0.4 * inner.x, eaves, -0.5 * inner.y),
            roof.top(0.3 * roof.half.y) - eaves + 0.8,
            luck,
        );
    }
}

pub fn gatehouse(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let (paint, way) = (masonry(d), GATEWAY * half.x);
    let spring = (0.3 * height).clamp(2.3, 3.2);
    let rise = way.min(0.75 * (height - spring - 0.4));
    // The towers stand forward of the wall with the arch in it.
    let (radius, body) = ((half.x - way - BATTER_M - 0.1) / 2.0, vec2(half.x - 0.3, 0.82 * half.y));
    let arch = Arch {
        middle: vec2(0.0, spring),
        radii: vec2(way, rise),
        top: height,
        depth: body.y,
        ring: 0.55,
    };
    for hand in [-1.0f32, 1.0] {
        let [inner, outer] = [hand * way, hand * body.x];
        let [low, high] =
            [vec3(inner.min(outer), d.foot, -body.y), vec3(inner.max(outer), height, body.y)];
        d.solid_box(paint, low, high);
        d.cuboid(paint, low, high, &[Vec3::Y, Vec3::NEG_Y]);
        let foot = vec3(hand * (half.x - radius), 0.0, half.y - radius);
        d.at(foot, |d| {
            round_tower(d, radius, [d.foot, height + 2.0], d.look.style != Style::Adobe, luck)
        });
        d.on_side(2, body, |d, _| {
            props::wall_lantern(d, vec2(hand * (way + 0.8), 2.8));
            slit(d, vec2(hand * (way + body.x) / 2.0, 0.6 * height));
        });
        d.at(foot + Vec3::Z * (radius + 0.05), |d| props::wall_lantern(d, vec2(0.0, 3.0)));
        if d.shows(Level::Middle) {
            // The doors stand open against the sides of the way.
            let x = hand * (way - 0.06);
            d.block(
                d.look.planks.times(0.8),
                vec3(x - 0.06, 0.0, -0.2 * body.y),
                vec3(x + 0.06, spring, (way - 0.2 * body.y).min(0.7 * body.y)),
            );
        }
    }
    arch.write(d, paint, luck);
    for side in [0, 2] {
        let (low, room) = (spring + rise + 0.7, height - spring - rise - 1.7);
        if room > 0.8 {
            d.on_side(side, body, |d, _| props::banner(d, vec2(0.0, low + room), room.min(3.0)));
        }
    }
    if d.is_near() {
        let (z, low) = (body.y - 0.5, spring + 0.45 * rise);
        for (_, x, _) in parts(-way, way, count(way, 0.22)).skip(1) {
            d.rod(d.look.iron, vec3(x, low, z), vec3(x, spring + rise, z), 0.035, 4);
        }
        for (_, y, _) in parts(low + 0.3, spring + rise, count(rise, 0.9)) {
            d.beam(d.look.iron, vec3(-way, y, z), vec3(way, y, z), 0.08);
        }
    }
    crown(d, body, height, luck);
}

pub fn keep(d: &mut Draft, Plan { half, height, luck }: Plan) {
    let great = (0.3 * half.min_element()).max(1.2);
    let (paint, body) = (masonry(d), half - 0.45 * great);
    d.solid_box(paint, vec3(-body.x, d.foot, -body.y), vec3(body.x, height, body.y));
    let stair = luck.pick("stair", &[1, 2]);
    for side in 0..4 {
        d.on_side(side, body, |d, half| {
            let luck = luck.nth(side);
            curtain(d, half, height, luck);
            facing::quoins(d, half, [(0.25 * height).min(2.5), height - 2.0], luck);
            for (storey, low, _) in
                parts(3.5, height - 1.0, count(height - 4.5, 4.0)).filter(|_| height > 8.0)
            {
                for (bay, from, to) in
                    parts(great - half, half - great, count(half - great, 1.5) | 1)
                {
                    let foot = vec2((from + to) / 2.0, low + 0.9);
                    let luck = luck.nth(storey).nth(bay);
                    if side % 2 == 0 && storey == 1 && foot.x.abs() < 0.1 {
                        props::banner(d, foot + vec2(0.0, 2.6), 3.6);
                    } else if luck.chance("window", 1.5 * (low - 3.5) / height) {
                        Opening::new(d, paint, foot, vec2(0.9, 1.7)).arched(true).glaze(d, luck);
                    } else if luck.chance("slit", 0.5) {
                        slit(d, foot);
                    }
                }
                if storey == 2 && d.shows(Level::Middle) {
                    d.relief(
                        d.look.dressed.times(1.1),
                        [-half - 0.1, half + 0.1],
                        [low + 0.1, low + 0.35],
                        0.1,
                    );
                }
            }
            let (is_roofed, corner) =
                (d.look.style != Style::Adobe, vec3(half - 0.4 * great, 0.0, -0.4 * great));
            if side == stair {
                d.at(corner, |d| round_tower(d, great, [d.foot, height + 6.0], is_roofed, luck));
            } else {
                let (radius, low) = (0.68 * great, height - 2.0);
                d.at(vec3(half - 0.2, 0.0, -0.2), |d| {
                    round_tower(d, radius, [low, height + 1.8], is_roofed, luck)
                });
            }
        });
    }
    d.at(Vec3::Z * body.y, |d| {
        d.solid_block(paint.times(1.08), vec3(-1.5, d.foot, -0.1), vec3(1.5, 3.8, 0.55));
        d.at(Vec3::Z * 0.55, |d| {
            Opening::new(d, paint, vec2(0.0, 0.5), vec2(1.7, 2.7))
                .arched(true)
                .door(d, d.look.planks);
            [-1.25, 1.25].into_iter().for_each(|x| props::wall_lantern(d, vec2(x, 2.7)));
        });
    });
    crown(d, body, height, luck);
}
