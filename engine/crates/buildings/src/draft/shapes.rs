//! Boxes, beams and turned shapes, without the faces that cannot be seen.

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use super::{Corner, Draft, circle};
use crate::look::Paint;

/// Bands of a turned shape are shaded as one where the cosine of their angle is above this.
const CREASE: f32 = 0.75;

/// Bit 0 of a corner's number says that its x is high, bit 1 its y, and bit 2 its z.
pub fn box_corners(low: Vec3, high: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|bits| {
        Vec3::from([0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { low[axis] } else { high[axis] }))
    })
}

impl Draft {
    /// A box without the faces that look along any of `hidden`.
    pub fn cuboid(&mut self, paint: Paint, low: Vec3, high: Vec3, hidden: &[Vec3]) {
        let corners = box_corners(low, high);
        for (out, face) in [
            (Vec3::X, [1, 3, 7, 5]),
            (Vec3::NEG_X, [0, 2, 6, 4]),
            (Vec3::Y, [2, 3, 7, 6]),
            (Vec3::NEG_Y, [0, 1, 5, 4]),
            (Vec3::Z, [4, 5, 7, 6]),
            (Vec3::NEG_Z, [0, 1, 3, 2]),
        ] {
            if !hidden.contains(&out) {
                self.face(paint, out, face.map(|corner| corners[corner]));
            }
        }
    }

    /// A box that stands on something.
    pub fn block(&mut self, paint: Paint, low: Vec3, high: Vec3) {
        self.cuboid(paint, low, high, &[Vec3::NEG_Y]);
    }

    /// The same, which also stops a body.
    pub fn solid_block(&mut self, paint: Paint, low: Vec3, high: Vec3) {
        self.block(paint, low, high);
        self.solid_box(paint, low, high);
    }

    /// A box on a wall. From afar it is only its front.
    pub fn relief(&mut self, paint: Paint, x: [f32; 2], y: [f32; 2], proud: f32) {
        if self.is_near() {
            self.cuboid(paint, vec3(x[0], y[0], -0.05), vec3(x[1], y[1], proud), &[Vec3::NEG_Z]);
        } else {
            self.panel(paint, x, y, proud);
        }
    }

    /// A timber in a wall, whose ends are hidden in others.
    pub fn strip(&mut self, paint: Paint, from: Vec2, to: Vec2, width: f32, proud: f32) {
        let aside = (to - from).normalize_or_zero().perp() * (width / 2.0);
        let grain = (to - from).extend(0.0);
        let front = [from - aside, to - aside, to + aside, from + aside];
        self.polygon(paint, Vec3::Z, grain, &front.map(|at| Corner::new(at.extend(proud))));
        for aside in [aside, -aside].into_iter().take(self.by_level([2, 0, 0, 0])) {
            let side = [(from, 0.0), (to, 0.0), (to, proud), (from, proud)];
            let side = side.map(|(at, z)| Corner::new((at + aside).extend(z)));
            self.polygon(paint.shaded(0.8), aside.extend(0.0), grain, &side);
        }
    }

    /// A convex outline in x and y, drawn out along z.
    pub fn prism(&mut self, paint: Paint, outline: &[Vec2], [back, front]: [f32; 2]) {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        for (z, out) in [(back, Vec3::NEG_Z), (front, Vec3::Z)] {
            let cap: Vec<_> = outline.iter().map(|at| Corner::new(at.extend(z))).collect();
            self.polygon(paint, out, Vec3::Y, &cap);
        }
        for (at, &from) in outline.iter().enumerate() {
            let to = outline[(at + 1) % outline.len()];
            let side = [from.extend(back), to.extend(back), to.extend(front), from.extend(front)];
            let out = (to - from).perp();
            self.face(paint, (out * out.dot(from - middle)).extend(0.0), side);
        }
    }

    /// A square beam whose ends are hidden.
    pub fn beam(&mut self, paint: Paint, from: Vec3, to: Vec3, width: f32) {
        self.along(from, to, |d, length| {
            d.lathe(paint, 4, &[(width / 2.0, 0.0), (width / 2.0, length)])
        });
    }

    /// A beam or a pole with both of its ends.
    pub fn rod(&mut self, paint: Paint, from: Vec3, to: Vec3, radius: f32, sides: usize) {
        self.along(from, to, |d, length| {
            d.lathe(paint, sides, &[(radius, 0.0), (radius, length)]);
            d.disc(paint.times(1.35), sides, radius, 0.0, Vec3::NEG_Y);
            d.disc(paint.times(1.35), sides, radius, length, Vec3::Y);
        });
    }

    /// Describes something whose y runs from one point to another, given how far that is.
    pub fn along(&mut self, from: Vec3, to: Vec3, describe: impl FnOnce(&mut Self, f32)) {
        let axis = (to - from).normalize_or(Vec3::Y);
        let across = if axis.y.abs() > 0.95 { axis.cross(Vec3::Z) } else { axis.cross(Vec3::Y) };
        let across = across.normalize();
        let turn = Mat3::from_cols(across, axis, across.cross(axis));
        self.within(turn, from, |d| describe(d, from.distance(to)));
    }

    pub fn disc(&mut self, paint: Paint, sides: usize, radius: f32, y: f32, out: Vec3) {
        let rim: Vec<_> = ring(sides, radius, y).map(Corner::new).collect();
        self.polygon(paint, out, Vec3::Y, &rim);
    }

    /// Turns a line of radii and heights about y. Its outside is on the right as it rises. A radius
    /// is to the middle of a side, and one side faces z. Four sides are flat, and more are smooth.
    pub fn lathe(&mut self, paint: Paint, sides: usize, line: &[(f32, f32)]) {
        let half = circle(0.5 / sides as f32);
        let step =
            |band: usize| vec2(line[band + 1].0 - line[band].0, line[band + 1].1 - line[band].1);
        let outward = |band: usize| -step(band).perp().normalize_or_zero();
        let mut v = line[0].1;
        for band in 0..line.len() - 1 {
            let (own, length) = (outward(band), step(band).length());
            let blended = |other: Option<usize>| {
                let other = other.filter(|&other| other + 1 < line.len()).map(outward);
                own + other.filter(|other| other.dot(own) > CREASE).unwrap_or_default()
            };
            let ends = [
                (line[band], blended(band.checked_sub(1)), v),
                (line[band + 1], blended(Some(band + 1)), v + length),
            ];
            let width = (line[band].0 + line[band + 1].0) * half.y / half.x;
            let mut facing = Vec2::X;
            for side in 0..sides {
                let corner = |end: usize, hand: f32| {
                    let ((radius, y), normal, v) = ends[end];
                    let way = facing.rotate(vec2(half.x, half.y * hand));
                    let lean = if sides > 4 { way } else { facing };
                    Corner::new(vec3(way.y * radius / half.x, y, way.x * radius / half.x))
                        .smooth(vec3(lean.y * normal.x, normal.y, lean.x * normal.x))
                        .mapped(side as f32 * width + hand * radius * half.y / half.x, v)
                };
                let out = vec3(facing.y * own.x, own.y, facing.x * own.x);
                let corners = [corner(0, -1.0), corner(0, 1.0), corner(1, 1.0), corner(1, -1.0)];
                let count = if line[band + 1].0 == 0.0 { 3 } else { 4 };
                self.polygon(paint, out, Vec3::Y, &corners[..count]);
                facing = facing.rotate(half).rotate(half);
            }
            v += length;
        }
    }

    /// The solid round a turned line.
    pub fn solid_lathe(&mut self, paint: Paint, sides: usize, line: &[(f32, f32)]) {
        self.solid(paint, line.iter().flat_map(|&(radius, y)| ring(sides, radius, y)));
    }

    /// A lump: a bush, a sack or a heap.
    pub fn lump(&mut self, paint: Paint, foot: Vec3, radius: f32, height: f32) {
        let round = [
            (0.7 * radius, 0.0),
            (radius, 0.42 * height),
            (0.7 * radius, 0.82 * height),
            (0.0, height),
        ];
        let small = [round[0], (radius, 0.62 * height), round[3]];
        let (line, sides) =
            if radius > 0.2 && self.is_near() { (&round[..], 6) } else { (&small[..], 5) };
        self.turned(foot, foot.x + foot.y, |d| d.lathe(paint, sides, line));
    }
}

fn ring(sides: usize, radius: f32, y: f32) -> impl Iterator<Item = Vec3> {
    let half = circle(0.5 / sides as f32);
    let ways = std::iter::successors(Some(half), move |way| Some(way.rotate(half).rotate(half)));
    ways.take(sides).map(move |way| vec3(way.y * radius / half.x, y, way.x * radius / half.x))
}
