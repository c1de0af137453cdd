//! Buildings with pitched roofs.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::Plan;
use crate::Stuff;
use crate::draft::{Draft, Level, count};
use crate::parts::block::{Block, STOREY_M};
use crate::parts::openings::Opening;
use crate::parts::roof::End;
use crate::parts::walls::Side;
use crate::parts::{props, spire};

/// Walls lean out by this share of their distance from the middle, for each metre that they rise.
const FLARE: f32 = 0.005;
/// The radius of a stair tower.
const TURRET_M: f32 = 1.1;

fn lean(d: &mut Draft) {
    d.flare = Vec2::splat(FLARE);
}

fn hearth(d: &mut Draft, block: &Block, along: f32, plan: Plan) {
    if d.look.style != Style::Cane {
        block.chimney(d, along, plan.luck.nth(usize::from(along > 0.0)));
    }
}

fn dormers(d: &Draft, half: Vec2, plan: Plan, odds: f32) -> usize {
    let has_some = !matches!(d.look.style, Style::Cane) && plan.luck.chance("dormers", odds);
    if has_some { count(half.max_element(), 1.9) } else { 0 }
}

pub fn hut(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    lean(d);
    if half.x > 2.8 && half.x > half.y && luck.chance("shed", 0.45) {
        return with_annex(d, plan);
    }
    let mut block = Block::new(d, half, height, luck);
    block.sides[2] = Side::Sparse;
    block.dormers = dormers(d, half, plan, 0.35).min(1);
    block.write(d, luck);
    hearth(d, &block, luck.sign("hearth") * 0.9, plan);
}

pub fn house(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    lean(d);
    let is_long = half.x >= half.y && half.x > 3.4;
    match luck.share("layout") {
        ..0.45 if is_long && half.y > 2.4 => _ = with_wing(d, plan, luck.sign("wing")),
        ..0.72 if is_long => with_annex(d, plan),
        _ => {
            let mut block = Block::new(d, half, height, luck);
            block.dormers = dormers(d, half, plan, 0.8);
            block.write(d, luck);
            let along = luck.sign("hearth") * luck.pick("place", &[1.0, 0.9, 0.4]);
            hearth(d, &block, along, plan);
            if d.look.style == Style::Stone && is_long {
                hearth(d, &block, -along.signum(), plan);
            }
        }
    }
}

/// A house with a lower room at one end.
fn with_annex(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    let (hand, added) = (luck.sign("annex"), half.x * luck.between("added", 0.26, 0.33));
    let (near, far) = if hand > 0.0 { (1, 3) } else { (3, 1) };
    let mut main = Block::new(d, vec2(half.x - added, half.y), height, luck);
    main.is_gable_fronted =
        main.half.y > 1.1 * main.half.x || (main.storeys > 1 && luck.chance("turned", 0.3));
    main.sides[near] = Side::Blind;
    main.dormers = if main.is_gable_fronted { 0 } else { dormers(d, main.half, plan, 0.6) };
    d.at(Vec3::X * -hand * added, |d| {
        main.write(d, luck);
        hearth(d, &main, -hand * 0.95, plan);
    });

    let depth = 0.68 * half.y;
    let mut annex = Block::new(d, vec2(added + 0.1, depth), (0.85 * height).min(2.5), luck);
    (annex.is_gable_fronted, annex.sides, annex.pitch) =
        (false, [Side::Glazed, Side::Sparse, Side::Sparse, Side::Sparse], 0.85 * main.pitch);
    (annex.sides[far], annex.overhang) = (Side::Blind, 0.75 * annex.overhang);
    annex.ends = [if main.ends[0] == End::Gable { End::Gable } else { End::HalfHip }; 2];
    annex.ends[usize::from(hand > 0.0)] = End::Buried;
    let z = (half.y - depth - 0.3) * luck.about("set", 1.0);
    d.at(vec3(hand * (half.x - added - 0.1), 0.0, z), |d| annex.write(d, luck.nth(1)));
}

/// A range at the back, with a cross wing that comes forward on the left, in the middle or on the
/// right, as `hand` is -1, 0 or 1. Gives the middle of the range's ridge.
fn with_wing(d: &mut Draft, plan: Plan, hand: f32) -> Vec3 {
    let Plan { half, height, luck } = plan;
    let setback = (0.25 * half.y).min(1.3);
    let mut main = Block::new(d, vec2(half.x, half.y - setback), height, luck);
    (main.is_gable_fronted, main.jetty.x) = (false, 0.0);
    let width = (0.88 * main.half.y).min(0.42 * half.x);
    let middle = hand * (half.x - width - 0.25);
    main.hidden = [middle - width - 0.35, middle + width + 0.35];
    main.dormers = dormers(d, half, plan, if half.x > 5.5 { 1.0 } else { 0.6 }) + 1;
    if hand != 0.0 && main.ends[0] == End::Hip {
        main.ends[usize::from(hand < 0.0)] = End::HalfHip;
    }
    let is_entered = hand == 0.0 || half.x - width < 1.9;
    if is_entered {
        main.sides[0] = Side::Glazed;
    }
    let away = if hand > 0.0 { -1.0 } else { 1.0 };
    let is_grand = d.look.roof.stuff == Stuff::Slate && main.storeys > 1 && half.x - width > 2.6;
    if is_grand && luck.chance("turret", 0.65) {
        // It stands in the angle of the wing.
        let at = vec3(middle + away * (width + 0.4), 0.0, half.y - 2.0 * setback + 0.2);
        main.hidden[usize::from(away > 0.0)] += away * TURRET_M;
        d.at(at, |d| turret(d, TURRET_M, main.eaves + 1.8, plan));
    }
    d.at(Vec3::Z * -setback, |d| {
        main.write(d, luck);
        hearth(d, &main, 0.95 * away, plan);
        if half.x > 5.0 {
            hearth(d, &main, -0.6 * away, plan);
        }
    });

    let depth = (half.y + setback) / 2.0;
    let mut wing = Block::new(d, vec2(width, depth), height, luck);
    wing.sides = [
        if is_entered { Side::Front } else { Side::Glazed },
        Side::Blind,
        Side::Blind,
        Side::Blind,
    ];
    (wing.is_gable_fronted, wing.jetty.x) = (true, 0.0);
    wing.ends =
        [if d.look.roof.stuff == Stuff::Thatch { End::HalfHip } else { End::Gable }, End::Buried];
    // Its ridge stays under the main one.
    wing.pitch = main.pitch * (0.84 * (main.half.y + main.jetty.y) / width).min(1.15);
    d.at(vec3(middle, 0.0, half.y - depth), |d| wing.write(d, luck.of("wing")));

    let roof = main.roof(d);
    vec3(0.0, roof.top(0.0) - roof.sag, -setback)
}

/// A round stair tower.
fn turret(d: &mut Draft, radius: f32, top: f32, plan: Plan) {
    let (sides, line) = (d.by_level([12, 8, 8, 4]), [(radius, d.foot), (radius, top)]);
    d.lathe(d.look.walls[0], sides, &line);
    d.solid_lathe(d.look.walls[0], 8, &line);
    let tip = spire::cone(d, sides, radius, top, 2.8 * radius);
    spire::finial(d, tip);
    let slit = Opening::new(d, d.look.walls[0], vec2(0.0, top - 1.4), vec2(0.3, 0.7));
    for side in 0..4 {
        d.on_side(side, Vec2::splat(radius), |d, _| slit.glaze(d, plan.luck.nth(side)));
    }
}

pub fn townhouse(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    d.flare.y = 0.6 * FLARE;
    // Corner posts, the ends of logs and verges stay on its own side of the party line.
    let inset = if d.look.style == Style::Log { 0.32 } else { 0.14 };
    let mut block = Block::new(d, half - Vec2::X * inset, height, luck);
    let front = if luck.chance("shop", 0.45) { Side::Shop } else { Side::Front };
    block.sides = [front, Side::Party, Side::Windows, Side::Party];
    (block.jetty.x, block.overhang) = (0.0, vec2(inset - 0.02, block.overhang.y.min(0.5)));
    block.is_gable_fronted = luck.chance("gabled", 0.68);
    if block.is_gable_fronted {
        block.pitch *= 1.15;
        block.ends = [if block.ends[0] == End::Gable { End::Gable } else { End::HalfHip }; 2];
    } else {
        (block.ends, block.dormers) = ([End::Gable; 2], count(half.x, 1.5));
        block.pitch = block.pitch.min(4.2 / half.y);
    }
    block.write(d, luck);
    hearth(d, &block, luck.pick("hearth", &[-0.8, -0.4, 0.5]), plan);
    if front == Side::Shop && block.storeys > 1 && d.is_near() {
        let hook = vec3(luck.sign("sign") * (half.x - 0.5), STOREY_M + 0.9, half.y + block.jetty.y);
        d.beam(d.look.iron, hook, hook + Vec3::Z * 0.65, 0.05);
        d.cuboid(
            d.look.cloth.made_of(Stuff::Planks),
            hook + vec3(-0.025, -0.55, 0.17),
            hook + vec3(0.025, -0.05, 0.62),
            &[],
        );
    }
}

pub fn barn(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    lean(d);
    let mut block = Block::new(d, half, height, luck);
    (block.storeys, block.sides) = (1, [Side::Cart, Side::Blind, Side::Sparse, Side::Sparse]);
    block.pitch *= 0.92;
    block.dormers = dormers(d, half, plan, 0.5).min(2);
    block.write(d, luck);
    if luck.chance("vent", 0.5) && d.look.style != Style::Cane {
        block.on_roof(d, |d, roof| cupola(d, roof.top(0.0) - roof.sag, 0.45, false));
    }
}

pub fn hall(d: &mut Draft, plan: Plan) {
    let Plan { half, height, luck } = plan;
    lean(d);
    let ridge = if half.x > half.y {
        with_wing(d, plan, luck.pick("wing", &[0.0, 0.0, -1.0, 1.0]))
    } else {
        let mut block = Block::new(d, half, height, luck);
        block.dormers = dormers(d, half, plan, 1.0);
        block.write(d, luck);
        hearth(d, &block, -0.8, plan);
        let roof = block.roof(d);
        Vec3::Y * (roof.top(0.0) - roof.sag)
    };
    d.at(ridge.with_y(0.0), |d| cupola(d, ridge.y, 0.85, true));
}

/// A little tower that rides a ridge.
fn cupola(d: &mut Draft, ridge: f32, radius: f32, is_tall: bool) {
    if !is_tall && !d.shows(Level::Far) {
        return;
    }
    let top = ridge + radius * if is_tall { 2.4 } else { 1.5 };
    let line = [(1.12 * radius, ridge - 2.0 * radius), (radius, top)];
    d.lathe(d.look.planks, 4, &line);
    d.solid_lathe(d.look.planks, 4, &line);
    let louvre =
        Opening::new(d, d.look.timber, vec2(0.0, top - 1.35 * radius), vec2(0.85, 0.95) * radius);
    for side in 0..4 {
        d.on_side(side, Vec2::splat(1.04 * radius), |d, _| {
            louvre.arched(is_tall).fill(d, d.look.dark())
        });
    }
    let tip = spire::cone(d, 4, radius + 0.1, top, radius * if is_tall { 3.6 } else { 1.6 });
    if is_tall {
        props::flag(d, Vec3::Y * (tip - 0.2), 1.5);
    }
}
