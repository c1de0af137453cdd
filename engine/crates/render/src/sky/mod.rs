//! The sky, its clouds, and the air between the camera and everything else.

use glam::Vec3;
use landloom_gpu::Gpu;
use wgpu::BindingType;

use crate::ground::{self, GroundGroups};
use crate::plumbing::groups::{Resource, block};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;
use crate::uniforms::block;

block! {
    /// The twin of the block in `air.wgsl`.
    Atmosphere {
        glow: Vec3, haze_per_m: f32,
    }
}

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[block::<Atmosphere>()];

static SKY: Job =
    Job { groups: ground::LAYOUTS, ..Job::scene("render/sky.wgsl", "cover_screen", "shade_sky") };
pub static JOBS: &[&Job] = &[&SKY];

pub struct Sky {
    block: Uniform<Atmosphere>,
}

impl Sky {
    pub fn new(gpu: &Gpu) -> Self {
        Self { block: Uniform::new(gpu, "atmosphere") }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        vec![(&self.block).into()]
    }

    /// Brings up to date what other passes read of the air.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight) {
        /// The optical depth of the lowest air, from one side of the world to the other.
        const HAZE_ACROSS_WORLD: f32 = 0.3;
        let haze = sight.scene.recipe.sky.haze;
        let haze_per_m = haze * HAZE_ACROSS_WORLD / sight.land.profile.size_m;
        self.block.write(passes.gpu, &Atmosphere { glow: sight.state.sky.glow, haze_per_m });
    }

    /// Fills what the opaque scene left uncovered.
    pub fn draw(&mut self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups) {
        let mut pass = sight.targets.begin_over(passes);
        passes.cover(&mut pass, &SKY, &ground.all());
    }
}
