//! The screen-sized textures that a frame is drawn into.

use landloom_gpu::Gpu;
use wgpu::{LoadOp, RenderPass, TextureFormat, TextureUsages, TextureView};

use crate::plumbing::groups::Layout;
use crate::plumbing::job::{Job, Needed};
use crate::plumbing::passes::{Depth, Passes, onto};
use crate::plumbing::texture;

/// Linear light, before the tone map.
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const DEPTH_MAP_FORMAT: TextureFormat = TextureFormat::R32Float;

/// The slot of a fine scene's depth.
pub const DEPTH_SAMPLES: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: true,
};

static SAMPLES: Layout = Layout { label: "depth samples", runs: &[(0, &[DEPTH_SAMPLES])] };
static RESOLVE_DEPTH: Job = Job {
    groups: &[&SAMPLES],
    needed: Needed::Fine,
    ..Job::fill("render/depth_map.wgsl", "resolve_depth", &[DEPTH_MAP_FORMAT])
};
pub static JOBS: &[&Job] = &[&RESOLVE_DEPTH];

/// The samples in a pixel.
pub fn samples(fine: bool) -> u32 {
    if fine { 4 } else { 1 }
}

pub struct Targets {
    pub size: [u32; 2],
    pub fine: bool,
    /// The scene's light, once [`Targets::resolve`] has run.
    pub light: TextureView,
    /// The opaque scene, after [`Targets::copy_scene`]. Earlier in the frame it holds the
    /// ground's light.
    pub copy: TextureView,
    pub depth: TextureView,
    /// The opaque scene's depth with one sample a pixel, after [`Targets::map_depth`].
    pub depth_map: TextureView,
    /// What the scene's passes draw into: `light` itself unless it is fine.
    samples: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2], fine: bool) -> Self {
        let create = |label, format, sample_count, usage| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | usage;
            let descriptor = texture::descriptor(label, size, format, usage);
            texture::create(gpu, &wgpu::TextureDescriptor { sample_count, ..descriptor })
        };
        let light = create("scene", LIGHT_FORMAT, 1, TextureUsages::COPY_SRC);
        let copy = create("scene copy", LIGHT_FORMAT, 1, TextureUsages::COPY_DST);
        let plain = |label, format, count| create(label, format, count, TextureUsages::empty());
        let depth = plain("depth", DEPTH_FORMAT, samples(fine));
        let (samples, depth_map) = match fine {
            true => (
                plain("scene samples", LIGHT_FORMAT, samples(fine)),
                plain("depth map", DEPTH_MAP_FORMAT, 1),
            ),
            false => (light.clone(), depth.clone()),
        };
        Self { size, fine, light, copy, depth, depth_map, samples }
    }

    /// Starts a pass into the scene's light.
    pub fn begin(&self, passes: &mut Passes, depth: Depth) -> RenderPass<'static> {
        passes.begin(&[onto(&self.samples, LoadOp::Load)], depth)
    }

    /// Starts a scene that has no sky to fill what is left uncovered.
    pub fn begin_cleared(&self, passes: &mut Passes) -> RenderPass<'static> {
        passes.begin(
            &[onto(&self.samples, LoadOp::Clear(wgpu::Color::BLACK))],
            Depth::Cleared(&self.depth),
        )
    }

    /// Starts a pass that adds to the scene's light and its depth.
    pub fn begin_opaque(&self, passes: &mut Passes) -> RenderPass<'static> {
        self.begin(passes, Depth::Written(&self.depth))
    }

    /// Starts a pass that adds to the scene's light, and only tests its depth.
    pub fn begin_over(&self, passes: &mut Passes) -> RenderPass<'static> {
        self.begin(passes, Depth::Read(&self.depth))
    }

    /// Fills `copy` with what has been drawn so far.
    pub fn copy_scene(&self, passes: &mut Passes) {
        passes.scene_copies += 1;
        if self.fine {
            self.resolve_to(passes, &self.copy);
        } else {
            let (from, to) = (self.light.texture(), self.copy.texture());
            passes.encoder.copy_texture_to_texture(
                from.as_image_copy(),
                to.as_image_copy(),
                from.size(),
            );
        }
    }

    /// Fills `depth_map`.
    pub fn map_depth(&self, passes: &mut Passes) {
        if self.fine {
            passes.fill(&RESOLVE_DEPTH, &[(&self.depth).into()], &self.depth_map);
        }
    }

    /// Ends the scene: `light` now holds it.
    pub fn resolve(&self, passes: &mut Passes) {
        if self.fine {
            self.resolve_to(passes, &self.light);
        }
    }

    fn resolve_to(&self, passes: &mut Passes, target: &TextureView) {
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.samples,
            depth_slice: None,
            resolve_target: Some(target),
            // wgpu would clear samples that were discarded, which takes longer than storing them.
            ops: wgpu::Operations { load: LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        passes.begin(&[Some(colour)], Depth::None);
    }
}
