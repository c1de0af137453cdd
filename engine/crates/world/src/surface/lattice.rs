//! One octave of the fine detail at one place. Nothing here branches or calls, so that a loop over
//! octaves or over places compiles to vector code.

use landloom_base::scramble;

use super::octaves::ease;

/// A coordinate's cell, and how far into it that lies.
#[inline(always)]
pub fn split(at: f64) -> (u32, f32) {
    // Adding this leaves a whole number in the low bits. `as` would not vectorise.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let cell = at.floor();
    ((cell.clamp(i32::MIN.into(), i32::MAX.into()) + SHIFT).to_bits() as u32, (at - cell) as f32)
}

/// A place on one octave's lattice.
pub struct Cell {
    pub corner: [u32; 2],
    pub within: [f32; 2],
    pub contour: [f32; 2],
    pub seed: u32,
}

impl Cell {
    /// From -1 to 1: gradient noise, giving way by `ribbed` to waves whose crests run across
    /// `contour`, both blended over the lattice.
    #[inline(always)]
    pub fn value(&self, ribbed: f32) -> f32 {
        let [a, b, c, d] = [self.from(0, 0), self.from(1, 0), self.from(0, 1), self.from(1, 1)];
        let (hummock, rib) = (a.0 + b.0 + c.0 + d.0, a.1 + b.1 + c.1 + d.1);
        hummock + (rib - hummock) * ribbed
    }

    /// One corner's part of the hummocks and of the ribs.
    #[inline(always)]
    fn from(&self, east: u32, south: u32) -> (f32, f32) {
        let column = self.corner[0].wrapping_add(east).wrapping_mul(0x1e37_79b1);
        let row = self.corner[1].wrapping_add(south).wrapping_mul(0x65eb_ca77);
        let hash = scramble(column ^ row ^ self.seed);
        let signed = |bits: u32| bits as i32 as f32 / 32_767.5 - 1.0;
        let (random_x, random_z) = (signed(hash & 0xffff), signed(hash >> 16));
        let share = |side: u32, t: f32| {
            (1.0 - side as f32 - t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).abs()
        };
        let weight = share(east, self.within[0]) * share(south, self.within[1]);
        let (x, z) = (self.within[0] - east as f32, self.within[1] - south as f32);
        let turns =
            0.8 * (self.contour[0] * (x + 0.6 * random_x) + self.contour[1] * (z + 0.6 * random_z));
        let from_crest = (turns - (turns + 0.5).floor()).abs();
        (weight * (random_x * x + random_z * z), weight * (0.5 - ease(2.0 * from_crest)))
    }
}
