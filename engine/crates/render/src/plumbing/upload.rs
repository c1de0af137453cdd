//! Writes to buffers, counted so that a frame can say what it uploaded.

use std::cell::Cell;

use bytemuck::Pod;
use landloom_gpu::Gpu;
use wgpu::BufferUsages;

thread_local! {
    static UPLOADED_BYTES: Cell<u64> = const { Cell::new(0) };
}

/// The bytes that this thread has uploaded since it last asked.
pub fn take_bytes() -> u64 {
    UPLOADED_BYTES.take()
}

/// Notes an upload that did not pass through [`write`].
pub fn count(bytes: usize) {
    UPLOADED_BYTES.set(UPLOADED_BYTES.get() + bytes as u64);
}

pub fn write(gpu: &Gpu, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
    count(bytes.len());
    gpu.queue.write_buffer(buffer, offset, bytes);
}

/// An empty buffer that [`write`] can fill.
pub fn buffer(gpu: &Gpu, label: &str, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: (bytes as u64).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT),
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A buffer that holds `items`.
pub fn filled<T: Pod>(gpu: &Gpu, label: &str, items: &[T], usage: BufferUsages) -> wgpu::Buffer {
    use wgpu::util::{BufferInitDescriptor, DeviceExt};
    let contents = bytemuck::cast_slice(items);
    count(contents.len());
    gpu.device.create_buffer_init(&BufferInitDescriptor { label: Some(label), contents, usage })
}

/// A uniform block that is written only when it changes. It starts as zeroes.
pub struct Uniform<T> {
    pub buffer: wgpu::Buffer,
    held: Box<T>,
}

impl<T: Pod> Uniform<T> {
    pub fn new(gpu: &Gpu, label: &str) -> Self {
        // See `lavapipe.rs` for why it may be bound as storage.
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE;
        let buffer = buffer(gpu, label, size_of::<T>(), usage);
        Self { buffer, held: bytemuck::zeroed_box() }
    }

    /// Says whether the value was new.
    pub fn write(&mut self, gpu: &Gpu, value: &T) -> bool {
        let is_new = bytemuck::bytes_of(value) != bytemuck::bytes_of(&*self.held);
        if is_new {
            *self.held = *value;
            write(gpu, &self.buffer, 0, bytemuck::bytes_of(value));
        }
        is_new
    }
}
