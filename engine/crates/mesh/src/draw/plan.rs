//! Deciding how things are drawn, before any geometry is copied.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Affine3A, Vec3};

use crate::writer::Place;
use crate::{Bounds, Group, GroupKind, Mesh, MeshError};

/// A mesh placed in the scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its number among the plan's meshes.
    pub mesh: usize,
    /// Moves, turns, mirrors or evenly scales it.
    pub world_from_mesh: Affine3A,
    /// Whatever else needs a draw of its own, such as swaying in the wind.
    pub flags: u32,
    /// Whether it never moves and needs no origin of its own, so that it may be merged.
    pub is_static: bool,
}

impl Item {
    /// An item that may move, with no flags.
    pub fn new(mesh: usize, world_from_mesh: Affine3A) -> Self {
        Self { mesh, world_from_mesh, flags: 0, is_static: false }
    }

    /// The same item, marked as static.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { is_static: true, ..self }
    }

    /// The same item with `flags`. Items whose flags differ never share a draw.
    #[must_use]
    pub fn flagged(self, flags: u32) -> Self {
        Self { flags, ..self }
    }
}

/// How a draw's parts are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Method {
    /// One copy of the geometry, with a transform for each part.
    Instanced,
    /// Varied geometry in one buffer. Each part has its own range and transform, and is culled alone.
    Batched,
    /// Geometry already moved into place, relative to the draw's origin, and culled as a whole.
    Merged,
}

/// One group of one item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its number among the plan's items.
    pub item: usize,
    /// Its number among the groups of that item's mesh.
    pub group: usize,
    /// Its range in the index buffer that [`Plan::emit`] makes.
    pub indices: Range<u32>,
    /// Its box in the world, for culling.
    pub bounds: Bounds,
}

/// Parts that share a material, a pipeline and a pair of buffers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// How they are drawn.
    pub method: Method,
    /// Their material.
    pub slot: u32,
    /// Whether back faces can be culled.
    pub kind: GroupKind,
    /// Their items' flags.
    pub flags: u32,
    /// Whether their transforms mirror them, so that front faces wind clockwise. Never when merged.
    pub is_mirrored: bool,
    /// Where in the world merged geometry has its origin. Otherwise zero.
    pub origin_m: Vec3,
    /// The box round all the parts.
    pub bounds: Bounds,
    /// The parts, in the order of their items.
    pub parts: Vec<Part>,
}

/// The draws for a set of items. Slots are taken to name the same materials in all the meshes.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(super) meshes: &'a [&'a Mesh],
    pub(super) items: &'a [Item],
    draws: Vec<Draw>,
}

impl<'a> Plan<'a> {
    /// A mesh that is used this often with the same flags is instanced, even if it is static.
    pub const FEWEST_INSTANCES: usize = 4;

    /// Static items are merged within squares of this side, so that they can still be culled.
    pub const MERGE_CELL_M: f32 = 128.0;

    /// Decides how each group of each item is drawn. No geometry is copied.
    pub fn new(meshes: &'a [&'a Mesh], items: &'a [Item]) -> Result<Self, MeshError> {
        let mut uses = BTreeMap::new();
        let mut mirrored = Vec::with_capacity(items.len());
        for item in items {
            meshes.get(item.mesh).ok_or(MeshError::Missing { what: "mesh", index: item.mesh })?;
            let is_mirrored = Place::new(item.world_from_mesh)?.mirrored;
            *uses.entry((item.mesh, item.flags, is_mirrored)).or_insert(0) += 1;
            mirrored.push(is_mirrored);
        }
        let extents: Vec<_> = meshes.iter().map(|mesh| extents(mesh)).collect::<Result<_, _>>()?;

        let mut draws: BTreeMap<_, (Draw, BTreeMap<_, Range<u32>>, u32)> = BTreeMap::new();
        for (number, (item, is_mirrored)) in items.iter().zip(mirrored).enumerate() {
            let method = match uses[&(item.mesh, item.flags, is_mirrored)] {
                Self::FEWEST_INSTANCES.. => Method::Instanced,
                _ if item.is_static => Method::Merged,
                _ => Method::Batched,
            };
            let is_merged = method == Method::Merged;
            let position_m = Vec3::from(item.world_from_mesh.translation);
            let cell = (position_m / Self::MERGE_CELL_M).floor().with_y(0.0);
            let cell = if is_merged { cell } else { Vec3::ZERO };
            let is_mirrored = is_mirrored && !is_merged;
            for (group, &(bounds, count)) in extents[item.mesh].iter().enumerate() {
                if count == 0 {
                    continue;
                }
                let Group { slot, kind, .. } = meshes[item.mesh].groups[group];
                let bounds = bounds.transformed(item.world_from_mesh);
                let (flags, origin_m) = (item.flags, cell * Self::MERGE_CELL_M);
                let only = (method == Method::Instanced).then_some((item.mesh, group));
                let key =
                    (slot, kind, flags, is_mirrored, method, only, cell.as_i64vec3().to_array());
                let (draw, ranges, end) = draws.entry(key).or_insert_with(|| {
                    let parts = Vec::new();
                    let draw =
                        Draw { method, slot, kind, flags, is_mirrored, origin_m, bounds, parts };
                    (draw, BTreeMap::new(), 0)
                });
                // Geometry is stored once for each mesh, or when merged once for each item.
                let source = (if is_merged { number } else { item.mesh }, group);
                let after = end.checked_add(count).ok_or(MeshError::TooLarge)?;
                let indices =
                    ranges.entry(source).or_insert_with(|| std::mem::replace(end, after)..after);
                draw.parts.push(Part { item: number, group, indices: indices.clone(), bounds });
                draw.bounds = draw.bounds.union(bounds);
            }
        }
        Ok(Self { meshes, items, draws: draws.into_values().map(|entry| entry.0).collect() })
    }

    /// The draws, sorted by material.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }
}

/// Each group's box and count of indices.
fn extents(mesh: &Mesh) -> Result<Vec<(Bounds, u32)>, MeshError> {
    mesh.check_references()?;
    let extents = mesh.groups.iter().map(|group| {
        let indices = || mesh.triangles_of(group).flatten();
        let positions = indices().map(|index| mesh.vertices[index as usize].position_m);
        (Bounds::around(positions), indices().count() as u32)
    });
    Ok(extents.collect())
}
