//! Tommy Ettinger's Mulberry32.

/// A small seeded source of random numbers, with the published Mulberry32 sequence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mulberry32 {
    state: u32,
}

/// The Mulberry32 sequence of a seed.
pub fn mulberry32(seed: u32) -> Mulberry32 {
    Mulberry32 { state: seed }
}

impl Mulberry32 {
    /// The next 32 bits.
    pub fn next_u32(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x6d2b_79f5);
        let mixed = (self.state ^ (self.state >> 15)).wrapping_mul(self.state | 1);
        let mixed = mixed ^ mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
        mixed ^ (mixed >> 14)
    }

    /// The next number from 0 up to, but not including, 1.
    pub fn next_f64(&mut self) -> f64 {
        f64::from(self.next_u32()) / 4_294_967_296.0
    }

    /// The next number, spread evenly from `low` to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next_f64()
    }
}
