//! Turns the scene's light into the picture: bloom, smooth edges, the grade and the tone map.

mod adaptation;
mod bloom;
mod settings;

use landloom_gpu::Gpu;

use crate::plumbing::groups::{FILTERED, Layout, Resource, block};
use crate::plumbing::job::{Job, Needed};
use crate::plumbing::passes::Passes;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;
use crate::targets::LIGHT_FORMAT;
use crate::{Overlay, Renderer};
use bloom::Bloom;
use settings::Finish;

static SOURCE: Layout = Layout { label: "post", runs: &[(0, &[FILTERED, block::<Finish>()])] };
static WITH_BLOOM: Layout =
    Layout { label: "finish", runs: &[(0, &[FILTERED, block::<Finish>(), FILTERED])] };

static SMOOTH: Job = Job {
    groups: &[&SOURCE],
    needed: Needed::Plain,
    ..Job::fill("render/post/edges.wgsl", "smooth_edges", &[LIGHT_FORMAT])
};
static FINISH: Job = Job {
    groups: &[&WITH_BLOOM],
    ..Job::fill("render/finish.wgsl", "finish", &[Renderer::FORMAT])
};
pub static JOBS: &[&Job] = &[&bloom::GATHER, &bloom::HALVE, &bloom::WIDEN, &SMOOTH, &FINISH];

pub struct Post {
    block: Uniform<Finish>,
    bloom: Option<Bloom>,
}

impl Post {
    pub fn new(gpu: &Gpu) -> Self {
        Self { block: Uniform::new(gpu, "finish"), bloom: None }
    }

    /// `output` has `output_size`, which differs from the scene's by the render scale.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        output: &wgpu::TextureView,
        output_size: [u32; 2],
    ) {
        let Sight { scene, targets, .. } = sight;
        let picture = &scene.recipe.picture;
        let scale = targets.size[0] as f32 / output_size[0] as f32;
        let shelter = sight.below.shelter;
        let mut finish = Finish::of(picture, sight.state.sky.dayness.max(shelter), scale);
        let shade = adaptation::with_shelter(adaptation::shade_at_the_eye(scene), shelter);
        finish.exposure_gain *= (picture.adaptation * shade).exp2();
        if scene.overlay != Overlay::None {
            finish.bloom_share = 0.0;
        }
        self.block.write(passes.gpu, &finish);
        let block = Resource::from(&self.block);

        let mut light = &targets.light;
        if picture.smooth_edges && !targets.fine {
            // The water has done with the copy.
            passes.fill(&SMOOTH, &[light.into(), block.clone()], &targets.copy);
            light = &targets.copy;
        }
        self.bloom.take_if(|bloom| bloom.scene_size != targets.size);
        let bloom = self.bloom.get_or_insert_with(|| Bloom::new(passes.gpu, targets.size));
        let halo = match finish.bloom_share > 0.0 || scene.is_warm_up {
            true => bloom.draw(passes, light, &block),
            false => Resource::Blank,
        };
        passes.fill(&FINISH, &[light.into(), block, halo], output);
    }
}
