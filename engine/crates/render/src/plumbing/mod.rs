//! What every pass is built from: pipelines, bind groups, buffers and textures.

pub mod groups;
pub mod job;
pub mod lavapipe;
pub mod passes;
pub mod pipelines;
pub mod preparation;
pub mod texture;
pub mod upload;
