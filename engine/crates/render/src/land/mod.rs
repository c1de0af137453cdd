//! A world as the GPU holds it. Nothing here is redone until a stage's key changes.

pub mod cover;
pub mod profile;

use glam::{DVec2, Vec2};
use landloom_base::{Grid, Key};
use landloom_gpu::Gpu;
use landloom_stream::Bounds;
use landloom_world::World;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureView};

use crate::bindings::Bindings;
use crate::budget::Budget;
use crate::parallel::both;
use crate::pipelines::BakeInputs;
use crate::{Overlay, texture, uniforms, water};
use profile::Profile;

/// The format of the baked maps of shape and light.
pub const BAKED_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The format of the heights that shadow rays march over.
pub const RELIEF_FORMAT: TextureFormat = TextureFormat::R16Float;

/// A grid with this many cells a side gets all of the budget's light map.
const FULLY_LIT_CELLS: f32 = 1023.0;

/// Everything that a [`Resident`] is made from.
#[derive(Clone, Copy, PartialEq)]
pub struct Identity {
    stages: [Option<Key>; 4],
    sea_level_m: Option<f32>,
    budget: Budget,
}

impl Identity {
    pub fn of(world: &World, budget: Budget) -> Self {
        let field = world.field.as_ref().map(|field| field.key);
        let drainage = world.drainage.as_ref().map(|drainage| drainage.key);
        let waters = world.waters.as_ref().map(|waters| waters.key);
        let stages = [Some(world.ground.key), field, drainage, waters];
        Self { stages, sea_level_m: world.ground.sea_level_m, budget }
    }
}

/// A world's textures and measures. `shaders/render/maps.wgsl` says what each map holds.
pub struct Resident {
    pub identity: Identity,
    pub profile: Profile,
    pub bounds: Bounds,
    pub shape: TextureView,
    pub relief: TextureView,
    pub light: TextureView,
    /// What every pass binds first.
    pub sources: wgpu::BindGroup,
    /// What the passes that draw the ground bind second.
    pub maps: wgpu::BindGroup,
    /// What `shape`, `relief` and the occlusion in `light` were baked with.
    pub ground_baked: Option<BakeInputs>,
    /// The direction that the shadows in `light` are baked for.
    pub shadows_baked: Option<glam::Vec3>,
    cover: TextureView,
    channels: wgpu::Buffer,
    /// The overlay in `maps`, and whether the world has its data.
    overlay: (Overlay, bool),
}

impl Resident {
    pub fn upload(gpu: &Gpu, bindings: &Bindings, world: &World, budget: Budget) -> Self {
        let (ground, layout) = (&world.ground, &world.ground.layout);
        let profile = Profile::of(ground);
        let (cover, (channels, bounds)) = both(
            || cover::cover(world),
            || both(|| water::channels(world), || Bounds::of(&ground.height_m)),
        );
        let cells = [layout.width - 1, layout.height - 1];
        let longer = cells[0].max(cells[1]);
        let size_m = DVec2::from(layout.size_m()).as_vec2();

        let shape_stride = longer.div_ceil(budget.shape_texels);
        let shape_size = cells.map(|cells| cells.div_ceil(shape_stride) as u32);
        // A coarse preview gets a small map, so that it can be baked every frame.
        let least_texels =
            (longer as f32 * if budget.fine { 2.5 } else { 1.25 }).clamp(128.0, 512.0);
        let share = (longer as f32 / FULLY_LIT_CELLS).min(1.0);
        let light_texels = (budget.light_texels as f32 * share).max(least_texels);
        let light_size = (size_m / profile.size_m * light_texels).max(Vec2::splat(16.0)).as_uvec2();

        let flag = |set: bool| f32::from(u8::from(set));
        let land = uniforms::Land {
            cells: Vec2::from(cells.map(|cells| cells as f32)),
            spacing_m: DVec2::from(layout.spacing_m).as_vec2(),
            half_size_m: size_m / 2.0,
            shape_span_cells: Vec2::from(
                shape_size.map(|texels| (texels as usize * shape_stride) as f32),
            ),
            size_m: profile.size_m,
            base_m: profile.base_m,
            relief_m: profile.relief_m,
            high_ground: profile.high_ground,
            sea_level_m: ground.sea_level_m.unwrap_or_default(),
            has_sea: flag(ground.sea_level_m.is_some()),
            is_island: flag(profile.is_island),
            has_drainage: flag(world.drainage.is_some()),
            surround_m: profile.surround_m,
            surround_reach_m: profile.surround_reach_m,
            shape_stride: shape_stride as f32,
            steep_slope: profile.steep_slope,
            shallows_m: profile.shallows_m,
            light_texel_m: profile.size_m / light_texels,
        };
        gpu.queue.write_buffer(&bindings.land, 0, bytemuck::bytes_of(&land));

        let dry = Grid::from_vec(1, 1, vec![f32::NAN]);
        let water_m = world.drainage.as_ref().map_or(&dry, |drainage| &drainage.water_m);
        // As bits, because a shader may not be able to tell a NaN.
        let water = texture::upload(gpu, "water", TextureFormat::R32Uint, water_m);
        let heights = texture::upload(gpu, "heights", TextureFormat::R32Float, &ground.height_m);
        let cover = texture::upload(gpu, "cover", TextureFormat::Rgba8Unorm, &cover);
        let channels = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("channels"),
            contents: bytemuck::cast_slice(&channels),
            usage: wgpu::BufferUsages::STORAGE,
        });
        let shape = texture::drawable(gpu, "shape", shape_size, BAKED_FORMAT, true);
        let relief = texture::drawable(gpu, "relief", light_size.into(), RELIEF_FORMAT, true);
        let light = texture::drawable(gpu, "light", light_size.into(), BAKED_FORMAT, false);
        Self {
            identity: Identity::of(world, budget),
            profile,
            bounds,
            sources: bindings.sources(gpu, &heights, &water, budget.fine),
            maps: bindings.maps(gpu, [&shape, &relief, &light, &cover, &cover], &channels),
            shape,
            relief,
            light,
            ground_baked: None,
            shadows_baked: None,
            cover,
            channels,
            overlay: (Overlay::None, false),
        }
    }

    /// Binds an overlay's colours, and says whether the world has any for it.
    pub fn show(
        &mut self,
        gpu: &Gpu,
        bindings: &Bindings,
        world: &World,
        overlay: Overlay,
    ) -> bool {
        const MOST_TEXELS: usize = 2100;
        if self.overlay.0 != overlay {
            let image = overlay.image(world, MOST_TEXELS);
            self.overlay = (overlay, image.is_some());
            if let Some(image) = image {
                let water = if overlay.paints_water() { 0 } else { 255 };
                let texels = image.cells().iter().map(|&[r, g, b]| [r, g, b, water]).collect();
                let texels = Grid::from_vec(image.width(), image.height(), texels);
                let colours = texture::upload_mipped(gpu, "overlay", texels);
                let Self { shape, relief, light, cover, channels, .. } = &*self;
                self.maps = bindings.maps(gpu, [shape, relief, light, cover, &colours], channels);
            }
        }
        self.overlay.1
    }
}
