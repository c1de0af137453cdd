//! The part of a simulation that has a memory.
//!
//! It moves on in fixed steps of the clock, and a time between two steps is read from the earlier
//! one without changing it. So the frame rate leaves no trace in it.

use glam::DVec2;

use crate::settings::Settings;
use crate::weather::change::Change;
use crate::weather::cycle::Spell;
use crate::weather::ground::Ground;
use crate::weather::levels::Levels;
use crate::weather::lightning;
use crate::{WeatherState, WindState};

/// A power of two, so that every step's time is exact.
pub(crate) const STEP_S: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    /// The time that the rest describes: the last step, or the last change of settings since.
    pub clock_s: f64,
    pub spell: Spell,
    pub change: Change,
    pub ground: Ground,
    pub rain_clock_s: f64,
    pub travel_m: DVec2,
    pub steady_travel_m: DVec2,
}

impl Course {
    /// A world as it opens.
    pub fn new(settings: &Settings) -> Self {
        let kind = settings.weather.kind;
        let levels = Levels::of(kind, settings);
        Self {
            clock_s: 0.0,
            spell: Spell { kind, start_s: 0.0, turn: 0 },
            change: Change::settled(levels),
            ground: Ground::settled(&settings.weather, &levels),
            rain_clock_s: 0.0,
            travel_m: DVec2::ZERO,
            steady_travel_m: DVec2::ZERO,
        }
    }

    /// Takes every step up to a time.
    pub fn run(&mut self, settings: &Settings, until_s: f64) {
        for step in (self.clock_s / STEP_S) as u64 + 1..=(until_s / STEP_S) as u64 {
            *self = self.later(settings, step as f64 * STEP_S);
            if let Some(spell) = self.spell.successor(settings, self.clock_s) {
                self.spell = spell;
                self.aim(settings);
            }
        }
    }

    /// How things stand at a time no later than the next step.
    pub fn later(&self, settings: &Settings, clock_s: f64) -> Self {
        let while_s = clock_s - self.clock_s;
        let midway_s = self.clock_s + 0.5 * while_s;
        let wind = WindState::at(settings, &self.change.at(midway_s), midway_s);
        let (z, x) = libm::sincos(settings.heading_degrees().to_radians());
        let steady_m_per_s = DVec2::new(x, z) * f64::from(wind.base_m_per_s);
        Self {
            clock_s,
            ground: self.ground.after(&settings.weather, &self.change.at(self.clock_s), while_s),
            rain_clock_s: self.rain_clock_s + self.change.raining_s(self.clock_s..clock_s),
            travel_m: self.travel_m + (wind.direction * wind.speed_m_per_s).as_dvec2() * while_s,
            steady_travel_m: self.steady_travel_m + steady_m_per_s * while_s,
            ..*self
        }
    }

    /// Starts to ease toward what the settings ask for, unless it is already on its way there.
    pub fn aim(&mut self, settings: &Settings) {
        if Levels::of(self.spell.kind, settings) != self.change.to {
            self.set_off(settings, self.change.at(self.clock_s));
        }
    }

    /// Starts to ease from these levels.
    pub fn set_off(&mut self, settings: &Settings, from: Levels) {
        let (to, length_s) = (Levels::of(self.spell.kind, settings), settings.weather.transition_s);
        self.change = Change { from, to, start_s: self.clock_s, length_s };
    }

    pub fn weather(&self, settings: &Settings) -> WeatherState {
        let Levels { cloudiness, gloom, fog, rain, snowfall, .. } = self.change.at(self.clock_s);
        WeatherState {
            cloudiness,
            gloom,
            fog,
            rain,
            snowfall,
            wetness: self.ground.wetness as f32,
            snow_cover: self.ground.snow_cover as f32,
            rain_clock_s: self.rain_clock_s,
            lightning: lightning::at(&settings.weather, &self.change, self.clock_s),
        }
    }

    /// The wind at any time, with the travel so far.
    pub fn wind(&self, settings: &Settings, clock_s: f64) -> WindState {
        let wind = WindState::at(settings, &self.change.at(clock_s), clock_s);
        WindState { travel_m: self.travel_m, steady_travel_m: self.steady_travel_m, ..wind }
    }
}
