//! How meshes reach the GPU: the plan of draws, and buffers that upload only what changed.

mod edit;
mod emit;
mod plan;

pub use edit::{EditBuffer, Upload};
pub use plan::{Draw, Item, Method, Part, Plan};
