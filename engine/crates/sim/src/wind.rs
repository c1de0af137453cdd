//! The wind.

use glam::{DVec2, Vec2};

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
    /// How far the air near the ground has travelled, in x and z. Clouds and rain drift by it.
    pub travel_m: DVec2,
}

impl Default for WindState {
    fn default() -> Self {
        Self {
            direction: Vec2::X,
            strength: 0.4,
            speed_m_per_s: 1.344,
            base_m_per_s: 1.6,
            travel_m: DVec2::ZERO,
        }
    }
}
