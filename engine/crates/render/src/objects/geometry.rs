//! A model's triangles on the GPU.

use landloom_gpu::Gpu;
use landloom_mesh::{Bounds, Group, Mesh, Model, Vertex};
use wgpu::{BufferUsages, IndexFormat};

use super::SceneError;
use super::mirror::Mirror;

pub const VERTICES: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2, 4 => Unorm8x4
    ],
};

pub struct Level {
    pub groups: Vec<Group>,
    error_m: f32,
    vertices: Mirror,
    indices: Mirror,
    format: IndexFormat,
}

impl Level {
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.buffer.slice(..));
        pass.set_index_buffer(self.indices.buffer.slice(..), self.format);
    }
}

#[derive(Default)]
pub struct Geometry {
    /// The finest first.
    pub levels: Vec<Level>,
    pub bounds: Bounds,
}

impl Geometry {
    /// Uploads what differs from the model that it held, and gives the number of bytes.
    pub fn set(&mut self, gpu: &Gpu, model: &Model, materials: usize) -> Result<usize, SceneError> {
        for (level, mesh) in model.levels().iter().enumerate() {
            if let Some(cause) = fault(gpu, mesh) {
                return Err(SceneError::Mesh { level, cause });
            }
            if let Some(group) = mesh.groups.iter().find(|group| group.slot as usize >= materials) {
                return Err(SceneError::NoMaterial { slot: group.slot, given: materials });
            }
        }
        self.levels.resize_with(model.levels().len(), || Level {
            groups: Vec::new(),
            error_m: 0.0,
            vertices: Mirror::new(gpu, BufferUsages::VERTEX),
            indices: Mirror::new(gpu, BufferUsages::INDEX),
            format: IndexFormat::Uint16,
        });
        let mut bytes = 0;
        for (level, mesh) in self.levels.iter_mut().zip(model.levels()) {
            bytes += level.vertices.set(gpu, mesh.vertex_bytes());
            bytes += level.indices.set(gpu, mesh.indices.bytes());
            let is_wide = mesh.indices.width_bytes() == 4;
            level.format = if is_wide { IndexFormat::Uint32 } else { IndexFormat::Uint16 };
            (level.groups, level.error_m) = (mesh.groups.clone(), mesh.error_m);
        }
        // A mesh whose vertices were edited may still carry its old box.
        let vertices = model.levels().iter().flat_map(|mesh| &mesh.vertices);
        self.bounds = Bounds::around(vertices.map(|vertex| vertex.position_m));
        Ok(bytes)
    }

    /// The coarsest level that strays no further than this, or else the finest.
    pub fn level_within(&self, error_m: f32) -> usize {
        self.levels.iter().rposition(|level| level.error_m <= error_m).unwrap_or(0)
    }
}

fn fault(gpu: &Gpu, mesh: &Mesh) -> Option<&'static str> {
    let largest = mesh.vertex_bytes().len().max(mesh.indices.bytes().len()).next_multiple_of(4);
    let is_finite = |vertex: &Vertex| {
        let numbers = vertex.position_m.is_finite() && vertex.normal.is_finite();
        numbers && vertex.uv_m.is_finite() && vertex.tangent.iter().all(|part| part.is_finite())
    };
    let strays = |group: &Group| {
        group.indices.start > group.indices.end || group.indices.end as usize > mesh.indices.len()
    };
    if largest as u64 > gpu.device.limits().max_buffer_size {
        Some("it is larger than any buffer of this device")
    } else if !mesh.vertices.iter().all(is_finite) {
        Some("a vertex is not finite")
    } else if mesh.indices.iter().any(|index| index as usize >= mesh.vertices.len()) {
        Some("an index is beyond the last vertex")
    } else {
        mesh.groups.iter().any(strays).then_some("a group is beyond the last index")
    }
}
