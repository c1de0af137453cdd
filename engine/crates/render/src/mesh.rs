//! The buffers that draw the patches.

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use crate::patches::{self, Patch, QUADS};

const TRIANGLES_A_PATCH: u32 = 2 * QUADS as u32 * QUADS as u32;

/// One patch's triangles, and this frame's instances of it.
pub struct Mesh {
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
    patches: Vec<Patch>,
}

impl Mesh {
    pub fn new(gpu: &Gpu) -> Self {
        let corners = patches::indices();
        let indices = buffer(gpu, size_of_val(corners.as_slice()), BufferUsages::INDEX);
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        Self { indices, instances: buffer(gpu, 1 << 16, BufferUsages::VERTEX), patches: Vec::new() }
    }

    pub fn place(&mut self, gpu: &Gpu, patches: Vec<Patch>) {
        if patches != self.patches {
            let bytes: &[u8] = bytemuck::cast_slice(&patches);
            if bytes.len() as u64 > self.instances.size() {
                self.instances = buffer(gpu, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
            }
            gpu.queue.write_buffer(&self.instances, 0, bytes);
            self.patches = patches;
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw_indexed(0..3 * TRIANGLES_A_PATCH, 0, 0..self.patches.len() as u32);
    }

    pub fn triangles(&self) -> u64 {
        self.patches.len() as u64 * u64::from(TRIANGLES_A_PATCH)
    }
}

fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("patches"),
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
