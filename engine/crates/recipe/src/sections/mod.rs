//! The recipe's sections: one file for each.

mod biomes;
mod climate;
mod detail;
mod erosion;
mod fractal;
mod import;
mod landforms;
mod look;
mod picture;
mod render;
mod sky;
mod style;
mod warp;
mod water;
mod water_look;
mod weather;
mod wind;
mod world;

pub use biomes::*;
pub use climate::*;
pub use detail::*;
pub use erosion::*;
pub use fractal::*;
pub use import::*;
pub use landforms::*;
pub use look::*;
pub use picture::*;
pub use render::*;
pub use sky::*;
pub use style::*;
pub use warp::*;
pub use water::*;
pub use water_look::*;
pub use weather::*;
pub use wind::*;
pub use world::*;
