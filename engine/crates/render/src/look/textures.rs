//! The grounds' textures. Each is baked or uploaded once, when the camera first comes near enough.

use landloom_base::{Choice, Key};
use landloom_gpu::Gpu;
use landloom_recipe::{Pattern, Quality};
use wgpu::TextureView;

use super::images::{Image, Images, SIDE};
use super::{DRAW_PATTERN, GRAIN_FORMAT, HALVE_LAYER, PACK_SLOPES, PACK_VALUES};
use crate::Scene;
use crate::land::BAKED_FORMAT;
use crate::land::bake::HALVE;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;

/// Every pattern but the flat one has a place, and the images follow.
const PATTERNS: usize = Pattern::VARIANTS.len() - 1;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Pattern(Pattern),
    /// With its place among the images.
    Image(usize, &'a Image),
}

/// What cannot change without starting again.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    side: u32,
    images: usize,
    shader: Option<Key>,
}

impl Shape {
    pub fn of(passes: &Passes, scene: &Scene, images: &Images) -> Self {
        let is_large = images.count() > 0 || scene.render.quality == Quality::High;
        let side = if is_large { SIDE } else { SIDE / 2 } as u32;
        Self { side, images: images.count(), shader: passes.inputs(&DRAW_PATTERN) }
    }
}

pub struct Textures {
    pub shape: Shape,
    /// Two for each place, as `patterns.wgsl` describes.
    pub layers: TextureView,
    /// The edition in each place: an image's, or 0 for a pattern.
    held: Vec<Option<u64>>,
}

impl Textures {
    pub fn new(gpu: &Gpu, shape: Shape) -> Self {
        let places = PATTERNS + shape.images;
        let layers = texture::layered(
            gpu,
            "grounds",
            [shape.side; 2],
            2 * places as u32,
            GRAIN_FORMAT,
            true,
        );
        Self { shape, layers, held: vec![None; places] }
    }

    /// The first of a source's two layers, which are filled if need be. A flat colour has none.
    pub fn layer_of(&mut self, passes: &mut Passes, source: Source) -> Option<u32> {
        let (place, edition) = match source {
            Source::Pattern(pattern) => ((pattern as usize).checked_sub(1)?, 0),
            Source::Image(index, image) => (PATTERNS + index, image.edition),
        };
        let first = 2 * place as u32;
        if self.held[place].replace(edition) != Some(edition) {
            match source {
                Source::Pattern(pattern) => self.bake(passes, pattern, first),
                Source::Image(_, image) => {
                    texture::write_layer(passes.gpu, &self.layers, first, &image.values);
                    texture::write_layer(passes.gpu, &self.layers, first + 1, &image.slopes);
                }
            }
            for (kind, layer) in [(0, first), (1, first + 1)] {
                for level in 1..self.layers.texture().mip_level_count() {
                    let [finer, coarser] =
                        [level - 1, level].map(|level| texture::layer(&self.layers, layer, level));
                    passes.fill_case(&HALVE_LAYER, kind, &[(&finer).into()], &coarser);
                }
            }
        }
        Some(first)
    }

    fn bake(&self, passes: &mut Passes, pattern: Pattern, first: u32) {
        let drawn =
            texture::drawable(passes.gpu, "pattern", [self.shape.side; 2], BAKED_FORMAT, true);
        passes.fill_case(&DRAW_PATTERN, pattern as u32, &[], &texture::level(&drawn, 0));
        passes.halve_levels(&HALVE, &drawn);
        for (job, layer) in [(&PACK_VALUES, first), (&PACK_SLOPES, first + 1)] {
            passes.fill_case(
                job,
                pattern as u32,
                &[(&drawn).into()],
                &texture::layer(&self.layers, layer, 0),
            );
        }
    }
}
