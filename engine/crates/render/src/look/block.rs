//! The look as `shaders/render/paints.wgsl` reads it. The WGSL twins document each field.

use bytemuck::Zeroable;
use glam::{DVec3, Mat3, Mat4, Vec2, Vec3, Vec4};
use landloom_recipe::{GroundLook, Look, Pattern};
use landloom_world::paint::haunt;

use super::images::Image;
use crate::uniforms::block;

/// A texture has faded into its ground's plain colour when a tile spans this many pixels.
const FEWEST_PIXELS: f32 = 32.0;

/// The paint of rivers' beds, which comes after any that a cover can have.
pub const RIVERBED: usize = 63;
/// The paints of fields, roads and squares come just before it, in this order.
pub const SOIL: usize = 60;
const _: () = assert!(Look::MOST_GROUNDS <= SOIL);

block! {
    /// One ground.
    Paint {
        colour: Vec3, living: f32,
        second: Vec3, varied: f32,
        accent: Vec3, glow: f32,
        origin: Vec3, tiles_per_m: f32,
        haunt: Vec3, exposure: f32,
        crispness: f32, crags: f32, strata: f32, gloss: f32,
        layer: f32, relief: f32, is_image: f32, shuffled: f32,
        floats: f32, sward_m: f32, lumpy: f32, spare: f32,
    }
}

block! {
    /// The whole look.
    LookBlock {
        palette: Mat4,
        plant_palette: Mat4,
        texture: f32, variation: f32, canopy: f32, facet_m: f32,
        cover_cells: Vec2, grain_texels: f32, has_ice: f32,
        close_pixel_m: f32, blade_reach_m: f32, sway: f32, fallen: f32,
        grass_hue: Vec4, leaves: Vec4,
        paints: [Paint; RIVERBED + 1],
    }
}

impl LookBlock {
    /// With blank paints.
    pub fn of(look: &Look, size_m: f32) -> Self {
        const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
        const WARMEST_STOPS: Vec3 = Vec3::new(0.4, 0.0, -0.6);
        let palette = &look.palette;
        let grey = Mat3::from_cols(LUMINANCE, LUMINANCE, LUMINANCE).transpose();
        let saturated = grey + (Mat3::IDENTITY - grey) * palette.saturation;
        let gain = (WARMEST_STOPS * palette.warmth).map(f32::exp2) * palette.brightness;
        let turn = palette.plant_hue_degrees.to_radians();
        let facet_m = look.facet_m.unwrap_or(size_m / Look::FACETS_ACROSS_WORLD);
        Self {
            palette: Mat4::from_mat3(Mat3::from_diagonal(gain) * saturated),
            plant_palette: Mat4::from_axis_angle(Vec3::ONE.normalize(), turn),
            texture: look.texture,
            variation: look.variation,
            canopy: look.canopy,
            facet_m: if look.faceted { facet_m } else { 0.0 },
            ..Self::zeroed()
        }
    }
}

impl Paint {
    /// The largest pixel that shows its texture.
    pub fn reach_pixel_m(&self) -> f32 {
        (self.tiles_per_m * FEWEST_PIXELS).recip()
    }

    /// With no texture yet.
    pub fn of(name: &str, row: &GroundLook, image: Option<&Image>, eye: DVec3) -> Self {
        let flag = |set: bool| f32::from(u8::from(set));
        let tiles_per_m = row.tile_m.recip();
        let is_blades = row.pattern == Pattern::Blades && image.is_none();
        let is_smooth = matches!(row.pattern, Pattern::Ripples | Pattern::Drifts | Pattern::Sheet);
        let paint = Self {
            colour: row.color.into(),
            living: row.living,
            second: row.second_color.into(),
            varied: 1.0,
            accent: row.accent_color.into(),
            glow: row.glow,
            origin: (eye * f64::from(tiles_per_m)).fract_gl().as_vec3(),
            tiles_per_m,
            haunt: haunt(name),
            exposure: row.exposure,
            crispness: row.crispness,
            crags: row.crags,
            strata: row.strata,
            gloss: row.gloss,
            layer: -1.0,
            relief: row.relief,
            is_image: flag(image.is_some_and(|image| image.mean.is_some())),
            shuffled: flag(row.shuffled),
            floats: flag(row.floats),
            sward_m: flag(is_blades) * 0.2 * row.tile_m * row.relief,
            lumpy: if is_smooth { 0.55 } else { 1.0 },
            spare: 0.0,
        };
        let plain =
            |colour: Vec3| Self { colour, second: colour, living: 0.0, strata: 0.0, ..paint };
        match image.map(|image| image.mean) {
            // A little variation hides an image's repeats without changing its character.
            Some(Some(mean)) => Self { varied: 0.0, lumpy: 0.4, ..plain(mean) },
            None if row.pattern == Pattern::Flat => {
                Self { varied: 0.0, lumpy: 0.0, crags: 0.0, ..plain(paint.colour) }
            }
            _ => paint,
        }
    }
}

#[cfg(test)]
mod tests {
    use landloom_base::Choice;

    use super::super::images::{BRIGHTEST_GRAIN, STEEPEST_GRAIN};
    use super::*;

    #[test]
    fn the_shaders_constants_have_these_values() {
        let files = [
            include_str!("../../../../../shaders/render/grain_units.wgsl"),
            include_str!("../../../../../shaders/render/paints.wgsl"),
            include_str!("../../../../../shaders/render/patterns.wgsl"),
        ];
        let patterns = (Pattern::VARIANTS.iter().enumerate().skip(1))
            .map(|(index, pattern)| format!("{} = {index}u;", pattern.name.to_uppercase()));
        let others = [
            format!("BRIGHTEST_GRAIN = {BRIGHTEST_GRAIN:?};"),
            format!("STEEPEST_GRAIN = {STEEPEST_GRAIN:?};"),
            format!("FEWEST_PIXELS = {FEWEST_PIXELS:?};"),
            format!("RIVERBED = {RIVERBED}u;"),
            format!("SOIL_PAINT = {SOIL}u;"),
        ];
        for constant in patterns.chain(others) {
            assert!(files.iter().any(|file| file.contains(&constant)), "{constant}");
        }
    }
}
