//! Where on the globe a world lies, and how high.

use crate::raster::mix;
use crate::stages::Order;

/// The yearly means that heats of 0 and 1 stand for.
const CELSIUS: [f32; 2] = [-15.0, 30.0];
pub const HEAT_PER_CELSIUS: f32 = 1.0 / (CELSIUS[1] - CELSIUS[0]);
/// The standard atmosphere cools by 6.5 degrees a kilometre.
pub const COOLING_PER_M: f32 = 0.0065 * HEAT_PER_CELSIUS;

const DEFAULT_LATITUDE_DEGREES: f32 = 45.0;
const METRES_PER_DEGREE: f64 = 111_200.0;

/// What the Earth's belts add to moisture, by latitude: the rainy equator, the deserts of the
/// horse latitudes, the westerlies and the dry poles.
const BELTS: [(f32, f32); 9] = [
    (0.0, 0.24),
    (10.0, 0.18),
    (18.0, -0.08),
    (26.0, -0.42),
    (35.0, -0.25),
    (45.0, 0.0),
    (58.0, 0.04),
    (70.0, -0.05),
    (90.0, -0.2),
];

/// A world's place on the globe.
#[derive(Clone, Copy)]
pub struct Globe {
    /// At the north and south edges.
    pub latitudes_degrees: [f32; 2],
    /// The height of altitude 0.
    pub datum_m: f32,
    /// Metres of altitude to a metre of height.
    pub altitude_scale: f32,
}

impl Globe {
    pub fn of(order: Order) -> Self {
        let (recipe, climate) = (order.recipe, &order.recipe.climate);
        let place = order.elevation.and_then(|elevation| elevation.georeference.as_ref());
        let true_at = |south: f64| {
            let [_, latitude] = place?.longitude_latitude_at([0.5, south])?;
            (latitude.abs() <= 90.0).then_some(latitude as f32)
        };
        let centre = climate.latitude_degrees.or(true_at(0.5)).unwrap_or(DEFAULT_LATITUDE_DEGREES);
        let span = (climate.latitude_span_degrees)
            .or_else(|| Some(true_at(0.0)? - true_at(1.0)?))
            .unwrap_or((order.extent_m()[1] / METRES_PER_DEGREE) as f32);
        let (datum_m, altitude_scale) = match order.elevation {
            Some(elevation) => {
                // Flattened ground has no true height left to recover.
                let unlift = if elevation.lift.abs() > 1e-9 { 1.0 / elevation.lift } else { 0.0 };
                (recipe.import.offset_m, climate.altitude_scale.unwrap_or(1.0) * unlift as f32)
            }
            None => (0.0, climate.altitude_scale.unwrap_or_else(|| recipe.world.altitude_scale())),
        };
        let latitudes_degrees = [centre + span / 2.0, centre - span / 2.0];
        Self { latitudes_degrees, datum_m, altitude_scale }
    }

    /// The latitude at a share of the way from the north edge to the south.
    pub fn latitude_degrees(&self, south: f32) -> f32 {
        mix(self.latitudes_degrees[0], self.latitudes_degrees[1], south).clamp(-90.0, 90.0)
    }

    /// The altitude that the climate takes a height for.
    #[inline]
    pub fn altitude_m(&self, height_m: f32) -> f32 {
        (height_m - self.datum_m) * self.altitude_scale
    }
}

/// The heat at sea level: a parabola through the Earth's zonal means.
pub fn zonal_heat(latitude_degrees: f32) -> f32 {
    (27.5 - 0.0072 * latitude_degrees * latitude_degrees - CELSIUS[0]) * HEAT_PER_CELSIUS
}

/// What a latitude adds to moisture.
pub fn zonal_moisture(latitude_degrees: f32) -> f32 {
    let latitude = latitude_degrees.abs();
    let next = BELTS.iter().position(|belt| belt.0 > latitude).unwrap_or(BELTS.len() - 1);
    let ((from, low), (to, high)) = (BELTS[next - 1], BELTS[next]);
    mix(low, high, (latitude - from) / (to - from))
}
