//! The images that materials are painted with.

use std::sync::Arc;

use glam::Vec4;
use landloom_base::Grid;
use landloom_gpu::Gpu;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::SceneError;
use crate::plumbing::texture;

/// Every device can hold this.
const LONGEST_SIDE: u32 = 8192;

/// Pixels for a [`Material`](super::Material). Clones share them, here and on the GPU.
#[derive(Clone)]
pub struct Image(Arc<Grid<[u8; 4]>>);

/// What an image's bytes mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Srgb,
    Linear,
}

impl Image {
    /// An image of `size`, from four bytes a pixel with the top row first.
    pub fn new(size: [u32; 2], rgba: &[u8]) -> Result<Self, SceneError> {
        let [width, height] = size.map(|side| side as usize);
        let fits = size.iter().all(|side| (1..=LONGEST_SIDE).contains(side));
        if !fits || rgba.len() != 4 * width * height {
            return Err(SceneError::Image { size, bytes: rgba.len(), most: LONGEST_SIDE });
        }
        Ok(Self(Arc::new(Grid::from_vec(width, height, rgba.as_chunks().0.to_vec()))))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The texture with all its mip levels, and its size in bytes.
    pub(super) fn upload(&self, gpu: &Gpu, encoding: Encoding) -> (TextureView, usize) {
        let mut levels = vec![(*self.0).clone()];
        while let Some(finer) = levels.last().filter(|finer| finer.cells().len() > 1) {
            levels.push(halved(finer, encoding));
        }
        let bytes: Vec<u8> =
            levels.iter().flat_map(|level| level.cells().as_flattened()).copied().collect();
        let format = match encoding {
            Encoding::Srgb => TextureFormat::Rgba8UnormSrgb,
            Encoding::Linear => TextureFormat::Rgba8Unorm,
        };
        let size = [self.0.width() as u32, self.0.height() as u32];
        let mut descriptor =
            texture::descriptor("material", size, format, TextureUsages::TEXTURE_BINDING);
        descriptor.mip_level_count = levels.len() as u32;
        let order = TextureDataOrder::LayerMajor;
        let made = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, &bytes);
        (made.create_view(&Default::default()), bytes.len())
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.0.width(), self.0.height())
    }
}

/// Colours are averaged as light, and by their opacity, so that a cut-out has no dark fringe.
fn halved(finer: &Grid<[u8; 4]>, encoding: Encoding) -> Grid<[u8; 4]> {
    let is_colour = encoding == Encoding::Srgb;
    let gamma: f32 = if is_colour { 2.2 } else { 1.0 };
    let decoded: [f32; 256] = std::array::from_fn(|byte| (byte as f32 / 255.0).powf(gamma));
    Grid::from_fn((finer.width() / 2).max(1), (finer.height() / 2).max(1), |column, row| {
        let (mut sum, mut opacity) = (Vec4::ZERO, 0);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let texel = finer.clamped(2 * column as isize + x, 2 * row as isize + y);
            let weight = if is_colour { f32::from(texel[3]) + 0.01 } else { 1.0 };
            sum += Vec4::from(texel.map(|byte| decoded[usize::from(byte)])).with_w(1.0) * weight;
            opacity += u16::from(texel[3]);
        }
        let encoded = |light: f32| ((light / sum.w).powf(gamma.recip()) * 255.0).round() as u8;
        [encoded(sum.x), encoded(sum.y), encoded(sum.z), ((opacity + 2) / 4) as u8]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mip_levels_average_light_and_leave_out_what_is_cut_away() {
        let mean = |one, other, encoding| {
            halved(&Grid::from_vec(2, 1, vec![one, other]), encoding).cells()[0]
        };
        let (black, white) = ([0, 0, 0, 255], [255; 4]);
        assert_eq!(mean(black, white, Encoding::Linear), [128, 128, 128, 255]);
        // Half of white's light is 188 in sRGB.
        assert!(mean(black, white, Encoding::Srgb)[0].abs_diff(188) <= 2);
        assert_eq!(mean([0; 4], [40, 200, 90, 255], Encoding::Srgb), [40, 200, 90, 128]);
    }
}
