//! The climate's broad shape, from the ground alone.

use landloom_base::{Grid, Layout};
use landloom_world::{Field, Ground};

use super::globe::{COOLING_PER_M, Globe, HEAT_PER_CELSIUS, zonal_heat, zonal_moisture};
use crate::maths::stream;
use crate::raster::*;
use crate::stages::Order;

/// Few enough to follow a slider.
const SAMPLES_A_SIDE: usize = 129;
/// How far a rain shadow reaches, as a share of the world's side.
const SHADOW_REACH: f32 = 0.45;
const SHADOW_STEPS: usize = 12;
/// A range this much higher than the land behind it casts most of a full shadow.
const BARRIER_M: f32 = 1_300.0;
/// The heat toward which the sea pulls its coasts.
const MILD_HEAT: f32 = 0.6;
/// High ground gets more rain up to this altitude, and a plateau warms the air over it.
const HIGHLAND_M: f32 = 2_500.0;
/// The share of a plateau's altitude that does not cool it: the Rockies' trees grow far higher
/// than those of a lone peak at their latitude.
const PLATEAU_WARMING: f32 = 0.38;
const RAGGED_STREAM: u32 = 400;

/// The climate on a coarse layout, before fresh water and the lie of each slope.
pub struct Broad {
    pub layout: Layout,
    /// The heat at altitude 0, and the moisture.
    pub air: Grid<[f32; 2]>,
}

impl Broad {
    pub fn new(order: Order, ground: &Ground, field: &Field) -> Self {
        let layout = at_most(&field.layout, SAMPLES_A_SIDE);
        let (settings, traits) = (&order.recipe.climate, &order.recipe.fractal.traits);
        let (globe, side_m) = (Globe::of(order), side_m(&layout));
        let sea_level_m = ground.sea_level_m.unwrap_or(f32::MIN);
        let height_m = resampled(&ground.height_m, &ground.layout, &layout);
        let top_m = fill(&layout, |x, z| height_m[(x, z)].max(sea_level_m));
        // Measured against a fixed depth, so that the coast moves it smoothly.
        let sea = fill(&layout, |x, z| ramp(0.0, side_m * 1e-4, sea_level_m - height_m[(x, z)]));
        let (maritime, smooth_m) = rayon::join(
            || blurred(&sea, &layout, side_m * 0.07),
            || blurred(&top_m, &layout, side_m * 0.018),
        );
        let ragged =
            even_noise(&layout, stream(order.recipe.seed, RAGGED_STREAM), side_m / 14.0, 3);

        let heading = settings.wind_heading_degrees.to_radians();
        let wind = [libm::cosf(heading), libm::sinf(heading)];
        let upwind: [_; SHADOW_STEPS] = std::array::from_fn(|step| {
            let share = (step + 1) as f32 / (SHADOW_STEPS + 1) as f32;
            let back_m = share * (0.3 + 0.7 * share) * SHADOW_REACH * side_m;
            let cells =
                |axis: usize| (-wind[axis] * back_m / layout.spacing_m[axis] as f32).round();
            (cells(0) as isize, cells(1) as isize, 1.0 - share * share)
        });
        let lowest_m = top_m.cells().iter().copied().fold(f32::MAX, f32::min);
        let plateau_m = order.elevation.map_or(0.0, |_| globe.altitude_m(lowest_m));
        let plateau = plateau_m.clamp(0.0, HIGHLAND_M) * PLATEAU_WARMING * COOLING_PER_M;
        let from_field = Resampler::new(&field.layout, &layout);

        let air = fill(&layout, |x, z| {
            let own_m = smooth_m[(x, z)];
            let over_m = |&(east, south, _): &(isize, isize, f32)| {
                (smooth_m.clamped(x as isize + east, z as isize + south) - own_m)
                    * globe.altitude_scale
            };
            let barrier_m = upwind.iter().map(|step| over_m(step) * step.2).fold(0.0, f32::max);
            let climb_m = (-over_m(&upwind[3])).max(0.0);
            let high = (globe.altitude_m(own_m) / HIGHLAND_M).clamp(0.0, 1.0);
            let relief = 0.36 * high + 0.2 * squeeze(climb_m / BARRIER_M)
                - 0.55 * squeeze(barrier_m / BARRIER_M);

            let [field_heat, field_moisture] = from_field.blend(&field.samples, (x, z), |sample| {
                [sample.heat, sample.moisture].map(|value| f32::from(value) / f32::from(u16::MAX))
            });
            let latitude = globe.latitude_degrees(z as f32 / (layout.height - 1) as f32);
            let near_sea = (maritime[(x, z)] * 2.0).min(1.0) * settings.water_influence;
            let ragged = ragged[(x, z)] - 0.5;

            let heat = zonal_heat(latitude)
                + plateau
                + (traits.heat - 0.5)
                + settings.warmth_celsius * HEAT_PER_CELSIUS
                + ((field_heat - traits.heat) * 0.25 + ragged * 0.04) * settings.variation;
            let moisture = traits.moisture
                + zonal_moisture(latitude)
                + settings.rainfall
                + ((field_moisture - traits.moisture) * 0.7 - ragged * 0.08) * settings.variation
                + relief * settings.rain_shadow
                + near_sea * 0.14;
            [mix(heat, MILD_HEAT, near_sea * 0.1), moisture]
        });
        Self { layout, air }
    }
}

/// The heat at an altitude.
#[inline]
pub fn aloft(sea_level_heat: f32, altitude_m: f32) -> f32 {
    sea_level_heat - altitude_m * COOLING_PER_M
}
