//! Seeded choices that have names, so that every detail level makes the same ones.

use landloom_base::scramble;

#[derive(Clone, Copy)]
pub struct Luck(pub u32);

impl Luck {
    pub fn of(self, what: &str) -> Self {
        let mix = |state: u32, byte: u8| state.wrapping_mul(31).wrapping_add(byte.into());
        Self(scramble(self.0 ^ scramble(what.bytes().fold(0, mix))))
    }

    pub fn nth(self, number: usize) -> Self {
        Self(scramble(self.0.wrapping_add((number as u32 + 1).wrapping_mul(0x9e37_79b9))))
    }

    /// From 0 up to 1.
    pub fn share(self, what: &str) -> f32 {
        (self.of(what).0 >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(self, what: &str, low: f32, high: f32) -> f32 {
        low + (high - low) * self.share(what)
    }

    /// Up to `most` either way from zero.
    pub fn about(self, what: &str, most: f32) -> f32 {
        self.between(what, -most, most)
    }

    pub fn chance(self, what: &str, odds: f32) -> bool {
        self.share(what) < odds
    }

    pub fn sign(self, what: &str) -> f32 {
        if self.chance(what, 0.5) { 1.0 } else { -1.0 }
    }

    pub fn pick<T: Copy>(self, what: &str, choices: &[T]) -> T {
        choices[self.of(what).0 as usize % choices.len()]
    }
}
