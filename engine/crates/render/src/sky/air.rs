//! What every pass is told of the air and the clouds.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use landloom_recipe::Sky;
use landloom_sim::SceneState;
use landloom_sim::sky::model::{Palette, luminance};

use crate::land::profile::Profile;
use crate::sight::Sight;
use crate::uniforms::block;

/// The clouds repeat after this many cloud units.
pub const CLOUD_TILE: f64 = 40.0;
/// How far the steady wind travels while the clouds drift by one unit. They are faster than
/// it, and cross the sky in the same time over a world of any size.
pub const TRAVEL_A_UNIT_M: f64 = 160.0;

/// The run over the rise of the default sun.
const OPENING_SLANT: DVec2 = DVec2::new(-3.15, 0.45);

/// Optical depths of the lowest air, from one side of the world to the other.
const HAZE_ACROSS_WORLD: f32 = 0.45;
const FOG_ACROSS_WORLD: f32 = 42.0;
const RAIN_ACROSS_WORLD: f32 = 1.1;
const SNOW_ACROSS_WORLD: f32 = 1.9;

block! {
    /// The twin of the block in `air.wgsl`, which documents each field.
    Atmosphere {
        side_light: Vec3, haze_per_m: f32,
        fog_per_m: f32, falling_per_m: f32, sun_heading: Vec2,
        lean: Vec2, cloud_place: Vec2,
        cloud_base_m: f32, cloud_unit_m: f32, cloud_shadow: f32, sunny_share: f32,
    }
}

/// Where the clouds lie over a world.
#[derive(Clone, Copy, Debug)]
pub struct CloudLayer {
    /// The height of their base, which clears every summit.
    pub base_m: f32,
    /// About the height of a large cloud.
    pub unit_m: f32,
}

impl CloudLayer {
    pub fn over(profile: &Profile, sky: &Sky) -> Self {
        // Any smaller, and they would slide overhead as one walks.
        const LEAST_UNIT_M: f32 = 120.0;
        let usual_m = (profile.size_m / 16.0).max(LEAST_UNIT_M);
        let base_m = profile.base_m + (profile.relief_m + 0.6 * usual_m).max(2.4 * usual_m);
        Self { base_m, unit_m: usual_m * usable(sky.cloud_size, 0.25, 4.0) }
    }
}

impl Atmosphere {
    pub fn of(sight: &Sight, palette: &Palette) -> Self {
        let (settings, profile) = (&sight.scene.recipe.sky, &sight.land.profile);
        let SceneState { sky, weather, wind, .. } = sight.state;
        let haze = usable(settings.haze, 0.0, 8.0);
        let mist = usable(settings.dawn_mist, 0.0, 1.0) * haze.min(1.0) * dawn(sight.state);
        let fog = weather.fog * weather.fog.sqrt() + 0.17 * mist;
        let falling = weather.rain * RAIN_ACROSS_WORLD + weather.snowfall * SNOW_ACROSS_WORLD;

        // Around sunset the sky's bright side is warm, and the far side cool. So it is under a thin deck.
        let glow = sky.glow * luminance(sky.ambient) / luminance(sky.glow).max(1e-6);
        let low_sun = (1.0 - 4.0 * sky.sun_direction.y).clamp(0.0, 1.0);
        let soaked = palette.cloud_key[1] * 0.4 * palette.closure * (1.0 - 0.5 * weather.gloom);
        let lean = sky.moon_direction.xz().lerp(sky.sun_direction.xz(), sky.dayness);

        let layer = CloudLayer::over(profile, settings);
        let camera = sight.scene.camera.position;
        let place = camera.xz() / f64::from(layer.unit_m) - wind.steady_travel_m / TRAVEL_A_UNIT_M;
        // The cover keeps a clearing at its origin, for the sun that worlds open under.
        let climb_m = layer.base_m - profile.base_m - 0.25 * profile.relief_m;
        let place = place - OPENING_SLANT * f64::from(climb_m / layer.unit_m);
        let shades = weather.cloudiness > 0.0 && sky.key != Vec3::ZERO;
        // A setting sun shines in under the clouds.
        let above = if shades { (sky.key_direction.y / 0.2).clamp(0.0, 1.0) } else { 0.0 };
        let cloud_shadow = usable(settings.cloud_shadows, 0.0, 1.0) * above;
        Self {
            side_light: sky.ambient.lerp(glow, 0.55 * low_sun) * 0.45 + soaked,
            // Where no sun models the land, haze sets one ridge apart from the next.
            haze_per_m: haze * (1.0 + 0.6 * low_sun) * HAZE_ACROSS_WORLD / profile.size_m,
            fog_per_m: fog * FOG_ACROSS_WORLD / profile.size_m,
            falling_per_m: falling / profile.size_m,
            sun_heading: sky.sun_direction.xz().normalize_or(Vec2::X),
            lean,
            cloud_place: place.rem_euclid(DVec2::splat(CLOUD_TILE)).as_vec2(),
            cloud_base_m: (f64::from(layer.base_m) - camera.y) as f32,
            cloud_unit_m: layer.unit_m,
            cloud_shadow,
            sunny_share: 1.0 - cloud_shadow * weather.cloudiness,
        }
    }
}

/// 1 around sunrise: mist gathers through the small hours, and the sun burns it off.
fn dawn(state: &SceneState) -> f32 {
    let (hour, rise) = (state.sky.hour, state.sky.sun_direction.y);
    let gathered = ((hour - 2.0) / 3.0).min((11.0 - hour) / 2.0).clamp(0.0, 1.0);
    gathered * ((0.45 - rise) / 0.35).clamp(0.0, 1.0)
}

/// Rust code can assign a recipe's field any value.
fn usable(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() { least } else { value.clamp(least, most) }
}
