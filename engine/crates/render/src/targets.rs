//! The screen-sized textures that a frame is drawn into.

use landloom_gpu::Gpu;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::bindings::Bindings;
use crate::texture;

/// Linear light, before the tone map.
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// The samples in a pixel.
pub fn samples(fine: bool) -> u32 {
    if fine { 4 } else { 1 }
}

pub struct Targets {
    pub size: [u32; 2],
    pub fine: bool,
    /// The scene's light, for the last pass to read.
    pub input: wgpu::BindGroup,
    /// The scene's light. Before that, the ground's is in `shaded`, if the targets are fine.
    light: TextureView,
    pub shaded: Option<TextureView>,
    multisampled: Option<TextureView>,
    pub depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, bindings: &Bindings, size: [u32; 2], fine: bool) -> Self {
        let attachment = |label, format, usage| {
            let descriptor =
                texture::descriptor(label, size, format, TextureUsages::RENDER_ATTACHMENT | usage);
            texture::create(
                gpu,
                &wgpu::TextureDescriptor { sample_count: samples(fine), ..descriptor },
            )
        };
        let light = texture::drawable(gpu, "scene", size, LIGHT_FORMAT, false);
        Self {
            size,
            fine,
            input: bindings.input(gpu, &light),
            light,
            multisampled: fine
                .then(|| attachment("scene samples", LIGHT_FORMAT, TextureUsages::empty())),
            depth: attachment("depth", DEPTH_FORMAT, TextureUsages::TEXTURE_BINDING),
            shaded: fine.then(|| texture::drawable(gpu, "ground", size, LIGHT_FORMAT, false)),
        }
    }

    /// Starts a pass that draws depth alone.
    pub fn begin_depth<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("depth"),
            depth_stencil_attachment: Some(self.depth_attachment(Some(wgpu::StoreOp::Store))),
            ..Default::default()
        })
    }

    /// Cleared and then stored so, or else read-only.
    fn depth_attachment(
        &self,
        store: Option<wgpu::StoreOp>,
    ) -> wgpu::RenderPassDepthStencilAttachment<'_> {
        let depth_ops =
            store.map(|store| wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
        wgpu::RenderPassDepthStencilAttachment { view: &self.depth, depth_ops, stencil_ops: None }
    }

    /// Starts the pass that draws the scene. If it `has_depth` already, that is read-only.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        has_depth: bool,
    ) -> wgpu::RenderPass<'a> {
        let store = if self.fine { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.light),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.light),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(
                self.depth_attachment((!has_depth).then_some(wgpu::StoreOp::Discard)),
            ),
            ..Default::default()
        })
    }
}
