//! The meshes and solids of Landloom's structures.
//!
//! Each is made from its [`Structure`] alone, in the structure's own frame. Every length in this
//! crate is in metres.
//!
//! ```
//! use landloom_world::{Structure, StructureKind};
//!
//! let mut house = Structure::default();
//! (house.kind, house.size_m) = (StructureKind::House, [9.0, 5.5, 6.5].into());
//! assert!(landloom_buildings::mesh(&house, 0).validate().is_valid());
//! assert!(!landloom_buildings::fittings(&house).chimneys_m.is_empty());
//! ```

mod draft;
mod kinds;
mod look;
mod luck;
mod parts;
mod stuff;
#[cfg(test)]
mod tests;

use glam::Vec3;
use landloom_mesh::{Bounds, Mesh, Model};
use landloom_world::Structure;

use draft::{Draft, Level};
pub use stuff::Stuff;

/// The error of each detail level. A level leaves out what is thinner than this, such as a pole or
/// a window's frame, and keeps all else within it.
pub const LEVEL_ERRORS_M: [f32; 4] = [0.02, 0.15, 0.5, 2.0];

/// The places on a structure that a renderer needs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fittings {
    /// A box that holds every level, with a mill's sails at any turn.
    pub bounds: Bounds,
    /// Where smoke comes out.
    pub chimneys_m: Vec<Vec3>,
    /// The middle of each lantern.
    pub lights_m: Vec<Vec3>,
    /// The point on a line along z about which all that is [`Stuff::Sail`] turns.
    pub hub_m: Option<Vec3>,
}

/// A convex part of a structure that stops a body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// The points whose convex hull it is.
    pub corners_m: Vec<Vec3>,
    /// What it is made of.
    pub stuff: Stuff,
}

/// One detail level of a structure, from 0, the finest, to 3. Something slight, such as a fence,
/// has no triangles at the last.
///
/// A group's slot is a [`Stuff`]. Faces that cannot be seen are left out, so the groups are sheets,
/// but back faces may be culled. A vertex's colour is its albedo, and its alpha how open it is to
/// the sky; on [`Stuff::Glass`], the alpha is a random number for each window.
pub fn mesh(structure: &Structure, level: usize) -> Mesh {
    let level = level.min(Level::ALL.len() - 1);
    kinds::describe(structure, Level::ALL[level], true).into_mesh(LEVEL_ERRORS_M[level])
}

/// Every detail level of a structure.
pub fn model(structure: &Structure) -> Model {
    let levels = (0..Level::ALL.len()).map(|level| mesh(structure, level)).collect();
    Model::new(levels).expect("the errors rise")
}

/// A structure's box, chimneys and lanterns. It makes no mesh.
pub fn fittings(structure: &Structure) -> Fittings {
    survey(structure).into_fittings()
}

/// The parts of a structure that stop a body, the chief one first. It makes no mesh.
pub fn solids(structure: &Structure) -> Vec<Solid> {
    survey(structure).into_solids()
}

fn survey(structure: &Structure) -> Draft {
    kinds::describe(structure, Level::Far, false)
}
