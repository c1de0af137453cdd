//! The simple solids of revolution.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

use super::revolve::{Revolver, Row, Unrolled};
use crate::writer::sagitta_m;
use crate::{GroupKind, Shape, Writer};

/// A capped cylinder that stands on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder(Cone);

impl Cylinder {
    /// A cylinder from y = 0 up to `height_m`.
    pub fn new(radius_m: f32, height_m: f32) -> Self {
        Self(Cone::new(radius_m, height_m).top_radius_m(radius_m))
    }
}

impl Shape for Cylinder {
    fn write(&self, writer: &mut Writer) {
        if writer.positive("a cylinder's radius_m", self.0.radius_m)
            && writer.positive("a cylinder's height_m", self.0.height_m)
        {
            self.0.write(writer);
        }
    }
}

/// A capped cone that stands on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    radius_m: f32,
    top_radius_m: f32,
    height_m: f32,
}

impl Cone {
    /// A cone with its point at `height_m`.
    pub fn new(radius_m: f32, height_m: f32) -> Self {
        Self { radius_m, top_radius_m: 0.0, height_m }
    }

    /// Ends it in a flat top, which may be wider than the base.
    #[must_use]
    pub fn top_radius_m(self, top_radius_m: f32) -> Self {
        Self { top_radius_m, ..self }
    }
}

impl Shape for Cone {
    fn write(&self, writer: &mut Writer) {
        let Self { radius_m, top_radius_m, height_m } = *self;
        if writer.positive("a cone's radius_m", radius_m)
            && writer.not_negative("a cone's top_radius_m", top_radius_m)
            && writer.positive("a cone's height_m", height_m)
        {
            let widest_m = radius_m.max(top_radius_m);
            let sides = writer.segments(widest_m, 1.0);
            writer.kind(GroupKind::Solid).strays(sagitta_m(widest_m, sides as f32));
            let mut revolver = Revolver::new(sides);
            let outline = [[0.0, 0.0], [radius_m, 0.0], [top_radius_m, height_m], [0.0, height_m]];
            for edge in outline.windows(2) {
                revolver.straight(writer, edge[0].into(), edge[1].into());
            }
        }
    }
}

/// A sphere about the origin. Each half has a UV chart centred on its pole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    radius_m: f32,
}

impl Sphere {
    /// A sphere of `radius_m`.
    pub fn new(radius_m: f32) -> Self {
        Self { radius_m }
    }
}

impl Shape for Sphere {
    fn write(&self, writer: &mut Writer) {
        if writer.positive("a sphere's radius_m", self.radius_m) {
            Capsule::new(self.radius_m, 2.0 * self.radius_m).write(writer);
        }
    }
}

/// An upright cylinder with round ends, about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    radius_m: f32,
    height_m: f32,
}

impl Capsule {
    /// A capsule that measures `height_m` from tip to tip.
    pub fn new(radius_m: f32, height_m: f32) -> Self {
        Self { radius_m, height_m }
    }
}

impl Shape for Capsule {
    fn write(&self, writer: &mut Writer) {
        let Self { radius_m, height_m } = *self;
        let waist_m = 0.5 * height_m - radius_m;
        if !(writer.positive("a capsule's radius_m", radius_m)
            && writer.positive("a capsule's height_m", height_m)
            && (waist_m >= 0.0
                || writer.refuse("a capsule's height_m", height_m, "at least twice its radius")))
        {
            return;
        }
        let sides = writer.segments(radius_m, 0.5);
        let steps = sides.div_ceil(4);
        let error_m = sagitta_m(radius_m, sides as f32) + sagitta_m(radius_m, 4.0 * steps as f32);
        writer.kind(GroupKind::Solid).strays(error_m);
        // Rows are counted from the pole at `end`. Two sines make the pole and the equator exact.
        let row = |end: f32, step: u32| {
            let angle = |step: u32| FRAC_PI_2 * (step as f32 / steps as f32);
            let normal = Vec2::new(libm::sinf(angle(step)), end * libm::sinf(angle(steps - step)));
            let point_m = normal * radius_m + Vec2::Y * (end * waist_m);
            Row { point_m, normal, along_m: -end * radius_m * angle(step) }
        };
        let chart = |end: f32| Unrolled { radius_m: 0.0, along_m: 0.0, flare: -end };
        let mut revolver = Revolver::new(sides);
        revolver.band(writer, chart(-1.0), (0..=steps).map(|step| row(-1.0, step)));
        revolver.straight(writer, row(-1.0, steps).point_m, row(1.0, steps).point_m);
        revolver.band(writer, chart(1.0), (0..=steps).rev().map(|step| row(1.0, step)));
    }
}

/// A ring that lies level about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torus {
    ring_radius_m: f32,
    tube_radius_m: f32,
}

impl Torus {
    /// A tube of `tube_radius_m`, whose middle is `ring_radius_m` from the axis.
    pub fn new(ring_radius_m: f32, tube_radius_m: f32) -> Self {
        Self { ring_radius_m, tube_radius_m }
    }
}

impl Shape for Torus {
    fn write(&self, writer: &mut Writer) {
        let Self { ring_radius_m: ring_m, tube_radius_m: tube_m } = *self;
        if !(writer.positive("a torus's ring_radius_m", ring_m)
            && writer.positive("a torus's tube_radius_m", tube_m)
            && (tube_m < ring_m
                || writer.refuse("a torus's tube_radius_m", tube_m, "less than its ring's")))
        {
            return;
        }
        let (sides, steps) = (writer.segments(ring_m + tube_m, 0.5), writer.segments(tube_m, 0.5));
        let error_m = sagitta_m(ring_m + tube_m, sides as f32) + sagitta_m(tube_m, steps as f32);
        writer.kind(GroupKind::Solid).strays(error_m);
        let row = |step: u32| {
            let angle = |step: u32| TAU * step as f32 / steps as f32 - PI;
            let (sine, cosine) = libm::sincosf(angle(step % steps));
            let normal = Vec2::new(cosine, sine);
            Row {
                point_m: Vec2::X * ring_m + normal * tube_m,
                normal,
                along_m: tube_m * angle(step),
            }
        };
        // This radius stretches the outside as much as it squeezes the inside.
        let chart = Unrolled::cylinder(((ring_m - tube_m) * (ring_m + tube_m)).sqrt());
        Revolver::new(sides).band(writer, chart, (0..=steps).map(row));
    }
}
