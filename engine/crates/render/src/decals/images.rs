//! The images of the kinds in view, as layers of two arrays. Kinds that look alike share one.

use std::borrow::Cow;

use glam::Vec4;
use landloom_base::{Files, Grid};
use landloom_decals::art::{DecalImage, SIDE, byte, linear_level, srgb_byte};
use landloom_decals::{DecalArt, DecalKind};
use landloom_gpu::Gpu;
use wgpu::{TextureFormat, TextureView};

use super::reading::{self, Source};
use crate::plumbing::groups::Resource;
use crate::plumbing::texture;
use crate::{ImageError, Renderer};

/// Each takes 2.7 MiB. One more replaces the one that was seen least lately.
const MOST_LAYERS: usize = 64;
const FEWEST_LAYERS: usize = 8;
/// The most faults that are remembered, so as not to be reported again.
const MOST_FAULTS: usize = 1024;

struct Layer {
    source: Source,
    image: Cow<'static, DecalImage>,
    last_frame: u64,
}

#[derive(Default)]
pub struct Images {
    /// The first is the tint alone.
    layers: Vec<Layer>,
    /// The colours and the shapes.
    arrays: Option<[TextureView; 2]>,
    frame: u64,
    reported: Vec<ImageError>,
    warnings: Vec<ImageError>,
}

/// Finds each kind's layer, once in a frame.
pub struct Layers<'a> {
    images: &'a mut Images,
    gpu: &'a Gpu,
    files: &'a dyn Files,
    kinds: &'a [(&'a str, &'a DecalKind)],
    found: Vec<Option<usize>>,
}

impl Renderer {
    /// The faults in decals' files that frames have met since this was last called. Each is given
    /// once. A decal whose texture cannot be used is drawn as its tint alone.
    pub fn take_decal_warnings(&mut self) -> Vec<ImageError> {
        std::mem::take(&mut self.parts.decals.images.warnings)
    }
}

impl Layers<'_> {
    pub fn of(&mut self, kind: usize) -> usize {
        let Self { images, gpu, files, kinds, found } = self;
        *found[kind].get_or_insert_with(|| images.find(gpu, *files, kinds[kind]))
    }

    pub fn load_all(&mut self) {
        (0..self.kinds.len().min(MOST_LAYERS - 1)).for_each(|kind| _ = self.of(kind));
    }
}

impl Images {
    pub fn for_frame<'a>(
        &'a mut self,
        gpu: &'a Gpu,
        files: &'a dyn Files,
        kinds: &'a [(&'a str, &'a DecalKind)],
    ) -> Layers<'a> {
        self.frame += 1;
        Layers { images: self, gpu, files, kinds, found: vec![None; kinds.len()] }
    }

    pub fn resources(&self) -> [Resource; 2] {
        [0, 1].map(|place| self.arrays.as_ref().map_or(Resource::Blank, |it| (&it[place]).into()))
    }

    fn find(&mut self, gpu: &Gpu, files: &dyn Files, (name, kind): (&str, &DecalKind)) -> usize {
        if self.layers.is_empty() {
            let source = Source::of(&DecalKind::default(), files);
            self.put(gpu, 0, source, Cow::Borrowed(DecalImage::of(DecalArt::Plain)));
        }
        let source = Source::of(kind, files);
        if let Some(place) = self.layers.iter().position(|layer| layer.source == source) {
            self.layers[place].last_frame = self.frame;
            return place;
        }
        let idle =
            (1..self.layers.len()).filter(|&place| self.layers[place].last_frame < self.frame);
        let edited = idle.clone().find(|&place| self.layers[place].source.names_the_same(&source));
        let fresh = Some(self.layers.len()).filter(|&place| place < MOST_LAYERS);
        let stalest = || idle.min_by_key(|&place| self.layers[place].last_frame);
        let Some(place) = edited.or(fresh).or_else(stalest) else {
            self.warn(ImageError {
                parameter: format!("decals.kinds.{name}.texture"),
                file: kind.texture.clone().into(),
                cause: format!("over {} decal textures are in view", MOST_LAYERS - 1),
            });
            return 0;
        };
        let (image, faults) = reading::read(name, kind, files);
        // A file that has been mended may go wrong again.
        let is_mended = |old: &ImageError| {
            source.names(&old.file) && faults.iter().all(|new| new.file != old.file)
        };
        self.reported.retain(|old| !is_mended(old));
        faults.into_iter().for_each(|fault| self.warn(fault));
        self.put(gpu, place, source, image);
        place
    }

    fn warn(&mut self, fault: ImageError) {
        let is_it = |old: &ImageError| (&old.file, &old.cause) == (&fault.file, &fault.cause);
        if !self.reported.iter().any(is_it)
            && self.reported.len().max(self.warnings.len()) < MOST_FAULTS
        {
            self.reported.push(fault.clone());
            self.warnings.push(fault);
        }
    }

    fn put(&mut self, gpu: &Gpu, place: usize, source: Source, image: Cow<'static, DecalImage>) {
        let layer = Layer { source, image, last_frame: self.frame };
        match self.layers.get_mut(place) {
            Some(old) => *old = layer,
            None => self.layers.push(layer),
        }
        let count = self.layers.len();
        self.arrays
            .take_if(|[colours, _]| (colours.texture().depth_or_array_layers() as usize) < count);
        let stale = if self.arrays.is_some() { place..place + 1 } else { 0..count };
        let [colours, shapes] = &*self.arrays.get_or_insert_with(|| {
            let layers = count.next_power_of_two().max(FEWEST_LAYERS) as u32;
            [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm].map(|format| {
                texture::layered(gpu, "decals", [SIDE as u32; 2], layers, format, true)
            })
        });
        for place in stale {
            let image = &self.layers[place].image;
            write_levels(gpu, colours, place, &image.colors, mean_colour);
            write_levels(gpu, shapes, place, &image.shapes, mean_shape);
        }
    }

    #[cfg(test)]
    pub fn held_bytes(&self) -> usize {
        let on_gpu = self.arrays.iter().flatten().map(|it| it.texture().depth_or_array_layers());
        (on_gpu.sum::<u32>() as usize + 2 * self.layers.len()) * 4 * SIDE * SIDE
    }
}

type Texel = [u8; 4];

fn write_levels(
    gpu: &Gpu,
    array: &TextureView,
    layer: usize,
    first: &Grid<Texel>,
    mean: fn([Texel; 4]) -> Texel,
) {
    let mut grid = Cow::Borrowed(first);
    for level in 0..array.texture().mip_level_count() {
        texture::write(gpu, array, layer as u32, level, &grid);
        let (side, finer) = (grid.width() / 2, &grid);
        if side > 0 {
            let block = |x, y| [0, 1, 2, 3].map(|at| finer[(2 * x + at % 2, 2 * y + at / 2)]);
            grid = Cow::Owned(Grid::from_fn(side, side, |x, y| mean(block(x, y))));
        }
    }
}

/// Light is averaged, and not its code.
fn mean_colour(block: [Texel; 4]) -> Texel {
    let linear = |[r, g, b, a]: Texel| {
        Vec4::new(linear_level(r), linear_level(g), linear_level(b), f32::from(a) / 255.0)
    };
    let mean = block.map(linear).iter().sum::<Vec4>() / 4.0;
    [srgb_byte(mean.x), srgb_byte(mean.y), srgb_byte(mean.z), byte(mean.w)]
}

fn mean_shape(block: [Texel; 4]) -> Texel {
    let linear = |[x, y, glow, pressed]: [f32; 4]| Vec4::new(x, y, glow * glow, pressed);
    let mean = block.map(|texel| linear(texel.map(f32::from))).iter().sum::<Vec4>() / 4.0;
    [mean.x, mean.y, mean.z.sqrt(), mean.w].map(|level| level.round_ties_even() as u8)
}
