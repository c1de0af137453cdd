//! A renderer that draws straight into a game's window.

use landloom_gpu::{Gpu, GpuError, ShaderError};
use landloom_runtime::Runtime;
use wgpu::util::TextureBlitter;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use crate::plumbing::texture;
use crate::{FrameStats, Renderer, Scene};

/// Why a [`Screen`] cannot be opened, or can draw no more.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScreenError {
    /// There is no device for the window.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// One of the world's own shaders is at fault.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// The device refused a frame, or was lost.
    #[error("the graphics device could not draw the frame: {0}")]
    Device(String),
}

/// A device, a [`Renderer`] and a window's surface: the shortest way to have a world on screen.
///
/// A host that has a device of its own uses [`Gpu::from_host`] and a [`Renderer`] instead.
pub struct Screen {
    /// The device, for a [`SceneHandle`](crate::SceneHandle) or the game's own passes.
    pub gpu: Gpu,
    /// What draws the frames.
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    blitter: TextureBlitter,
    /// The last frame. It is absent while the surface needs configuring.
    frame: Option<wgpu::TextureView>,
    is_warm: bool,
}

impl Screen {
    /// Opens a device for a window, such as an `Arc<winit::window::Window>`, and makes the
    /// pipelines for a runtime's world.
    pub fn open(
        window: impl Into<wgpu::SurfaceTarget<'static>>,
        runtime: &Runtime,
    ) -> Result<Self, ScreenError> {
        let (gpu, surface) = Gpu::open_for(window.into())?;
        let refused = || GpuError::Window("it offers no format of 8 bits a colour".to_owned());
        let mut config = surface.get_default_config(gpu.adapter(), 1, 1).ok_or_else(refused)?;
        config.format =
            best_format(&surface.get_capabilities(gpu.adapter()).formats).ok_or_else(refused)?;
        // Frames are gamma-encoded already, so they are written through a view that does not encode.
        let plain = config.format.remove_srgb_suffix();
        config.view_formats = Vec::from_iter((plain != config.format).then_some(plain));
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self {
            renderer: Renderer::for_runtime(&gpu, runtime)?,
            blitter: TextureBlitter::new(&gpu.device, plain),
            gpu,
            surface,
            config,
            frame: None,
            is_warm: false,
        })
    }

    /// Draws a frame and shows it, in a window whose inside is now `size` physical pixels.
    ///
    /// The first call runs the warm-up. A window that is hidden or minimised gives `None`.
    pub fn draw(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
    ) -> Result<Option<FrameStats>, ScreenError> {
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let stats = match size.contains(&0) {
            true => None,
            false => self.present(scene, size.map(|side| side.min(longest)))?,
        };
        self.gpu.take_errors().into_iter().next().map(ScreenError::Device).map_or(Ok(stats), Err)
    }

    fn present(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
    ) -> Result<Option<FrameStats>, ScreenError> {
        let Self { gpu, renderer, surface, config, .. } = self;
        if !std::mem::replace(&mut self.is_warm, true) {
            renderer.warm_up(scene, size);
        }
        self.frame.take_if(|_| [config.width, config.height] != size);
        let frame = self.frame.get_or_insert_with(|| {
            [config.width, config.height] = size;
            surface.configure(&gpu.device, config);
            texture::drawable(gpu, "screen", size, Renderer::FORMAT, false)
        });
        let (shown, still_fits) = match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(shown) => (shown, true),
            CurrentSurfaceTexture::Suboptimal(shown) => (shown, false),
            CurrentSurfaceTexture::Outdated => {
                self.frame = None;
                return Ok(None);
            }
            CurrentSurfaceTexture::Lost => {
                return Err(GpuError::Window("its surface was lost".to_owned()).into());
            }
            // `draw` reports a validation error, in the device's own words.
            CurrentSurfaceTexture::Timeout
            | CurrentSurfaceTexture::Occluded
            | CurrentSurfaceTexture::Validation => return Ok(None),
        };

        let stats = renderer.draw(scene, frame, size);
        let format = Some(config.format.remove_srgb_suffix());
        let view = shown
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.blitter.copy(&gpu.device, &mut encoder, frame, &view);
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(shown);
        self.frame.take_if(|_| !still_fits);
        Ok(Some(stats))
    }
}

fn best_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    use TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb]
        .into_iter()
        .find(|format| offered.contains(format))
}
