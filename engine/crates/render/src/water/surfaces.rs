//! The meshes of the rivers near the camera, made a stretch at a time.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3};
use landloom_base::Key;
use landloom_gpu::Gpu;
use landloom_world::{RiverPoint, WaterVertex, World};
use wgpu::BufferUsages;

use crate::plumbing::passes::Passes;
use crate::plumbing::upload;
use crate::sight::Sight;

/// The segments in a stretch.
const STRETCH: usize = 48;
/// A mesh has handed over to the sheet once its river is this few pixels wide. `rivers.wgsl` has
/// the twin.
const FEWEST_PIXELS: f64 = 40.0;

/// The twin of the inputs of `place_river`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position_m: Vec3,
    depth_m: f32,
    velocity_m_per_s: Vec2,
    along_m: Vec2,
    drop: f32,
    share: f32,
    half_width_m: f32,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x3],
    };

    fn of(vertex: &WaterVertex) -> Self {
        let WaterVertex { depth_m, velocity_m_per_s, along_m, drop, share, half_width_m, .. } =
            *vertex;
        let position_m = vertex.position_m.as_vec3();
        Self { position_m, depth_m, velocity_m_per_s, along_m, drop, share, half_width_m }
    }
}

struct Stretch {
    river: usize,
    points: Range<usize>,
    bounds: [DVec3; 2],
    width_m: f64,
    /// Its vertices and indices, while the camera is near.
    buffers: Option<[wgpu::Buffer; 2]>,
    shown: bool,
}

/// Every running stretch of one world's carved rivers.
#[derive(Default)]
pub struct Surfaces {
    key: Option<Key>,
    stretches: Vec<Stretch>,
}

impl Surfaces {
    /// Makes the meshes that a picture of `size` pixels shows, and drops those left far behind.
    pub fn update(&mut self, gpu: &Gpu, sight: &Sight) {
        let (world, camera, size) = (sight.scene.world, &sight.scene.camera, sight.size);
        let key = Some(world.surface_key());
        if self.key != key {
            *self = Self { key, stretches: stretches(world) };
        }
        let range_widths = camera.focal_length_px(size.y) / FEWEST_PIXELS;
        for stretch in &mut self.stretches {
            let [low, high] = stretch.bounds;
            let away_m = camera.position.clamp(low, high).distance(camera.position);
            let ranges = away_m / (range_widths * stretch.width_m);
            stretch.shown = ranges < 1.0 && sight.may_see(low, high);
            if ranges > 2.0 {
                stretch.buffers = None;
            } else if stretch.shown && stretch.buffers.is_none() {
                stretch.buffers = upload(gpu, world, stretch);
            }
        }
    }

    /// Draws the stretches in view.
    pub fn draw(&self, passes: &mut Passes, pass: &mut wgpu::RenderPass) {
        let shown = self.stretches.iter().filter(|stretch| stretch.shown);
        for [vertices, indices] in shown.filter_map(|stretch| stretch.buffers.as_ref()) {
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..indices.size() as u32 / 4, 0, 0..1);
            passes.draw_calls += 1;
            passes.triangles += indices.size() / 12;
        }
    }
}

/// The corners of a box round a stretch.
pub fn bounds(points: &[RiverPoint]) -> [DVec3; 2] {
    points.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], point| {
        let place = DVec3::new(point.place_m.x, point.level_m.into(), point.place_m.y);
        let width_m = f64::from(point.width_m);
        [low.min(place - width_m), high.max(place + width_m)]
    })
}

fn stretches(world: &World) -> Vec<Stretch> {
    let carved = world.waters.iter().filter(|waters| waters.is_carved());
    let mut stretches = Vec::new();
    for (index, river) in carved.flat_map(|waters| &waters.rivers).enumerate() {
        for first in (0..river.points.len() - 1).step_by(STRETCH) {
            let points = first..(first + STRETCH + 1).min(river.points.len());
            let own = &river.points[points.clone()];
            let width_m = own.iter().map(|point| f64::from(point.width_m)).fold(0.0, f64::max);
            if own.iter().any(|point| point.wet > 0.0) {
                stretches.push(Stretch {
                    river: index,
                    points,
                    bounds: bounds(own),
                    width_m,
                    buffers: None,
                    shown: false,
                });
            }
        }
    }
    stretches
}

fn upload(gpu: &Gpu, world: &World, stretch: &Stretch) -> Option<[wgpu::Buffer; 2]> {
    let mesh = world.river_mesh(stretch.river, stretch.points.clone())?;
    let vertices: Vec<_> = mesh.vertices.iter().map(Vertex::of).collect();
    (!mesh.indices.is_empty()).then(|| {
        [
            upload::filled(gpu, "river", &vertices, BufferUsages::VERTEX),
            upload::filled(gpu, "river", &mesh.indices, BufferUsages::INDEX),
        ]
    })
}
