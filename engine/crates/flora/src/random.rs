//! Seeded random numbers, which are the same on every machine.

use std::f32::consts::TAU;

use glam::Vec3;
use landloom_base::scramble;

/// The seed of one variant of a row.
pub fn seed_of(name: &str, variant: u32) -> u32 {
    name.bytes().fold(scramble(variant ^ 0x51ed_270b), |seed, byte| scramble(seed ^ byte as u32))
}

/// A stream of random numbers.
#[derive(Clone, Copy)]
pub struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    /// A stream of its own for item `number`, so that changing one item leaves the others alone.
    pub fn fork(&self, number: u32) -> Self {
        Self::new(self.0 ^ scramble(number.wrapping_add(0x6a09_e667)))
    }

    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        scramble(self.0)
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 up to 1.
    pub fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A unit vector, with every direction as likely.
    pub fn direction(&mut self) -> Vec3 {
        let (y, (sine, cosine)) = (self.signed(), libm::sincosf(TAU * self.unit()));
        let level = (1.0 - y * y).sqrt();
        Vec3::new(level * cosine, y, level * sine)
    }
}
