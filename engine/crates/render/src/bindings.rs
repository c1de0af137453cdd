//! The bind groups that `shaders/render/bindings.wgsl` and `maps.wgsl` declare.

use landloom_gpu::Gpu;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, TextureView};

use crate::pipelines::ParamSlots;
use crate::{noise, texture, uniforms};

/// The layouts, and the resources that outlive any one world.
pub struct Bindings {
    pub frame: wgpu::Buffer,
    pub land: wgpu::Buffer,
    pub params: wgpu::Buffer,
    /// Group 0 of every pass.
    pub sources_layout: BindGroupLayout,
    /// Group 1 of the passes that draw the ground.
    pub maps_layout: BindGroupLayout,
    /// Group 1 of the passes that turn one texture into another.
    pub input_layout: BindGroupLayout,
    /// Group 2 of the passes that draw the scene.
    pub look_layout: BindGroupLayout,
    /// Group 3 of the passes that draw the scene.
    pub tiles_layout: BindGroupLayout,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    /// Clamped and tiling, without and then with anisotropy.
    mipped: [[wgpu::Sampler; 2]; 2],
    clouds: TextureView,
    cells: TextureView,
    crags: TextureView,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::AddressMode::{ClampToEdge, Repeat};
        use wgpu::SamplerBindingType::{Filtering, NonFiltering};
        use wgpu::TextureSampleType::{Float, Uint};

        // With its size in the layout, a block that has grown is refused before any frame uses it.
        let block = |bytes: usize| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(bytes as u64),
        };
        let map = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let (filtered, exact) = (map(Float { filterable: true }), map(Float { filterable: false }));
        let words = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(4),
        };
        let [nearest, linear] = [NonFiltering, Filtering].map(BindingType::Sampler);
        let sizes =
            [size_of::<uniforms::Frame>(), size_of::<uniforms::Land>(), size_of::<ParamSlots>()];
        let [frame, land, params] = sizes.map(block);
        let sources = [
            frame,
            land,
            nearest,
            linear,
            linear,
            linear,
            filtered,
            filtered,
            exact,
            map(Uint),
            params,
            filtered,
        ];

        let sampler = |address, mipmap_filter, anisotropy_clamp| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        let mipped = |taps| {
            [ClampToEdge, Repeat]
                .map(|address| sampler(address, wgpu::MipmapFilterMode::Linear, taps))
        };
        Self {
            frame: uniform_buffer(gpu, "frame", size_of::<uniforms::Frame>()),
            land: uniform_buffer(gpu, "land", size_of::<uniforms::Land>()),
            params: uniform_buffer(gpu, "params", size_of::<ParamSlots>()),
            sources_layout: layout(gpu, "sources", &sources),
            maps_layout: layout(
                gpu,
                "maps",
                &[filtered, filtered, filtered, filtered, words, filtered],
            ),
            input_layout: layout(gpu, "input", &[filtered]),
            look_layout: crate::look::layout(gpu),
            tiles_layout: crate::tiles::layout(gpu),
            nearest: gpu.device.create_sampler(&Default::default()),
            linear: sampler(ClampToEdge, wgpu::MipmapFilterMode::Nearest, 1),
            mipped: [false, true].map(|fine| mipped(anisotropy(gpu, fine))),
            clouds: texture::upload_mipped(gpu, "cloud noise", noise::clouds()),
            cells: texture::upload_mipped(gpu, "cell noise", noise::cells()),
            crags: texture::upload_mipped(gpu, "crag noise", noise::crags()),
        }
    }

    pub fn sources(
        &self,
        gpu: &Gpu,
        heights: &TextureView,
        water: &TextureView,
        fine: bool,
    ) -> BindGroup {
        let [clamped, tiling] = &self.mipped[usize::from(fine)];
        let blocks = [&self.frame, &self.land].map(wgpu::Buffer::as_entire_binding);
        let samplers = [&self.nearest, &self.linear, clamped, tiling].map(BindingResource::Sampler);
        let textures =
            [&self.clouds, &self.cells, heights, water].map(BindingResource::TextureView);
        group(
            gpu,
            &self.sources_layout,
            blocks
                .into_iter()
                .chain(samplers)
                .chain(textures)
                .chain([self.params.as_entire_binding()])
                .chain([BindingResource::TextureView(&self.crags)]),
        )
    }

    pub fn maps(&self, gpu: &Gpu, maps: [&TextureView; 5], channels: &wgpu::Buffer) -> BindGroup {
        let [shape, relief, light, cover, overlay] = maps.map(BindingResource::TextureView);
        let channels = channels.as_entire_binding();
        group(gpu, &self.maps_layout, [shape, relief, light, cover, channels, overlay])
    }

    pub fn input(&self, gpu: &Gpu, input: &TextureView) -> BindGroup {
        group(gpu, &self.input_layout, [BindingResource::TextureView(input)])
    }
}

/// The most taps that a texture is read with. Lavapipe's anisotropic filter can take minutes over
/// a single frame.
pub fn anisotropy(gpu: &Gpu, fine: bool) -> u16 {
    if fine && !gpu.is_software() { 8 } else { 1 }
}

pub fn uniform_buffer(gpu: &Gpu, label: &str, bytes: usize) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: bytes as u64,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub fn layout(gpu: &Gpu, label: &str, kinds: &[BindingType]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (kinds.iter().zip(0..))
        .map(|(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    let descriptor = wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries };
    gpu.device.create_bind_group_layout(&descriptor)
}

pub fn group<'a>(
    gpu: &Gpu,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entries: Vec<_> = (resources.into_iter().zip(0..))
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
