//! What a wall is faced with: plaster, timbers, logs or stones.

use glam::{Vec3, vec2, vec3};

use super::walls::Wall;
use crate::Stuff;
use crate::draft::{Corner, Draft, Level, count, parts};
use crate::look::Paint;
use crate::luck::Luck;

const LOG_M: f32 = 0.34;
const POST_M: f32 = 0.2;
/// The share of a framed wall that is timber.
const TIMBER_SHARE: f32 = 0.27;

pub fn is_framed(d: &Draft, paint: Paint) -> bool {
    paint.stuff == Stuff::Cane || (paint.stuff == Stuff::Plaster && d.look.is_framed)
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

pub fn buttress(d: &mut Draft, paint: Paint, x: f32, top: f32) {
    let outline = [vec2(-0.1, d.foot), vec2(0.65, d.foot), vec2(0.55, 0.7 * top), vec2(-0.1, top)];
    d.turned(vec3(x, 0.0, 0.0), 0.75, |d| {
        d.solid(paint, outline.into_iter().flat_map(|at| [at.extend(-0.3), at.extend(0.3)]));
        if d.shows(Level::Middle) {
            d.prism(paint.times(1.08), &outline, [-0.3, 0.3]);
        }
    });
}

impl Wall {
    /// All of it but its bays.
    pub(super) fn face(&self, d: &mut Draft, luck: Luck) {
        let (Self { half, paint, .. }, [low, high]) = (*self, self.y);
        if paint.stuff == Stuff::Logs && d.is_near() {
            return self.logs(d, luck);
        }
        plain(d, seen(d, paint), half, self.y);
        if !d.shows(Level::Middle) {
            return;
        }
        if is_framed(d, paint) || paint.stuff == Stuff::Planks {
            for y in [low + POST_M / 2.0, high - POST_M / 2.0] {
                d.strip(d.look.timber, vec2(-half, y), vec2(half, y), POST_M, 0.05);
            }
            let [from, to] = [vec3(half - 0.2, low, -0.2), vec3(half + 0.055, high, 0.055)];
            let hidden = [Vec3::Y, Vec3::NEG_Y, Vec3::NEG_X, Vec3::NEG_Z];
            d.cuboid(d.look.timber, from, to, &hidden[..d.by_level([0, 4, 4, 4])]);
        } else if !matches!(paint.stuff, Stuff::Adobe | Stuff::Logs) {
            quoins(d, half, self.y, luck);
            if !self.is_ground {
                let course = d.look.dressed.times(1.1);
                d.relief(course, [-half - 0.06, half + 0.06], [low - 0.08, low + 0.08], 0.06);
            }
        }
    }

    /// The timbers within one bay.
    pub(super) fn braces(
        &self,
        d: &mut Draft,
        [from, to]: [f32; 2],
        has_window: bool,
        house: Luck,
    ) {
        let ([low, high], sill, middle) = (self.y, self.sill() - 0.14, (from + to) / 2.0);
        let mut brace = |from, to, proud| d.strip(d.look.timber, from, to, 0.14, proud);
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
        let is_corner = outer.abs() > self.half - 0.1;
        if is_corner {
            brace(vec2(outer, low + 0.1), vec2(inner, high - 0.1), 0.03);
        }
        if is_corner && house.chance("crosses", 0.35) {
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
}
