//! The mesh compiler.

mod bounds;
mod error;
mod indices;
mod mesh;
mod model;
mod vertex;

pub use bounds::Bounds;
pub use error::MeshError;
pub use indices::Indices;
pub use mesh::{Group, GroupKind, Mesh};
pub use model::{LevelChoice, Model, pixels_per_metre};
pub use vertex::Vertex;
