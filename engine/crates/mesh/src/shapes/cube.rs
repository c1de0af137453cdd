//! The lattice on a cube's six sides, which boxes and rocks bend to their own shape.

use glam::{IVec3, UVec2, UVec3, Vec3};

use crate::{Vertex, Writer};

/// A side of the cube, and its UV chart's axes.
#[derive(Clone, Copy)]
pub struct Side {
    pub normal: Vec3,
    pub u: Vec3,
    pub v: Vec3,
}

pub const SIDES: [Side; 6] = [
    Side { normal: Vec3::NEG_X, u: Vec3::Z, v: Vec3::Y },
    Side { normal: Vec3::X, u: Vec3::NEG_Z, v: Vec3::Y },
    Side { normal: Vec3::NEG_Y, u: Vec3::X, v: Vec3::Z },
    Side { normal: Vec3::Y, u: Vec3::X, v: Vec3::NEG_Z },
    Side { normal: Vec3::NEG_Z, u: Vec3::NEG_X, v: Vec3::Y },
    Side { normal: Vec3::Z, u: Vec3::X, v: Vec3::Y },
];

/// A cube of `cells` cells a side. A node's coordinates run from 0 to `cells`.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub cells: u32,
}

impl Lattice {
    /// The node at a place on a side.
    pub fn node(self, side: Side, at: UVec2) -> UVec3 {
        let (cells, at) = (self.cells as i32, at.as_ivec2());
        let doubled = side.normal.as_ivec3() * cells
            + side.u.as_ivec3() * (2 * at.x - cells)
            + side.v.as_ivec3() * (2 * at.y - cells);
        ((doubled + IVec3::splat(cells)) / 2).as_uvec3()
    }

    pub fn places(self) -> impl Iterator<Item = UVec2> {
        (0..=self.cells).flat_map(move |y| (0..=self.cells).map(move |x| UVec2::new(x, y)))
    }

    /// One side's triangles. Diagonals point to the corners, where that is the short way across.
    pub fn triangles(self) -> impl Iterator<Item = [UVec2; 3]> {
        self.places().filter(move |at| at.max_element() < self.cells).flat_map(move |a| {
            let (b, c, d) = (a + UVec2::X, a + UVec2::ONE, a + UVec2::Y);
            if (2 * a.x < self.cells) == (2 * a.y < self.cells) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            }
        })
    }

    /// The nodes of every side's triangles.
    pub fn all_triangles(self) -> impl Iterator<Item = [UVec3; 3]> {
        let of_side = move |side| self.triangles().map(move |t| t.map(|at| self.node(side, at)));
        SIDES.into_iter().flat_map(of_side)
    }

    /// How many identities the nodes need.
    pub fn identities(self) -> u32 {
        6 * (self.cells + 1) * (self.cells + 1)
    }

    /// A node's identity, from the first side that holds it.
    pub fn identity(self, node: UVec3) -> u32 {
        let axis = (0..2).find(|&axis| node[axis].is_multiple_of(self.cells)).unwrap_or(2);
        let (side, row) = (2 * axis as u32 + node[axis] / self.cells, self.cells + 1);
        (side * row + node[(axis + 1) % 3]) * row + node[(axis + 2) % 3]
    }

    /// Writes all six sides. A vertex's position must depend on its node alone.
    pub fn write(self, writer: &mut Writer, vertex: impl Fn(Side, UVec3) -> Vertex) {
        let identity = writer.new_identities(self.identities());
        for side in SIDES {
            let first = writer.next_index();
            for node in self.places().map(|at| self.node(side, at)) {
                writer.put(identity + self.identity(node), || vertex(side, node));
            }
            for triangle in self.triangles() {
                writer.join(triangle.map(|at| first + at.y * (self.cells + 1) + at.x));
            }
        }
    }
}
