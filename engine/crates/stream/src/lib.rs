//! Streams the surface's fine relief in rings of hexagonal tiles round a camera.
//!
//! A tile holds what `World::surface_at` adds to the grid's spline, on a lattice that is fixed to
//! the world. Hexes decide only which lattice points are in memory, so they never shape the land.
//! [`Streamer::update`] reads as the list of a frame's steps. Nothing here needs a GPU.

mod bounds;
mod cache;
mod hex;
mod plan;
mod rings;
mod roughness;
mod streamer;
#[cfg(test)]
mod tests;
mod tile;
mod workers;

pub use bounds::Bounds;
pub use hex::{HEX_ROW_STEPS, HEX_WIDTH_STEPS};
pub use plan::Viewpoint;
pub use rings::{MOST_RINGS, Ring, Rings};
pub use streamer::{PAGES_A_SIDE, Pace, StreamStats, Streamer};
pub use tile::{TILE_TEXELS, Texel};
