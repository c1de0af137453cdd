//! One storey of one wall: its face, its timbers or stones, and its openings.

use glam::{Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::openings::Opening;
use super::{extras, props};
use crate::Stuff;
use crate::draft::{Corner, Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

const BAY_M: f32 = 1.9;
const LOG_M: f32 = 0.34;
const POST_M: f32 = 0.17;
/// The share of a framed wall that is timber.
const TIMBER_SHARE: f32 = 0.22;

/// What a wall has in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// A door on the ground floor, among windows.
    Front,
    /// A shop's door and wide windows.
    Shop,
    /// A barn's doors.
    Cart,
    /// A window in nearly every bay.
    Glazed,
    Windows,
    /// A window here and there.
    Sparse,
    /// Tall, arched windows between buttresses.
    Lancets,
    Blind,
}

#[derive(Clone, Copy)]
pub struct Wall {
    pub half: f32,
    /// The heights of its foot and its top.
    pub y: [f32; 2],
    pub paint: Paint,
    pub side: Side,
    pub is_ground: bool,
    /// A stretch that something else stands before.
    pub hidden: [f32; 2],
    /// How high a porch may reach.
    pub headroom: f32,
    /// Whether it faces along x, so that its logs lie between those of the others.
    pub is_end: bool,
}

pub fn is_framed(d: &Draft, paint: Paint) -> bool {
    paint.stuff == Stuff::Cane || (paint.stuff == Stuff::Plaster && d.look.style == Style::Timbered)
}

/// The colour of a wall whose timbers are too far away to draw.
pub fn seen(d: &Draft, paint: Paint) -> Paint {
    let is_merged = is_framed(d, paint) && !d.shows(Level::Middle);
    if is_merged { paint.toward(d.look.timber, TIMBER_SHARE) } else { paint }
}

/// A bare wall, darker at its foot and under what overhangs it.
pub fn plain(d: &mut Draft, paint: Paint, half: f32, [low, high]: [f32; 2]) {
    // Nothing overhangs a flat roof's walls.
    let [foot, head] = if paint.stuff == Stuff::Adobe { [1.0; 2] } else { [0.85, 0.66] };
    let near = [
        (low, foot),
        (low + 0.3 * (high - low), 1.0),
        (high - 0.25 * (high - low), 1.0),
        (high, head),
    ];
    let far = [(low, 0.7 + 0.3 * foot), (high, 0.5 + 0.5 * head)];
    let bands = if d.is_near() { &near[..] } else { &far };
    for band in bands.windows(2) {
        let corner = |x: f32, (y, open): (f32, f32)| Corner::new(vec3(x, y, 0.0)).shaded(open);
        let corners = [
            corner(-half, band[0]),
            corner(half, band[0]),
            corner(half, band[1]),
            corner(-half, band[1]),
        ];
        d.polygon(paint, Vec3::Z, Vec3::Y, &corners);
    }
}

/// Single stones that stand out of a wall.
pub fn stones(d: &mut Draft, paint: Paint, half: f32, [low, high]: [f32; 2], luck: Luck) {
    let most = if d.is_near() && half > 0.8 && high - low > 1.0 { 40 } else { 0 };
    for stone in (0..count(half * (high - low), 3.0).min(most)).map(|stone| luck.nth(stone)) {
        let (x, y) = (stone.about("x", half - 0.6), stone.between("y", low + 0.2, high - 0.5));
        let (wide, paint) = (stone.between("wide", 0.2, 0.4), paint.varied(stone).times(1.08));
        d.relief(paint, [x - wide, x + wide], [y, y + 0.28], stone.between("proud", 0.015, 0.03));
    }
}

/// Cut stones up the corner at +x, long and short by turns.
pub fn quoins(d: &mut Draft, half: f32, [low, high]: [f32; 2], luck: Luck) {
    if d.is_near() {
        for (course, from, to) in parts(low, high, count(high - low, 0.5).min(24)) {
            let [long, deep] = if course % 2 == 0 { [0.55, 0.3] } else { [0.3, 0.55] };
            let paint = d.look.dressed.times(1.1).varied(luck.nth(course));
            let hidden = [Vec3::NEG_X, Vec3::NEG_Z, Vec3::NEG_Y, Vec3::Y];
            d.cuboid(
                paint,
                vec3(half - long, from, -deep),
                vec3(half + 0.02, to - 0.02, 0.02),
                &hidden,
            );
        }
    }
}

impl Wall {
    /// `house` decides what all of a building's walls share.
    pub fn write(&self, d: &mut Draft, house: Luck, luck: Luck) {
        if self.paint.stuff == Stuff::Logs && d.is_near() {
            self.logs(d, luck);
        } else {
            plain(d, seen(d, self.paint), self.half, self.y);
        }
        if !d.shows(Level::Far) {
            return;
        }
        let [low, high] = self.y;
        let is_framed = is_framed(d, self.paint) && d.shows(Level::Middle);
        let is_rendered = self.paint.stuff == Stuff::Plaster && d.look.style == Style::Stone;
        if is_rendered || matches!(self.paint.stuff, Stuff::Rubble | Stuff::Brick | Stuff::Ashlar) {
            quoins(d, self.half, self.y, luck);
            if !self.is_ground && d.shows(Level::Middle) {
                d.relief(
                    d.look.dressed.times(1.1),
                    [-self.half - 0.06, self.half + 0.06],
                    [low - 0.08, low + 0.08],
                    0.06,
                );
            }
        } else if d.shows(Level::Middle) && (is_framed || self.paint.stuff == Stuff::Planks) {
            for y in [low + POST_M / 2.0, high - POST_M / 2.0] {
                d.strip(d.look.timber, vec2(-self.half, y), vec2(self.half, y), POST_M, 0.05);
            }
            let [from, to] =
                [vec3(self.half - 0.2, low, -0.2), vec3(self.half + 0.055, high, 0.055)];
            d.cuboid(d.look.timber, from, to, &[Vec3::Y, Vec3::NEG_Y][..d.by_level([0, 2, 2, 2])]);
        }
        if self.side == Side::Cart && self.is_ground {
            return self.cart_doors(d, luck);
        }
        let margin = if is_carpentry(self.paint) { 0.0 } else { 0.3 };
        let span = (self.half - margin).max(0.1);
        let bays = count(2.0 * span, if self.side == Side::Lancets { 3.0 } else { BAY_M });
        let is_clear = |&(_, from, to): &(usize, f32, f32)| {
            to - 0.3 <= self.hidden[0] || from + 0.3 >= self.hidden[1]
        };
        let clear: Vec<_> = parts(-span, span, bays).filter(is_clear).map(|bay| bay.0).collect();
        let has_door = self.is_ground && matches!(self.side, Side::Front | Side::Shop);
        let door = clear
            .get((clear.len() as f32 * luck.between("door", 0.25, 0.75)) as usize)
            .filter(|_| has_door);
        for (bay, from, to) in parts(-span, span, bays) {
            let (luck, x) = (luck.nth(bay), (from + to) / 2.0);
            let odds = match self.side {
                Side::Blind => 0.0,
                Side::Sparse => 0.45,
                Side::Cart => 0.25,
                Side::Windows => 0.65,
                Side::Front | Side::Glazed => 0.92,
                Side::Shop | Side::Lancets => 1.0,
            };
            let has_room = clear.contains(&bay) && to - from > 1.1 && high - low > 1.6;
            let is_free = has_room && door != Some(&bay);
            let is_green = matches!(d.look.style, Style::Timbered | Style::Stone) && self.is_ground;
            let has_ivy = is_green
                && is_free
                && bays > 2
                && odds > 0.0
                && odds < 1.0
                && luck.chance("ivy", 0.1);
            let has_window = is_free && !has_ivy && luck.chance("window", odds);
            if door == Some(&bay) {
                let size =
                    vec2((to - from - 0.3).clamp(0.3, 1.05), (high - low - 0.25).clamp(0.5, 2.0));
                let is_arched = !is_carpentry(self.paint) && house.chance("arched", 0.6);
                let door = Opening::new(d, self.paint, vec2(x, low), size).arched(is_arched);
                door.door(d, d.look.trim);
                door.porch(d, self.headroom, luck);
            } else if has_window {
                self.window(d, [from, to], house, luck);
            } else if has_ivy {
                extras::ivy(d, vec2(x, 0.0), vec2(0.8 * (to - from), high - 0.2), luck);
            } else if self.paint.stuff == Stuff::Adobe
                && to - from > 1.2
                && luck.chance("scar", 0.4)
            {
                extras::scar(
                    d,
                    self.paint,
                    vec2(x, low + luck.between("scar", 0.25, 0.7) * (high - low)),
                    luck,
                );
            }
            if self.is_ground
                && self.side == Side::Front
                && door != Some(&bay)
                && clear.contains(&bay)
            {
                props::clutter(d, x, luck);
            }
            if is_framed && bay > 0 {
                d.strip(
                    d.look.timber,
                    vec2(from, low),
                    vec2(from + luck.about("lean", 0.04), high),
                    0.14,
                    0.045,
                );
            }
            if is_framed && door != Some(&bay) && self.paint.stuff == Stuff::Plaster {
                self.braces(d, [from, to], has_window, house);
            }
            if self.side == Side::Lancets && self.is_ground && bay > 0 {
                buttress(d, self.paint, from, high - 0.8);
            }
        }
    }

    fn sill(&self) -> f32 {
        self.y[0] + 0.34 * (self.y[1] - self.y[0]).min(2.8)
    }

    fn window(&self, d: &mut Draft, [from, to]: [f32; 2], house: Luck, luck: Luck) {
        let (foot, height) = (vec2((from + to) / 2.0, self.sill()), self.y[1] - self.y[0]);
        if self.side == Side::Lancets {
            let foot = foot.with_y(self.y[0] + 0.3 * height);
            return Opening::new(d, self.paint, foot, vec2(0.95, 0.5 * height))
                .arched(true)
                .glaze(d, house);
        }
        if self.side == Side::Shop && self.is_ground {
            let window =
                Opening::new(d, self.paint, foot, vec2(to - from - 0.6, 0.42 * height.min(2.8)));
            window.glaze(d, luck);
            if d.shows(Level::Middle) && house.chance("awning", 0.6) {
                props::awning(d, [from + 0.1, to - 0.1], foot.y + window.size.y + 0.3, 0.9, house);
            }
            return;
        }
        let is_street = matches!(self.side, Side::Front | Side::Shop | Side::Glazed)
            && !self.is_ground
            && to - from > 1.5;
        let may_project =
            is_street && matches!(d.look.style, Style::Timbered | Style::Stone) && height > 2.3;
        if may_project
            && self.y[0] < 4.0
            && house.chance("oriels", 0.6)
            && luck.chance("oriel", 0.35)
        {
            return extras::oriel(d, self.paint, [from, to], self.y, luck);
        }
        let is_adobe = self.paint.stuff == Stuff::Adobe;
        let has_shutters =
            to - from > 1.5 && house.chance("shutters", if is_adobe { 0.3 } else { 0.65 });
        let width = if has_shutters || is_adobe { 0.66 } else { house.between("width", 0.75, 1.0) };
        let size =
            vec2(width.min(to - from - 0.4), house.between("height", 0.34, 0.41) * height.min(2.8));
        let is_arched = !has_shutters && !is_carpentry(self.paint) && house.chance("arched", 0.5);
        Opening::new(d, self.paint, foot, size).arched(is_arched).window(d, has_shutters, luck);
    }

    fn braces(&self, d: &mut Draft, [from, to]: [f32; 2], has_window: bool, house: Luck) {
        let ([low, high], sill, middle) = (self.y, self.sill() - 0.14, (from + to) / 2.0);
        let mut brace = |from, to, proud| d.strip(d.look.timber, from, to, 0.12, proud);
        // Braces lean toward the middle of the wall.
        let [outer, inner] = if middle < 0.0 { [from, to] } else { [to, from] };
        if has_window {
            brace(vec2(from, sill), vec2(to, sill), 0.04);
            if house.chance("chevrons", 0.55) && !self.is_ground {
                brace(vec2(from, low + 0.1), vec2(middle, sill), 0.03);
                brace(vec2(to, low + 0.1), vec2(middle, sill), 0.035);
            } else {
                brace(vec2(middle, low), vec2(middle, sill), 0.03);
            }
            return;
        }
        brace(vec2(outer, low + 0.1), vec2(inner, high - 0.1), 0.03);
        if house.chance("crosses", 0.4) {
            brace(vec2(inner, low + 0.1), vec2(outer, high - 0.1), 0.035);
        } else {
            brace(vec2(from, sill), vec2(to, sill), 0.04);
        }
    }

    fn logs(&self, d: &mut Draft, luck: Luck) {
        let [low, high] = self.y;
        d.panel(self.paint.times(0.4).shaded(0.5), [-self.half, self.half], self.y, -0.11);
        let courses = count(high - low, LOG_M).min(40);
        for (course, from, to) in parts(low, high, courses) {
            let (luck, radius) = (luck.nth(course), 0.47 * (to - from));
            let y = (from + to) / 2.0 - if self.is_end { 0.4 * radius } else { -0.4 * radius };
            let [left, right] =
                ["left", "right"].map(|end| self.half + luck.between(end, 0.12, 0.3));
            let paint = self
                .paint
                .made_of(Stuff::Timber)
                .varied(luck)
                .shaded(if course + 1 == courses { 0.7 } else { 1.0 });
            d.rod(paint, vec3(-left, y, -1.15 * radius), vec3(right, y, -1.15 * radius), radius, 5);
        }
    }

    fn cart_doors(&self, d: &mut Draft, luck: Luck) {
        let size = vec2(self.half.min(3.0), (self.y[1] - self.y[0] - 0.35).clamp(0.5, 3.2));
        let (x, low) = (luck.about("doors", 0.25 * self.half), self.y[0]);
        let mut doors = Opening::new(d, self.paint, vec2(x, low), size);
        doors.frame = d.look.timber;
        doors.fill(d, d.look.trim);
        for hand in [-0.5, 0.5].into_iter().take(d.by_level([2, 2, 0, 0])) {
            let (paint, edge) = (d.look.wood().times(1.5), x + hand * size.x);
            d.strip(paint, vec2(x, low), vec2(edge, low + size.y), 0.12, 0.06);
            d.strip(paint, vec2(edge, low), vec2(x, low + size.y), 0.12, 0.065);
            d.strip(
                paint,
                vec2(x + 0.14 * hand, low),
                vec2(x + 0.14 * hand, low + size.y),
                0.12,
                0.07,
            );
        }
        for hand in [-1.0, 1.0] {
            props::clutter(d, x + hand * (size.x / 2.0 + 0.9), luck.nth(usize::from(hand > 0.0)));
        }
    }
}

/// Carpentry has no arches and no quoins.
fn is_carpentry(paint: Paint) -> bool {
    matches!(paint.stuff, Stuff::Plaster | Stuff::Cane | Stuff::Planks | Stuff::Logs)
}

pub fn buttress(d: &mut Draft, paint: Paint, x: f32, top: f32) {
    let outline = [vec2(-0.1, d.foot), vec2(0.65, d.foot), vec2(0.55, 0.7 * top), vec2(-0.1, top)];
    d.turned(vec3(x, 0.0, 0.0), 0.75, |d| {
        d.solid(paint, outline.into_iter().flat_map(|at| [at.extend(-0.3), at.extend(0.3)]));
        if d.shows(Level::Middle) {
            d.prism(paint.times(1.08), &outline, [-0.3, 0.3]);
        }
    });
}
