//! Smooth noise in the plane and in space, from operations that IEEE 754 rounds exactly.

use glam::{DVec2, DVec3};
use landloom_base::scramble;

use crate::scatter::chance::{ease, hash, mix, patches, stands};

/// From 0 to 1, with features about `size_m` across.
pub fn swell(seed: u32, place_m: DVec2, size_m: f32) -> f64 {
    f64::from(
        0.7 * stands(seed, place_m, size_m) + 0.3 * stands(!seed, place_m.perp(), size_m / 2.3),
    )
}

/// The same, spread nearly evenly from 0 to 1.
pub fn district(seed: u32, place_m: DVec2, size_m: f32) -> f64 {
    patches(seed, place_m, size_m).into()
}

/// From 0 to 1, with features about 1 across.
pub fn solid(seed: u32, point: DVec3) -> f64 {
    let (corner, within) = (point.floor().as_ivec3(), (point - point.floor()).as_vec3());
    let [x, y, z] = within.to_array().map(|share| ease(0.0, 1.0, share));
    let plane = |level: i32| {
        let seed = scramble(seed.wrapping_add(corner.y.wrapping_add(level) as u32));
        let at = |east, south| {
            share(hash(seed, corner.x.wrapping_add(east), corner.z.wrapping_add(south))) as f32
        };
        mix(mix(at(0, 0), at(1, 0), x), mix(at(0, 1), at(1, 1), x), z)
    };
    mix(plane(0), plane(1), y).into()
}

/// From 0 up to 1.
pub fn share(bits: u32) -> f64 {
    f64::from(bits) / 4_294_967_296.0
}
