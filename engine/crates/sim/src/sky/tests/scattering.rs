use std::f32::consts::{PI, TAU};

use landloom_base::scramble;

use super::super::atmosphere::*;
use super::*;

fn height_km(point: Vec3) -> f32 {
    point.length() - GROUND_KM
}

/// By short, even steps, with no table.
fn clear_to_space(mut point: Vec3, ray: Vec3, step_km: f32) -> Vec3 {
    let mut depth = Vec3::ZERO;
    while height_km(point) < DEPTH_KM {
        let step_km = step_km * (1.0 + height_km(point));
        let middle_km = height_km(point + ray * 0.5 * step_km);
        if middle_km < 0.0 {
            return Vec3::ZERO;
        }
        depth += Medium::at(middle_km).extinction * step_km;
        point += ray * step_km;
    }
    (-depth).exp()
}

/// One path's estimate of the sky in one channel, with every order of scattering and the ground.
fn traced(mut ray: Vec3, sun: Vec3, channel: usize, random: &mut impl FnMut() -> f32) -> f32 {
    let densest = Medium::at(0.0).extinction[channel];
    let (mut point, mut weight, mut light) = (Vec3::Y * (GROUND_KM + EYE_KM), 1.0, 0.0);
    while weight > 1e-3 {
        point += ray * -(1.0 - random()).ln() / densest;
        if height_km(point) > DEPTH_KM {
            break;
        }
        let medium = Medium::at(height_km(point).max(0.0));
        let is_ground = height_km(point) < 0.0;
        if !is_ground && random() * densest > medium.extinction[channel] {
            continue;
        }
        let (rise, turn) = (2.0 * random() - 1.0, TAU * random());
        let next = glam::Quat::from_rotation_y(turn) * level_ray(rise);
        let up = point.normalize();
        let share = |toward: Vec3| match is_ground {
            true => GROUND_ALBEDO / PI * up.dot(toward).max(0.0),
            false => (medium.turned(ray.dot(toward)) / medium.extinction)[channel],
        };
        point = if is_ground { up * (GROUND_KM + 0.01) } else { point };
        light += weight * share(sun) * clear_to_space(point, sun, 0.4)[channel];
        weight *= 4.0 * PI * share(next);
        ray = next;
    }
    light
}

#[test]
fn the_transmittance_table_matches_a_fine_integration() {
    for height_km in [0.0, 0.8, 3.0, 20.0] {
        for rise in [0.02, 0.1, 0.4, 1.0] {
            let fine = clear_to_space(Vec3::Y * (GROUND_KM + height_km), level_ray(rise), 0.05);
            let read = Atmosphere::earth().sunlight(height_km, rise);
            assert!(read.abs_diff_eq(fine, 0.01), "{height_km} km, {rise}: {read} and {fine}");
        }
    }
    assert_eq!(Atmosphere::earth().sunlight(1.0, -0.1), Vec3::ZERO, "the Earth casts a shadow");
}

#[test]
fn the_sky_matches_light_traced_at_random() {
    const PATHS: usize = 30_000;
    let mut count = 0;
    let mut random = || {
        count += 1;
        (scramble(count) >> 8) as f32 / (1 << 24) as f32
    };
    let aside = Vec3::new(0.0, 0.2, 1.0).normalize();
    for (ray, sun_rise) in [(Vec3::Y, 0.7), (aside, 0.3), (level_ray(0.5), 0.08)] {
        let sun = level_ray(sun_rise);
        let tabled = Atmosphere::earth().radiance(ray, sun);
        for channel in 0..3 {
            let sum: f32 = (0..PATHS).map(|_| traced(ray, sun, channel, &mut random)).sum();
            let ratio = tabled[channel] / (sum / PATHS as f32);
            assert!((0.88..1.12).contains(&ratio), "{ray} {sun_rise} {channel}: {ratio}");
        }
    }
}
