//! A frame read back to the host.

use std::time::Instant;

use wgpu::{BufferUsages, TextureUsages};

use crate::plumbing::texture;
use crate::{FrameStats, Renderer, Scene};

/// A finished frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// sRGB and an opaque alpha, top row first.
    pub rgba: Vec<u8>,
    /// What the frame took.
    pub stats: FrameStats,
    /// From the start of the frame until the GPU finished it. A world's first frame includes
    /// uploading it and baking its light, and a new view's includes making its tiles.
    pub frame_ms: f64,
}

/// Why there is no picture.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The picture is empty or too large.
    #[error("a picture of {}x{} cannot be drawn: each side must be 1 to {most} pixels", size[0], size[1])]
    Size {
        /// The size asked for.
        size: [u32; 2],
        /// The longest side allowed.
        most: u32,
    },
    /// The camera has a NaN or an infinity in it.
    #[error("the camera's position and angles must be finite")]
    Camera,
    /// The device refused the frame, or was lost.
    #[error("the graphics device could not draw the picture: {0}")]
    Device(String),
}

fn device_error(cause: impl ToString) -> RenderError {
    RenderError::Device(cause.to_string())
}

impl Renderer {
    /// Draws a frame with no window, and waits for its tiles and its pixels.
    pub fn picture(&mut self, scene: &Scene, size: [u32; 2]) -> Result<Picture, RenderError> {
        const LONGEST_SIDE: u32 = 8192;
        let gpu = self.gpu.clone();
        let most = gpu.device.limits().max_texture_dimension_2d.min(LONGEST_SIDE);
        if size.iter().any(|side| !(1..=most).contains(side)) {
            return Err(RenderError::Size { size, most });
        }
        if !(scene.camera.position + scene.camera.forward() * scene.camera.fov_degrees).is_finite()
        {
            return Err(RenderError::Camera);
        }

        let start = Instant::now();
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let drawn = gpu.checked(|| {
            let target =
                texture::create(&gpu, &texture::descriptor("picture", size, Self::FORMAT, usage));
            (self.draw_settled(scene, &target, size), target)
        });
        let (stats, target) = drawn.map_err(device_error)?;
        self.wait()?;
        let frame_ms = start.elapsed().as_secs_f64() * 1e3;
        self.profiler_mut().collect();
        let [width, height] = size;
        Ok(Picture { width, height, rgba: self.read(target.texture())?, stats, frame_ms })
    }

    fn wait(&self) -> Result<wgpu::PollStatus, RenderError> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)
    }

    /// The pixels of a texture that [`Renderer::draw`] has drawn into. It must allow `COPY_SRC`.
    #[doc(hidden)]
    pub fn read(&self, target: &wgpu::Texture) -> Result<Vec<u8>, RenderError> {
        let (gpu, width, height) = (&self.gpu, target.width(), target.height());
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copied = gpu.checked(|| {
            let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("picture"),
                size: u64::from(row_bytes) * u64::from(height),
                usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(row_bytes),
                ..Default::default()
            };
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                target.size(),
            );
            gpu.queue.submit([encoder.finish()]);
            buffer
        });
        let buffer = copied.map_err(device_error)?;
        // Another thread's poll may be the one that runs the callback, so wait for that too.
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.wait()?;
        mapped.recv().map_err(device_error)?.map_err(device_error)?;
        let padded = buffer.get_mapped_range(..).map_err(device_error)?;
        let rows: Vec<_> =
            padded.chunks(row_bytes as usize).map(|row| &row[..width as usize * 4]).collect();
        Ok(rows.concat())
    }
}
