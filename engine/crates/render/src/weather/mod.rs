//! Rain, snow and lightning.

use landloom_gpu::Gpu;
use wgpu::BindingType;

use crate::ground::GroundGroups;
use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::sight::Sight;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[];
pub static JOBS: &[&Job] = &[];

pub struct Weather {}

impl Weather {
    pub fn new(_gpu: &Gpu) -> Self {
        Self {}
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }

    pub fn prepare(&mut self, _passes: &mut Passes, _sight: &Sight) {}

    /// Whether [`Weather::draw`] reads the scene's depth map.
    pub fn reads_depth(&self, _sight: &Sight) -> bool {
        false
    }

    pub fn draw(&mut self, _passes: &mut Passes, _sight: &Sight, _ground: &GroundGroups) {}
}
