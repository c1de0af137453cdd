//! What rain and snow leave behind.

use landloom_recipe::Weather;

use super::levels::Levels;

/// Rain or snow this hard soaks or covers the ground fully, in the time that the recipe gives.
const STEADY_FALL: f32 = 0.5;
/// How much faster snow melts in a downpour.
const RAIN_MELTS: f32 = 2.0;
/// How wet melting snow leaves the ground.
const MELTWATER: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ground {
    pub wetness: f64,
    pub snow_cover: f64,
}

impl Ground {
    /// The ground after this weather has lasted for ever.
    pub fn settled(weather: &Weather, levels: &Levels) -> Self {
        Self {
            wetness: weather.wetness.unwrap_or(left_by(levels.rain)).into(),
            snow_cover: weather.snow_cover.unwrap_or(left_by(levels.snowfall)).into(),
        }
    }

    /// The ground a short while later.
    pub fn after(&self, weather: &Weather, levels: &Levels, while_s: f64) -> Self {
        let goal = Self::settled(weather, levels);
        let melts = self.snow_cover > goal.snow_cover;
        let meltwater = if melts && weather.wetness.is_none() { MELTWATER } else { 0.0 };
        let wet_goal = goal.wetness.max(meltwater.into());

        // A lighter fall leaves less, but takes as long over it.
        let snow_s = match weather.snow_cover {
            Some(_) => weather.transition_s.into(),
            None if melts => f64::from(weather.melting_s / (1.0 + RAIN_MELTS * levels.rain)),
            None => f64::from(weather.snow_build_up_s) / goal.snow_cover,
        };
        let wet_s = match weather.wetness {
            Some(_) => weather.transition_s.into(),
            None if self.wetness > wet_goal => weather.drying_s.into(),
            None if wet_goal > goal.wetness => f64::from(weather.melting_s) / 2.0,
            None => f64::from(weather.soaking_s) / wet_goal,
        };
        Self {
            wetness: toward(self.wetness, wet_goal, while_s, wet_s),
            snow_cover: toward(self.snow_cover, goal.snow_cover, while_s, snow_s),
        }
    }
}

/// The wetness or the cover that a fall leaves in the end.
fn left_by(fall: f32) -> f32 {
    (fall / STEADY_FALL).sqrt().min(1.0)
}

/// Moves at the pace that would go from 0 to 1 in `whole_s`.
fn toward(value: f64, goal: f64, while_s: f64, whole_s: f64) -> f64 {
    let reach = if whole_s > 0.0 { while_s / whole_s } else { 1.0 };
    goal.clamp(value - reach, value + reach)
}
