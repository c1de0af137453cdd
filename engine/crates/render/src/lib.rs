//! Landloom's renderer. `frame.rs` reads as the list of a frame's passes.

mod budget;
mod camera;
pub mod chart;
mod frame;
mod ground;
mod land;
mod look;
mod name;
mod noise;
mod objects;
mod overlay;
mod overlay_classes;
mod parallel;
mod picture;
mod plumbing;
mod post;
mod profiler;
mod renderer;
mod scene;
mod shadows;
mod shared;
mod sight;
mod sky;
mod targets;
#[cfg(test)]
mod tests;
mod tiles;
mod uniforms;
mod view;
mod warm_up;
mod water;
mod weather;

pub use camera::{Camera, Frustum};
pub use landloom_stream::{Ring, StreamStats};
pub use look::images::ImageError;
pub use name::UnknownName;
pub use overlay::{Legend, Overlay};
pub use overlay_classes::LegendClass;
pub use picture::{Picture, RenderError};
pub use plumbing::pipelines::LatePipeline;
pub use profiler::{FrameProfile, Phase, Profiler};
pub use renderer::{FrameStats, Renderer};
pub use scene::Scene;
pub use view::{View, ViewError};
pub use warm_up::WarmUp;
pub use water::Pond;
