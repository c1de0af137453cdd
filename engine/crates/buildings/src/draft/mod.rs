//! A structure while it is being described: its faces, its solids and its fittings.

mod faces;
mod shapes;

use glam::{Mat3, Vec2, Vec3, vec3};
use landloom_mesh::{Bounds, GroupKind, Mesh, Vertex};

pub use faces::Corner;

use crate::look::{Look, Paint};
use crate::{Fittings, Solid, Stuff};

/// What the far level leaves out reaches no further than this from what it keeps.
const TRIMMINGS_M: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Everything, in relief.
    Near,
    /// Beams and frames lie flat.
    Middle,
    /// Masses, chimneys and panes.
    Far,
    /// Walls and a roof.
    Distant,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Near, Self::Middle, Self::Far, Self::Distant];
}

pub struct Draft {
    pub level: Level,
    pub look: Look,
    /// The height at which foundations end, which is below the floor.
    pub foot: f32,
    /// How much everything rises for each metre along x.
    pub slope: f32,
    /// How much wider everything grows, in x and z, for each metre above the floor.
    pub flare: Vec2,
    /// Whether faces are kept, or only measured.
    is_drawn: bool,
    turn: Mat3,
    shift: Vec3,
    vertices: Vec<Vertex>,
    triangles: Vec<(Stuff, [u32; 3])>,
    reach: [Vec3; 2],
    solids: Vec<Solid>,
    fittings: Fittings,
}

impl Draft {
    pub fn new(level: Level, is_drawn: bool, look: Look, foot: f32) -> Self {
        Self {
            level,
            look,
            foot,
            slope: 0.0,
            flare: Vec2::ZERO,
            is_drawn,
            turn: Mat3::IDENTITY,
            shift: Vec3::ZERO,
            vertices: Vec::new(),
            triangles: Vec::new(),
            reach: [Vec3::ZERO; 2],
            solids: Vec::new(),
            fittings: Fittings::default(),
        }
    }

    pub fn is_near(&self) -> bool {
        self.level == Level::Near
    }

    /// Whether this level keeps what is last seen at `level`.
    pub fn shows(&self, level: Level) -> bool {
        self.level <= level
    }

    pub fn by_level<T: Copy>(&self, choices: [T; 4]) -> T {
        choices[self.level as usize]
    }

    /// Describes something in a frame of its own.
    pub fn within(&mut self, turn: Mat3, origin: Vec3, describe: impl FnOnce(&mut Self)) {
        let outer = (self.turn, self.shift);
        (self.turn, self.shift) = (outer.0 * turn, outer.0 * origin + outer.1);
        describe(self);
        (self.turn, self.shift) = outer;
    }

    pub fn at(&mut self, origin: Vec3, describe: impl FnOnce(&mut Self)) {
        self.within(Mat3::IDENTITY, origin, describe);
    }

    /// A quarter of a turn takes z to x.
    pub fn turned(&mut self, origin: Vec3, turns: f32, describe: impl FnOnce(&mut Self)) {
        let Vec2 { x: cosine, y: sine } = circle(turns);
        let turn = Mat3::from_cols(vec3(cosine, 0.0, -sine), Vec3::Y, vec3(sine, 0.0, cosine));
        self.within(turn, origin, describe);
    }

    /// Describes something on the front, right, back or left of a box, with x along that wall and z
    /// out of it. `describe` is given half of the wall's width.
    pub fn on_side(&mut self, side: usize, half: Vec2, describe: impl FnOnce(&mut Self, f32)) {
        let (along, out) = if side.is_multiple_of(2) { (half.x, half.y) } else { (half.y, half.x) };
        self.turned(Vec3::ZERO, side as f32 / 4.0, |d| d.at(Vec3::Z * out, |d| describe(d, along)));
    }

    /// Where a point of the present frame lies in the structure's.
    fn own(&self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = self.turn * point + self.shift;
        let spread = 1.0 + self.flare * y.clamp(0.0, 30.0);
        vec3(x * spread.x, y + x * self.slope, z * spread.y)
    }

    /// Widens the bounds to hold a point.
    pub fn reaches(&mut self, point: Vec3) {
        let point = self.own(point);
        self.reach = [self.reach[0].min(point), self.reach[1].max(point)];
    }

    pub fn solid(&mut self, paint: Paint, corners: impl IntoIterator<Item = Vec3>) {
        if !self.is_drawn {
            let corners_m = corners.into_iter().map(|corner| self.own(corner)).collect();
            self.solids.push(Solid { corners_m, stuff: paint.stuff });
        }
    }

    pub fn solid_box(&mut self, paint: Paint, low: Vec3, high: Vec3) {
        self.solid(paint, shapes::box_corners(low, high));
    }

    pub fn smokes(&mut self, point: Vec3) {
        self.fittings.chimneys_m.push(self.own(point));
    }

    pub fn shines(&mut self, point: Vec3) {
        self.reaches(point);
        self.fittings.lights_m.push(self.own(point));
    }

    pub fn spins(&mut self, hub: Vec3) {
        self.fittings.hub_m = Some(self.own(hub));
    }

    pub fn into_mesh(self, error_m: f32) -> Mesh {
        let mesh = Mesh::build(|writer| {
            writer.kind(GroupKind::Sheet).strays(error_m);
            let ids: Vec<_> = self.vertices.iter().map(|&vertex| writer.vertex(vertex)).collect();
            for &(stuff, corners) in &self.triangles {
                writer.material(stuff as u32).triangle(corners.map(|at| ids[at as usize]));
            }
        });
        mesh.expect("sizes are clamped, so the mesh is finite and small")
    }

    pub fn into_fittings(self) -> Fittings {
        let bounds = Bounds::around([self.reach[0] - TRIMMINGS_M, self.reach[1] + TRIMMINGS_M]);
        Fittings { bounds, ..self.fittings }
    }

    pub fn into_solids(self) -> Vec<Solid> {
        self.solids
    }
}

/// The cosine and the sine of some turns.
pub fn circle(turns: f32) -> Vec2 {
    const QUARTERS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let quarters = (4.0 * turns) as i32;
    if quarters as f32 == 4.0 * turns {
        return QUARTERS[(quarters & 3) as usize];
    }
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cosine, sine)
}

/// How many parts of about `each` fill a length: at least one.
pub fn count(length: f32, each: f32) -> usize {
    ((length / each + 0.5) as usize).max(1)
}

/// Each of some equal parts of a stretch, with its number and its two ends.
pub fn parts(from: f32, to: f32, count: usize) -> impl Iterator<Item = (usize, f32, f32)> {
    let at = move |edge: usize| from + (to - from) * edge as f32 / count as f32;
    (0..count).map(move |part| (part, at(part), at(part + 1)))
}
