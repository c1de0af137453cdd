//! Shapes in named dimensions.

mod cube;
mod cuboid;
mod displaced;
mod facets;
mod flat;
mod lathe;
mod prism;
mod revolve;
mod rock;
mod round;

pub use cuboid::Cuboid;
pub(crate) use displaced::Cut;
pub use displaced::Displaced;
pub use flat::{Card, Plane};
pub use lathe::Lathe;
pub use prism::Prism;
pub use rock::Rock;
pub use round::{Capsule, Cone, Cylinder, Sphere, Torus};

use crate::{Group, Mesh, MeshError, Writer};

/// Something that [`Writer::add`] can write. A game may add shapes of its own.
pub trait Shape {
    /// Writes the shape. This runs twice, and must write the same both times.
    fn write(&self, writer: &mut Writer);
}

impl<S: Shape + ?Sized> Shape for &S {
    fn write(&self, writer: &mut Writer) {
        (**self).write(writer);
    }
}

/// A finished mesh is copied as it is, with its own slots and its error.
impl Shape for Mesh {
    fn write(&self, writer: &mut Writer) {
        if let Err(error) = self.check_references() {
            return writer.fail(error);
        }
        let last = self.identities.iter().max().map_or(0, |&last| last.saturating_add(1));
        let (identity, first) = (writer.new_identities(last), writer.next_index());
        for (vertex, &offset) in self.vertices.iter().zip(&self.identities) {
            writer.put(identity.wrapping_add(offset), || *vertex);
        }
        for group in &self.groups {
            writer.material(group.slot).kind(group.kind);
            self.triangles_of(group).for_each(|corners| writer.join(corners.map(|at| first + at)));
        }
        writer.strays(self.error_m);
    }
}

impl Mesh {
    /// The triangles of one of its groups.
    pub fn triangles_of(&self, group: &Group) -> impl Iterator<Item = [u32; 3]> + '_ {
        let triangles = group.indices.start as usize / 3..group.indices.end as usize / 3;
        triangles.map_while(|triangle| self.indices.triangle(triangle))
    }

    /// Checks that its arrays can be followed, since a game may have edited them.
    pub(crate) fn check_references(&self) -> Result<(), MeshError> {
        if self.identities.len() < self.vertices.len() {
            let index = self.identities.len();
            return Err(MeshError::Missing { what: "identity for vertex", index });
        }
        match self.indices.iter().find(|&index| index as usize >= self.vertices.len()) {
            Some(index) => Err(MeshError::Missing { what: "vertex", index: index as usize }),
            None => Ok(()),
        }
    }
}
