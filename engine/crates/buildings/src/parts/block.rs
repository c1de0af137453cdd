//! Storeys on a plinth under one roof. Houses, barns and halls are one or more of these.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::roof::{End, Roof};
use super::walls::{Side, Wall};
use super::{extras, facing};
use crate::Stuff;
use crate::draft::{Draft, Level, count, parts};
use crate::luck::Luck;

pub const STOREY_M: f32 = 2.75;
const PLINTH_M: f32 = 0.3;
const STILTS_M: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Block {
    /// Half of its extent in x and z, at the ground.
    pub half: Vec2,
    pub eaves: f32,
    pub storeys: usize,
    /// The front, the right, the back and the left.
    pub sides: [Side; 4],
    /// A stretch of the front that something else stands before.
    pub hidden: [f32; 2],
    /// How far the upper storeys pass the ground floor.
    pub jetty: Vec2,
    /// Whether the ridge runs along z.
    pub is_gable_fronted: bool,
    pub pitch: f32,
    /// In x and z.
    pub overhang: Vec2,
    /// At +x and -x, or at +z and -z.
    pub ends: [End; 2],
    pub dormers: usize,
    /// What all the blocks of a building share.
    pub house: Luck,
}

impl Block {
    pub fn new(d: &Draft, half: Vec2, eaves: f32, house: Luck) -> Self {
        let (style, roofing) = (d.look.style, d.look.roof.stuff);
        let (pitch, overhang) = match (style, roofing) {
            (_, Stuff::Turf) => (0.6, 0.55),
            (Style::Cane, _) => (1.1, 0.8),
            (Style::Log, _) => (1.15, 0.65),
            (Style::Stone, Stuff::Slate) => (0.98, 0.35),
            _ => (1.12, 0.5),
        };
        let end = house.pick(
            "ends",
            match (style, roofing) {
                (Style::Cane, _) => &[End::Hip, End::Hip, End::Gable],
                (Style::Log, _) => &[End::Gable],
                (_, Stuff::Thatch) => &[End::HalfHip, End::HalfHip, End::Hip],
                _ => &[End::Gable, End::Gable, End::Gable, End::HalfHip, End::HalfHip, End::Hip],
            },
        );
        // A hip over a square plan would leave no ridge.
        let is_squat = half.max_element() < 1.35 * half.min_element();
        let end = if end == End::Hip && is_squat { End::HalfHip } else { end };
        // Deep eaves are raised, or they would hang before the windows.
        let lift = if roofing == Stuff::Turf { 0.1 } else { 0.9 * (overhang - 0.25) };
        let storeys = count(eaves - 0.3, STOREY_M).min(6);
        let is_jettied = storeys > 1
            && matches!(d.look.walls[1].stuff, Stuff::Plaster | Stuff::Planks)
            && (d.look.is_framed || style == Style::Log);
        Self {
            half,
            eaves: eaves + lift + Self::floor(d, eaves) - PLINTH_M.min(0.15 * eaves),
            storeys,
            sides: [Side::Front, Side::Sparse, Side::Windows, Side::Sparse],
            hidden: [f32::MAX; 2],
            jetty: if is_jettied { vec2(0.2, 0.35) } else { Vec2::ZERO },
            is_gable_fronted: half.y > half.x,
            // A wide roof is no steeper than keeps it in proportion.
            pitch: (pitch * house.between("pitch", 0.9, 1.15)).min(5.6 / half.min_element()),
            overhang: Vec2::splat(overhang),
            ends: [end; 2],
            dormers: 0,
            house,
        }
    }

    fn floor(d: &Draft, eaves: f32) -> f32 {
        if d.look.style == Style::Cane {
            STILTS_M.min(0.3 * eaves)
        } else {
            PLINTH_M.min(0.15 * eaves)
        }
    }

    pub(super) fn is_stepped(&self, d: &Draft) -> bool {
        let is_stone = matches!(d.look.walls[1].stuff, Stuff::Rubble | Stuff::Brick)
            && d.look.roof.stuff != Stuff::Thatch;
        is_stone && self.ends.contains(&End::Gable) && self.house.chance("stepped", 0.65)
    }

    /// Its roof, whose x runs along the ridge.
    pub fn roof(&self, d: &Draft) -> Roof {
        let swap = |it: Vec2| if self.is_gable_fronted { vec2(it.y, it.x) } else { it };
        let half = swap(self.half + if self.storeys > 1 { self.jetty } else { Vec2::ZERO });
        let mut roof = Roof::new(d, half, self.eaves, self.pitch);
        let overhang = swap(self.overhang);
        (roof.overhang, roof.ends) = (vec2(0.85 * overhang.x, overhang.y), self.ends);
        if self.is_stepped(d) {
            roof.overhang.x = -0.1;
        }
        let sag =
            if d.look.style == Style::Cane { 0.12 } else { self.house.between("sag", 0.04, 0.08) };
        let ridge = self.ends.map(|end| roof.reach(end, 0.0)).iter().sum::<f32>() / 2.0;
        roof.sag = (sag * ridge.min(5.0)).min(0.12 * self.pitch * half.y);
        roof.gable = facing::seen(d, roof.gable);
        roof
    }

    /// Describes something in the roof's frame.
    pub fn on_roof(&self, d: &mut Draft, describe: impl FnOnce(&mut Draft, &Roof)) {
        let roof = self.roof(d);
        d.turned(Vec3::ZERO, if self.is_gable_fronted { 0.75 } else { 0.0 }, |d| {
            describe(d, &roof)
        });
    }

    pub fn write(&self, d: &mut Draft, luck: Luck) {
        let (half, floor) = (self.half, Self::floor(d, self.eaves));
        let top = half + if self.storeys > 1 { self.jetty } else { Vec2::ZERO };
        d.solid_box(
            d.look.walls[0],
            vec3(-half.x, d.foot, -half.y),
            vec3(half.x, self.eaves, half.y),
        );
        if d.level == Level::Distant {
            let [lower, upper] = d.look.walls.map(|paint| facing::seen(d, paint));
            let paint = lower.toward(upper, 1.0 - 1.0 / self.storeys as f32).shaded(0.85);
            let high = vec3(top.x, self.eaves + self.roof(d).thickness(), top.y);
            d.cuboid(paint, vec3(-top.x, d.foot, -top.y), high, &[Vec3::Y, Vec3::NEG_Y]);
        } else {
            self.base(d, floor);
            self.walls(d, floor, luck);
        }
        self.on_roof(d, |d, roof| {
            roof.write(d, luck);
            self.gables(d, roof, luck);
            self.dormers(d, roof, luck);
        });
    }

    fn base(&self, d: &mut Draft, floor: f32) {
        let [low, high] =
            [vec3(-self.half.x, d.foot, -self.half.y), vec3(self.half.x, floor, self.half.y)];
        let lip = vec3(0.07, 0.0, 0.07)
            * Vec3::select(
                Vec3::splat(self.overhang.x).cmpgt(Vec3::splat(0.1)),
                Vec3::ONE,
                Vec3::Z,
            );
        if d.look.style != Style::Cane {
            let hidden = &[Vec3::NEG_Y, Vec3::Y][..d.by_level([1, 1, 2, 2])];
            return d.cuboid(d.look.stone.times(0.8).shaded(0.8), low - lip, high + lip, hidden);
        }
        d.cuboid(d.look.planks, low.with_y(floor - 0.15) - 2.0 * lip, high + 2.0 * lip, &[]);
        let core = vec3(0.6, 0.0, 0.6).min(0.5 * high.with_y(0.0));
        d.cuboid(d.look.dark(), low + core, high - core, &[Vec3::Y, Vec3::NEG_Y]);
        for side in 0..d.by_level([4, 4, 0, 0]) {
            d.on_side(side, self.half - 0.12, |d, half| {
                for (_, x, _) in parts(-half, half, count(half, 0.9)) {
                    d.beam(d.look.timber, vec3(x, d.foot, 0.0), vec3(x, floor - 0.1, 0.0), 0.2);
                }
            });
        }
    }

    fn walls(&self, d: &mut Draft, floor: f32, luck: Luck) {
        for (storey, low, high) in parts(floor, self.eaves, self.storeys) {
            let is_ground = storey == 0;
            let half = self.half + if is_ground { Vec2::ZERO } else { self.jetty };
            if storey == 1 && self.jetty != Vec2::ZERO {
                self.jetty(d, low);
            }
            for (number, side) in self.sides.into_iter().enumerate() {
                let is_under_eaves =
                    self.storeys == 1 && (!self.is_gable_fronted || self.ends[0] == End::Hip);
                let has_balcony = number == 0
                    && self.storeys > 1
                    && self.hidden[0] == f32::MAX
                    && d.look.style == Style::Log
                    && self.house.chance("balcony", 0.65);
                let has_skirts = d.look.style == Style::Cane;
                let headroom =
                    if is_under_eaves || has_balcony || has_skirts { 0.0 } else { f32::MAX };
                let hidden = if number == 0 { self.hidden } else { [f32::MAX; 2] };
                let (paint, is_end) = (d.look.walls[usize::from(!is_ground)], number % 2 == 1);
                d.on_side(number, half, |d, half| {
                    let wall = Wall {
                        half,
                        y: [low, high],
                        paint,
                        side,
                        is_ground,
                        hidden,
                        headroom,
                        is_end,
                    };
                    wall.write(d, self.house, luck.nth(number).nth(storey));
                    if has_balcony && storey == 1 {
                        extras::balcony(d, half - 0.3, low);
                    }
                    if has_skirts && !is_ground {
                        let depths = [self.overhang.y, self.overhang.x].map(|deep| deep.min(0.7));
                        extras::skirt(d, half, low, [depths[number % 2], depths[1 - number % 2]]);
                    }
                    if storey + 1 == self.storeys && d.is_near() {
                        // It closes the gap that a wave in the roof leaves.
                        d.panel(paint.shaded(0.66), [-half, half], [high, high + 0.1], -0.01);
                    }
                });
            }
        }
    }

    /// The underside of the upper storeys, and the joists that carry them.
    fn jetty(&self, d: &mut Draft, y: f32) {
        let Vec2 { x, y: z } = self.half + self.jetty;
        d.face(
            d.look.timber,
            Vec3::NEG_Y,
            [vec3(-x, y, -z), vec3(x, y, -z), vec3(x, y, z), vec3(-x, y, z)],
        );
        for side in [0, 2].into_iter().take(d.by_level([2, 0, 0, 0])) {
            d.on_side(side, self.half, |d, half| {
                for (_, from, to) in parts(-half, half, count(half, 0.5)) {
                    let x = (from + to) / 2.0;
                    let [low, high] =
                        [vec3(x - 0.07, y - 0.16, -0.1), vec3(x + 0.07, y, self.jetty.y + 0.03)];
                    d.cuboid(d.look.timber.times(1.2), low, high, &[Vec3::Y, Vec3::NEG_Z]);
                }
            });
        }
    }
}
