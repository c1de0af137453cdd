//! The sea, lakes and rivers on the GPU.
//!
//! The ground's pass finds the nearest channel for each pixel, and paints its bed and the body of
//! its water. Close up, where the ground's triangles follow the channel, the surface over that is
//! the river's mesh. Further off a mesh would sink into coarse ground or float over it, so the
//! ground's pass paints the surface too.

mod channels;
mod surfaces;

use landloom_gpu::Gpu;
use wgpu::BindingType;

pub use channels::channels;
use surfaces::{Surfaces, Vertex};

use crate::Overlay;
use crate::ground::{self, GroundGroups};
use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::sight::Sight;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[];

static RIVER: Job = Job {
    groups: ground::LAYOUTS,
    buffers: &[Some(Vertex::LAYOUT)],
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    ..Job::scene("render/river_mesh.wgsl", "place_river", "shade_river")
};
pub static JOBS: &[&Job] = &[&RIVER];

pub struct Water {
    rivers: Surfaces,
}

impl Water {
    pub fn new(_gpu: &Gpu) -> Self {
        Self { rivers: Surfaces::default() }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }

    /// Finds the water in view. It runs before the ground is drawn.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight) {
        self.rivers.update(passes.gpu, sight);
    }

    /// Whether [`Water::draw`] reads the scene's copy.
    pub fn reads_scene(&self, _sight: &Sight) -> bool {
        false
    }

    /// Whether it reads the scene's depth map.
    pub fn reads_depth(&self, _sight: &Sight) -> bool {
        false
    }

    pub fn draw(&mut self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups) {
        if sight.scene.overlay == Overlay::None {
            let mut pass = sight.targets.begin_over(passes);
            passes.set(&mut pass, &RIVER, &ground.all());
            passes.draw_calls += self.rivers.draw(&mut pass);
        }
    }
}
