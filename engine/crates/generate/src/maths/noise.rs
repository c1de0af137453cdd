//! Seeded gradient noise. The twin of `shaders/generate/noise.wgsl`.

use super::{Floats, Ints, blend, each, high_share, low_share, nearest, to_int};

/// A position in each lane.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: Floats,
    pub z: Floats,
}

impl Point {
    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }

    /// Twice as fine, and turned and shifted so that no two octaves share a lattice line.
    #[inline(always)]
    pub fn next_octave(self) -> Self {
        let Self { x, z } = self;
        Self { x: x * 1.6 + (z * -1.2 + 0.37), z: x * 1.2 + (z * 1.6 + 0.61) }
    }
}

/// Random bits for a lattice point.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn lattice_hash(column: Ints, row: Ints, seed: u32) -> Ints {
    let mixed = (column * 0x1e37_79b1) ^ (row * 0x65eb_ca77) ^ seed as i32;
    each!(Ints, |lane| landloom_base::scramble(mixed.0[lane] as u32) as i32)
}

/// The seed of the `index`th independent noise.
#[inline(always)]
pub fn stream(seed: u32, index: u32) -> u32 {
    landloom_base::scramble(seed.wrapping_add(index.wrapping_mul(0x9e37_79b9)))
}

#[inline(always)]
fn corner(column: Ints, row: Ints, seed: u32, x: Floats, z: Floats) -> Floats {
    let hash = lattice_hash(column, row, seed);
    (low_share(hash) - 0.5) * x + (high_share(hash) - 0.5) * z
}

#[inline(always)]
fn fade(t: Floats) -> Floats {
    ((t * t) * t) * ((t * 6.0 + -15.0) * t + 10.0)
}

/// Perlin's noise, from about -1 to 1, with features about one unit apart.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn noise(point: Point, seed: u32) -> Floats {
    // Noise is zero on its lattice, so the seed also shifts the lattice off the origin.
    let shift = Ints::from(seed as i32);
    let (x, z) = (point.x + low_share(shift), point.z + high_share(shift));
    let (west, north) = (nearest(x - 0.5), nearest(z - 0.5));
    let (u, v) = ((x - west).clamp(0.0, 1.0), (z - north).clamp(0.0, 1.0));
    let (column, row) = (to_int(west), to_int(north));
    let across = fade(u);
    let upper =
        blend(corner(column, row, seed, u, v), corner(column + 1, row, seed, u - 1.0, v), across);
    let lower = blend(
        corner(column, row + 1, seed, u, v - 1.0),
        corner(column + 1, row + 1, seed, u - 1.0, v - 1.0),
        across,
    );
    blend(upper, lower, fade(v)) * 3.6
}

/// A sum of octaves of noise, each twice as fine as the last and `gain` times as strong.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn octaves(point: Point, seed: u32, count: u32, gain: f32) -> Floats {
    let (mut point, mut weight, mut sum) = (point.scaled(0.5), 1.0, Floats::from(0.0));
    for octave in 0..count {
        point = point.next_octave();
        sum += noise(point, stream(seed, octave)) * weight;
        weight *= gain;
    }
    sum
}
