//! A walker's build and strength.

/// A walker's build and strength. A value out of its range counts as the nearest one in it, and a
/// NaN as the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkerOptions {
    /// How near it comes to a wall: 0.3, from 0.05 to 4.
    pub radius_m: f64,
    /// From its feet to the top of its head: 1.75, from 0.2 to 16.
    pub height_m: f64,
    /// The highest thing that it steps onto: 0.45, from 0.05 to half of its height.
    pub step_m: f64,
    /// The steepest slope that it walks up: 50, from 5 to 80. It slides down steeper ground.
    pub slope_degrees: f64,
    /// Its walking speed along the ground: 2.6, up to 50.
    pub walk_m_per_s: f64,
    /// Its running speed: 6, up to 50.
    pub run_m_per_s: f64,
    /// Its swimming speed: 1.6, up to 50. Running adds a half.
    pub swim_m_per_s: f64,
    /// How fast it starts, stops and turns on firm ground: 32, from 0.1 to 1000.
    pub acceleration_m_per_s2: f64,
    /// The same, in the air: 9, up to 1000.
    pub air_acceleration_m_per_s2: f64,
    /// How high it jumps: 1.1, up to 50.
    pub jump_m: f64,
    /// How fast it falls: 20, from 0.1 to 200. The Earth's 9.8 feels floaty in a game.
    pub gravity_m_per_s2: f64,
    /// How long after a ledge, or before a landing, a jump still counts: 0.12, up to 1.
    pub coyote_s: f64,
}

impl Default for WalkerOptions {
    fn default() -> Self {
        Self {
            radius_m: 0.3,
            height_m: 1.75,
            step_m: 0.45,
            slope_degrees: 50.0,
            walk_m_per_s: 2.6,
            run_m_per_s: 6.0,
            swim_m_per_s: 1.6,
            acceleration_m_per_s2: 32.0,
            air_acceleration_m_per_s2: 9.0,
            jump_m: 1.1,
            gravity_m_per_s2: 20.0,
            coyote_s: 0.12,
        }
    }
}

impl WalkerOptions {
    pub(super) fn sound(self) -> Self {
        let within = |of: fn(&Self) -> f64, least: f64, most: f64| {
            (if of(&self).is_nan() { of(&Self::default()) } else { of(&self) }).clamp(least, most)
        };
        let height_m = within(|it| it.height_m, 0.2, 16.0);
        Self {
            radius_m: within(|it| it.radius_m, 0.05, 4.0),
            height_m,
            step_m: within(|it| it.step_m, 0.05, height_m / 2.0),
            slope_degrees: within(|it| it.slope_degrees, 5.0, 80.0),
            walk_m_per_s: within(|it| it.walk_m_per_s, 0.0, 50.0),
            run_m_per_s: within(|it| it.run_m_per_s, 0.0, 50.0),
            swim_m_per_s: within(|it| it.swim_m_per_s, 0.0, 50.0),
            acceleration_m_per_s2: within(|it| it.acceleration_m_per_s2, 0.1, 1000.0),
            air_acceleration_m_per_s2: within(|it| it.air_acceleration_m_per_s2, 0.0, 1000.0),
            jump_m: within(|it| it.jump_m, 0.0, 50.0),
            gravity_m_per_s2: within(|it| it.gravity_m_per_s2, 0.1, 200.0),
            coyote_s: within(|it| it.coyote_s, 0.0, 1.0),
        }
    }

    /// How far under the surface its feet hang when it floats.
    pub(super) fn draught_m(&self) -> f64 {
        0.78 * self.height_m
    }
}
