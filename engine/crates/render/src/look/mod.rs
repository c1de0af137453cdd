//! The grounds' materials as the GPU holds them: bind group 2, which `paints.wgsl` and
//! `seen.wgsl` declare.

pub mod block;
mod cover;
pub mod images;
mod textures;

use glam::Vec2;
use landloom_gpu::Gpu;
use wgpu::{BindGroup, BindingResource, TextureFormat};

use crate::passes::Passes;
use crate::patches::clearance_m;
use crate::targets::{DEPTH_FORMAT, Targets, samples};
use crate::{Scene, bindings, texture};
use block::{LookBlock, Paint, RIVERBED};
use cover::CoverMaps;
use images::Images;
use textures::{Source, Textures};

/// The format of the grounds' textures.
pub const GRAIN_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The format of the map of each cell's grounds.
pub const BLEND_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

/// The layout of bind group 2.
pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    use wgpu::TextureViewDimension::{D2, D2Array};
    let map = |sample_type, view_dimension| wgpu::BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let layers = map(wgpu::TextureSampleType::Float { filterable: true }, D2Array);
    let block = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(size_of::<LookBlock>() as u64),
    };
    let depth = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Depth,
        view_dimension: D2,
        multisampled: true,
    };
    bindings::layout(
        gpu,
        "look",
        &[block, layers, map(wgpu::TextureSampleType::Uint, D2), layers, depth],
    )
}

/// Bind group 2.
pub struct Groups {
    /// For passes that write the scene's depth.
    pub plain: BindGroup,
    /// For those that read it, which only fine targets allow.
    pub with_depth: Option<BindGroup>,
    /// Whether any ground may be close enough to show its texture.
    pub any_close: bool,
}

/// What outlives a frame. Colours are written afresh for each, so changing them redoes nothing.
pub struct Materials {
    pub images: Images,
    block: wgpu::Buffer,
    /// Bound in place of the scene's depth while that is being drawn.
    no_depth: wgpu::TextureView,
    cover: Option<CoverMaps>,
    textures: Option<Textures>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        let block = bindings::uniform_buffer(gpu, "look", size_of::<LookBlock>());
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let depth = texture::descriptor("no depth", [1; 2], DEPTH_FORMAT, usage);
        let no_depth =
            texture::create(gpu, &wgpu::TextureDescriptor { sample_count: samples(true), ..depth });
        Self { images: Images::default(), block, no_depth, cover: None, textures: None }
    }

    /// Uploads and bakes whatever this frame needs and earlier ones did not.
    pub fn prepare(&mut self, passes: &mut Passes, scene: &Scene, targets: &Targets) -> Groups {
        let (gpu, look) = (passes.gpu, &scene.recipe.look);
        let key = scene.world.cover.as_ref().map(|cover| cover.key);
        let shader = passes.pipelines.pattern_inputs();
        self.cover.take_if(|cover| (cover.key, cover.shader) != (key, shader));
        let cover = self.cover.get_or_insert_with(|| CoverMaps::upload(passes, scene.world));
        let shape = textures::Shape::of(passes, scene, &self.images);
        self.textures.take_if(|textures| textures.shape != shape);
        let textures = self.textures.get_or_insert_with(|| Textures::new(gpu, shape));

        let eye = scene.camera.position;
        let nearest_m = clearance_m(&scene.camera, scene.world, passes.land);
        let finest_pixel_m =
            (nearest_m / scene.camera.focal_length_px(targets.size[1].into())) as f32;

        let mut block = LookBlock::of(look, passes.land.profile.size_m);
        let blend = cover.blend.texture();
        block.cover_cells = Vec2::new(blend.width() as f32, blend.height() as f32);
        block.grain_texels = textures.layers.texture().width() as f32;
        let grounds = cover.grounds.iter().map(|(name, is_used)| (name, *is_used));
        let riverbed = (&look.riverbed, scene.world.waters.is_some());
        for (index, (name, is_used)) in (0..RIVERBED).zip(grounds).chain([(RIVERBED, riverbed)]) {
            let paint = &mut block.paints[index];
            // A pinned world may name a ground that has since been removed.
            let row = look.grounds.get(name).unwrap_or(&look.grounds[0]);
            let image = self.images.of(name, row);
            let source =
                image.map_or(Source::Pattern(row.pattern), |(at, image)| Source::Image(at, image));
            *paint = Paint::of(name, row, image.map(|(_, image)| image), eye);
            if is_used && row.floats {
                block.has_ice = 1.0;
            }
            let reach_pixel_m = paint.reach_pixel_m();
            if is_used
                && look.texture > 0.0
                && finest_pixel_m < reach_pixel_m
                && let Some(layer) = textures.layer_of(passes, source)
            {
                paint.layer = layer as f32;
                block.close_pixel_m = block.close_pixel_m.max(reach_pixel_m);
            }
        }
        gpu.queue.write_buffer(&self.block, 0, bytemuck::bytes_of(&block));
        let group = |depth| {
            let maps = [&textures.layers, &cover.blend, &cover.life, depth]
                .map(BindingResource::TextureView);
            let resources = [self.block.as_entire_binding()].into_iter().chain(maps);
            bindings::group(gpu, &passes.bindings.look_layout, resources)
        };
        Groups {
            any_close: block.close_pixel_m > 0.0,
            plain: group(&self.no_depth),
            with_depth: targets.fine.then(|| group(&targets.depth)),
        }
    }
}
