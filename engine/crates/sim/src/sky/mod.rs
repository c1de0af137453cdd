//! The sun, the moon and their light.

mod daylight;

use glam::Vec3;
use landloom_recipe::Sky;

use crate::WeatherState;
use daylight::Daylight;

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
    /// Toward what casts the shadows: the sun by day and the moon by night.
    pub key_direction: Vec3,
    /// Its light, where no cloud is in the way.
    pub key: Vec3,
    /// The whole sky's light on level ground.
    pub ambient: Vec3,
    /// The sky overhead.
    pub zenith: Vec3,
    /// The horizon away from the sun.
    pub horizon: Vec3,
    /// The horizon under the sun.
    pub glow: Vec3,
}

impl Default for SkyState {
    fn default() -> Self {
        Self::at(&Sky::default(), 45.0, 0.0, &WeatherState::default())
    }
}

impl SkyState {
    /// The light `clock_s` after a world opened. `latitude_degrees` is the climate's.
    pub fn at(sky: &Sky, _latitude_degrees: f32, _clock_s: f64, _weather: &WeatherState) -> Self {
        let Daylight { sun, key_direction, key, ambient, zenith, horizon, glow, night } =
            Daylight::at(sky.hour);
        Self {
            hour: sky.hour,
            season: 0.4,
            dayness: 1.0 - night,
            sun_direction: sun,
            key_direction,
            key,
            ambient,
            zenith,
            horizon,
            glow,
        }
    }
}
