//! The tiling volume of bubbles that clouds are carved with.

use std::sync::LazyLock;

use glam::{IVec3, Vec3};
use landloom_base::scramble;
use landloom_gpu::Gpu;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::plumbing::{texture, upload};

const SIDE: i32 = 64;
/// The bubbles along a side, for each channel.
const BUBBLES: [i32; 3] = [4, 8, 15];

pub fn upload(gpu: &Gpu) -> TextureView {
    static TEXELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
        let [large, medium, small] = BUBBLES.map(squared_distances);
        let byte = |square: f32| (255.0 * square.sqrt() + 0.5) as u8;
        (0..large.len()).map(|i| [large[i], medium[i], small[i], 0.0].map(byte)).collect()
    });
    let side = SIDE as u32;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let mut volume = texture::descriptor("billows", [side; 2], TextureFormat::Rgba8Unorm, usage);
    (volume.dimension, volume.size.depth_or_array_layers) = (wgpu::TextureDimension::D3, side);
    let view = texture::create(gpu, &volume);
    let bytes = TEXELS.as_flattened();
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(4 * side),
        rows_per_image: Some(side),
    };
    upload::count(bytes.len());
    gpu.queue.write_texture(view.texture().as_image_copy(), bytes, layout, volume.size);
    view
}

/// From each texel to the nearest bubble's centre, in cells, and at most 1.
fn squared_distances(bubbles: i32) -> Vec<f32> {
    let mut nearest = vec![1.0_f32; SIDE.pow(3) as usize];
    let cell_texels = SIDE as f32 / bubbles as f32;
    for index in 0..bubbles.pow(3) {
        let cell = IVec3::new(index % bubbles, index / bubbles % bubbles, index / bubbles.pow(2));
        let [x, y, z, _] = scramble(index as u32 ^ scramble(bubbles as u32)).to_le_bytes();
        let centre = (cell.as_vec3() + Vec3::from([x, y, z].map(f32::from)) / 256.0) * cell_texels;
        // Along one axis: each texel within a cell's width, and the square of its distance.
        let [along_x, along_y, along_z] = centre.to_array().map(|middle| {
            let near = (middle - cell_texels).ceil() as i32..=(middle + cell_texels).floor() as i32;
            let square = |texel: i32| ((texel as f32 - middle) / cell_texels).powi(2);
            near.map(|texel| (texel.rem_euclid(SIDE), square(texel))).collect::<Vec<_>>()
        });
        for (z, far_z) in &along_z {
            for (y, far_y) in &along_y {
                for (x, far_x) in &along_x {
                    let texel = &mut nearest[((z * SIDE + y) * SIDE + x) as usize];
                    *texel = texel.min(far_x + far_y + far_z);
                }
            }
        }
    }
    nearest
}
