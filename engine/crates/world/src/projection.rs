//! Between longitude and latitude and the map coordinates that elevation files use.
//!
//! Transverse Mercator is Krüger's series to third order, good to a millimetre within a UTM zone.
//! Datums are taken to be WGS 84; those listed here lie within two metres of it.

use libm::{asin, atan, atan2, atanh, cos, cosh, sin, sinh, sqrt};

const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);

/// The third flattening, in which the series are written.
const N: f64 = FLATTENING / (2.0 - FLATTENING);
const N2: f64 = N * N;
const N3: f64 = N2 * N;
const TO_MAP: [f64; 3] = [
    N / 2.0 - 2.0 * N2 / 3.0 + 5.0 * N3 / 16.0,
    13.0 * N2 / 48.0 - 3.0 * N3 / 5.0,
    61.0 * N3 / 240.0,
];
const FROM_MAP: [f64; 3] =
    [N / 2.0 - 2.0 * N2 / 3.0 + 37.0 * N3 / 96.0, N2 / 48.0 + N3 / 15.0, 17.0 * N3 / 480.0];
const FROM_CONFORMAL: [f64; 3] =
    [2.0 * N - 2.0 * N2 / 3.0 - 2.0 * N3, 7.0 * N2 / 3.0 - 8.0 * N3 / 5.0, 56.0 * N3 / 15.0];
/// The rectifying radius, times UTM's scale on the central meridian.
const UTM_RADIUS_M: f64 = 0.9996 * EQUATOR_RADIUS_M / (1.0 + N) * (1.0 + N2 / 4.0 + N2 * N2 / 64.0);

/// A coordinate system that can be turned into longitude and latitude.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Longitude and latitude themselves.
    Degrees,
    /// The projection of web map tiles.
    WebMercator,
    /// UTM, and the national grids that differ from it only in their origin.
    Transverse {
        /// The longitude along which the map is true to north.
        meridian_degrees: f64,
        /// The coordinates of that meridian's point on the equator.
        origin_m: [f64; 2],
    },
}

impl Projection {
    /// The projection with an EPSG code, if it is one that is known here.
    pub fn of(epsg: Option<u32>, degrees: bool) -> Option<Self> {
        const SOUTH_M: f64 = 1e7;
        if degrees {
            return Some(Self::Degrees);
        }
        let utm = |zone: u32, northing_m| Self::Transverse {
            meridian_degrees: f64::from(zone) * 6.0 - 183.0,
            origin_m: [5e5, northing_m],
        };
        let code = epsg?;
        Some(match code {
            3857 | 3785 => Self::WebMercator,
            // WGS 84; NAD83; ETRS89; GDA94
            32601..=32660 | 26901..=26923 | 25828..=25838 => utm(code % 100, 0.0),
            32701..=32760 | 28348..=28358 => utm(code % 100, SOUTH_M),
            // NAD83(2011); GDA2020; SIRGAS 2000
            6330..=6348 => utm(code - 6329, 0.0),
            7846..=7859 => utm(code - 7800, SOUTH_M),
            31965..=31976 => utm(code - 31954, 0.0),
            31977..=31985 => utm(code - 31960, SOUTH_M),
            // Sweden; Finland; New Zealand
            3006 => utm(33, 0.0),
            3067 => utm(35, 0.0),
            2193 => Self::Transverse { meridian_degrees: 173.0, origin_m: [1.6e6, SOUTH_M] },
            _ => return None,
        })
    }

    /// The map coordinates of a longitude and latitude.
    pub fn map_from_degrees(self, [longitude, latitude]: [f64; 2]) -> [f64; 2] {
        let sine = sin(latitude.to_radians());
        match self {
            Self::Degrees => [longitude, latitude],
            Self::WebMercator => {
                [longitude.to_radians(), atanh(sine)].map(|x| x * EQUATOR_RADIUS_M)
            }
            Self::Transverse { meridian_degrees, origin_m } => {
                let eccentricity = sqrt(ECCENTRICITY_SQUARED);
                let tangent = sinh(atanh(sine) - eccentricity * atanh(eccentricity * sine));
                let turn = (longitude - meridian_degrees).to_radians();
                let on_sphere =
                    [atanh(sin(turn) / sqrt(1.0 + tangent * tangent)), atan2(tangent, cos(turn))];
                let on_map = add_series(on_sphere, TO_MAP);
                [0, 1].map(|i| origin_m[i] + UTM_RADIUS_M * on_map[i])
            }
        }
    }

    /// The longitude and latitude of map coordinates.
    pub fn degrees_from_map(self, map: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Degrees => map,
            Self::WebMercator => {
                let [east, north] = map.map(|x| x / EQUATOR_RADIUS_M);
                [east.to_degrees(), atan(sinh(north)).to_degrees()]
            }
            Self::Transverse { meridian_degrees, origin_m } => {
                let on_map = [0, 1].map(|i| (map[i] - origin_m[i]) / UTM_RADIUS_M);
                let [east, north] = add_series(on_map, FROM_MAP.map(|term| -term));
                let conformal = asin(sin(north) / cosh(east));
                let [_, latitude] = add_series([0.0, conformal], FROM_CONFORMAL);
                [
                    meridian_degrees + atan2(sinh(east), cos(north)).to_degrees(),
                    latitude.to_degrees(),
                ]
            }
        }
    }

    /// The metres of ground in one map unit, east and north, at a map position.
    pub fn metres_per_unit(self, map: [f64; 2]) -> [f64; 2] {
        let latitude = self.degrees_from_map(map)[1].to_radians();
        let squeeze = 1.0 - ECCENTRICITY_SQUARED * sin(latitude) * sin(latitude);
        let across_m = EQUATOR_RADIUS_M / sqrt(squeeze);
        let per_radian_m =
            [across_m * cos(latitude), across_m * (1.0 - ECCENTRICITY_SQUARED) / squeeze];
        match self {
            Self::Degrees => per_radian_m.map(f64::to_radians),
            Self::WebMercator => {
                [per_radian_m[0], per_radian_m[1] * cos(latitude)].map(|m| m / EQUATOR_RADIUS_M)
            }
            // UTM is within a thousandth of true scale, and its users expect its own round spacing.
            Self::Transverse { .. } => [1.0; 2],
        }
    }
}

fn add_series([east, north]: [f64; 2], terms: [f64; 3]) -> [f64; 2] {
    terms.into_iter().zip([2.0, 4.0, 6.0]).fold([east, north], |sum, (term, k)| {
        [
            sum[0] + term * cos(k * north) * sinh(k * east),
            sum[1] + term * sin(k * north) * cosh(k * east),
        ]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn projections_agree_with_proj_both_ways() {
        // EPSG code, longitude and latitude, and the map coordinates that PROJ gives.
        let places = [
            (32611, [-118.2, 34.3], [389_570.722, 3_796_071.922]),
            (6340, [-118.2, 34.3], [389_570.722, 3_796_071.922]),
            (32759, [170.14, -43.59], [430_577.103, 5_173_304.067]),
            (2193, [170.14, -43.59], [1_369_124.088, 5_169_688.583]),
            (3857, [7.66, 45.98], [852_707.299, 5_777_144.785]),
            (25832, [7.66, 45.98], [396_203.631, 5_092_698.252]),
            (7855, [148.26, -36.45], [612_914.840, 5_965_400.382]),
            (28355, [148.26, -36.45], [612_914.840, 5_965_400.382]),
            (31983, [-43.2, -22.95], [684_555.894, 7_460_884.551]),
            (31972, [-74.0, 4.6], [610_924.518, 508_526.806]),
            (3067, [25.7, 66.5], [442_158.297, 7_376_245.081]),
            (3006, [18.5, 67.9], [646_882.514, 7_535_873.574]),
            (26913, [-105.6, 40.25], [448_971.289, 4_455_678.012]),
        ];
        for (epsg, degrees, map) in places {
            let projection = Projection::of(Some(epsg), false).unwrap();
            for i in 0..2 {
                assert!((projection.map_from_degrees(degrees)[i] - map[i]).abs() < 0.005, "{epsg}");
                assert!((projection.degrees_from_map(map)[i] - degrees[i]).abs() < 5e-8, "{epsg}");
            }
        }
    }
}
