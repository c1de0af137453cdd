//! Small helpers for games. Each gives the same bits on any machine.

mod fbm;
mod mulberry32;
#[cfg(test)]
mod tests;

use std::f64::consts::{PI, TAU};

pub use fbm::Fbm;
use glam::DVec3;
pub use mulberry32::{Mulberry32, mulberry32};

/// Rises smoothly from 0 at `from` to 1 at `to`. Edges that are equal make a step.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    if from == to {
        return if value < from { 0.0 } else { 1.0 };
    }
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The distance between two places on the map, whatever their heights.
pub fn ground_distance_m(a: DVec3, b: DVec3) -> f64 {
    let (east_m, south_m) = (a.x - b.x, a.z - b.z);
    (east_m * east_m + south_m * south_m).sqrt()
}

/// Turns a `share` of the way from one angle to another, by the shorter arc, in radians.
///
/// The result stays within a half turn of `from_radians`, so it never jumps at a full turn.
pub fn lerp_angle(from_radians: f64, to_radians: f64, share: f64) -> f64 {
    from_radians + ((to_radians - from_radians + PI).rem_euclid(TAU) - PI) * share
}
