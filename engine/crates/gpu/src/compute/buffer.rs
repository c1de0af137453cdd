//! Storage buffers, made once or kept for reuse.

use wgpu::BufferUsages;

use super::error::{ComputeError, checked};
use crate::Gpu;

/// A zeroed buffer of `count` values of `T` that kernels can bind and the recorder can copy.
pub fn storage_buffer<T>(
    gpu: &Gpu,
    label: &str,
    count: usize,
) -> Result<wgpu::Buffer, ComputeError> {
    let bytes = (count.max(1) as u64).saturating_mul(size_of::<T>() as u64);
    let limits = gpu.device.limits();
    let limit_bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
    if bytes > limit_bytes {
        return Err(ComputeError::OverLimit { label: label.to_owned(), bytes, limit_bytes });
    }
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
    create(gpu, label, bytes.next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT), usage)
}

pub(super) fn create(
    gpu: &Gpu,
    label: &str,
    size: u64,
    usage: BufferUsages,
) -> Result<wgpu::Buffer, ComputeError> {
    let descriptor =
        wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
    checked(gpu, || gpu.device.create_buffer(&descriptor))
}

/// A storage buffer that is kept between uses, and replaced only when it is too small.
#[derive(Debug, Default)]
pub struct Scratch(Option<wgpu::Buffer>);

impl Scratch {
    /// Room for at least `count` values of `T`. It holds whatever its last user left.
    pub fn reserve<T>(
        &mut self,
        gpu: &Gpu,
        label: &str,
        count: usize,
    ) -> Result<wgpu::Buffer, ComputeError> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        let buffer = match self.0.take().filter(|kept| kept.size() >= bytes) {
            Some(kept) => kept,
            None => storage_buffer::<T>(gpu, label, count)?,
        };
        Ok(self.0.insert(buffer).clone())
    }
}
