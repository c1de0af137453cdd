//! Compute plumbing: kernels, buffers, and a recorder that feeds the GPU in short slices.
//!
//! A kernel's shader keeps everything in group 0: storage buffers, which are bound by their WGSL
//! names, and at most one `var<uniform>`, which holds the parameters of a dispatch.

mod buffer;
mod error;
mod kernel;
mod layout;
mod profile;
mod recorder;
mod slice;
#[cfg(test)]
mod tests;
mod transfer;

pub use buffer::{Scratch, storage_buffer};
pub use error::ComputeError;
pub use kernel::Kernel;
pub use layout::check_layout;
pub use profile::KernelTime;
pub use recorder::{Bindings, Recorder};
