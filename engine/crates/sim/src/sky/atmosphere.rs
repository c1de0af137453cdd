//! Light scattered by the Earth's air, after Hillaire, "A Scalable and Production Ready Sky and
//! Atmosphere Rendering Technique" (2020). Its twin is `shaders/render/sky/atmosphere.wgsl`.
//!
//! The air never changes, so its two tables are made once, and the GPU is given the same ones.
//! Lengths are in kilometres, and the sun's irradiance is 1.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use landloom_base::Grid;
use libm::{cosf, expf, logf};

pub(super) const GROUND_KM: f32 = 6360.0;
pub(super) const DEPTH_KM: f32 = 80.0;
/// The sky is always seen from this high, whatever the world's heights.
pub(super) const EYE_KM: f32 = 0.8;
const RAYLEIGH_PER_KM: Vec3 = Vec3::new(5.802e-3, 13.558e-3, 33.1e-3);
const MIE_PER_KM: f32 = 14e-3;
const MIE_ALBEDO: f32 = 0.9;
const MIE_ASYMMETRY: f32 = 0.76;
/// More than the Earth's, which keeps twilight blue when three wavelengths stand for the spectrum.
const OZONE_PER_KM: Vec3 = Vec3::new(3.2e-3, 3.3e-3, 0.1e-3);
pub(super) const GROUND_ALBEDO: f32 = 0.15;
const VIEW_STEPS: usize = 24;

/// What the air does to light, per kilometre.
pub(super) struct Medium {
    pub rayleigh: Vec3,
    pub mie: f32,
    pub extinction: Vec3,
}

impl Medium {
    pub fn at(height_km: f32) -> Self {
        let rayleigh = RAYLEIGH_PER_KM * expf(-height_km / 8.0);
        let mie = MIE_PER_KM * expf(-height_km / 1.2);
        let ozone = OZONE_PER_KM * (1.0 - (height_km - 25.0).abs() / 15.0).max(0.0);
        Self { rayleigh, mie, extinction: rayleigh + mie / MIE_ALBEDO + ozone }
    }

    /// What it turns through an angle with this cosine, per steradian.
    pub fn turned(&self, cosine: f32) -> Vec3 {
        let g = MIE_ASYMMETRY;
        let spread = 1.0 + g * g - 2.0 * g * cosine;
        let forward = (1.0 - g * g) / (spread * spread.sqrt());
        (self.rayleigh * 0.75 * (1.0 + cosine * cosine) + self.mie * forward) / (4.0 * PI)
    }
}

/// Both tables hold logarithms, which blend well through twilight. Rows go by the root of height.
pub struct Atmosphere {
    /// The share of light that gets out to space, by the root of a ray's rise above the horizon.
    pub transmittance: Grid<Vec3>,
    /// The light that has been scattered more than once, by the signed root of the sun's height.
    pub multiple_scattering: Grid<Vec3>,
}

impl Atmosphere {
    /// The Earth's.
    pub fn earth() -> &'static Self {
        static EARTH: LazyLock<Atmosphere> = LazyLock::new(|| {
            let transmittance = table([64, 32], |across, height_km| {
                let horizon = horizon_rise(height_km);
                let rise = horizon + across * across * (1.0 - horizon);
                let path = steps(height_km, level_ray(rise), to_space_km(height_km, rise), 40);
                -path.map(|step| Medium::at(step.height_km).extinction * step.km).sum::<Vec3>()
            });
            let mut air = Atmosphere { multiple_scattering: transmittance.clone(), transmittance };
            air.multiple_scattering = table([48, 12], |across, height_km| {
                let root = 2.0 * across - 1.0;
                let light = air.scattered_again(height_km, level_ray(root * root.abs()));
                light.map(|share| logf(share.max(1e-12)))
            });
            air
        });
        &EARTH
    }

    /// The share of the sun's light that reaches a height. `rise` is the sine of its elevation.
    pub fn sunlight(&self, height_km: f32, rise: f32) -> Vec3 {
        /// The sine of the angle over which the sun's disc sets.
        const DISC: f32 = 0.01;
        let horizon = horizon_rise(height_km);
        let above = ((rise - horizon) / (1.0 - horizon)).max(0.0);
        let shown = ((rise - horizon) / DISC + 0.5).clamp(0.0, 1.0);
        read(&self.transmittance, above.sqrt(), height_km) * shown
    }

    /// The sky's radiance along a ray that does not point down.
    pub fn radiance(&self, ray: Vec3, sun: Vec3) -> Vec3 {
        let (mut light, mut clear) = (Vec3::ZERO, Vec3::ONE);
        for step in steps(EYE_KM, ray, to_space_km(EYE_KM, ray.y), VIEW_STEPS) {
            let (medium, rise) = (Medium::at(step.height_km), step.up.dot(sun));
            let across = 0.5 + 0.5 * rise.abs().sqrt().copysign(rise);
            let again = read(&self.multiple_scattering, across, step.height_km);
            let source = medium.turned(ray.dot(sun)) * self.sunlight(step.height_km, rise)
                + (medium.rayleigh + medium.mie) * again;
            let through = (-medium.extinction * step.km).map(expf);
            light += clear * source * (1.0 - through) / medium.extinction;
            clear *= through;
        }
        light
    }

    /// The second order of scattering from all round, and the geometric series of the rest.
    fn scattered_again(&self, height_km: f32, sun: Vec3) -> Vec3 {
        const RINGS: usize = 10;
        /// Over half a turn, since the other half mirrors it.
        const SPOKES: usize = 3;
        let (mut second, mut returned) = (Vec3::ZERO, Vec3::ZERO);
        for index in 0..RINGS * SPOKES {
            // Rings crowd toward the horizon, where the air is long and bright.
            let root = ((index / SPOKES) as f32 + 0.5) / RINGS as f32 * 2.0 - 1.0;
            let (rise, weight) = (root * root.abs(), 2.0 * root.abs() / (RINGS * SPOKES) as f32);
            let along = cosf(((index % SPOKES) as f32 + 0.5) / SPOKES as f32 * PI);
            let heading = Vec2::new(along, (1.0 - along * along).sqrt()) * level_ray(rise).x;
            let ray = Vec3::new(heading.x, rise, heading.y);
            let ground_km = to_ground_km(height_km, rise);
            let mut clear = Vec3::splat(weight);
            let length_km = ground_km.unwrap_or_else(|| to_space_km(height_km, rise));
            for step in steps(height_km, ray, length_km, 10) {
                let medium = Medium::at(step.height_km);
                let through = (-medium.extinction * step.km).map(expf);
                let caught = clear * (medium.rayleigh + medium.mie) * (1.0 - through);
                let caught = caught / medium.extinction;
                second += caught * self.sunlight(step.height_km, step.up.dot(sun)) / (4.0 * PI);
                returned += caught;
                clear *= through;
            }
            if let Some(km) = ground_km {
                let rise = (Vec3::Y * (GROUND_KM + height_km) + ray * km).normalize().dot(sun);
                second += clear * self.sunlight(0.0, rise) * rise.max(0.0) * GROUND_ALBEDO / PI;
            }
        }
        second / (1.0 - returned)
    }
}

/// The direction in the x-y plane whose y is `rise`.
pub(super) fn level_ray(rise: f32) -> Vec3 {
    Vec3::new((1.0 - rise * rise).max(0.0).sqrt(), rise, 0.0)
}

struct Step {
    height_km: f32,
    up: Vec3,
    km: f32,
}

/// Steps lengthen along the ray, as the air thins.
fn steps(height_km: f32, ray: Vec3, length_km: f32, count: usize) -> impl Iterator<Item = Step> {
    (0..count).map(move |index| {
        let [near, far] = [index, index + 1].map(|end| (end * end) as f32 / (count * count) as f32);
        let point = Vec3::Y * (GROUND_KM + height_km) + ray * (0.5 * (near + far) * length_km);
        let radius_km = point.length();
        let height_km = (radius_km - GROUND_KM).max(0.0);
        Step { height_km, up: point / radius_km, km: (far - near) * length_km }
    })
}

/// The sine of the horizon's elevation, which is not above zero.
fn horizon_rise(height_km: f32) -> f32 {
    -(height_km * (2.0 * GROUND_KM + height_km)).sqrt() / (GROUND_KM + height_km)
}

fn to_space_km(height_km: f32, rise: f32) -> f32 {
    let along = (GROUND_KM + height_km) * rise;
    let shell = (DEPTH_KM - height_km) * (2.0 * GROUND_KM + DEPTH_KM + height_km);
    (along * along + shell).max(0.0).sqrt() - along
}

fn to_ground_km(height_km: f32, rise: f32) -> Option<f32> {
    let along = (GROUND_KM + height_km) * rise;
    let square = along * along - height_km * (2.0 * GROUND_KM + height_km);
    (rise < 0.0 && square >= 0.0).then(|| -along - square.sqrt())
}

fn table([columns, rows]: [usize; 2], value: impl Fn(f32, f32) -> Vec3) -> Grid<Vec3> {
    Grid::from_fn(columns, rows, |column, row| {
        let root = row as f32 / (rows - 1) as f32;
        value(column as f32 / (columns - 1) as f32, root * root * DEPTH_KM)
    })
}

fn read(table: &Grid<Vec3>, across: f32, height_km: f32) -> Vec3 {
    let last = Vec2::new(table.width() as f32, table.height() as f32) - 1.0;
    let place = Vec2::new(across, (height_km / DEPTH_KM).sqrt()).min(Vec2::ONE) * last;
    let corner = place.floor().min(last - 1.0);
    let (share, column, row) = (place - corner, corner.x as usize, corner.y as usize);
    let along = |row| table[(column, row)].lerp(table[(column + 1, row)], share.x);
    along(row).lerp(along(row + 1), share.y).map(expf)
}
