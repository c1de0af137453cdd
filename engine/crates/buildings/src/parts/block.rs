//! Storeys on a plinth under one roof. Houses, barns and halls are one or more of these.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::extras;
use super::openings::Opening;
use super::roof::{End, Roof};
use super::walls::{self, Side, Wall};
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
            && style != Style::Stone;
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

    fn is_stepped(&self, d: &Draft) -> bool {
        let is_stone = d.look.walls[1].stuff == Stuff::Rubble && d.look.roof.stuff == Stuff::Slate;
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
        roof.gable = walls::seen(d, roof.gable);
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
            let [lower, upper] = d.look.walls.map(|paint| walls::seen(d, paint));
            let paint = lower.toward(upper, 1.0 - 1.0 / self.storeys as f32).shaded(0.85);
            let high = vec3(top.x, self.eaves + self.roof(d).thickness(), top.y);
            d.cuboid(paint, vec3(-top.x, d.foot, -top.y), high, &[Vec3::Y, Vec3::NEG_Y]);
        } else {
            self.base(d, floor);
            self.walls(d, floor, luck);
        }
        self.on_roof(d, |d, roof| {
            roof.write(d, luck);
            for (side, end) in [(1, self.ends[0]), (3, self.ends[1])] {
                if matches!(end, End::Gable | End::HalfHip) && d.shows(Level::Far) {
                    let is_blind = self.sides[(side + 4 - usize::from(self.is_gable_fronted)) % 4]
                        == Side::Blind;
                    d.on_side(side, roof.half, |d, _| {
                        gable(d, roof, end, is_blind, luck.nth(side));
                        if self.is_stepped(d) {
                            extras::crow_steps(d, roof);
                        }
                    });
                }
            }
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
                    if storey + 1 == self.storeys && d.shows(Level::Middle) {
                        // It closes the gap that a wave in the roof leaves.
                        d.panel(d.look.timber.shaded(0.5), [-half, half], [high, high + 0.1], 0.01);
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

    fn dormers(&self, d: &mut Draft, roof: &Roof, luck: Luck) {
        let front = 0.74 * roof.half.y;
        let sill = roof.top(front) + 0.1;
        let mut cap = Roof::new(d, vec2(front / 2.0, 0.62), sill + 0.95, 0.9);
        (cap.ends[1], cap.gable) = (End::Buried, d.look.walls[1]);
        if !d.shows(Level::Far) || cap.top(0.0) > roof.top(0.0) - roof.sag - 0.1 {
            return;
        }
        let [right, left] =
            self.ends.map(|end| roof.reach(end, 0.3 * roof.half.y).min(roof.half.x) - 0.5);
        let dormers = self.dormers.min(((right + left) / 2.0) as usize);
        for (number, from, to) in parts(-left, right, dormers) {
            let x = (from + to) / 2.0;
            if x + 1.1 > self.hidden[0] && x - 1.1 < self.hidden[1] {
                continue;
            }
            let [low, high] = [vec3(x - 0.62, sill - 0.5, 0.0), vec3(x + 0.62, cap.eaves, front)];
            d.cuboid(cap.gable, low, high, &[Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z]);
            d.turned(vec3(x, 0.0, front / 2.0), 0.75, |d| cap.write(d, luck));
            let window = Opening::new(d, cap.gable, vec2(x, sill + 0.1), vec2(0.68, 0.72));
            d.at(Vec3::Z * front, |d| window.glaze(d, luck.of("dormer").nth(number)));
        }
    }

    /// A chimney through the roof, at a share of the way from its middle to an end.
    pub fn chimney(&self, d: &mut Draft, along: f32, luck: Luck) {
        self.on_roof(d, |d, roof| {
            let reach = roof.reach(self.ends[usize::from(along < 0.0)], 0.0).min(roof.half.x);
            let z = -luck.pick("aside", &[0.0, 0.25, 0.35]) * roof.half.y;
            let foot =
                vec3(along * (reach - 0.45).max(0.0), roof.under(z.abs() + 0.5) - roof.sag, z);
            let height = roof.top(0.0) + luck.between("height", 0.55, 1.0) - foot.y;
            super::props::chimney(d, foot, height, luck);
        });
    }
}

/// The timbers and the attic window of a gable, in the frame of its wall.
fn gable(d: &mut Draft, roof: &Roof, end: End, is_blind: bool, luck: Luck) {
    let (span, low) = (roof.half.y, roof.eaves);
    let peak = roof.under(if end == End::HalfHip { roof.gable_cut() + 0.3 } else { 0.0 });
    let has_window = !is_blind && peak - low > 1.7 && span > 1.5;
    let collar = low + (0.6 * (peak - low)).max(1.5);
    if has_window {
        let window = Opening::new(d, roof.gable, vec2(0.0, low + 0.55), vec2(0.62, 0.8));
        window
            .arched(roof.gable.stuff != Stuff::Plaster && luck.chance("arched", 0.5))
            .glaze(d, luck.of("attic"));
    }
    if walls::is_framed(d, roof.gable) && d.shows(Level::Middle) {
        let timber = d.look.timber;
        for hand in [-1.0, 1.0] {
            let post = hand * (0.22 * span).max(0.5);
            d.strip(
                timber,
                vec2(post, low),
                vec2(post, roof.under(post.abs()).min(peak)),
                0.13,
                0.04,
            );
            d.strip(
                timber,
                vec2(hand * 0.72 * span, low),
                vec2(post, roof.under(0.62 * span)),
                0.12,
                0.03,
            );
        }
        if collar < peak - 0.2 {
            let shares = (0..20).map(|step| span * step as f32 / 20.0);
            let half = shares.take_while(|&z| roof.under(z) > collar - 0.1).last().unwrap_or(0.0);
            d.strip(timber, vec2(-half, collar), vec2(half, collar), 0.14, 0.045);
            d.strip(timber, vec2(0.0, collar), vec2(0.0, peak), 0.12, 0.03);
        }
    }
    if matches!(d.look.style, Style::Log | Style::Cane)
        && end == End::Gable
        && !is_blind
        && d.shows(Level::Middle)
    {
        // The verge boards cross above the ridge.
        let tip = vec3(0.0, roof.top(0.0) - 0.05, roof.overhang.x);
        for hand in [-1.0, 1.0] {
            let way = vec3(hand, 1.2 * roof.pitch, 0.0).normalize();
            d.rod(d.look.timber.times(1.3), tip - way * 0.5, tip + way * 0.75, 0.06, 4);
        }
    }
}
