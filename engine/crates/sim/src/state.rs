//! What every pass of a frame reads.

use crate::{SkyState, WeatherState, WindState};

/// The sky, the weather and the wind at one instant. The default is dry, fair and full day.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneState {
    /// Simulated time since the world opened. Waves, flow and sway follow it.
    pub clock_s: f64,
    /// The sun, the moon and their light.
    pub sky: SkyState,
    /// Cloud, rain, snow and what they leave on the ground.
    pub weather: WeatherState,
    /// The wind.
    pub wind: WindState,
}

/// The two states that a frame lies between. Every view of the frame reads the same pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The state before the last tick.
    pub previous: SceneState,
    /// The state after it, which the frame shows.
    pub current: SceneState,
}

impl Moment {
    /// A moment in which nothing has moved.
    pub fn still(state: SceneState) -> Self {
        Self { previous: state, current: state }
    }
}
