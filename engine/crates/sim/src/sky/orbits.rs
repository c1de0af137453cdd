//! Where the sun, the moon and the stars stand. Orbits are circles, and the moon's is the ecliptic.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3, Vec3};
use landloom_recipe::Sky;
use libm::{asinf, atan2f, sincosf};

const TILT_RADIANS: f32 = 23.44 * PI / 180.0;
const LUNAR_MONTH_DAYS: f64 = 29.53;
/// With even days, the least that the sun and the moon climb, so that there is always a day.
const LOWEST_NOON_RADIANS: [f32; 2] = [6.0 * PI / 180.0, 25.0 * PI / 180.0];

/// The sky's bodies at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Orbits {
    pub hour: f32,
    pub moon_phase: f32,
    pub sun: Vec3,
    pub moon: Vec3,
    pub stars_from_world: Mat3,
}

impl Orbits {
    pub fn at(sky: &Sky, latitude_degrees: f32, clock_s: f64) -> Self {
        let runs = sky.day_minutes > 0.0;
        let days = if runs { clock_s / (60.0 * f64::from(sky.day_minutes.max(1e-3))) } else { 0.0 };
        let hour = (f64::from(sky.hour) + 24.0 * days).rem_euclid(24.0) as f32;
        let moon_phase = (f64::from(sky.moon_phase) + days / LUNAR_MONTH_DAYS).fract() as f32;

        let latitude = latitude_degrees.to_radians();
        // The ecliptic's longitude starts at the northern spring.
        let longitude = TAU * sky.season + if latitude < 0.0 { FRAC_PI_2 } else { -FRAC_PI_2 };
        let hour_angle = (hour - 12.0) / 24.0 * TAU;
        let body = |ahead: f32, lowest_noon: f32| {
            let (declination, ascension) = on_ecliptic(longitude + ahead);
            if sky.even_days {
                // The equinox's path at the latitude that has the same noon.
                let most = FRAC_PI_2 - lowest_noon;
                toward((latitude - declination).clamp(-most, most), 0.0, hour_angle - ahead)
            } else {
                toward(latitude, declination, hour_angle + on_ecliptic(longitude).1 - ascension)
            }
        };
        let sidereal = hour_angle + on_ecliptic(longitude).1;
        let [equinox, pole] = [0.0, FRAC_PI_2].map(|north| toward(latitude, north, sidereal));
        Self {
            hour,
            moon_phase,
            sun: body(0.0, LOWEST_NOON_RADIANS[0]),
            moon: body(TAU * moon_phase, LOWEST_NOON_RADIANS[1]),
            stars_from_world: Mat3::from_cols(equinox, pole, equinox.cross(pole)).transpose(),
        }
    }
}

/// The declination and right ascension at a longitude.
fn on_ecliptic(longitude: f32) -> (f32, f32) {
    let ((sine, cosine), (tilt_sine, tilt_cosine)) = (sincosf(longitude), sincosf(TILT_RADIANS));
    (asinf(tilt_sine * sine), atan2f(tilt_cosine * sine, cosine))
}

/// The direction of a body: x is east, y up and z south.
fn toward(latitude: f32, declination: f32, hour_angle: f32) -> Vec3 {
    let ((up, north), (polar, equatorial)) = (sincosf(latitude), sincosf(declination));
    let (west, high) = sincosf(hour_angle);
    Vec3::new(-west, high * north, high * up) * equatorial + Vec3::new(0.0, up, -north) * polar
}
