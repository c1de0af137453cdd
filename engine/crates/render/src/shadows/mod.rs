//! The key light's shadows.

use glam::Vec3;
use landloom_base::Key;
use landloom_gpu::Gpu;
use wgpu::{BindingType, RenderPass};

use crate::camera::Frustum;
use crate::ground::GroundGroups;
use crate::land::BAKED_FORMAT;
use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::sight::Sight;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[];

static SKYLINE: Job = Job {
    write_mask: wgpu::ColorWrites::RED,
    ..Job::fill("render/skyline.wgsl", "bake_shadows", &[BAKED_FORMAT])
};
pub static JOBS: &[&Job] = &[&SKYLINE];

/// One shadow map's view.
pub struct Cascade {
    pub frustum: Frustum,
}

pub struct Shadows {
    baked: Option<(Vec3, Option<Key>)>,
}

impl Shadows {
    pub fn new(_gpu: &Gpu) -> Self {
        Self { baked: None }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }

    /// Bakes the land's shadows and draws the cascades. `casters` draws all but the ground.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        _ground: &GroundGroups,
        land_was_baked: bool,
        _casters: &mut dyn FnMut(&mut Passes, &mut RenderPass<'static>, &Cascade),
    ) {
        let inputs = (sight.state.sky.key_direction, passes.inputs(&SKYLINE));
        if self.baked.replace(inputs) != Some(inputs) || land_was_baked {
            passes.fill(&SKYLINE, &[], &sight.land.light);
        }
    }
}
