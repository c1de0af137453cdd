//! Cloud, rain and snow.

use glam::Vec2;

/// The weather at one instant. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeatherState {
    /// The share of the sky that clouds cover.
    pub cloudiness: f32,
    /// How dark and heavy the clouds are.
    pub gloom: f32,
    /// How thickly fog lies.
    pub fog: f32,
    /// How hard it rains.
    pub rain: f32,
    /// How hard it snows.
    pub snowfall: f32,
    /// How wet the ground is.
    pub wetness: f32,
    /// How deeply fresh snow lies.
    pub snow_cover: f32,
    /// Times the rings on puddles and lakes. It stands still in dry weather.
    pub rain_clock_s: f64,
    /// The latest strike.
    pub lightning: Lightning,
}

impl Default for WeatherState {
    fn default() -> Self {
        Self {
            cloudiness: 0.25,
            gloom: 0.0,
            fog: 0.0,
            rain: 0.0,
            snowfall: 0.0,
            wetness: 0.0,
            snow_cover: 0.0,
            rain_clock_s: 0.0,
            lightning: Lightning::default(),
        }
    }
}

/// A strike of lightning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lightning {
    /// How bright it is now: 0 between strikes, and at most 1.
    pub flash: f32,
    /// Where it is, in x and z, from -1 to 1 across the world.
    pub place: Vec2,
    /// Picks the bolt's shape.
    pub seed: u32,
}
