//! The buffers that draw the patches.

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use super::patches::{self, Patch, QUADS};
use crate::plumbing::passes::Passes;
use crate::plumbing::upload;

const TRIANGLES_A_PATCH: u32 = 2 * QUADS as u32 * QUADS as u32;

/// One patch's triangles, and this frame's instances of it.
pub struct Mesh {
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
    patches: Vec<Patch>,
}

impl Mesh {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            indices: upload::filled(gpu, "patch", &patches::indices(), BufferUsages::INDEX),
            instances: upload::buffer(gpu, "patches", 1 << 16, BufferUsages::VERTEX),
            patches: Vec::new(),
        }
    }

    pub fn place(&mut self, gpu: &Gpu, patches: Vec<Patch>) {
        if patches != self.patches {
            let bytes: &[u8] = bytemuck::cast_slice(&patches);
            if bytes.len() as u64 > self.instances.size() {
                let room = bytes.len().next_power_of_two();
                self.instances = upload::buffer(gpu, "patches", room, BufferUsages::VERTEX);
            }
            upload::write(gpu, &self.instances, 0, bytes);
            self.patches = patches;
        }
    }

    pub fn draw(&self, passes: &mut Passes, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw_indexed(0..3 * TRIANGLES_A_PATCH, 0, 0..self.patches.len() as u32);
        passes.draw_calls += 1;
        passes.triangles += self.patches.len() as u64 * u64::from(TRIANGLES_A_PATCH);
    }
}
