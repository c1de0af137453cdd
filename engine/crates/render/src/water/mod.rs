//! Rivers on the GPU.
//!
//! The ground's pass finds the nearest channel for each pixel, and paints its bed and the body of
//! its water. Close up, where the ground's triangles follow the channel, the surface over that is
//! the river's mesh. Further off a mesh would sink into coarse ground or float over it, so the
//! ground's pass paints the surface too.

mod channels;
mod surfaces;

pub use channels::channels;
pub use surfaces::{Surfaces, Vertex};
