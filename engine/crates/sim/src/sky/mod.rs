//! The sun, the moon and their light.

mod atmosphere;
mod daylight;
mod orbits;
mod palette;
#[cfg(test)]
mod tests;

use glam::{Mat3, Vec3};
use landloom_recipe::Sky;

use crate::WeatherState;
use daylight::HORIZON_RISE;
use orbits::Orbits;

/// What the renderer paints the sky from.
#[doc(hidden)]
pub mod model {
    pub use super::atmosphere::Atmosphere;
    pub use super::daylight::{HORIZON_RISE, developed, luminance};
    pub use super::palette::Palette;
}

/// The light at one instant. Colours are linear, and exposed so that 1 is about white.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkyState {
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// Where the year stands here: 0 is midwinter and 0.5 midsummer, in either hemisphere.
    pub season: f32,
    /// 1 by day and 0 once the stars are out.
    pub dayness: f32,
    /// Toward the sun, wherever it is.
    pub sun_direction: Vec3,
    /// Toward the moon, wherever it is.
    pub moon_direction: Vec3,
    /// 0 is a new moon and 0.5 a full one.
    pub moon_phase: f32,
    /// Takes a direction into the frame of the fixed stars, whose y is the north celestial pole.
    pub stars_from_world: Mat3,
    /// Toward what casts the shadows: the sun by day and the moon by night.
    pub key_direction: Vec3,
    /// Its light between the clouds. It is black under a closed sky, and on a moonless night.
    pub key: Vec3,
    /// The whole sky's light on level ground, with any lightning.
    pub ambient: Vec3,
    /// The sky overhead.
    pub zenith: Vec3,
    /// The horizon away from the sun.
    pub horizon: Vec3,
    /// The horizon under the sun.
    pub glow: Vec3,
}

impl Default for SkyState {
    /// Full day, under a high sun.
    fn default() -> Self {
        // #7fb2e5 and #dfe9d8.
        let zenith = Vec3::new(0.212_230_76, 0.445_201_2, 0.783_537_8);
        let horizon = Vec3::new(0.737_910_4, 0.814_846_6, 0.686_685_3);
        let sun = Vec3::new(0.3, 0.8, 0.3).normalize();
        Self {
            hour: 10.7,
            season: Sky::default().season,
            dayness: 1.0,
            sun_direction: sun,
            moon_direction: -sun,
            moon_phase: 0.5,
            stars_from_world: Mat3::IDENTITY,
            key_direction: sun,
            key: Vec3::new(2.05, 1.9, 1.7),
            ambient: Vec3::new(0.28, 0.39, 0.62),
            zenith,
            horizon,
            glow: horizon,
        }
    }
}

impl SkyState {
    /// The light `clock_s` after a world opened. `latitude_degrees` is the climate's.
    pub(crate) fn at(
        sky: &Sky,
        latitude_degrees: f32,
        clock_s: f64,
        weather: &WeatherState,
    ) -> Self {
        let Orbits { hour, moon_phase, sun, moon, stars_from_world } =
            Orbits::at(sky, sky.latitude_degrees.unwrap_or(latitude_degrees), clock_s);
        let palette = model::Palette::new(sun, moon, moon_phase, weather);
        let ([key_direction, key], day) = (palette.key, palette.day);
        let across = sun.with_y(0.0).length();
        Self {
            hour,
            season: sky.season,
            dayness: palette.dayness,
            sun_direction: sun,
            moon_direction: moon,
            moon_phase,
            stars_from_world,
            key_direction,
            key,
            ambient: palette.ambient + model::Palette::flash(weather),
            zenith: palette.sky(day.zenith, 1.0, 0.5 + 0.5 * sun.y),
            horizon: palette.sky(day.horizon, HORIZON_RISE, 0.5 - 0.5 * across),
            glow: palette.sky(day.glow, HORIZON_RISE, 0.5 + 0.5 * across),
        }
    }
}
