//! The recipe's sections: one file for each.

mod erosion;
mod fractal;
mod import;
mod render;
mod sky;
mod style;
mod warp;
mod world;

pub use erosion::*;
pub use fractal::*;
pub use import::*;
pub use render::*;
pub use sky::*;
pub use style::*;
pub use warp::*;
pub use world::*;
