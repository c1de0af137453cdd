//! Pitched roofs, which curve out to their eaves and sag along their ridges.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::Stuff;
use crate::draft::{Corner, Draft, Level, count};
use crate::look::Paint;
use crate::luck::Luck;

/// Where the slope changes, as shares of the way from the ridge to the wall.
const KNOTS: [f32; 3] = [0.72, 0.4, 0.0];
/// The slope up to each knot, as a share of the pitch: tiles are swept, and thatch is plump.
const SWEPT: [f32; 3] = [0.66, 1.0, 1.24];
const PLUMP: [f32; 3] = [0.9, 1.12, 0.98];
/// How far a hip runs in for each metre that the sides do.
const HIP_RUN: f32 = 0.75;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Gable,
    /// A gable whose tip is hipped.
    HalfHip,
    Hip,
    /// It runs into something else.
    Buried,
}

/// A roof whose ridge runs along x, over the origin.
#[derive(Clone, Copy)]
pub struct Roof {
    /// Half of the walls' length and span.
    pub half: Vec2,
    /// The height of the walls' top.
    pub eaves: f32,
    /// Rise over run.
    pub pitch: f32,
    /// How far it passes the gables and the side walls.
    pub overhang: Vec2,
    /// At +x and at -x.
    pub ends: [End; 2],
    pub sag: f32,
    pub paint: Paint,
    pub gable: Paint,
}

impl Roof {
    pub fn new(d: &Draft, half: Vec2, eaves: f32, pitch: f32) -> Self {
        let (paint, gable) = (d.look.roof, d.look.walls[1]);
        Self {
            half,
            eaves,
            pitch,
            overhang: vec2(0.2, 0.2),
            ends: [End::Gable; 2],
            sag: 0.0,
            paint,
            gable,
        }
    }

    pub fn is_soft(&self) -> bool {
        matches!(self.paint.stuff, Stuff::Thatch | Stuff::Turf)
    }

    fn is_small(&self) -> bool {
        self.half.y < 1.3
    }

    /// Measured upright.
    pub fn thickness(&self) -> f32 {
        let square = if self.is_soft() { 0.34 } else { 0.18 };
        square * (1.0 + self.pitch * self.pitch).sqrt() * if self.is_small() { 0.6 } else { 1.0 }
    }

    /// The height of its underside, at a distance from the ridge.
    pub fn under(&self, z: f32) -> f32 {
        let slopes = if self.is_soft() { PLUMP } else { SWEPT };
        let (mut y, mut from) = (self.eaves, self.half.y);
        for (band, (knot, slope)) in KNOTS.into_iter().zip(slopes).enumerate() {
            let to = z.max(knot * self.half.y);
            y += self.pitch * slope * if band == 0 { from - to } else { (from - to).max(0.0) };
            from = knot * self.half.y;
        }
        y
    }

    pub fn top(&self, z: f32) -> f32 {
        self.under(z) + self.thickness()
    }

    /// The z and y of its underside from the eaves to the ridge, at a level of detail.
    fn section(&self, level: Level) -> Vec<Vec2> {
        let skipped = [0, 0, 1, 2][level as usize].max(usize::from(self.is_small()));
        let knots = KNOTS[skipped..].iter().map(|knot| knot * self.half.y);
        let mut section: Vec<_> = knots.map(|z| vec2(z, self.under(z))).collect();
        let wall = vec2(self.half.y, self.eaves);
        section.insert(0, wall + (wall - section[0]) * self.overhang.y / (wall.x - section[0].x));
        section
    }

    fn hip_run(&self) -> f32 {
        HIP_RUN.min(0.96 * self.half.x / self.half.y)
    }

    /// How far it reaches toward an end, at a distance from the ridge.
    pub fn reach(&self, end: End, z: f32) -> f32 {
        let verge = self.half.x + self.overhang.x;
        match end {
            End::Gable => verge,
            End::HalfHip => verge - self.hip_run() * (KNOTS[1] * self.half.y - z).max(0.0),
            End::Hip => self.half.x - self.hip_run() * (self.half.y - z),
            End::Buried => self.half.x,
        }
    }

    pub fn write(&self, d: &mut Draft, luck: Luck) {
        let simple =
            |end| if end == End::HalfHip && d.level == Level::Distant { End::Gable } else { end };
        let (ends, section) = (self.ends.map(simple), self.section(d.level));
        for (side, ends) in [ends, [ends[1], ends[0]]].into_iter().enumerate() {
            d.turned(Vec3::ZERO, side as f32 / 2.0, |d| {
                self.slope(d, &section, ends, luck.nth(side));
                self.end(d, &section, ends[0]);
            });
        }
        if !self.is_small() {
            let corners = [(self.half.y + self.overhang.y), 0.0].into_iter().flat_map(|z| {
                let xs = [self.reach(ends[0], z), -self.reach(ends[1], z)];
                xs.into_iter()
                    .flat_map(move |x| [z, -z].map(|z| vec3(x, self.top(z.abs()) - 0.1, z)))
            });
            d.solid(self.paint, corners);
        }
    }

    /// The side that faces z. The first of `ends` is at +x.
    fn slope(&self, d: &mut Draft, section: &[Vec2], ends: [End; 2], luck: Luck) {
        let most = if self.is_small() { 1 } else { d.by_level([6, 2, 1, 1]) };
        let (columns, last) = (count(self.half.x, 0.9).min(most), section.len() - 1);
        let up = Vec3::Y * self.thickness();
        let point = |row: usize, column: usize| {
            let (Vec2 { x: z, y }, share) = (section[row], column as f32 / columns as f32);
            let [right, left] = ends.map(|end| self.reach(end, z));
            let slack = 4.0 * share * (1.0 - share);
            let sag = self.sag * slack * (1.0 - z / self.half.y).max(0.0);
            let wave = luck.nth(row).nth(column).about("wave", 0.045) * slack;
            let wave = if row < last && d.is_near() { wave } else { 0.0 };
            vec3((right + left) * share - left, y - sag + wave, z)
        };
        let points: Vec<Vec<Vec3>> = (0..=last)
            .map(|row| (0..=columns).map(|column| point(row, column)).collect())
            .collect();
        let normal = |row: usize| {
            let along = section[(row + 1).min(last)] - section[row.saturating_sub(1)];
            vec3(0.0, -along.x, along.y).normalize()
        };
        let mut v = 0.0;
        for row in 0..last {
            let length = section[row].distance(section[row + 1]);
            for column in 0..columns {
                let cell = [(0, 0), (0, 1), (1, 1), (1, 0)];
                let top = cell.map(|(rise, run)| {
                    let at = points[row + rise][column + run] + up;
                    Corner::new(at)
                        .smooth(normal(row + rise))
                        .mapped(at.x, v + length * rise as f32)
                });
                d.polygon(self.paint, normal(row), Vec3::Y, &top);
                let is_inner = row > 0 && 0 < column && column + 1 < columns;
                if d.shows(Level::Middle) && (!is_inner || self.is_small()) {
                    let under = cell.map(|(rise, run)| points[row + rise][column + run]);
                    d.face(self.underside(d), -normal(row), under);
                }
            }
            v += length;
        }
        for edge in points[0].windows(2) {
            self.edge(d, self.paint.times(0.75), [edge[0], edge[1]], Vec3::Z);
        }
        // Each side caps its own half of the ridge.
        if d.shows(Level::Middle) && !self.is_small() {
            let width = if self.is_soft() { 0.5 } else { 0.2 };
            let slope = (section[last - 1] - section[last]).normalize();
            let (down, lift) = (vec3(0.0, slope.y, slope.x) * width, Vec3::Y * 0.09);
            for (number, ridge) in points[last].windows(2).enumerate() {
                let [from, to] = [ridge[0] + up + lift, ridge[1] + up + lift];
                let paint = self
                    .paint
                    .times(if self.is_soft() { 0.8 } else { 1.25 })
                    .varied(luck.nth(number));
                d.face(paint, normal(last), [from, to, to + down, from + down]);
                if d.is_near() {
                    d.face(
                        paint.shaded(0.6),
                        Vec3::Z,
                        [from + down, to + down, to + down - lift, from + down - lift],
                    );
                }
            }
            for (at, out) in [(points[last][0], Vec3::NEG_X), (points[last][columns], Vec3::X)] {
                let at = at + up;
                d.face(self.paint, out, [at, at + down, at + down + lift, at + lift]);
            }
        }
    }

    fn underside(&self, d: &Draft) -> Paint {
        if self.paint.stuff == Stuff::Thatch {
            self.paint.times(0.5)
        } else {
            d.look.planks.times(0.6)
        }
    }

    /// The thickness that shows above a line on the underside.
    fn edge(&self, d: &mut Draft, paint: Paint, [from, to]: [Vec3; 2], out: Vec3) {
        if d.shows(if self.is_small() { Level::Middle } else { Level::Far }) {
            let (up, round) = (Vec3::Y * self.thickness(), if self.is_soft() { 0.9 } else { 0.0 });
            let low = |at| Corner::new(at).smooth(out - Vec3::Y * round * 0.5).shaded(0.75);
            let high = |at: Vec3| Corner::new(at + up).smooth(out + Vec3::Y * round);
            let grain = if paint.stuff == Stuff::Timber { to - from } else { Vec3::Y };
            d.polygon(paint, out, grain, &[low(from), low(to), high(to), high(from)]);
        }
    }

    /// The end that faces x.
    fn end(&self, d: &mut Draft, section: &[Vec2], end: End) {
        if end == End::Buried {
            return;
        }
        let up = Vec3::Y * self.thickness();
        let point = |at: Vec2, hand: f32| vec3(self.reach(end, at.x), at.y, at.x * hand);
        let verge = if self.paint.stuff == Stuff::Thatch {
            self.paint.times(0.85)
        } else {
            d.look.timber.times(1.3)
        };
        let mut has_eaves = false;
        for band in section.windows(2) {
            let corners = [
                point(band[0], 1.0),
                point(band[0], -1.0),
                point(band[1], -1.0),
                point(band[1], 1.0),
            ];
            if corners[2].x > corners[0].x - 1e-3 {
                self.edge(d, verge, [corners[0], corners[3]], Vec3::X);
                self.edge(d, verge, [corners[1], corners[2]], Vec3::X);
                continue;
            }
            d.face(self.paint, Vec3::ONE.with_z(0.0), corners.map(|at| at + up));
            if !std::mem::replace(&mut has_eaves, true) {
                self.edge(d, self.paint.times(0.75), [corners[0], corners[1]], Vec3::X);
                if d.shows(Level::Middle) {
                    d.face(self.underside(d), Vec3::NEG_Y, corners);
                }
            }
        }
        if end != End::Hip {
            self.gable(d, section, end);
        }
    }

    fn gable(&self, d: &mut Draft, section: &[Vec2], end: End) {
        let cut = if end == End::HalfHip { self.gable_cut() } else { 0.0 };
        let mut line = vec![vec2(self.half.y, self.eaves)];
        line.extend(section[1..].iter().filter(|at| at.x > cut));
        line.push(vec2(cut, self.under(cut)));
        // It ends inside the roof's thickness.
        let tuck = if d.level == Level::Distant { 1.0 } else { 0.3 } * self.thickness();
        let corner = |at: &Vec2, hand: f32| {
            let y = if at.x < self.half.y { at.y + tuck } else { at.y };
            Corner::new(vec3(self.half.x, y, at.x * hand)).shaded(0.72)
        };
        let mut corners = Vec::new();
        if line.len() > 2 {
            corners.push(Corner::new(vec3(self.half.x, self.eaves, 0.0)));
        }
        corners.extend(line.iter().map(|at| corner(at, 1.0)));
        corners.extend(line.iter().rev().skip(usize::from(cut == 0.0)).map(|at| corner(at, -1.0)));
        d.polygon(self.gable, Vec3::X, Vec3::Y, &corners);
    }

    /// Half of the width of the top of the wall under a half hip.
    pub fn gable_cut(&self) -> f32 {
        (KNOTS[1] * self.half.y - self.overhang.x / self.hip_run()).max(0.0)
    }
}
