//! Boxes, with sharp, bevelled or rounded edges.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use glam::{Vec2, Vec3};

use super::cube::{Lattice, SIDES};
use crate::writer::sagitta_m;
use crate::{Chart, GroupKind, Shape, Vertex, Writer};

/// A box about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    size_m: Vec3,
    edge_m: f32,
    is_round: bool,
}

impl Cuboid {
    /// A box that measures `width_m` along x, `height_m` along y and `depth_m` along z.
    pub fn new(width_m: f32, height_m: f32, depth_m: f32) -> Self {
        Self { size_m: Vec3::new(width_m, height_m, depth_m), edge_m: 0.0, is_round: false }
    }

    /// Rounds the edges and corners. The radius is less than half the shortest side.
    #[must_use]
    pub fn rounded(self, radius_m: f32) -> Self {
        Self { edge_m: radius_m, is_round: true, ..self }
    }

    /// Cuts the edges and corners flat, taking `inset_m` from the rim of each side.
    #[must_use]
    pub fn bevelled(self, inset_m: f32) -> Self {
        Self { edge_m: inset_m, is_round: false, ..self }
    }

    fn write_sharp(&self, writer: &mut Writer) {
        Lattice { cells: 1 }.write(writer, |side, node| {
            let position_m = (node.as_vec3() - 0.5) * self.size_m;
            let uv_m = Vec2::new(position_m.dot(side.u), position_m.dot(side.v));
            Vertex::new(position_m, side.normal, side.u, uv_m)
        });
    }

    fn write_rounded(&self, writer: &mut Writer) {
        let (radius_m, core_m) = (self.edge_m, 0.5 * self.size_m - self.edge_m);
        // Each side takes an eighth of a turn of its edges. A corner's cells sag by their diagonals.
        let steps = writer.segments(radius_m, 0.5).div_ceil(8);
        writer.strays(sagitta_m(radius_m, 8.0 * steps as f32 / SQRT_2));
        Lattice { cells: 2 * steps + 1 }.write(writer, |side, node| {
            let end = (node.as_vec3() - (steps as f32 + 0.5)).signum();
            let from_flat = node.as_vec3() - (steps as f32 + 0.5) - 0.5 * end;
            let angles = from_flat * (FRAC_PI_4 / steps as f32);
            let normal = angles.map(libm::tanf).normalize();
            let unrolled_m = end * core_m + angles * radius_m;
            let uv_m = Vec2::new(unrolled_m.dot(side.u), unrolled_m.dot(side.v));
            Vertex::new(end * core_m + normal * radius_m, normal, side.u, uv_m)
        });
    }

    fn write_bevelled(&self, writer: &mut Writer) {
        let core_m = 0.5 * self.size_m - self.edge_m;
        let identity = writer.new_identities(24);
        // Each corner of the core has a point on each of the three sides that meet there.
        let point = |corner: Vec3, normal: Vec3| crate::Point {
            identity: identity
                + 3 * corner.is_negative_bitmask()
                + normal.abs().max_position() as u32,
            position_m: corner * core_m + normal * self.edge_m,
        };
        writer.smoothing(None).chart(Chart::PerFace);
        for side in SIDES {
            let (normal, outward) = (side.normal, [side.u, side.v, -side.u, -side.v]);
            writer.face(&outward.map(|out| point(normal + out + normal.cross(out), normal)));
            for out in outward {
                let along = normal.cross(out);
                let (start, end) = (normal + out - along, normal + out + along);
                // Two sides meet at an edge and three at a corner, and only one of them writes it.
                if normal.abs().max_position() < out.abs().max_position() {
                    let edge = [(start, normal), (start, out), (end, out), (end, normal)];
                    writer.face(&edge.map(|(corner, normal)| point(corner, normal)));
                }
                if normal.x != 0.0 {
                    writer.face(&[normal, out, along].map(|normal| point(end, normal)));
                }
            }
        }
    }
}

impl Shape for Cuboid {
    fn write(&self, writer: &mut Writer) {
        let edge = "a box's rounding or bevel";
        if writer.positive("a box's width_m", self.size_m.x)
            && writer.positive("a box's height_m", self.size_m.y)
            && writer.positive("a box's depth_m", self.size_m.z)
            && writer.not_negative(edge, self.edge_m)
            && (2.0 * self.edge_m < self.size_m.min_element()
                || writer.refuse(edge, self.edge_m, "less than half its shortest side"))
        {
            writer.kind(GroupKind::Solid);
            // No point of a sharp corner is farther than this from the bevelled or rounded one.
            let corner_m = self.edge_m * if self.is_round { 0.733 } else { 1.155 };
            if corner_m <= writer.tolerance_m() {
                self.write_sharp(writer.strays(corner_m));
            } else if self.is_round {
                self.write_rounded(writer);
            } else {
                self.write_bevelled(writer);
            }
        }
    }
}
