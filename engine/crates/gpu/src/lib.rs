//! Landloom's device set-up, shader loading and compute plumbing.

pub mod compute;
mod device;
mod shaders;

pub use device::{Gpu, GpuError, adapters, choose_adapter, device_descriptor};
pub use shaders::{ShaderError, ShaderSource, Shaders, slot_of};
