//! The total orders that give routing one answer. The WGSL twin is `shaders/hydro/order.wgsl`.

use landloom_base::scramble;

/// An integer that sorts as a height does, and is the same for both zeros.
#[inline(always)]
pub(crate) fn rank_from_height(height_m: f32) -> i32 {
    let magnitude = height_m.abs().to_bits() as i32;
    if height_m.is_sign_negative() { -magnitude } else { magnitude }
}

#[inline(always)]
pub(crate) fn height_from_rank(rank: i32) -> f32 {
    f32::from_bits(rank.unsigned_abs() | (rank as u32 & (1 << 31)))
}

/// Orders cells or passes by height, and those of one height by a hash of their number. A plain
/// number would comb every flat toward one corner.
#[inline(always)]
pub(crate) fn precedence(height: i32, number: u32) -> i64 {
    i64::from(height) << 32 | i64::from(scramble(number))
}
