//! The chain of ever smaller textures that the brightest light is blurred through.

use std::iter::successors;

use landloom_gpu::Gpu;
use wgpu::TextureView;

use super::SOURCE;
use crate::plumbing::groups::{Layout, Resource};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::targets::LIGHT_FORMAT;

const fn job(fragment: &'static str) -> Job {
    const GROUPS: &[&Layout] = &[&SOURCE];
    Job { groups: GROUPS, ..Job::fill("render/post/bloom.wgsl", fragment, &[LIGHT_FORMAT]) }
}

pub static GATHER: Job = job("gather");
pub static HALVE: Job = job("halve");
pub static WIDEN: Job = Job { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..job("widen") };

/// The chain ends at about this many rows, so that a halo has the same share of any picture.
const FEWEST_ROWS: u32 = 12;

pub struct Bloom {
    pub scene_size: [u32; 2],
    /// From a quarter of the scene's width down.
    levels: Vec<TextureView>,
}

impl Bloom {
    pub fn new(gpu: &Gpu, scene_size: [u32; 2]) -> Self {
        let sizes = successors(Some(scene_size.map(|side| side.div_ceil(4))), |size| {
            (size[1] > FEWEST_ROWS).then(|| size.map(|side| side.div_ceil(2)))
        });
        let levels = sizes.map(|size| texture::drawable(gpu, "bloom", size, LIGHT_FORMAT, false));
        Self { scene_size, levels: levels.collect() }
    }

    /// The blurred spill of `light`.
    pub fn draw(&self, passes: &mut Passes, light: &TextureView, block: &Resource) -> Resource {
        let mut fill = |job, from: &TextureView, to| {
            passes.fill(job, &[from.into(), block.clone()], to);
        };
        fill(&GATHER, light, &self.levels[0]);
        self.levels.windows(2).for_each(|pair| fill(&HALVE, &pair[0], &pair[1]));
        self.levels.windows(2).rev().for_each(|pair| fill(&WIDEN, &pair[1], &pair[0]));
        (&self.levels[0]).into()
    }
}
