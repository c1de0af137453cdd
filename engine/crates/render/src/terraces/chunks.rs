//! The terraces' chunks, as the GPU holds them.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::{DVec3, Vec2, Vec3};
use landloom_gpu::Gpu;
use landloom_terraces::{TerraceChunk, TerraceMesher};
use landloom_world::World;
use wgpu::{BufferUsages, RenderPass};

use crate::plumbing::passes::Passes;
use crate::plumbing::upload;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corner {
    position_m: Vec3,
    facing: Vec2,
    along_m: f32,
    /// The heights of its wall's toe and top.
    span_m: Vec2,
}

impl Corner {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32, 3 => Float32x2],
    };
}

/// Some of a chunk's triangles.
#[derive(Clone, Copy)]
pub enum Part {
    /// With the beach and the seabed: all that is shaded as ground.
    Caps,
    Walls,
    Whole,
}

/// A chunk that is ready to upload.
pub struct Staged {
    corners: Vec<Corner>,
    /// The caps', and then the walls'.
    indices: Vec<u32>,
    first_wall: u32,
    bounds: [DVec3; 2],
}

impl Staged {
    /// Meshes a world on all cores but one, unless it stops being wanted.
    pub fn all(world: &World, is_unwanted: &AtomicBool) -> Vec<Self> {
        let Some(mesher) = TerraceMesher::new(world) else { return Vec::new() };
        let (waiting, done) = (Mutex::new(mesher.chunks().enumerate()), Mutex::new(Vec::new()));
        let take = || waiting.lock().ok()?.next().filter(|_| !is_unwanted.load(Ordering::Relaxed));
        let work = || {
            while let Some((order, at)) = take() {
                if let (Some(chunk), Ok(mut done)) = (mesher.chunk(at).map(Self::new), done.lock())
                {
                    done.push((order, chunk));
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 2..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(work);
            }
            work();
        });
        let mut done = done.into_inner().unwrap_or_default();
        done.sort_by_key(|&(order, _)| order);
        done.into_iter().map(|(_, chunk)| chunk).collect()
    }

    fn new(TerraceChunk { mesh, wall_vertices, .. }: TerraceChunk) -> Self {
        let corners = mesh.vertices.iter().enumerate().map(|(number, vertex)| {
            let ends = if number < wall_vertices { [number & !1, number | 1] } else { [number; 2] };
            Corner {
                position_m: vertex.position_m,
                facing: Vec2::new(vertex.normal.x, vertex.normal.z),
                along_m: vertex.uv_m.x,
                span_m: ends.map(|end| mesh.vertices[end].position_m.y).into(),
            }
        });
        let (walls, caps): (Vec<_>, Vec<_>) =
            mesh.indices.iter().partition(|&number| (number as usize) < wall_vertices);
        Self {
            corners: corners.collect(),
            first_wall: caps.len() as u32,
            indices: [caps, walls].concat(),
            bounds: [mesh.bounds.min_m, mesh.bounds.max_m].map(|corner_m| corner_m.as_dvec3()),
        }
    }
}

pub struct Chunk {
    corners: wgpu::Buffer,
    indices: wgpu::Buffer,
    walls: Range<u32>,
    pub bounds: [DVec3; 2],
}

impl Chunk {
    pub fn upload(gpu: &Gpu, staged: &Staged) -> Self {
        Self {
            corners: upload::filled(gpu, "terraces", &staged.corners, BufferUsages::VERTEX),
            indices: upload::filled(gpu, "terraces", &staged.indices, BufferUsages::INDEX),
            walls: staged.first_wall..staged.indices.len() as u32,
            bounds: staged.bounds,
        }
    }

    pub fn draw(&self, passes: &mut Passes, pass: &mut RenderPass, part: Part) {
        let indices = match part {
            Part::Caps => 0..self.walls.start,
            Part::Walls => self.walls.clone(),
            Part::Whole => 0..self.walls.end,
        };
        if !indices.is_empty() {
            passes.draw_calls += 1;
            passes.triangles += indices.len() as u64 / 3;
            pass.set_vertex_buffer(0, self.corners.slice(..));
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
