//! Bind groups, declared as data and kept for as long as frames ask for them.

use landloom_gpu::Gpu;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, ShaderStages, TextureView};
use wgpu::{TextureSampleType as Sample, TextureViewDimension as Dimension};

use super::upload::Uniform;
use super::{lavapipe, texture};
use crate::shared::SHARED;

/// What a bind group holds: runs of slots, each with the binding number that it starts at.
#[derive(Debug)]
pub struct Layout {
    pub label: &'static str,
    pub runs: &'static [(u32, &'static [BindingType])],
}

impl Layout {
    pub fn slots(&self) -> impl Iterator<Item = (u32, BindingType)> {
        self.runs.iter().flat_map(|&(first, kinds)| (first..).zip(kinds.iter().copied()))
    }

    /// wgpu gives the same object for the same entries.
    pub fn create(&self, gpu: &Gpu) -> BindGroupLayout {
        let entries: Vec<_> = (self.slots())
            .map(|(binding, ty)| {
                let ty = lavapipe::slot(gpu, std::ptr::eq(self, &SHARED), binding, ty);
                let visibility = match ty {
                    WRITTEN_WORDS | BindingType::StorageTexture { .. } => ShaderStages::COMPUTE,
                    _ => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
                };
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            })
            .collect();
        let descriptor =
            wgpu::BindGroupLayoutDescriptor { label: Some(self.label), entries: &entries };
        gpu.device.create_bind_group_layout(&descriptor)
    }
}

/// Group 1 of the passes that turn one texture into another.
pub static INPUT: Layout = Layout { label: "input", runs: &[(0, &[FILTERED])] };

pub const FILTERED: BindingType = map(Sample::Float { filterable: true }, Dimension::D2);
pub const LAYERS: BindingType = map(Sample::Float { filterable: true }, Dimension::D2Array);
pub const EXACT: BindingType = map(Sample::Float { filterable: false }, Dimension::D2);
pub const WHOLE: BindingType = map(Sample::Uint, Dimension::D2);
pub const NEAREST: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
pub const LINEAR: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const WORDS: BindingType = storage(true);
pub const WRITTEN_WORDS: BindingType = storage(false);

pub const fn map(sample_type: Sample, view_dimension: Dimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// With its size in the layout, a block that has grown is refused before any frame uses it.
pub const fn block<T>() -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(size_of::<T>() as u64),
    }
}

const fn storage(read_only: bool) -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only },
        has_dynamic_offset: false,
        min_binding_size: None,
    }
}

/// What fills a slot.
#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    Buffer(wgpu::Buffer),
    View(TextureView),
    Sampler(wgpu::Sampler),
    /// One black texel, in a texture's slot.
    Blank,
}

impl From<&wgpu::Buffer> for Resource {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl<T> From<&Uniform<T>> for Resource {
    fn from(uniform: &Uniform<T>) -> Self {
        Self::Buffer(uniform.buffer.clone())
    }
}

impl From<&TextureView> for Resource {
    fn from(view: &TextureView) -> Self {
        Self::View(view.clone())
    }
}

impl From<&wgpu::Sampler> for Resource {
    fn from(sampler: &wgpu::Sampler) -> Self {
        Self::Sampler(sampler.clone())
    }
}

struct Kept {
    layout: &'static Layout,
    resources: Vec<Resource>,
    group: BindGroup,
    is_used: bool,
}

/// The bind groups that the last frame used.
#[derive(Default)]
pub struct Groups {
    kept: Vec<Kept>,
    blanks: Vec<(BindingType, TextureView)>,
    /// How many were made since [`Groups::end_frame`].
    made: u32,
}

impl Groups {
    /// The group of these resources, which are in the layout's order.
    pub fn get(&mut self, gpu: &Gpu, layout: &'static Layout, resources: &[Resource]) -> BindGroup {
        let is_it = |kept: &Kept| std::ptr::eq(kept.layout, layout) && kept.resources == resources;
        if let Some(kept) = self.kept.iter_mut().find(|kept| is_it(kept)) {
            kept.is_used = true;
            return kept.group.clone();
        }
        let filled: Vec<_> = (layout.slots().zip(resources))
            .map(|((binding, kind), resource)| match resource {
                Resource::Blank => (binding, Resource::View(self.blank(gpu, kind))),
                other => (binding, other.clone()),
            })
            .collect();
        let entries: Vec<_> = (filled.iter())
            .filter_map(|(binding, resource)| {
                let resource = match resource {
                    Resource::Buffer(buffer) => buffer.as_entire_binding(),
                    Resource::View(view) => BindingResource::TextureView(view),
                    Resource::Sampler(sampler) => BindingResource::Sampler(sampler),
                    Resource::Blank => return None,
                };
                Some(wgpu::BindGroupEntry { binding: *binding, resource })
            })
            .collect();
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(layout.label),
            layout: &layout.create(gpu),
            entries: &entries,
        });
        self.made += 1;
        let resources = resources.to_vec();
        self.kept.push(Kept { layout, resources, group: group.clone(), is_used: true });
        group
    }

    /// Drops the groups that this frame did not ask for, and counts those that it made.
    pub fn end_frame(&mut self) -> u32 {
        self.kept.retain_mut(|kept| std::mem::take(&mut kept.is_used));
        std::mem::take(&mut self.made)
    }

    fn blank(&mut self, gpu: &Gpu, kind: BindingType) -> TextureView {
        if let Some((_, view)) = self.blanks.iter().find(|(held, _)| *held == kind) {
            return view.clone();
        }
        let BindingType::Texture { sample_type, view_dimension, multisampled } = kind else {
            unreachable!("only a texture's slot can be left blank");
        };
        let format = match sample_type {
            Sample::Depth => wgpu::TextureFormat::Depth32Float,
            Sample::Uint => wgpu::TextureFormat::R32Uint,
            _ => wgpu::TextureFormat::Rgba8Unorm,
        };
        let mut blank =
            texture::descriptor("blank", [1; 2], format, wgpu::TextureUsages::TEXTURE_BINDING);
        blank.dimension = view_dimension.compatible_texture_dimension();
        if multisampled {
            blank.sample_count = 4;
            blank.usage |= wgpu::TextureUsages::RENDER_ATTACHMENT;
        }
        let view = gpu.device.create_texture(&blank).create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(view_dimension),
            ..Default::default()
        });
        self.blanks.push((kind, view.clone()));
        view
    }
}
