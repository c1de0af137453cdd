//! What the sky's own passes are painted from.

use std::f32::consts::TAU;

use glam::{DVec2, Mat4, Vec2, Vec3};
use landloom_sim::SceneState;
use landloom_sim::sky::model::Palette;

use crate::sight::Sight;
use crate::uniforms::block;

block! {
    /// The twin of the block in `sky/heavens.wgsl`.
    Heavens {
        stars_from_world: Mat4,
        night_zenith: Vec3, gain: f32,
        night_horizon: Vec3, closure: f32,
        deck_zenith: Vec3, veil_depth: f32,
        deck_horizon: Vec3, cloud_seed: u32,
        veil: Vec3, moon_lit: f32,
        sunward_veil: Vec3, spare_a: f32,
        cloud_key_direction: Vec3, spare_b: f32,
        cloud_key: Vec3, spare_c: f32,
        moon_direction: Vec3, spare_d: f32,
        moon_lamp: Vec3, spare_e: f32,
        haze: Vec3, spare_f: f32,
        strike_m: Vec2, spare_g: Vec2,
    }
}

impl Heavens {
    pub fn of(sight: &Sight, palette: &Palette) -> Self {
        let SceneState { sky, weather, .. } = sight.state;
        let moon = sky.moon_direction;
        let (apart, along) = (TAU * sky.moon_phase).sin_cos();
        let sunward = sky.sun_direction.reject_from_normalized(moon).normalize_or_zero();
        let half_size_m = DVec2::from(sight.scene.world.ground.layout.size_m()).as_vec2() / 2.0;
        Self {
            stars_from_world: Mat4::from_mat3(sky.stars_from_world),
            night_zenith: palette.night[0],
            gain: palette.day.gain,
            night_horizon: palette.night[1],
            closure: palette.closure,
            deck_zenith: palette.deck[0],
            veil_depth: palette.veil_depth,
            deck_horizon: palette.deck[1],
            cloud_seed: sight.scene.recipe.sky.cloud_seed,
            veil: palette.veil[0],
            moon_lit: 0.5 - 0.5 * along,
            sunward_veil: palette.veil[1],
            cloud_key_direction: palette.cloud_key[0],
            cloud_key: palette.cloud_key[1],
            moon_direction: moon,
            moon_lamp: moon * along + sunward * apart.abs(),
            haze: palette.haze,
            strike_m: weather.lightning.place * half_size_m,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}
