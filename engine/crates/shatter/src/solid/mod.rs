//! Shapes that can be broken.
//!
//! A solid is a set of convex cells that share numbered points. Cutting a convex cell leaves a
//! convex cap, so even a hollow pot needs no polygon with holes; and since neighbours cut a shared
//! edge at one numbered point, every piece is closed whatever the rounding.

mod cut;
mod hull;
mod lathe;
mod skin;
mod voronoi;

use glam::{DVec3, Vec3};
use landloom_mesh::Mesh;

pub(crate) use self::skin::Skin;
use crate::{Coat, ShatterError, Substance};

/// The sizes that single precision draws well.
const SIZES_M: std::ops::RangeInclusive<f64> = 1e-4..=1e4;

/// A convex or lathed shape, in metres, with y up. A prop's foot is at the origin.
#[derive(Clone, Debug)]
pub struct Solid {
    pub(crate) points: Vec<DVec3>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) outside: Coat,
    pub(crate) inside: Coat,
}

pub(crate) type Cell = Vec<Face>;

/// A convex polygon, anticlockwise from outside its cell.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub corners: Vec<Corner>,
    pub side: Side,
    pub normal: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Outer,
    /// Where it has broken.
    Broken,
    /// Against another cell, and so never drawn.
    Joint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: u32,
    pub normal: Vec3,
    /// Multiplies the coat.
    pub tone: f32,
    /// To the sky.
    pub openness: f32,
}

impl Face {
    pub fn flat(points: impl IntoIterator<Item = u32>, side: Side, normal: DVec3) -> Self {
        let corner = |point| Corner { point, normal: normal.as_vec3(), tone: 1.0, openness: 1.0 };
        Self { corners: points.into_iter().map(corner).collect(), side, normal }
    }

    /// The points of the triangles of a fan.
    fn fan(&self) -> impl Iterator<Item = [usize; 3]> {
        let first = self.corners[0].point;
        (self.corners.windows(2).skip(1))
            .map(move |pair| [first, pair[0].point, pair[1].point].map(|point| point as usize))
    }
}

impl Solid {
    fn of(points: Vec<DVec3>, cells: Vec<Cell>) -> Self {
        let grey = |shade| Coat::new(Substance::Plain, Vec3::splat(shade));
        Self { points, cells, outside: grey(0.3), inside: grey(0.5) }
    }

    /// The same shape, made of `outside`, and of `inside` where it breaks. It starts plain grey.
    #[must_use]
    pub fn coated(self, outside: Coat, inside: Coat) -> Self {
        Self { outside, inside, ..self }
    }

    /// The room that it takes up, less its hollows.
    pub fn volume_m3(&self) -> f64 {
        self.mass().0
    }

    /// Its volume, and the centre of that.
    pub(crate) fn mass(&self) -> (f64, DVec3) {
        let masses = self.cells.iter().map(|cell| self.mass_of(cell));
        let (volume, moment) = masses.fold((0.0, DVec3::ZERO), |sum, (volume, centre)| {
            (sum.0 + volume, sum.1 + volume * centre)
        });
        (volume, moment / volume)
    }

    fn mass_of(&self, cell: &Cell) -> (f64, DVec3) {
        let apex = self.points[cell[0].corners[0].point as usize];
        let (mut volume, mut moment) = (0.0, DVec3::ZERO);
        for triangle in cell.iter().flat_map(Face::fan) {
            let [a, b, c] = triangle.map(|point| self.points[point] - apex);
            let share = a.dot(b.cross(c)) / 6.0;
            volume += share;
            moment += share * (a + b + c) / 4.0;
        }
        (volume, if volume > 0.0 { apex + moment / volume } else { apex })
    }

    /// The places of the corners of all its faces.
    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        let corners = self.cells.iter().flatten().flat_map(|face| &face.corners);
        corners.map(|corner| self.points[corner.point as usize])
    }

    /// Multiplies each corner's tone and openness by what `shade` gives for its place and normal.
    pub(crate) fn shaded(mut self, shade: impl Fn(DVec3, DVec3) -> (f64, f64)) -> Self {
        for corner in self.cells.iter_mut().flatten().flat_map(|face| &mut face.corners) {
            let (tone, openness) = shade(self.points[corner.point as usize], corner.normal.into());
            corner.tone *= tone as f32;
            corner.openness *= openness as f32;
        }
        self
    }

    /// Refuses a shape whose own mesh is not sound.
    fn checked(self, fault: fn(&'static str) -> ShatterError) -> Result<Self, ShatterError> {
        let is_sound = is_sound(&Skin::of(&self, DVec3::ZERO).into_mesh());
        is_sound.then_some(self).ok_or(fault("would make faces too thin for single precision"))
    }
}

/// Rounding may also have left nothing at all.
fn is_sound(mesh: &Mesh) -> bool {
    mesh.triangle_count() >= 4 && mesh.validate().is_valid()
}

/// The lowest and highest corners of the box round some points.
pub(crate) fn box_round(points: impl Iterator<Item = DVec3>) -> [DVec3; 2] {
    points.fold([DVec3::MAX, DVec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// The longest side of that box.
fn size_m(points: impl Iterator<Item = DVec3>) -> f64 {
    let [low, high] = box_round(points);
    (high - low).max_element()
}
