//! The meshes and solids of Landloom's caves.
//!
//! An [`Interior`] cuts a cave's rock from its field of distances, and stands its features in it,
//! a tile at a time. The renderer and the colliders each keep one, and get the same triangles.

mod bake;
mod dressed;
mod forms;
mod furnish;
mod interior;
mod prop;
mod shell;
mod stuff;
#[cfg(test)]
mod tests;

pub use dressed::{CaveVertex, Dressed, MOST_GLOW};
pub use furnish::Light;
pub use interior::Interior;
pub use prop::Solid;
pub use shell::{Shell, normal_at};
pub use stuff::Stuff;

/// The side of a tile. Tile `t` spans from `t` to `t + 1` times this, along x and z.
pub const TILE_M: f64 = 16.0;
