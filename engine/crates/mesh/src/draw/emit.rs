//! Making a planned draw's geometry.

use glam::{Affine3A, Vec3A};

use super::{Method, Plan};
use crate::{Mesh, MeshError, Writer};

impl Plan<'_> {
    /// Builds the geometry of the draw with this number: one group, which its parts' ranges divide.
    ///
    /// A solid of several materials is shared among several draws, and is closed in none alone.
    pub fn emit(&self, draw: usize) -> Result<Mesh, MeshError> {
        let draw =
            self.draws().get(draw).ok_or(MeshError::Missing { what: "draw", index: draw })?;
        let (mut copies, mut end) = (Vec::new(), 0);
        for part in &draw.parts {
            if part.indices.end > end {
                let item = &self.items[part.item];
                let mut transform = Affine3A::IDENTITY;
                if draw.method == Method::Merged {
                    transform = item.world_from_mesh;
                    transform.translation -= Vec3A::from(draw.origin_m);
                }
                copies.push((transform, Excerpt::new(self.meshes[item.mesh], part.group)));
                end = part.indices.end;
            }
        }
        Mesh::build(|writer| {
            writer.material(draw.slot).kind(draw.kind);
            for (transform, excerpt) in &copies {
                writer.placed(*transform, |writer| excerpt.write(writer));
            }
        })
    }
}

/// One group of a mesh, and the sorted vertices and identities that it uses.
struct Excerpt<'a> {
    mesh: &'a Mesh,
    group: usize,
    vertices: Vec<u32>,
    identities: Vec<u32>,
}

impl<'a> Excerpt<'a> {
    fn new(mesh: &'a Mesh, group: usize) -> Self {
        let sorted = |mut list: Vec<u32>| {
            list.sort_unstable();
            list.dedup();
            list
        };
        let vertices = sorted(mesh.triangles_of(&mesh.groups[group]).flatten().collect());
        let identities = sorted(vertices.iter().map(|&k| mesh.identities[k as usize]).collect());
        Self { mesh, group, vertices, identities }
    }

    fn write(&self, writer: &mut Writer) {
        let rank = |list: &[u32], value: u32| list.partition_point(|&other| other < value) as u32;
        let (mesh, first) = (self.mesh, writer.next_index());
        let identity = writer.strays(mesh.error_m).new_identities(self.identities.len() as u32);
        for &index in &self.vertices {
            let offset = rank(&self.identities, mesh.identities[index as usize]);
            writer.put(identity + offset, || mesh.vertices[index as usize]);
        }
        for corners in mesh.triangles_of(&mesh.groups[self.group]) {
            writer.join(corners.map(|index| first + rank(&self.vertices, index)));
        }
    }
}
