//! The wind: a sum of a few sines of the clock, so that nothing accumulates or drifts.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3};

use crate::settings::Settings;
use crate::weather::levels::Levels;

/// Weight, period in seconds and phase. Each list's weights add up to 1, and no period is a
/// simple multiple of another, so the sum does not repeat within a game.
type Sines = [(f64, f64, f64)];
const SWING: &Sines = &[(0.62, 173.3, 0.0), (0.28, 47.9, 0.0), (0.1, 13.7, 0.0)];
const GUSTS: &Sines = &[(0.5, 27.31, -0.5), (0.32, 9.73, 0.0), (0.18, 3.67, -1.0)];

/// The gust factor lies within `GUST_REACH` of this: from 0.12 to 1.05.
const MEAN_GUST: f64 = 0.585;
const GUST_REACH: f64 = 0.465;

/// The wind at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindState {
    /// The unit vector that it blows toward, in x and z.
    pub direction: Vec2,
    /// The raw gust factor, from about 0.12 to 1.05. Exactly 0 while there is no wind.
    pub strength: f32,
    /// Its speed, with the gust.
    pub speed_m_per_s: f32,
    /// Its speed before gusts, which the weather sets.
    pub base_m_per_s: f32,
    /// How hard it swings between lulls and gusts, which the weather sets: 1 is usual.
    pub gustiness: f32,
    /// How far the air near the ground has travelled, in x and z. Rain and snow drift by it.
    pub travel_m: DVec2,
    /// The same without gusts and swings: the base speed along the prevailing heading. Clouds
    /// drift by it.
    pub steady_travel_m: DVec2,
}

impl Default for WindState {
    fn default() -> Self {
        Self {
            direction: Vec2::X,
            strength: 0.4,
            speed_m_per_s: 1.344,
            base_m_per_s: 1.6,
            gustiness: 1.0,
            travel_m: DVec2::ZERO,
            steady_travel_m: DVec2::ZERO,
        }
    }
}

impl WindState {
    /// Its velocity in metres a second. It is level, so y is 0.
    pub fn velocity(&self) -> Vec3 {
        Vec3::new(self.direction.x, 0.0, self.direction.y) * self.speed_m_per_s
    }

    /// Where it blows toward, as `atan2(z, x)`: clockwise from east on a map.
    pub fn heading_radians(&self) -> f32 {
        libm::atan2f(self.direction.y, self.direction.x)
    }

    /// The wind at a time, with no travel.
    pub(crate) fn at(settings: &Settings, levels: &Levels, clock_s: f64) -> Self {
        let wind = &settings.wind;
        let swing = f64::from(wind.wander_degrees) * sum(SWING, clock_s);
        let (z, x) = libm::sincos((settings.heading_degrees() + swing).to_radians());

        let blows = wind.enabled && !settings.indoors;
        let base_m_per_s = if blows { levels.wind_m_per_s * wind.strength } else { 0.0 };
        let strength =
            if base_m_per_s > 0.0 { gust(levels.gustiness.into(), clock_s) } else { 0.0 };
        Self {
            direction: Vec2::new(x as f32, z as f32),
            strength,
            speed_m_per_s: base_m_per_s * (0.5 + 0.85 * strength),
            base_m_per_s,
            gustiness: levels.gustiness,
            travel_m: DVec2::ZERO,
            steady_travel_m: DVec2::ZERO,
        }
    }
}

fn sum(sines: &Sines, clock_s: f64) -> f64 {
    let sine = |&(weight, period_s, phase): &(f64, f64, f64)| {
        weight * libm::sin(TAU * (clock_s / period_s).fract() + phase)
    };
    sines.iter().map(sine).sum()
}

fn gust(gustiness: f64, clock_s: f64) -> f32 {
    let wave = sum(GUSTS, clock_s);
    // Above 1, gustiness steepens the wave and flattens its crests, so the bounds still hold.
    let shaped = gustiness * wave / (1.0 + (gustiness - 1.0).max(0.0) * wave.abs());
    (MEAN_GUST + GUST_REACH * shaped) as f32
}
