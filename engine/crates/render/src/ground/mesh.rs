//! The buffers that draw the patches.

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use super::GroundGroups;
use super::patches::{self, Patch, QUADS};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload;

const TRIANGLES_A_PATCH: u32 = 2 * QUADS as u32 * QUADS as u32;

/// One patch's triangles, and this frame's instances of it.
pub struct Mesh {
    indices: wgpu::Buffer,
    instances: wgpu::Buffer,
    patches: Vec<Patch>,
    /// How many have no hole in them. They come first.
    whole: u32,
}

impl Mesh {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            indices: upload::filled(gpu, "patch", &patches::indices(), BufferUsages::INDEX),
            instances: upload::buffer(gpu, "patches", 1 << 16, BufferUsages::VERTEX),
            patches: Vec::new(),
            whole: 0,
        }
    }

    pub fn place(&mut self, gpu: &Gpu, mut patches: Vec<Patch>, is_cut: impl Fn(&Patch) -> bool) {
        let cut: Vec<_> = patches.extract_if(.., |patch| is_cut(patch)).collect();
        self.whole = patches.len() as u32;
        patches.extend(cut);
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
        pass.draw_indexed(0..3 * TRIANGLES_A_PATCH, 0, 0..self.whole);
        passes.draw_calls += 1;
        passes.triangles += self.patches.len() as u64 * u64::from(TRIANGLES_A_PATCH);
    }

    /// Follows [`Mesh::draw`], with the patches that it left.
    pub fn draw_cut(
        &self,
        passes: &mut Passes,
        pass: &mut wgpu::RenderPass,
        job: &'static Job,
        groups: &GroundGroups,
    ) {
        let cut = self.whole..self.patches.len() as u32;
        if !cut.is_empty() {
            passes.set(pass, job, &groups.all());
            pass.draw_indexed(0..3 * TRIANGLES_A_PATCH, 0, cut);
            passes.draw_calls += 1;
        }
    }
}
