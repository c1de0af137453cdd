// Arithmetic that gives the same bits on every adapter; the twin of `maths/exact.rs`.
//
// Drivers fuse and reorder float operations. Passing each result through an exclusive-or with a
// zero that the compiler cannot see stops that, so generation uses `add`, `sub` and `mul` for
// `+`, `-` and `*`, and the functions below for division, roots, logarithms and sines.

// Every entry point first sets this from its uniform.
var<private> opaque_zero: u32;

fn settled(x: f32) -> f32 {
    return bitcast<f32>(bitcast<u32>(x) ^ opaque_zero);
}

fn add(a: f32, b: f32) -> f32 {
    return settled(a + b);
}

fn sub(a: f32, b: f32) -> f32 {
    return settled(a - b);
}

fn mul(a: f32, b: f32) -> f32 {
    return settled(a * b);
}

// `a * b + c`, rounded twice.
fn mad(a: f32, b: f32, c: f32) -> f32 {
    return add(mul(a, b), c);
}

fn square(x: f32) -> f32 {
    return mul(x, x);
}

// Adding 1.5 x 2^23 leaves a float no bits for a fraction.
const ROUNDER: f32 = 12582912.0;
const MOST_ROUNDED: f32 = 4194303.0;

fn nearest(x: f32) -> f32 {
    return sub(add(x, ROUNDER), ROUNDER);
}

// The nearest integer, saturated at 2^22.
fn to_int(x: f32) -> i32 {
    return bitcast<i32>(add(clamp(x, -MOST_ROUNDED, MOST_ROUNDED), ROUNDER)) - 0x4b400000;
}

fn blend(start: f32, end: f32, share: f32) -> f32 {
    return mad(sub(end, start), share, start);
}

// Rises smoothly from 0 at `start` to 1 at `start + 1 / rate`.
fn ease(x: f32, start: f32, rate: f32) -> f32 {
    let t = saturate(mul(sub(x, start), rate));
    return mul(square(t), mad(t, -2.0, 3.0));
}

fn inverse_root(x: f32) -> f32 {
    let half = mul(x, -0.5);
    var y = bitcast<f32>(0x5f375a86 - (bitcast<i32>(x) >> 1u));
    y = mul(y, mad(mul(half, y), y, 1.5));
    y = mul(y, mad(mul(half, y), y, 1.5));
    return mul(y, mad(mul(half, y), y, 1.5));
}

// `1 / x` for a positive `x`.
fn inverse(x: f32) -> f32 {
    return square(inverse_root(x));
}

fn root(x: f32) -> f32 {
    let positive = max(x, 1e-20);
    return mul(positive, inverse_root(positive));
}

fn log_2(x: f32) -> f32 {
    const ROOT_HALF_BITS = 0x3f3504f3;
    let bits = bitcast<i32>(max(x, 1e-9));
    let exponent = (bits - ROOT_HALF_BITS) >> 23u;
    let t = sub(bitcast<f32>(bits - (exponent << 23u)), 1.0);
    let high = mad(mad(mad(t, 0.17212763, -0.2695046), t, 0.2956333), t, -0.3593508);
    let series = mad(mad(mad(high, t, 0.48062918), t, -0.721364), t, 1.4426965);
    return mad(series, t, f32(exponent));
}

fn exp_2(power: f32) -> f32 {
    let x = clamp(power, -40.0, 40.0);
    let whole = to_int(x);
    let t = sub(x, f32(whole));
    let high = mad(mad(t, 0.001339086, 0.009666371), t, 0.05550357);
    let series = mad(mad(mad(high, t, 0.2402235), t, 0.6931473), t, 1.0);
    return bitcast<f32>(bitcast<i32>(series) + (whole << 23u));
}

fn sine(turns: f32) -> f32 {
    let t = clamp(sub(turns, nearest(turns)), -0.5, 0.5);
    let s = square(t);
    return mul(mul(t, sub(0.25, s)), mad(mad(s, 56.13, -64.3), s, 25.133));
}

// Two shares from 0 to 1 in one integer.
fn pack_shares(low: f32, high: f32) -> i32 {
    return to_int(mul(saturate(low), 65535.0)) | (to_int(mul(saturate(high), 65535.0)) << 16u);
}

fn low_share(packed: i32) -> f32 {
    return mul(f32(packed & 0xffff), 1.5259022e-5);
}

fn high_share(packed: i32) -> f32 {
    return low_share(packed >> 16u);
}
