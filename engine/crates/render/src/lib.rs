//! Landloom's renderer. [`Renderer::draw`] reads as the list of a frame's passes.

mod bindings;
mod budget;
mod camera;
pub mod chart;
mod daylight;
mod land;
mod mesh;
mod name;
mod noise;
mod overlay;
mod parallel;
mod passes;
mod patches;
mod picture;
mod pipelines;
mod renderer;
mod scene;
mod targets;
#[cfg(test)]
mod tests;
mod texture;
mod uniforms;
mod view;

pub use camera::Camera;
pub use name::UnknownName;
pub use overlay::{Legend, Overlay};
pub use picture::{Picture, RenderError};
pub use renderer::{FrameStats, Renderer};
pub use scene::Scene;
pub use view::{View, ViewError};
