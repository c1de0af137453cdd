//! The clear sky as it is shown: the atmosphere's colours, exposed by the sun's height.
//!
//! From noon to the end of twilight the light falls a millionfold, and at sunset one side of the
//! sky is fifty times the other. A picture has room for neither, so hues come from the physics, and
//! brightness from the curves here.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::Vec3;
use libm::{asinf, powf, sincosf, sinf};

use super::atmosphere::{Atmosphere, EYE_KM, level_ray};

/// Values at elevations of the sun, in degrees.
type Curve = [(f32, f32)];
/// The sky's mean luminance.
const SKY: &Curve = &[
    (-16.0, 0.0),
    (-11.0, 0.008),
    (-6.0, 0.05),
    (-1.5, 0.15),
    (2.0, 0.22),
    (8.0, 0.27),
    (18.0, 0.29),
];
/// The luminance of its light on level ground: more than that, so that shade stays readable.
const AMBIENT: &Curve =
    &[(-16.0, 0.0), (-6.0, 0.22), (-1.5, 0.5), (2.0, 0.54), (18.0, 0.46), (48.0, 0.36)];
/// The red of the sun's light. A low sun grazes the ground, and is given more.
const SUN: &Curve = &[(HANDOVER_DEGREES, 0.0), (2.0, 3.0), (8.0, 3.4), (18.0, 2.75), (48.0, 2.0)];
/// The same on the clouds, which keep the sun for longer.
const SUN_ON_CLOUDS: &Curve = &[
    (CLOUD_HANDOVER_DEGREES, 0.0),
    (-4.0, 0.5),
    (0.0, 1.2),
    (6.0, 1.35),
    (18.0, 1.2),
    (48.0, 1.0),
];

/// Where the sun's light has gone and the moon's begins, on the ground and on the clouds.
pub const HANDOVER_DEGREES: f32 = -1.5;
pub const CLOUD_HANDOVER_DEGREES: f32 = -7.0;
/// The sine of the lowest elevation that the sky is read at.
pub const HORIZON_RISE: f32 = 0.012;
/// The powers that the sky's luminance and its hues are raised to.
const CONTRAST: f32 = 0.48;
const SATURATION: f32 = 1.17;
const BRIGHTEST: f32 = 1.3;
/// The picture's white balance, as a tint on the sun.
const SUN_TINT: Vec3 = Vec3::new(1.0, 0.94, 0.86);

const LOWEST_DEGREES: f32 = -16.0;
const ROWS: usize = 64;

/// The sun's share of the light under a clear sky.
#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    /// Multiplies what [`developed`] gives.
    pub gain: f32,
    pub sun: Vec3,
    pub sun_on_clouds: Vec3,
    pub ambient: Vec3,
    pub zenith: Vec3,
    /// The horizon away from the sun, and under it.
    pub horizon: Vec3,
    pub glow: Vec3,
}

impl Daylight {
    /// `rise` is the sine of the sun's elevation.
    pub fn at(rise: f32) -> Self {
        static SKIES: LazyLock<[[Vec3; 4]; ROWS]> = LazyLock::new(|| {
            std::array::from_fn(|row| {
                let root = row as f32 / (ROWS - 1) as f32;
                survey(sinf((LOWEST_DEGREES + root * root * (90.0 - LOWEST_DEGREES)).to_radians()))
            })
        });
        let degrees = degrees_of(rise);
        let root = ((degrees - LOWEST_DEGREES) / (90.0 - LOWEST_DEGREES)).max(0.0).sqrt();
        let place = root * (ROWS - 1) as f32;
        let row = (place as usize).min(ROWS - 2);
        let [mean, zenith, horizon, glow] =
            [0, 1, 2, 3].map(|i| SKIES[row][i].lerp(SKIES[row + 1][i], place - row as f32));
        let gain = read(SKY, degrees) / luminance(mean);

        // Summits and clouds see the sun higher than the plain does.
        let hue = |rise: f32| {
            let light = Atmosphere::earth().sunlight(EYE_KM, rise);
            (light / light.x * SUN_TINT).lerp(Vec3::ONE, 0.07)
        };
        let on_clouds = hue(rise.max(0.0) + 0.035).lerp(Vec3::ONE, 0.2 * rise.max(0.0).sqrt());
        // After sunset, what reaches the clouds has passed through ozone, and turns to rose.
        let rose = Vec3::new(0.0, 0.02, 0.14) * (0.4 - degrees / 4.0).clamp(0.0, 1.0);
        // Clouds and the lit land whiten the light in shade.
        let shade = (mean / luminance(mean)).lerp(Vec3::new(0.97, 1.0, 1.06), 0.55);
        Self {
            gain,
            sun: hue(rise.max(0.0) + 0.015) * read(SUN, degrees),
            sun_on_clouds: (on_clouds + rose) * read(SUN_ON_CLOUDS, degrees),
            ambient: shade * read(AMBIENT, degrees),
            zenith: zenith * gain,
            horizon: horizon * gain,
            glow: glow * gain,
        }
    }
}

/// Radiance with less range and deeper hues.
pub fn developed(radiance: Vec3) -> Vec3 {
    let level = luminance(radiance).max(1e-20);
    let hue = (radiance / level).map(|share| powf(share, SATURATION));
    hue / luminance(hue).max(1e-20) * powf(level, CONTRAST)
}

/// Holds the brightest channel back and keeps the hue, which the tone map would turn to cyan or
/// to lemon.
pub fn shouldered(colour: Vec3) -> Vec3 {
    let share = colour.max_element() / BRIGHTEST;
    colour / (1.0 + share * share * share * share).sqrt().sqrt()
}

/// How bright a linear colour looks.
pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

pub fn degrees_of(rise: f32) -> f32 {
    asinf(rise.clamp(-1.0, 1.0)).to_degrees()
}

/// The developed sky: its cosine-weighted mean, its zenith, and its horizon on either side.
fn survey(rise: f32) -> [Vec3; 4] {
    const RINGS: usize = 5;
    const SPOKES: usize = 6;
    let sky = |ray| developed(Atmosphere::earth().radiance(ray, level_ray(rise)));
    let rays = (0..RINGS * SPOKES).map(|index| {
        let ring = level_ray((((index / SPOKES) as f32 + 0.5) / RINGS as f32).sqrt());
        let (z, x) = sincosf(((index % SPOKES) as f32 + 0.5) / SPOKES as f32 * PI);
        Vec3::new(ring.x * x, ring.y, ring.x * z)
    });
    let mean = rays.map(sky).sum::<Vec3>() / (RINGS * SPOKES) as f32;
    let sunward = level_ray(HORIZON_RISE);
    [mean, sky(Vec3::Y), sky(sunward.with_x(-sunward.x)), sky(sunward)]
}

fn read(curve: &Curve, degrees: f32) -> f32 {
    let next = curve.partition_point(|&(at, _)| at < degrees).clamp(1, curve.len() - 1);
    let ((low, from), (high, to)) = (curve[next - 1], curve[next]);
    from + (to - from) * ((degrees - low) / (high - low)).clamp(0.0, 1.0)
}
