//! Windows and doors. They stand proud of a wall that lies in x and y, and cut no hole in it.

use glam::{Vec2, Vec3, vec2, vec3};
use landloom_world::BuildingStyle as Style;

use super::props;
use super::roof::{End, Roof};
use crate::Stuff;
use crate::draft::{Corner, Draft, Level, circle};
use crate::look::Paint;
use crate::luck::Luck;

const PANE_PROUD_M: f32 = 0.035;
const FRAME_PROUD_M: f32 = 0.1;
const STEP_M: Vec2 = vec2(0.3, 0.18);

/// A window or a doorway.
#[derive(Clone, Copy)]
pub struct Opening {
    /// The middle of its lower edge.
    pub foot: Vec2,
    pub size: Vec2,
    pub is_arched: bool,
    pub frame: Paint,
}

impl Opening {
    pub fn new(d: &Draft, wall: Paint, foot: Vec2, size: Vec2) -> Self {
        let frame = match wall.stuff {
            Stuff::Rubble | Stuff::Brick => d.look.dressed.times(1.15),
            Stuff::Plaster if !d.look.is_framed => d.look.dressed.times(1.15),
            Stuff::Ashlar | Stuff::Adobe => wall.times(1.25),
            Stuff::Logs | Stuff::Planks => {
                Paint { colour: Stuff::Plaster.albedo() * 0.8, ..d.look.timber }
            }
            _ => d.look.timber,
        };
        Self { foot, size, is_arched: false, frame }
    }

    pub fn arched(self, is_arched: bool) -> Self {
        Self { is_arched, ..self }
    }

    fn border(&self) -> f32 {
        if self.frame.stuff == Stuff::Timber { 0.09 } else { 0.15 }
    }

    /// Anticlockwise from its lower left corner, grown by a margin.
    fn outline(&self, d: &Draft, margin: f32) -> Vec<Vec2> {
        let (radius, top) = (self.size.x / 2.0 + margin, self.size.y + margin);
        let mut outline = vec![vec2(-radius, -margin), vec2(radius, -margin)];
        match if self.is_arched { d.by_level([5, 3, 0, 0]) } else { 0 } {
            0 => outline.extend([vec2(radius, top), vec2(-radius, top)]),
            steps => outline.extend((0..=steps).map(|step| {
                let rise = radius.min(0.6 * top);
                circle(0.5 * step as f32 / steps as f32) * vec2(radius, rise)
                    + vec2(0.0, top - rise)
            })),
        }
        outline
    }

    /// Fills it, and frames it.
    pub fn fill(&self, d: &mut Draft, paint: Paint) {
        if !d.shows(Level::Far) {
            return;
        }
        let place = |at: Vec2, z: f32| Corner::new((self.foot + at).extend(z));
        let inner = self.outline(d, 0.0);
        let mapped = |&at: &Vec2| place(at, PANE_PROUD_M).mapped(at.x, at.y - self.size.y / 2.0);
        d.polygon(paint, Vec3::Z, Vec3::Y, &inner.iter().map(mapped).collect::<Vec<_>>());
        if d.level == Level::Middle {
            let outer: Vec<_> =
                self.outline(d, self.border()).iter().map(|&at| place(at, 0.02)).collect();
            d.polygon(self.frame, Vec3::Z, Vec3::Y, &outer);
        } else if d.is_near() {
            let [crest, outer] = [0.7, 1.15].map(|share| self.outline(d, share * self.border()));
            for from in 0..inner.len() {
                let to = (from + 1) % inner.len();
                let grain = (inner[to] - inner[from]).extend(0.0);
                let grain = if self.frame.stuff == Stuff::Timber { grain } else { Vec3::Y };
                let ridge = [place(crest[to], FRAME_PROUD_M), place(crest[from], FRAME_PROUD_M)];
                for (ring, z, open) in [(&inner, PANE_PROUD_M, 0.7), (&outer, -0.06, 0.85)] {
                    let foot = [from, to].map(|at| place(ring[at], z).shaded(open));
                    d.polygon(self.frame, Vec3::Z, grain, &[foot[0], foot[1], ridge[0], ridge[1]]);
                }
            }
        }
    }

    /// Glass and its bars.
    pub fn glaze(&self, d: &mut Draft, luck: Luck) {
        self.fill(d, Paint { open: luck.share("lit"), ..d.look.glass });
        if d.is_near() && self.size.x > 0.45 {
            let bar = d.look.bars;
            let (Vec2 { x, y }, half) = (self.foot, self.size.x / 2.0);
            d.panel(bar, [x - 0.025, x + 0.025], [y, y + self.size.y], 0.055);
            let bars = if self.size.y > 1.6 { 3 } else { 1 };
            for number in 1..=bars {
                let y = y + self.size.y * 1.1 * number as f32 / (bars + 1) as f32
                    * if bars > 1 { 0.85 } else { 1.0 };
                d.panel(bar, [x - half, x + half], [y - 0.022, y + 0.022], 0.05);
            }
        }
    }

    /// A window of a home, with whatever it has beside it and under it.
    pub fn window(&self, d: &mut Draft, has_shutters: bool, luck: Luck) {
        self.glaze(d, luck);
        let (Vec2 { x, y }, half, height) = (self.foot, self.size.x / 2.0, self.size.y);
        if d.shows(Level::Middle) && d.look.style == Style::Cane {
            let [top, lip] = [vec3(x, y + height + 0.12, 0.05), vec3(x, y + height - 0.15, 0.6)];
            let aside = Vec3::X * (half + 0.12);
            d.sheet(d.look.roof.times(0.9), [top - aside, top + aside, lip + aside, lip - aside]);
        } else if d.shows(Level::Middle) && has_shutters {
            for hand in [-1.0, 1.0] {
                let [hinge, tip] = [half + 0.08, 1.85 * half + 0.08].map(|out| x + hand * out);
                let swing = 0.12 + 0.12 * luck.nth(usize::from(hand > 0.0)).share("swing");
                let leaf = [
                    vec3(hinge, y, 0.09),
                    vec3(tip, y, swing),
                    vec3(tip, y + height, swing),
                    vec3(hinge, y + height, 0.09),
                ];
                d.face(d.look.trim, Vec3::Z, leaf);
                if d.is_near() {
                    let wall = |at: Vec3| at.with_z(-0.05);
                    let trim = d.look.trim.shaded(0.6);
                    d.face(trim, Vec3::X * hand, [leaf[1], leaf[2], wall(leaf[2]), wall(leaf[1])]);
                    d.face(trim, Vec3::Y, [leaf[2], leaf[3], wall(leaf[3]), wall(leaf[2])]);
                }
            }
        }
        let has_flowers = matches!(d.look.style, Style::Timbered | Style::Stone | Style::Log);
        if d.is_near() && has_flowers && has_shutters && luck.chance("flowers", 0.25) {
            d.relief(d.look.planks, [x - half - 0.05, x + half + 0.05], [y - 0.26, y - 0.06], 0.28);
            let (leaves, flowers) =
                (Paint::new(Stuff::Leaves, luck), Paint::from("flowers", Stuff::Leaves, luck));
            for (share, paint) in [(-0.62, flowers), (0.0, leaves.times(1.4)), (0.62, flowers)] {
                d.lump(paint, vec3(x + share * half, y - 0.08, 0.18), 0.14, 0.2);
            }
        }
    }

    /// A door, with steps down to the ground.
    pub fn door(&self, d: &mut Draft, paint: Paint) {
        self.fill(d, paint.shaded(0.85));
        let (Vec2 { x, y }, half) = (self.foot, self.size.x / 2.0);
        if d.is_near() {
            for share in [0.2, 0.68] {
                let y = y + share * self.size.y;
                d.panel(d.look.iron, [x - half, x + 0.5 * half], [y - 0.03, y + 0.03], 0.045);
            }
            let (x, y) = (x + 0.7 * half, y + 0.45 * self.size.y);
            d.relief(d.look.iron, [x - 0.03, x + 0.03], [y - 0.06, y + 0.06], 0.08);
        }
        let paint =
            if d.look.style == Style::Cane { d.look.planks } else { d.look.dressed.times(0.85) };
        let steps = (((y + 0.15) / STEP_M.y) as usize).clamp(1, 4);
        for step in 0..steps {
            let top = y - (y + 0.15) * step as f32 / steps as f32 - 0.02;
            let (wide, out) = (
                half + 0.15 + 0.04 * step as f32,
                STEP_M.x.min(1.0 / steps as f32) * (step + 1) as f32,
            );
            let [low, high] = [vec3(x - wide, d.foot, -0.05), vec3(x + wide, top, out + 0.05)];
            d.solid_box(paint, low, high);
            if d.shows(Level::Middle) {
                d.cuboid(paint, low, high, &[Vec3::NEG_Y, Vec3::NEG_Z]);
            }
        }
    }

    /// A little roof on brackets, or an awning, and perhaps a lantern beside it.
    pub fn porch(&self, d: &mut Draft, headroom: f32, luck: Luck) {
        let (x, half, top) = (self.foot.x, self.size.x / 2.0 + 0.3, self.foot.y + self.size.y);
        if luck.chance("lantern", 0.45) {
            props::wall_lantern(d, vec2(x + luck.sign("hand") * (half + 0.12), top - 0.35));
        }
        if !d.shows(Level::Middle) || !luck.chance("porch", 0.6) {
            return;
        }
        if d.look.style == Style::Adobe {
            props::awning(d, [x - half - 0.2, x + half + 0.2], top + 0.45, 0.95, luck);
        } else if headroom > top + 1.0 {
            let mut roof = Roof::new(d, vec2(0.35, half), top + 0.15, 0.75);
            (roof.ends[1], roof.gable, roof.overhang) =
                (End::Buried, d.look.planks, vec2(0.15, 0.15));
            d.turned(vec3(x, 0.0, 0.3), 0.75, |d| roof.write(d, luck));
            for x in [x - half + 0.08, x + half - 0.08].into_iter().take(d.by_level([2, 0, 0, 0])) {
                d.beam(d.look.timber, vec3(x, top - 0.45, -0.05), vec3(x, top + 0.22, 0.6), 0.09);
            }
        }
    }
}
