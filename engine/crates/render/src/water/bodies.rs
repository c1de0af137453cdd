//! Still water drawn as a disc of moving waves: ponds, and the sea or lake round the camera.
//!
//! The disc's rings are drawn from the outside in. Round the camera that is from back to front,
//! so a crest hides the trough behind it with no depth buffer.

use glam::{DVec3, Vec4};
use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use crate::plumbing::passes::Passes;
use crate::plumbing::upload;
use crate::sight::Sight;

/// The disc round the camera hands over to the level sheet this far away.
pub const SWELL_REACH_M: f64 = 400.0;
/// A vertex's index holds its spoke in the low byte, and its ring in the high one.
const RINGS: u16 = 160;
const SPOKES: u16 = 160;
/// A pond uses only every so many of them.
const POND_STRIDE: u16 = 4;

/// An instance is a body's middle, from the camera; then a pond's radius, or 0.
pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vec4>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4],
};

/// The discs in view.
pub struct Bodies {
    /// The indices round the camera at low quality and at the others, and those of a pond.
    discs: [wgpu::Buffer; 3],
    instances: wgpu::Buffer,
    /// The one round the camera comes first, and then ponds from the furthest.
    held: Vec<Vec4>,
}

impl Bodies {
    pub fn new(gpu: &Gpu) -> Self {
        let indices = |stride| upload::filled(gpu, "disc", &disc(stride), BufferUsages::INDEX);
        let discs = [2, 1, POND_STRIDE].map(indices);
        Self { discs, instances: instances(gpu, 64), held: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Finds the ponds in view, and puts a disc round the camera at `swell_level_m`.
    pub fn update(&mut self, gpu: &Gpu, sight: &Sight, swell_level_m: Option<f32>) {
        let eye = sight.scene.camera.position;
        let usual_m = sight.scene.recipe.water_look.foam.pond_radius_m;
        let mut bodies: Vec<_> = (sight.scene.ponds.iter())
            .filter_map(|pond| {
                let (centre_m, reach_m) = (pond.centre_m, pond.reach_m(usual_m)?);
                let half_m = DVec3::new(reach_m, 1.0, reach_m);
                (eye.y > centre_m.y && sight.may_see(centre_m - half_m, centre_m + half_m))
                    .then(|| (centre_m - eye).extend(reach_m).as_vec4())
            })
            .collect();
        bodies.sort_by(|a, b| b.truncate().length().total_cmp(&a.truncate().length()));
        if let Some(level_m) = swell_level_m {
            bodies.insert(0, Vec4::Y * (f64::from(level_m) - eye.y) as f32);
        }
        if bodies != self.held {
            if size_of_val(&*bodies) as u64 > self.instances.size() {
                self.instances = instances(gpu, 2 * bodies.len());
            }
            upload::write(gpu, &self.instances, 0, bytemuck::cast_slice(&bodies));
            self.held = bodies;
        }
    }

    pub fn draw(&self, passes: &mut Passes, pass: &mut wgpu::RenderPass, fine: bool) {
        let first_pond = self.held.iter().take_while(|body| body.w == 0.0).count() as u32;
        let runs = [(usize::from(fine), 0..first_pond), (2, first_pond..self.held.len() as u32)];
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for (disc, bodies) in runs.into_iter().filter(|(_, bodies)| !bodies.is_empty()) {
            let indices = self.discs[disc].size() as u32 / 2;
            passes.draw_calls += 1;
            passes.triangles += u64::from(indices / 3) * bodies.len() as u64;
            pass.set_index_buffer(self.discs[disc].slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..indices, 0, bodies);
        }
    }
}

fn instances(gpu: &Gpu, count: usize) -> wgpu::Buffer {
    upload::buffer(gpu, "bodies", count * size_of::<Vec4>(), BufferUsages::VERTEX)
}

/// Anticlockwise from above.
fn disc(stride: u16) -> Vec<u16> {
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    let quads = (0..RINGS / stride).rev().flat_map(|r| (0..SPOKES / stride).map(move |s| (r, s)));
    let index = |ring: u16, spoke: u16| ((ring * stride) << 8) | (spoke * stride % SPOKES);
    quads.flat_map(|(ring, spoke)| corners.map(|(r, s)| index(ring + r, spoke + s))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shaders_have_the_same_disc() {
        let disc = include_str!("../../../../../shaders/render/water/bodies.wgsl");
        let names = [("DISC_RINGS", RINGS), ("DISC_SPOKES", SPOKES), ("POND_STRIDE", POND_STRIDE)];
        assert!(names.iter().all(|(name, count)| disc.contains(&format!("{name} = {count}.0;"))));
        let swell = include_str!("../../../../../shaders/render/water/swell.wgsl");
        assert!(swell.contains(&format!("SWELL_REACH_M = {SWELL_REACH_M:?};")));
    }
}
