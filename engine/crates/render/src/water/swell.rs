//! The waves that the recipe and the wind ask for. `shaders/render/water/swell.wgsl` adds them up.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};
use landloom_recipe::WaterLook;
use landloom_sim::WindState;

use crate::uniforms::block;

block! {
    /// Four trains of waves. Its twin is in `shaders/render/water.wgsl`.
    Waves {
        east: Vec4, south: Vec4, phase: Vec4, height_m: Vec4, length_m: Vec4,
    }
}

/// For each train, shortest first: its length in swells, its share of the height, and its angle
/// off the wind in radians. No length is a simple multiple of another.
type Trains = [(f64, f32, f64); 4];
const SWELL: Trains =
    [(0.37, 0.12, 0.9), (0.62, 0.24, -0.62), (1.0, 0.42, 0.0), (1.45, 0.22, 0.42)];
const STORM: Trains = [(2.3, 0.22, -0.5), (3.4, 0.3, 0.31), (4.9, 0.28, -0.08), (7.1, 0.2, 0.17)];

/// The wind's base speed in fair weather, and in a storm.
const FAIR_M_PER_S: f32 = 1.6;
const GALE_M_PER_S: f32 = 18.0;

/// How rough the open sea is.
pub struct SeaState {
    swell_m: f32,
    storm_m: f32,
    /// The tilt of the ripples.
    pub ripples: f32,
    /// From 0 to 1.
    pub whitecaps: f32,
}

impl SeaState {
    pub fn of(look: &WaterLook, wind: &WindState) -> Self {
        /// Waves start to break at this sum of their slopes.
        const BREAKING: f32 = 0.19;
        const TALLEST_STORM_M: f32 = 4.0;
        let waves = &look.waves;
        let gale = |m_per_s: f32| {
            let over = (m_per_s - FAIR_M_PER_S) / (GALE_M_PER_S - FAIR_M_PER_S);
            (waves.wind_growth * over).clamp(-0.3, 2.0)
        };
        // The swell has no time to follow a gust, but ripples do.
        let (steady, gust) = (gale(wind.base_m_per_s), gale(wind.speed_m_per_s));
        let swell_m = look.swell_m * (1.0 + 1.3 * steady);
        let storm_m = (11.0 * look.swell_m * steady.max(0.0).powf(1.5)).min(TALLEST_STORM_M);
        let slopes = |trains: Trains, height_m: f32| -> f32 {
            let slopes = trains.map(|(length, share, _)| share * (TAU / length) as f32);
            height_m / waves.length_m * slopes.iter().sum::<f32>()
        };
        let steepness = slopes(SWELL, swell_m) + slopes(STORM, storm_m);
        Self {
            swell_m,
            storm_m,
            ripples: waves.ripples * 0.2 * (1.0 + 1.4 * gust),
            whitecaps: (2.2 * look.foam.whitecaps * (steepness - BREAKING)).clamp(0.0, 1.0),
        }
    }

    /// The swell and the storm's waves at a time, with their phases at `eye_m`.
    pub fn waves(&self, look: &WaterLook, heading: f64, eye_m: DVec2, clock_s: f64) -> [Waves; 2] {
        const GRAVITY_M_PER_S2: f64 = 9.81;
        [(SWELL, self.swell_m), (STORM, self.storm_m)].map(|(trains, height_m)| {
            let mut waves: Waves = bytemuck::Zeroable::zeroed();
            for (lane, (swells, share, turn)) in trains.into_iter().enumerate() {
                let length_m = swells * f64::from(look.waves.length_m);
                let per_m = DVec2::from_angle(heading + turn) * TAU / length_m;
                let per_s =
                    f64::from(look.waves.speed) * (GRAVITY_M_PER_S2 * TAU / length_m).sqrt();
                (waves.east[lane], waves.south[lane]) = per_m.as_vec2().into();
                waves.phase[lane] = (per_m.dot(eye_m) - per_s * clock_s).rem_euclid(TAU) as f32;
                waves.height_m[lane] = share * height_m;
                waves.length_m[lane] = length_m as f32;
            }
            waves
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sea_in(m_per_s: f32) -> SeaState {
        let mut wind = WindState::default();
        (wind.base_m_per_s, wind.speed_m_per_s) = (m_per_s, m_per_s);
        SeaState::of(&WaterLook::default(), &wind)
    }

    fn height_m(sea: &SeaState, place_m: DVec2, clock_s: f64) -> f32 {
        let sets = sea.waves(&WaterLook::default(), 0.7, place_m, clock_s);
        sets.iter().map(|waves| waves.height_m.dot(waves.phase.map(f32::sin))).sum()
    }

    #[test]
    fn fair_weather_has_the_recipes_swell_and_a_gale_raises_a_breaking_sea() {
        let tallest_m = |sea: &SeaState| {
            (0..9000).map(|i| height_m(sea, DVec2::ZERO, f64::from(i) * 0.37)).fold(0.0, f32::max)
        };
        let seas = [0.0, FAIR_M_PER_S, 6.0, GALE_M_PER_S].map(sea_in);
        let heights_m = seas.each_ref().map(tallest_m);
        assert!((0.15..=0.1601).contains(&heights_m[1]), "{heights_m:?}");
        assert!(heights_m.is_sorted_by(|a, b| a < b) && heights_m[3] > 1.5, "{heights_m:?}");
        assert!(seas[1].whitecaps == 0.0 && seas[3].whitecaps > 0.7);
    }

    #[test]
    fn the_swell_runs_downwind_even_after_a_year() {
        let (sea, clock_s) = (sea_in(FAIR_M_PER_S), 3.2e7);
        // A wave 9 m long makes 3.75 m/s in deep water.
        let run_m = DVec2::from_angle(0.7) * 0.7 * 3.75;
        let unlike = |shift_m: DVec2| -> f32 {
            let places = (0..200).map(|i| DVec2::new(f64::from(i) * 1.7, 9e3));
            let later = |at| height_m(&sea, at + shift_m, clock_s + 1.0);
            places.map(|at| (later(at) - height_m(&sea, at, clock_s)).abs()).sum()
        };
        assert!(2.0 * unlike(run_m) < unlike(-run_m).min(unlike(DVec2::ZERO)));
    }
}
