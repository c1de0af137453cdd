//! Templates on the GPU: each is uploaded when it is first seen, and freed when nothing holds it.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Weak;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use landloom_gpu::Gpu;
use landloom_shatter::{Substance, Template};
use wgpu::BufferUsages;

use crate::plumbing::upload;

/// A vertex carries its coat, so that a crate of forty boards is one draw.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    position_m: Vec3,
    normal: Vec3,
    shade: [u8; 4],
    colour_substance: [f32; 4],
    accent_size_m: [f32; 4],
    grain_nailed_m: [f32; 4],
    middle_m: Vec3,
}

pub const CORNERS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32x4, 6 => Float32x3
    ],
};

/// No template has this id. It is one triangle with no area, for a warm-up to draw.
pub const BLANK: u64 = 0;

struct Geometry {
    /// Its corners, and then its indices.
    buffer: wgpu::Buffer,
    corner_bytes: u64,
    indices: u32,
    template: Option<Weak<dyn Any + Send + Sync>>,
}

/// By their templates' geometry ids.
pub struct Geometries(BTreeMap<u64, Geometry>);

impl Geometries {
    pub fn new(gpu: &Gpu) -> Self {
        Self([(BLANK, Geometry::new(gpu, &[Corner::zeroed()], &[0; 3]))].into())
    }

    pub fn hold(&mut self, gpu: &Gpu, template: &Template) {
        self.0.entry(template.geometry_id()).or_insert_with(|| Geometry::of(gpu, template));
    }

    pub fn free_unheld(&mut self) {
        self.0.retain(|_, held| held.template.as_ref().is_none_or(|it| it.strong_count() > 0));
    }

    /// Gives the number of its indices.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, id: u64) -> Option<u32> {
        let Geometry { buffer, corner_bytes, indices, .. } = self.0.get(&id)?;
        pass.set_vertex_buffer(0, buffer.slice(..corner_bytes));
        pass.set_index_buffer(buffer.slice(corner_bytes..), wgpu::IndexFormat::Uint32);
        Some(*indices)
    }

    #[cfg(test)]
    pub fn buffers(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        self.0.values().map(|geometry| &geometry.buffer)
    }
}

impl Geometry {
    fn new(gpu: &Gpu, corners: &[Corner], indices: &[u32]) -> Self {
        let bytes = [bytemuck::cast_slice::<_, u8>(corners), bytemuck::cast_slice(indices)];
        let usage = BufferUsages::VERTEX | BufferUsages::INDEX;
        let buffer = upload::filled(gpu, "shard", &bytes.concat(), usage);
        let (corner_bytes, indices) = (bytes[0].len() as u64, indices.len() as u32);
        Self { buffer, corner_bytes, indices, template: None }
    }

    fn of(gpu: &Gpu, template: &Template) -> Self {
        let (mesh, unit) = (template.mesh(), |colour: Vec3| colour.max(Vec3::ZERO).min(Vec3::ONE));
        let mut corners = vec![Corner::zeroed(); mesh.vertices.len()];
        let indices: Vec<u32> = mesh.indices.iter().collect();
        for group in &mesh.groups {
            let coat = &template.coats()[group.slot as usize];
            let size_m = if coat.size_m.is_normal() { coat.size_m.abs() } else { 1.0 };
            let coated = Corner {
                colour_substance: unit(coat.colour).extend(substance_number(coat.substance)).into(),
                accent_size_m: unit(coat.accent_colour).extend(size_m).into(),
                grain_nailed_m: coat.grain.normalize_or(Vec3::Y).extend(coat.nailed_m).into(),
                middle_m: coat.middle_m,
                ..Corner::zeroed()
            };
            for &index in &indices[group.indices.start as usize..group.indices.end as usize] {
                let vertex = &mesh.vertices[index as usize];
                let (position_m, normal, shade) = (vertex.position_m, vertex.normal, vertex.colour);
                corners[index as usize] = Corner { position_m, normal, shade, ..coated };
            }
        }
        Self { template: Some(template.watch()), ..Self::new(gpu, &corners, &indices) }
    }
}

/// As `finish_of` in `substances.wgsl` counts them.
fn substance_number(substance: Substance) -> f32 {
    use Substance::*;
    let order = [Plain, Clay, Earthenware, Glazed, Wood, Iron, Stone];
    order.iter().position(|&known| known == substance).unwrap_or(0) as f32
}
