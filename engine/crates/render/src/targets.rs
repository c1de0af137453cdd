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
    light: TextureView,
    multisampled: Option<TextureView>,
    depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, bindings: &Bindings, size: [u32; 2], fine: bool) -> Self {
        let attachment = |label, format| {
            let descriptor =
                texture::descriptor(label, size, format, TextureUsages::RENDER_ATTACHMENT);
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
            multisampled: fine.then(|| attachment("scene samples", LIGHT_FORMAT)),
            depth: attachment("depth", DEPTH_FORMAT),
        }
    }

    /// Starts the pass that draws the scene.
    pub fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let store = if self.fine { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.light),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.light),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
