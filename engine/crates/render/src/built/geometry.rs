//! A bundle's meshes of one level, in one buffer.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use landloom_gpu::Gpu;
use wgpu::{BufferUsages, VertexBufferLayout, VertexStepMode};

use super::survey::{Survey, tag};
use crate::plumbing::upload;

/// All that passes of depth read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner {
    position_m: Vec3,
    tag: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Skin {
    normal: [i8; 4],
    tangent: [i8; 4],
    uv_m: Vec2,
    colour: [u8; 4],
}

pub const CORNERS: VertexBufferLayout<'static> = VertexBufferLayout {
    array_stride: size_of::<Corner>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint32],
};

pub const SKINS: VertexBufferLayout<'static> = VertexBufferLayout {
    array_stride: size_of::<Skin>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![2 => Snorm8x4, 3 => Snorm8x4, 4 => Float32x2, 5 => Unorm8x4],
};

/// What a worker makes.
pub struct Packed {
    /// The corners, the skins and the indices.
    bytes: Vec<u8>,
    vertices: usize,
    /// The first index of each site, and then the end of the last.
    starts: Vec<u32>,
    first_site: u32,
    /// A bit for each stuff in it.
    pub stuffs: u32,
}

impl Packed {
    pub fn of(survey: &Survey, level: usize, bundle: usize) -> Self {
        let sites = survey.bundles[level][bundle].sites.clone();
        let mut packer = Packer::default();
        for site in sites.clone() {
            let mesh = landloom_buildings::mesh(&survey.standing[site as usize].structure, level);
            packer.add(site, &mesh);
        }
        packer.finish(sites.start)
    }

    /// One triangle with no area, for a warm-up to draw.
    pub fn blank() -> Self {
        let (corners, skins) = (vec![Corner::zeroed()], vec![Skin::zeroed()]);
        Packer { corners, skins, indices: vec![0; 3], starts: vec![0], stuffs: 0 }.finish(0)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }
}

#[derive(Default)]
struct Packer {
    corners: Vec<Corner>,
    skins: Vec<Skin>,
    indices: Vec<u32>,
    starts: Vec<u32>,
    stuffs: u32,
}

impl Packer {
    fn add(&mut self, site: u32, mesh: &landloom_mesh::Mesh) {
        let signed = |vector: Vec4| (vector * 127.0).round().to_array().map(|it| it as i8);
        let (first_vertex, first_index) = (self.corners.len() as u32, self.indices.len());
        for vertex in mesh.vertices.iter() {
            self.corners.push(Corner { position_m: vertex.position_m, tag: tag(site, 0) });
            self.skins.push(Skin {
                normal: signed(vertex.normal.extend(0.0)),
                tangent: signed(vertex.tangent.into()),
                uv_m: vertex.uv_m,
                colour: vertex.colour,
            });
        }
        self.starts.push(first_index as u32);
        self.indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
        for group in &mesh.groups {
            self.stuffs |= 1 << group.slot;
            let own = group.indices.start as usize..group.indices.end as usize;
            for &index in &self.indices[first_index..][own] {
                self.corners[index as usize].tag = tag(site, group.slot);
            }
        }
    }

    fn finish(mut self, first_site: u32) -> Packed {
        self.starts.push(self.indices.len() as u32);
        let parts: [&[u8]; 3] = [
            bytemuck::cast_slice(&self.corners),
            bytemuck::cast_slice(&self.skins),
            bytemuck::cast_slice(&self.indices),
        ];
        let (vertices, starts) = (self.corners.len(), self.starts);
        Packed { bytes: parts.concat(), vertices, starts, first_site, stuffs: self.stuffs }
    }
}

pub struct Geometry {
    buffer: wgpu::Buffer,
    vertices: usize,
    starts: Vec<u32>,
    first_site: u32,
}

impl Geometry {
    pub fn upload(gpu: &Gpu, Packed { bytes, vertices, starts, first_site, .. }: Packed) -> Self {
        let usage = BufferUsages::VERTEX | BufferUsages::INDEX;
        Self {
            buffer: upload::filled(gpu, "structures", &bytes, usage),
            vertices,
            starts,
            first_site,
        }
    }

    /// The indices that draw some of its sites.
    pub fn indices(&self, sites: &Range<u32>) -> Range<u32> {
        let start = |site: u32| self.starts[(site - self.first_site) as usize];
        start(sites.start)..start(sites.end)
    }

    /// It must have some triangles.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, with_skins: bool) {
        let skins = (self.vertices * size_of::<Corner>()) as u64;
        let indices = skins + (self.vertices * size_of::<Skin>()) as u64;
        pass.set_vertex_buffer(0, self.buffer.slice(..skins));
        if with_skins {
            pass.set_vertex_buffer(1, self.buffer.slice(skins..indices));
        }
        pass.set_index_buffer(self.buffer.slice(indices..), wgpu::IndexFormat::Uint32);
    }
}
