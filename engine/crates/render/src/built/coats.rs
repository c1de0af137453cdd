//! The stuffs' textures, each baked once a structure that wears it is near.

use landloom_base::Key;
use landloom_buildings::Stuff;
use wgpu::TextureView;

use crate::look::{GRAIN_FORMAT, HALVE_LAYER};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::sight::Sight;

pub static BAKE: Job = Job::fill("render/built/coats.wgsl", "bake_coat", &[GRAIN_FORMAT]);

const LAYERS: u32 = Stuff::ALL.len() as u32;

/// What cannot change without starting again: a texture's side, and the shader.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape(u32, Option<Key>);

impl Shape {
    pub fn of(passes: &Passes, sight: &Sight) -> Self {
        Self(if sight.budget.fine { 512 } else { 256 }, passes.inputs(&BAKE))
    }
}

pub struct Coats {
    pub shape: Shape,
    /// One for each stuff, as `coats.wgsl` describes. One that is not baked is all zeroes.
    pub layers: TextureView,
    /// A bit for each stuff.
    baked: u32,
}

impl Coats {
    pub fn new(passes: &Passes, shape: Shape) -> Self {
        let layers =
            texture::layered(passes.gpu, "coats", [shape.0; 2], LAYERS, GRAIN_FORMAT, true);
        Self { shape, layers, baked: 0 }
    }

    /// Bakes one more of the stuffs whose bits are `wanted`, or `all` of them. Says whether none is
    /// left.
    pub fn bake(&mut self, passes: &mut Passes, wanted: u32, all: bool) -> bool {
        /// The case of `halve_layer` that takes plain means.
        const LINEAR: u32 = 1;
        let lacking = wanted & !self.baked;
        let layers = (0..LAYERS).filter(|layer| lacking >> layer & 1 == 1);
        for layer in layers.take(if all { usize::MAX } else { 1 }) {
            let level = |level| texture::layer(&self.layers, layer, level);
            passes.fill_case(&BAKE, layer, &[], &level(0));
            for coarser in 1..self.layers.texture().mip_level_count() {
                let finer = level(coarser - 1);
                passes.fill_case(&HALVE_LAYER, LINEAR, &[(&finer).into()], &level(coarser));
            }
            self.baked |= 1 << layer;
        }
        wanted & !self.baked == 0
    }
}
