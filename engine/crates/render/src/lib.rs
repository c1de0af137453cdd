//! Landloom's renderer. [`Renderer::draw`] reads as the list of a frame's passes.

mod bindings;
mod budget;
mod camera;
pub mod chart;
mod daylight;
mod land;
mod look;
mod mesh;
mod name;
mod noise;
mod overlay;
mod overlay_classes;
mod parallel;
mod passes;
mod patches;
mod picture;
mod pipelines;
mod renderer;
mod scene;
mod skyline;
mod targets;
#[cfg(test)]
mod tests;
mod texture;
mod tiles;
mod uniforms;
mod view;
mod water;

pub use camera::Camera;
pub use landloom_stream::{Ring, StreamStats};
pub use look::images::ImageError;
pub use name::UnknownName;
pub use overlay::{Legend, Overlay};
pub use overlay_classes::LegendClass;
pub use picture::{Picture, RenderError};
pub use renderer::{FrameStats, Renderer};
pub use scene::Scene;
pub use view::{View, ViewError};
