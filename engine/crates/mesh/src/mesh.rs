//! A finished mesh, as plain arrays.

use std::ops::Range;
use std::time::Duration;

use crate::{Bounds, Indices, Vertex};

/// Whether triangles enclose a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GroupKind {
    /// With the mesh's other solid groups it has no open edge, so back faces can be culled.
    Solid,
    /// An open surface, such as leaf cards, which may be seen from both sides.
    Sheet,
}

/// A run of triangles that share a material.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The material's number, which is the same at every detail level.
    pub slot: u32,
    /// Whether it is closed or open.
    pub kind: GroupKind,
    /// Its part of the index buffer, in indices.
    pub indices: Range<u32>,
}

impl Group {
    /// A group that covers `indices`.
    pub fn new(slot: u32, kind: GroupKind, indices: Range<u32>) -> Self {
        Self { slot, kind, indices }
    }
}

/// Indexed triangles, grouped by material.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// The vertex buffer.
    pub vertices: Vec<Vertex>,
    /// The index buffer.
    pub indices: Indices,
    /// The groups, which partition the index buffer in order.
    pub groups: Vec<Group>,
    /// The smallest box round the vertices.
    pub bounds: Bounds,
    /// For each vertex, the point of the surface that it stands for. Vertices that were split at a
    /// hard edge, a seam or a material border have the same number.
    pub identities: Vec<u32>,
    /// The farthest that the triangles lie from the shape that they stand for.
    pub error_m: f32,
    pub(crate) build_time: Duration,
    /// The working memory that the writer held beside the arrays above.
    pub(crate) scratch_bytes: usize,
}

impl Mesh {
    /// A mesh of arrays made elsewhere, unchecked. Vertices at one position share an identity.
    pub fn from_arrays(vertices: Vec<Vertex>, indices: Vec<u32>, groups: Vec<Group>) -> Self {
        // Adding zero turns -0 into 0.
        let place =
            |&index: &usize| (vertices[index].position_m + 0.0).to_array().map(f32::to_bits);
        let mut order: Vec<usize> = (0..vertices.len()).collect();
        order.sort_by_key(place);
        let mut identities = vec![0; vertices.len()];
        for same in order.chunk_by(|a, b| place(a) == place(b)) {
            same.iter().for_each(|&index| identities[index] = same[0] as u32);
        }
        Self {
            bounds: Bounds::around(vertices.iter().map(|vertex| vertex.position_m)),
            indices: Indices::new(indices),
            vertices,
            groups,
            identities,
            error_m: 0.0,
            build_time: Duration::ZERO,
            scratch_bytes: 0,
        }
    }

    /// The vertex buffer's contents.
    pub fn vertex_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.vertices)
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }
}

/// Meshes are equal whatever they cost to build.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices
            && self.indices == other.indices
            && self.groups == other.groups
            && self.bounds == other.bounds
            && self.identities == other.identities
            && self.error_m == other.error_m
    }
}
