//! What a game adds to the scene: meshes, lamps and passes of its own.

use landloom_gpu::Gpu;
use wgpu::{BindingType, RenderPass};

use crate::plumbing::groups::Resource;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::shadows::Cascade;
use crate::sight::Sight;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[];
pub static JOBS: &[&Job] = &[];

pub struct Objects {}

impl Objects {
    pub fn new(_gpu: &Gpu) -> Self {
        Self {}
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        Vec::new()
    }

    pub fn prepare(&mut self, _passes: &mut Passes, _sight: &Sight) {}

    /// Whether [`Objects::draw_transparent`] reads the scene's depth map.
    pub fn reads_depth(&self, _sight: &Sight) -> bool {
        false
    }

    pub fn cast(
        &mut self,
        _passes: &mut Passes,
        _pass: &mut RenderPass<'static>,
        _sight: &Sight,
        _cascade: &Cascade,
    ) {
    }

    pub fn draw_opaque(&mut self, _passes: &mut Passes, _sight: &Sight) {}

    pub fn draw_transparent(&mut self, _passes: &mut Passes, _sight: &Sight) {}
}
