//! Fractal sums of Perlin's improved noise (2002), with hashed gradients and so no period.

use crate::scramble;

/// Beyond this, an octave is finer than a double can place it.
const MOST_OCTAVES: u32 = 32;

/// How far apart the octaves' slices lie. It is no whole number, so that no slice but the first
/// passes through the lattice's points, where the noise is zero.
const SLICE_GAP: f64 = 7.31;

/// Fractal noise over the map, from about -1 to 1.
///
/// Each octave is its own slice through solid noise, so the octaves do not line up at the origin.
///
/// ```
/// # use landloom_base::maths::Fbm;
/// let mut hills = Fbm::new(7);
/// hills.octaves = 6;
/// assert!(hills.at(120.0, -40.0).abs() <= 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fbm {
    /// Picks one of the patterns.
    pub seed: u32,
    /// How many layers are summed: 4 by default, and 32 at most.
    pub octaves: u32,
    /// Each layer's frequency over that of the one before: 2 by default.
    pub lacunarity: f64,
    /// Each layer's weight over that of the one before: 0.5 by default.
    pub gain: f64,
    /// The first layer's cells per metre: 0.01 by default.
    pub scale: f64,
}

impl Default for Fbm {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Fbm {
    /// The default noise of a seed.
    pub fn new(seed: u32) -> Self {
        Self { seed, octaves: 4, lacunarity: 2.0, gain: 0.5, scale: 0.01 }
    }

    /// The noise at a place. With no octaves it is 0.
    pub fn at(&self, x_m: f64, z_m: f64) -> f64 {
        let (mut sum, mut weights) = (0.0, 0.0);
        let (mut frequency, mut weight) = (self.scale, 1.0_f64);
        for octave in 0..self.octaves.min(MOST_OCTAVES) {
            let slice = f64::from(octave) * SLICE_GAP;
            sum += weight * perlin(self.seed, [x_m * frequency, slice, z_m * frequency]);
            weights += weight.abs();
            frequency *= self.lacunarity;
            weight *= self.gain;
        }
        if weights > 0.0 { sum / weights } else { 0.0 }
    }
}

fn perlin(seed: u32, place: [f64; 3]) -> f64 {
    let cell = place.map(f64::floor);
    let corner_value = |corner: usize| {
        let step = [0, 1, 2].map(|axis| (corner >> axis & 1) as u32);
        let hash = (0..3).fold(scramble(seed), |hash, axis| {
            scramble(hash ^ (cell[axis] as i64 as u32).wrapping_add(step[axis]))
        });
        let offset = [0, 1, 2].map(|axis| place[axis] - cell[axis] - f64::from(step[axis]));
        // The gradient points to the middle of one of a cube's twelve edges.
        let (first, second) = ((hash >> 2) as usize % 3, ((hash >> 2) as usize + 1) % 3);
        let signed = |bit: u32, value: f64| if hash & bit == 0 { value } else { -value };
        let value = signed(1, offset[first]) + signed(2, offset[second]);
        offset.iter().fold(value, |value, offset| value * fade(1.0 - offset.abs()))
    };
    (0..8).map(corner_value).sum()
}

fn fade(share: f64) -> f64 {
    share * share * share * (share * (share * 6.0 - 15.0) + 10.0)
}
