//! The streamed tiles as the GPU holds them. `shaders/render/tiles.wgsl` reads them.

use std::time::Instant;

use glam::{Vec2, Vec4};
use landloom_gpu::Gpu;
use landloom_stream::{
    MOST_RINGS, PAGES_A_SIDE, Pace, Rings, StreamStats, Streamer, TILE_TEXELS, Texel, Viewpoint,
};
use landloom_world::World;
use wgpu::{BufferUsages, TextureUsages};

use crate::plumbing::groups::{LAYERS, Layout, WORDS, block};
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::plumbing::upload::{self, Uniform};
use crate::{Legend, uniforms};

/// The side of one layer of the atlas. A power of two, so that a texel's place is exact.
const LAYER_TEXELS: usize = 1024;
const SLOTS_ACROSS: usize = LAYER_TEXELS / TILE_TEXELS[0];
const SLOTS_A_LAYER: usize = SLOTS_ACROSS * (LAYER_TEXELS / TILE_TEXELS[1]);
const MOST_PAGES: usize = MOST_RINGS * PAGES_A_SIDE * PAGES_A_SIDE;

/// The overlay's colour for each ring in turn, in sRGB. Neighbours differ in lightness too.
pub const RING_COLOURS: [u32; 6] = [0xe2573f, 0xf3c95c, 0x4c9f70, 0xa5d8e6, 0x4a62b8, 0xd9a8d6];

/// Each ring's colour and step.
pub fn legend(world: &World) -> Legend {
    /// Repeats that keep a ring's colour from blending into the next.
    const BAND: usize = 16;
    // Only the ranges depend on the picture.
    let rings = Rings::new(&world.ground.layout, 1.0, 1.0, 0);
    let colours = (0..rings.count * BAND).map(|index| {
        let [_, red, green, blue] = RING_COLOURS[index / BAND % RING_COLOURS.len()].to_be_bytes();
        [red, green, blue]
    });
    let ticks = rings.iter().enumerate().map(|(index, ring)| {
        let decimals = usize::from(ring.step_m < 0.95) + usize::from(ring.step_m < 0.45);
        ((index as f32 + 0.5) / rings.count as f32, format!("{:.decimals$}", ring.step_m))
    });
    Legend {
        title: "Ring step",
        unit: "m",
        colours: colours.collect(),
        ticks: ticks.collect(),
        classes: Vec::new(),
    }
}

/// The tiles that fit in a budget.
pub fn slots(memory_mib: u32) -> usize {
    let layers = ((memory_mib as usize) << 20) / (LAYER_TEXELS * LAYER_TEXELS * size_of::<Texel>());
    layers.clamp(1, 56) * SLOTS_A_LAYER
}

/// Group 3 of the passes that draw the scene.
pub static TILES: Layout =
    Layout { label: "tiles", runs: &[(0, &[block::<uniforms::Rings>(), WORDS, LAYERS])] };

/// The atlas of tiles, and the pages that say where each is.
pub struct Tiles {
    pub slots: usize,
    streamer: Streamer,
    atlas: wgpu::TextureView,
    block: Uniform<uniforms::Rings>,
    pages: wgpu::Buffer,
    /// What `pages` holds.
    written: Vec<u32>,
    last_frame: Instant,
}

impl Tiles {
    pub fn new(gpu: &Gpu, slots: usize) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let format = wgpu::TextureFormat::Rgba16Float;
        let mut descriptor = texture::descriptor("tiles", [LAYER_TEXELS as u32; 2], format, usage);
        descriptor.size.depth_or_array_layers = (slots / SLOTS_A_LAYER) as u32;
        let atlas = gpu.device.create_texture(&descriptor);
        let atlas = atlas.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            ..Default::default()
        });
        let block = Uniform::new(gpu, "rings");
        let pages =
            upload::buffer(gpu, "pages", MOST_PAGES * size_of::<u32>(), BufferUsages::STORAGE);
        Self {
            slots,
            streamer: Streamer::new(slots),
            atlas,
            block,
            pages,
            written: vec![0; MOST_PAGES],
            last_frame: Instant::now(),
        }
    }

    pub fn group(&self, passes: &mut Passes) -> wgpu::BindGroup {
        passes.group(&TILES, &[(&self.block).into(), (&self.pages).into(), (&self.atlas).into()])
    }

    /// The pace of a frame that is drawn now.
    pub fn live_pace(&self) -> Pace {
        Pace::Live { seconds: self.last_frame.elapsed().as_secs_f32() }
    }

    /// Loads what `view` shows. The mesh's vertices resolve `mesh_reach_steps` of each ring.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        view: &Viewpoint,
        pace: Pace,
        mesh_reach_steps: f64,
        overlay: bool,
    ) -> StreamStats {
        self.last_frame = Instant::now();
        let stats = self.streamer.update(view, pace, &mut |slot, texels| {
            write_slot(gpu, self.atlas.texture(), slot, texels);
        });
        let pages = self.streamer.pages();
        if pages != &self.written[..pages.len()] {
            upload::write(gpu, &self.pages, 0, bytemuck::cast_slice(pages));
            self.written[..pages.len()].copy_from_slice(pages);
        }
        let rings = &view.rings;
        let block = uniforms::Rings {
            near_steps_a_cell: rings.near_cells.recip().as_vec2(),
            near_range_m: rings.get(0).range_m as f32,
            count: rings.count as u32,
            mesh_share: (mesh_reach_steps / rings.reach_steps) as f32,
            overlay: f32::from(u8::from(overlay)),
            spare: Vec2::ZERO,
            colours: RING_COLOURS
                .map(|hex| Vec4::from(hex.rotate_left(8).to_be_bytes().map(f32::from)) / 255.0),
        };
        self.block.write(gpu, &block);
        stats
    }

    /// Leaves the ground as the bare spline.
    pub fn switch_off(&mut self, gpu: &Gpu, overlay: bool) {
        self.streamer.rest();
        let overlay = f32::from(u8::from(overlay));
        let block = uniforms::Rings { overlay, ..bytemuck::Zeroable::zeroed() };
        self.block.write(gpu, &block);
    }
}

fn write_slot(gpu: &Gpu, atlas: &wgpu::Texture, slot: usize, texels: &[Texel]) {
    let [width, height] = TILE_TEXELS.map(|texels| texels as u32);
    let origin = wgpu::Origin3d {
        x: (slot % SLOTS_ACROSS) as u32 * width,
        y: (slot % SLOTS_A_LAYER / SLOTS_ACROSS) as u32 * height,
        z: (slot / SLOTS_A_LAYER) as u32,
    };
    upload::count(size_of_val(texels));
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..atlas.as_image_copy() },
        bytemuck::cast_slice(texels),
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(width * size_of::<Texel>() as u32),
            ..Default::default()
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}

#[cfg(test)]
mod tests {
    use landloom_stream::{HEX_ROW_STEPS, HEX_WIDTH_STEPS};

    use super::*;

    #[test]
    fn the_shaders_constants_are_the_streamers() {
        let shader = include_str!("../../../../shaders/render/tiles.wgsl");
        for constant in [
            format!("ATLAS_TEXELS = {LAYER_TEXELS}.0;"),
            format!("TILE_TEXELS = vec2f({}.0, {}.0);", TILE_TEXELS[0], TILE_TEXELS[1]),
            format!("HEX_STEPS = vec2f({HEX_WIDTH_STEPS}.0, {HEX_ROW_STEPS}.0);"),
            format!("PAGES_A_SIDE = {PAGES_A_SIDE}u;"),
        ] {
            assert!(shader.contains(&constant), "{constant}");
        }
    }
}
