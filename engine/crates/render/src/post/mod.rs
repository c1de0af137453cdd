//! Turns the scene's light into the picture.

use landloom_gpu::Gpu;

use crate::Renderer;
use crate::plumbing::groups::INPUT;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::sight::Sight;

static FINISH: Job =
    Job { groups: &[&INPUT], ..Job::fill("render/finish.wgsl", "finish", &[Renderer::FORMAT]) };
pub static JOBS: &[&Job] = &[&FINISH];

pub struct Post {}

impl Post {
    pub fn new(_gpu: &Gpu) -> Self {
        Self {}
    }

    /// `output` has `output_size`, which differs from the scene's by the render scale.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        output: &wgpu::TextureView,
        _output_size: [u32; 2],
    ) {
        passes.fill(&FINISH, &[(&sight.targets.light).into()], output);
    }
}
