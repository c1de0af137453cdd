//! The sky against closed forms, and against light traced at random.

mod light;
mod orbits;
mod scattering;

use super::daylight::{degrees_of, luminance};
use super::*;

const TILT_DEGREES: f32 = 23.44;

fn settings(hour: f32, season: f32, even_days: bool) -> Sky {
    let mut sky = Sky::default();
    (sky.hour, sky.season, sky.even_days) = (hour, season, even_days);
    sky
}

fn fair(sky: &Sky, latitude_degrees: f32) -> SkyState {
    SkyState::at(sky, latitude_degrees, 0.0, &WeatherState::default())
}

/// The hour of each minute of a day.
fn minutes() -> impl Iterator<Item = f32> {
    (0..24 * 60).map(|minute| minute as f32 / 60.0)
}
