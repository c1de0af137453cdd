//! The sun, the moon and the sky's colours by the hour.

use glam::Vec3;

/// The sun keeps the path that it has at this latitude at the equinox.
const LATITUDE_DEGREES: f32 = 42.0;

/// Linear colours, as exposed, with the sun at some elevation.
struct Swatch {
    elevation_degrees: f32,
    /// Direct light: the moon's below the horizon.
    key: [f32; 3],
    /// Light from the whole sky on level ground.
    ambient: [f32; 3],
    zenith: [f32; 3],
    /// The horizon away from the sun.
    horizon: [f32; 3],
    /// The horizon under the sun.
    glow: [f32; 3],
}

#[rustfmt::skip]
const SWATCHES: [Swatch; 7] = [
    Swatch { elevation_degrees: -14.0, key: [0.34, 0.50, 0.95], ambient: [0.110, 0.160, 0.380], zenith: [0.004, 0.008, 0.028], horizon: [0.022, 0.038, 0.085], glow: [0.024, 0.040, 0.088] },
    Swatch { elevation_degrees:  -6.0, key: [0.14, 0.19, 0.36], ambient: [0.190, 0.220, 0.450], zenith: [0.014, 0.028, 0.095], horizon: [0.090, 0.095, 0.200], glow: [0.420, 0.190, 0.170] },
    Swatch { elevation_degrees:  -1.5, key: [0.00, 0.00, 0.00], ambient: [0.370, 0.360, 0.580], zenith: [0.045, 0.080, 0.230], horizon: [0.300, 0.240, 0.370], glow: [1.000, 0.380, 0.170] },
    Swatch { elevation_degrees:   2.0, key: [3.00, 1.15, 0.42], ambient: [0.390, 0.420, 0.680], zenith: [0.075, 0.150, 0.380], horizon: [0.520, 0.410, 0.480], glow: [1.250, 0.590, 0.240] },
    Swatch { elevation_degrees:   8.0, key: [3.40, 2.15, 1.05], ambient: [0.310, 0.430, 0.720], zenith: [0.085, 0.220, 0.540], horizon: [0.620, 0.600, 0.660], glow: [1.150, 0.790, 0.450] },
    Swatch { elevation_degrees:  18.0, key: [2.75, 2.20, 1.50], ambient: [0.290, 0.440, 0.740], zenith: [0.085, 0.250, 0.640], horizon: [0.620, 0.740, 0.860], glow: [1.250, 0.920, 0.600] },
    Swatch { elevation_degrees:  48.0, key: [2.05, 1.90, 1.60], ambient: [0.240, 0.350, 0.560], zenith: [0.080, 0.260, 0.700], horizon: [0.580, 0.730, 0.870], glow: [0.780, 0.840, 0.860] },
];

/// The light at one hour.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// Toward the sun, wherever it is.
    pub sun: Vec3,
    /// Toward what casts the shadows: the sun by day and the moon by night.
    pub key_direction: Vec3,
    pub key: Vec3,
    pub ambient: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub glow: Vec3,
    /// 0 by day and 1 once the stars are out.
    pub night: f32,
}

impl Daylight {
    pub fn at(hour: f32) -> Self {
        let (hour_angle, latitude) = ((hour - 12.0) * 15.0, LATITUDE_DEGREES.to_radians());
        let (west, high) = hour_angle.to_radians().sin_cos();
        let sun = Vec3::new(-west, high * latitude.cos(), high * latitude.sin());
        let elevation_degrees = sun.y.asin().to_degrees();

        let next = SWATCHES.partition_point(|swatch| swatch.elevation_degrees < elevation_degrees);
        let next = next.clamp(1, SWATCHES.len() - 1);
        let (low, high) = (&SWATCHES[next - 1], &SWATCHES[next]);
        let share = (elevation_degrees - low.elevation_degrees)
            / (high.elevation_degrees - low.elevation_degrees);
        let blend = |colour: fn(&Swatch) -> [f32; 3]| {
            Vec3::from(colour(low)).lerp(colour(high).into(), share.clamp(0.0, 1.0))
        };
        // The key light changes hands at the swatch where it is black. The moon is full, and is
        // held above the horizon so that dusk and dawn stay readable.
        let moon = Vec3::new(-sun.x, 0.3 - 0.4 * sun.y, -sun.z).normalize();
        Self {
            sun,
            key_direction: if elevation_degrees > SWATCHES[2].elevation_degrees {
                sun
            } else {
                moon
            },
            key: blend(|swatch| swatch.key),
            ambient: blend(|swatch| swatch.ambient),
            zenith: blend(|swatch| swatch.zenith),
            horizon: blend(|swatch| swatch.horizon),
            glow: blend(|swatch| swatch.glow),
            night: ((-3.0 - elevation_degrees) / 9.0).clamp(0.0, 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_the_east_and_stands_south_at_noon() {
        assert!(Daylight::at(6.0).sun.abs_diff_eq(Vec3::X, 1e-6));
        let noon = Daylight::at(12.0).sun;
        assert!(
            noon.z > 0.0 && (noon.y.asin().to_degrees() - (90.0 - LATITUDE_DEGREES)).abs() < 1e-3
        );
    }

    #[test]
    fn direct_light_never_jumps_from_one_minute_to_the_next() {
        let light = |minute: u32| {
            let daylight = Daylight::at(minute as f32 / 60.0);
            daylight.key_direction * daylight.key.length()
        };
        for minute in 0..24 * 60 {
            assert!(light(minute).distance(light(minute + 1)) < 0.2, "minute {minute}");
        }
    }
}
