//! The integer hash behind every seeded choice. Its WGSL twin is `shaders/base/scramble.wgsl`.

/// Mixes the bits of `x` one to one, with the multipliers of Wellons's `lowbias32`.
#[inline(always)]
pub fn scramble(x: u32) -> u32 {
    let x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    let x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}
