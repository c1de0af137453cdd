//! Elementary functions built from adds, multiplies and bit operations alone, because WGSL does
//! not promise the last bits of its own. The twin of `shaders/generate/exact.wgsl`.

use super::{Floats, Ints};

/// Adding 1.5 x 2^23 leaves a float no bits for a fraction.
const ROUNDER: f32 = 12_582_912.0;
const MOST_ROUNDED: f32 = 4_194_303.0;

/// The nearest whole number.
#[inline(always)]
pub fn nearest(x: Floats) -> Floats {
    (x + ROUNDER) - ROUNDER
}

/// The nearest integer, saturated at 2^22.
#[inline(always)]
pub fn to_int(x: Floats) -> Ints {
    (x.clamp(-MOST_ROUNDED, MOST_ROUNDED) + ROUNDER).bits() - ROUNDER.to_bits() as i32
}

#[inline(always)]
pub fn blend(from: impl Into<Floats>, to: impl Into<Floats>, share: impl Into<Floats>) -> Floats {
    let from = from.into();
    (to.into() - from) * share + from
}

/// Rises smoothly from 0 at `start` to 1 at `start + 1 / rate`.
#[inline(always)]
pub fn ease(x: Floats, start: f32, rate: f32) -> Floats {
    let t = ((x - start) * rate).clamp(0.0, 1.0);
    (t * t) * (t * -2.0 + 3.0)
}

/// `1 / sqrt(x)` for a positive `x`, by Newton's method.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn inverse_root(x: Floats) -> Floats {
    let half = x * -0.5;
    let y = (0x5f37_5a86 - (x.bits() >> 1)).as_float_bits();
    let y = y * ((half * y) * y + 1.5);
    let y = y * ((half * y) * y + 1.5);
    y * ((half * y) * y + 1.5)
}

/// `1 / x` for a positive `x`.
#[inline(always)]
pub fn inverse(x: Floats) -> Floats {
    let y = inverse_root(x);
    y * y
}

#[inline(always)]
pub fn root(x: Floats) -> Floats {
    let x = x.max(1e-20);
    x * inverse_root(x)
}

/// The base-2 logarithm, to about 1e-6, of `x` or 1e-9, whichever is greater.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn log_2(x: Floats) -> Floats {
    const ROOT_HALF_BITS: i32 = 0x3f35_04f3;
    let bits = x.max(1e-9).bits();
    let exponent = (bits - ROOT_HALF_BITS) >> 23;
    let t = (bits - (exponent << 23)).as_float_bits() - 1.0;
    let high = ((t * 0.172_127_63 + -0.269_504_6) * t + 0.295_633_3) * t + -0.359_350_8;
    let series = ((high * t + 0.480_629_18) * t + -0.721_364) * t + 1.442_696_5;
    series * t + exponent.float()
}

/// Two to the power `x`, which is held within 40 so that no result or square is denormal.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn exp_2(x: Floats) -> Floats {
    let x = x.clamp(-40.0, 40.0);
    let whole = to_int(x);
    let t = x - whole.float();
    let high = (t * 0.001_339_086 + 0.009_666_371) * t + 0.055_503_57;
    let series = ((high * t + 0.240_223_5) * t + 0.693_147_3) * t + 1.0;
    (series.bits() + (whole << 23)).as_float_bits()
}

/// The sine of an angle in turns, to about 1e-3.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn sine(turns: Floats) -> Floats {
    let t = (turns - nearest(turns)).clamp(-0.5, 0.5);
    let square = t * t;
    (t * (0.25 - square)) * ((square * 56.13 + -64.3) * square + 25.133)
}

/// Two shares from 0 to 1 in one integer.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn pack_shares(low: Floats, high: Floats) -> Ints {
    to_int(low.clamp(0.0, 1.0) * 65535.0) | (to_int(high.clamp(0.0, 1.0) * 65535.0) << 16)
}

#[inline(always)]
pub fn low_share(packed: Ints) -> Floats {
    (packed & 0xffff).float() * 1.525_902_2e-5
}

#[inline(always)]
pub fn high_share(packed: Ints) -> Floats {
    low_share(packed >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst_error(
        [from, to]: [f64; 2],
        ours: fn(Floats) -> Floats,
        error: impl Fn(f64, f64) -> f64,
    ) -> f64 {
        let inputs = (0..=5000).map(|step| (from + (to - from) * f64::from(step) / 5000.0) as f32);
        inputs.map(|x| error(x.into(), ours(x.into()).0[0].into()).abs()).fold(0.0, f64::max)
    }

    #[test]
    fn the_functions_agree_with_the_standard_library() {
        for range in [[1e-6, 1e-3], [0.1, 10.0], [1e3, 1e19]] {
            assert!(worst_error(range, log_2, |x, y| y - x.log2()) < 5e-6);
            assert!(worst_error(range, root, |x, y| y / x.sqrt() - 1.0) < 1e-6);
            assert!(worst_error(range, inverse, |x, y| y * x - 1.0) < 1e-6);
        }
        assert!(worst_error([-39.0, 39.0], exp_2, |x, y| y / x.exp2() - 1.0) < 1e-6);
        let sin = |turns: f64| (turns * std::f64::consts::TAU).sin();
        assert!(worst_error([-7.0, 7.0], sine, |x, y| y - sin(x)) < 4e-3);
    }

    #[test]
    fn a_full_share_survives_packing_exactly() {
        let packed = pack_shares(1.0.into(), 1.0.into());
        assert_eq!([low_share(packed).0[0], high_share(packed).0[0]], [1.0, 1.0]);
    }
}
