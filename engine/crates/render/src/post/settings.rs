//! The recipe's `picture` section, as the shaders read it.

use glam::Vec3;
use landloom_recipe::PictureSettings;

use crate::uniforms::block;

block! {
    /// Its twin, which documents each field, is in `shaders/render/post/settings.wgsl`.
    Finish {
        shadow_gain: Vec3, exposure_gain: f32,
        highlight_gain: Vec3, bloom_share: f32,
        saturation: f32, contrast: f32, black: f32, scale: f32,
        night_tint: f32, spare: Vec3,
    }
}

const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// What full warmth does to each channel.
const WARMTH_STOPS: Vec3 = Vec3::new(0.4, 0.0, -0.6);
/// At most this share of the spill leaves its pixel, so that a highlight keeps its core.
const MOST_BLOOM_SHARE: f32 = 0.7;
/// The black of a full fade.
const FADED_BLACK: f32 = 0.05;
/// Added to a tint, so that black is a grey like any other and no channel is ever shut.
const TINT_FLOOR: f32 = 0.05;

impl Finish {
    /// `scale` is the scene's pixels across one of the picture's.
    pub fn of(picture: &PictureSettings, dayness: f32, scale: f32) -> Self {
        let amount = picture.grade_amount;
        let gain = |tint: [f32; 3]| {
            let gain = (Vec3::from(tint) + TINT_FLOOR) * (WARMTH_STOPS * picture.warmth).exp2();
            Vec3::ONE.lerp(gain / gain.dot(LUMINANCE), amount)
        };
        Self {
            shadow_gain: gain(picture.shadow_tint),
            exposure_gain: picture.exposure.exp2(),
            highlight_gain: gain(picture.highlight_tint),
            bloom_share: MOST_BLOOM_SHARE * picture.bloom,
            saturation: 1.0 + amount * (picture.saturation - 1.0),
            contrast: 1.0 + amount * (picture.contrast - 1.0),
            black: amount * FADED_BLACK * picture.fade,
            scale,
            night_tint: picture.night_tint * (1.0 - dayness),
            spare: Vec3::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uniforms::assert_twins;

    #[test]
    fn the_block_is_laid_out_as_its_twin() {
        assert_twins("render/finish.wgsl", "Finish", Finish::FIELDS, size_of::<Finish>());
    }
}
