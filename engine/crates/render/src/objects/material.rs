//! What a game's meshes are made of.

use glam::{Vec2, Vec3};
use landloom_gpu::Gpu;
use wgpu::{BindGroup, TextureView};

use super::image::{Encoding, Image};
use crate::plumbing::groups::{FILTERED, Groups, Layout, Resource, block};
use crate::plumbing::upload::Uniform;
use crate::uniforms;

/// What one slot of a model is made of. Colours are linear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Multiplies the colour texture and the vertices' colours.
    pub colour: Vec3,
    /// In sRGB, with opacity in its alpha.
    pub colour_texture: Option<Image>,
    /// Linear, with red along `u` and green along `v`.
    pub normal_map: Option<Image>,
    /// How much of the surface one repeat of the textures covers.
    pub texture_size_m: Vec2,
    /// From 0, which is matt, to 1.
    pub gloss: f32,
    /// The light that it gives off, multiplied by the colour texture. 1 is about white.
    pub glow: Vec3,
    /// Cuts holes wherever the colour texture is less than half opaque.
    pub is_cut_out: bool,
    /// Whether rain wets it and snow lies on it.
    pub weathers: bool,
}

impl Material {
    /// A matt material of one colour, out in the weather.
    pub fn new(colour: Vec3) -> Self {
        Self {
            colour,
            colour_texture: None,
            normal_map: None,
            texture_size_m: Vec2::ONE,
            gloss: 0.0,
            glow: Vec3::ZERO,
            is_cut_out: false,
            weathers: true,
        }
    }
}

/// Light that a half float can hold. NaN becomes none.
pub fn sane_light(light: Vec3) -> Vec3 {
    light.map(|part| if part > 0.0 { part.min(6e4) } else { 0.0 })
}

uniforms::block! {
    /// Its twin is in `shaders/render/objects/instance.wgsl`.
    Coating {
        colour: Vec3, gloss: f32,
        glow: Vec3, weathers: u32,
        repeats_per_m: Vec2, has_colour: u32, has_normals: u32,
        is_cut_out: u32, spare: Vec3,
    }
}

/// Group 2 of the passes that draw objects.
pub static COAT: Layout =
    Layout { label: "material", runs: &[(0, &[block::<Coating>(), FILTERED, FILTERED])] };

#[derive(Clone)]
pub struct Texture {
    image: Image,
    encoding: Encoding,
    view: TextureView,
}

/// A material on the GPU.
pub struct Coat {
    pub group: BindGroup,
    pub is_cut_out: bool,
    pub textures: [Option<Texture>; 2],
    block: Uniform<Coating>,
}

/// Uploads materials, and each image once.
pub struct Coater<'a> {
    pub gpu: &'a Gpu,
    pub textures: Vec<Texture>,
    pub uploaded_bytes: &'a mut usize,
}

impl Coater<'_> {
    pub fn coat(&mut self, material: &Material) -> Coat {
        let (textures, mut block) =
            (self.textures_of(material), Uniform::new(self.gpu, "material"));
        self.write(&mut block, material);
        let view = |index: usize| match &textures[index] {
            Some(texture) => Resource::from(&texture.view),
            None => Resource::Blank,
        };
        let group = Groups::default().get(self.gpu, &COAT, &[(&block).into(), view(0), view(1)]);
        Coat { group, is_cut_out: is_cut_out(material), textures, block }
    }

    /// With the same textures, only the block is written.
    pub fn recoat(&mut self, coat: &mut Coat, material: &Material) {
        let views =
            |textures: [Option<Texture>; 2]| textures.map(|held| held.map(|held| held.view));
        if views(self.textures_of(material)) == views(coat.textures.clone()) {
            self.write(&mut coat.block, material);
            coat.is_cut_out = is_cut_out(material);
        } else {
            *coat = self.coat(material);
        }
    }

    fn write(&mut self, block: &mut Uniform<Coating>, material: &Material) {
        let repeats = |size_m: f32| if size_m.is_normal() { size_m.recip() } else { 1.0 };
        let coating = Coating {
            colour: sane_light(material.colour).min(Vec3::ONE),
            gloss: if material.gloss > 0.0 { material.gloss.min(1.0) } else { 0.0 },
            glow: sane_light(material.glow),
            weathers: material.weathers.into(),
            // An image's rows run downward.
            repeats_per_m: material.texture_size_m.map(repeats) * Vec2::new(1.0, -1.0),
            has_colour: material.colour_texture.is_some().into(),
            has_normals: material.normal_map.is_some().into(),
            is_cut_out: is_cut_out(material).into(),
            spare: Vec3::ZERO,
        };
        *self.uploaded_bytes += usize::from(block.write(self.gpu, &coating)) * size_of::<Coating>();
    }

    fn textures_of(&mut self, material: &Material) -> [Option<Texture>; 2] {
        [(&material.colour_texture, Encoding::Srgb), (&material.normal_map, Encoding::Linear)]
            .map(|(image, encoding)| Some(self.texture(image.as_ref()?, encoding)))
    }

    fn texture(&mut self, image: &Image, encoding: Encoding) -> Texture {
        let is_it = |known: &&Texture| known.image.is(image) && known.encoding == encoding;
        if let Some(known) = self.textures.iter().find(is_it) {
            return known.clone();
        }
        let (view, bytes) = image.upload(self.gpu, encoding);
        *self.uploaded_bytes += bytes;
        let texture = Texture { image: image.clone(), encoding, view };
        self.textures.push(texture.clone());
        texture
    }
}

fn is_cut_out(material: &Material) -> bool {
    material.is_cut_out && material.colour_texture.is_some()
}
