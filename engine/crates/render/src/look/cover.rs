//! The cover stage's grids, as the ground's shader reads them.

use landloom_base::{Grid, Key, Layout};
use landloom_world::{Cover, World};
use wgpu::{TextureFormat, TextureView};

use super::{BLEND_FORMAT, DRAW_PATTERN, MERGE_GROUNDS};
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;

/// A finer cover is thinned to about this many samples a side.
const MOST_SAMPLES: usize = 2100;

pub struct CoverMaps {
    pub key: Option<Key>,
    /// The key of the shader that merged `blend`.
    pub shader: Option<Key>,
    /// The grounds that `blend` indexes, and whether any sample has them.
    pub grounds: Vec<(String, bool)>,
    pub blend: TextureView,
    pub life: TextureView,
}

impl CoverMaps {
    pub fn upload(passes: &mut Passes, world: &World) -> Self {
        let (gpu, bare) = (passes.gpu, bare());
        let cover = world.cover.as_deref().unwrap_or(&bare);
        let sides = [cover.layout.width, cover.layout.height];
        let stride = sides[0].max(sides[1]).div_ceil(MOST_SAMPLES);
        let [columns, rows] = sides.map(|side| {
            let last = ((side - 1) / stride).max(1);
            (0..=last).map(|at| (at * (side - 1) + last / 2) / last).collect::<Vec<_>>()
        });
        let (width, height) = (columns.len(), rows.len());

        let mut shares = Vec::with_capacity(width * height);
        let mut life = [(); 2].map(|()| Vec::with_capacity(width * height));
        let mut is_used = [false; 256];
        for &row in &rows {
            let grounds = cover.shares.row(row);
            for &column in &columns {
                let sample = grounds[column];
                let [[a, _], [b, has_b], [c, has_c], [d, has_d]] = sample;
                is_used[usize::from(a)] = true;
                is_used[usize::from(b)] |= has_b > 0;
                is_used[usize::from(c)] |= has_c > 0;
                is_used[usize::from(d)] |= has_d > 0;
                shares.push(sample);
            }
            let layers = [(&cover.tint, &cover.foliage), (&cover.canopy, &cover.trees)];
            for (texels, (colours, densities)) in life.iter_mut().zip(layers) {
                let (colours, densities) = (colours.row(row), densities.row(row));
                texels.extend(columns.iter().map(|&column| {
                    let [red, green, blue] = colours[column];
                    [red, green, blue, densities[column]]
                }));
            }
        }

        let size = [width as u32, height as u32];
        let layers = texture::layered(gpu, "life", size, 2, TextureFormat::Rgba8UnormSrgb, false);
        for (texels, layer) in life.into_iter().zip(0..) {
            texture::write_layer(gpu, &layers, layer, &Grid::from_vec(width, height, texels));
        }
        let pairs = Grid::<[u8; 4]>::from_vec(2 * width, height, bytemuck::cast_vec(shares));
        let pairs = texture::upload(gpu, "shares", TextureFormat::Rgba8Unorm, &pairs);
        let blend = texture::drawable(gpu, "blend", size.map(|side| side - 1), BLEND_FORMAT, false);
        passes.fill(&MERGE_GROUNDS, &[(&pairs).into()], &blend);
        Self {
            key: world.cover.as_ref().map(|cover| cover.key),
            shader: passes.inputs(&DRAW_PATTERN),
            grounds: cover.grounds.iter().cloned().zip(is_used).collect(),
            blend,
            life: layers,
        }
    }
}

/// Stands in for a cover that is not made yet: meadow, with rock wherever it is steep.
fn bare() -> Cover {
    let mut cover = Cover::blank(Key::builder("bare").finish(), Layout::new(2, 2, [1.0; 2]));
    cover.grounds = vec!["grass".into(), "rock".into()];
    cover.shares.cells_mut().fill([[0, 205], [1, 50], [0, 0], [0, 0]]);
    cover.tint.cells_mut().fill([0x5f, 0x7a, 0x34]);
    cover
}
