// Seeded gradient noise; the twin of `maths/noise.rs`.

#include "base/scramble.wgsl"
#include "generate/exact.wgsl"

fn scaled(point: vec2f, factor: f32) -> vec2f {
    return vec2f(mul(point.x, factor), mul(point.y, factor));
}

fn next_octave(p: vec2f) -> vec2f {
    return vec2f(mad(p.x, 1.6, mad(p.y, -1.2, 0.37)), mad(p.x, 1.2, mad(p.y, 1.6, 0.61)));
}

fn lattice_hash(cell: vec2i, seed: u32) -> i32 {
    let mixed = (bitcast<u32>(cell.x) * 0x1e3779b1u) ^ (bitcast<u32>(cell.y) * 0x65ebca77u) ^ seed;
    return bitcast<i32>(scramble(mixed));
}

// The seed of the `index`th independent noise.
fn stream(seed: u32, index: u32) -> u32 {
    return scramble(seed + index * 0x9e3779b9u);
}

fn corner(cell: vec2i, seed: u32, x: f32, z: f32) -> f32 {
    let hash = lattice_hash(cell, seed);
    return mad(sub(low_share(hash), 0.5), x, mul(sub(high_share(hash), 0.5), z));
}

fn fade(t: f32) -> f32 {
    return mul(mul(square(t), t), mad(mad(t, 6.0, -15.0), t, 10.0));
}

// Perlin's noise, from about -1 to 1, with features about one unit apart.
fn noise(point: vec2f, seed: u32) -> f32 {
    let x = add(point.x, low_share(bitcast<i32>(seed)));
    let z = add(point.y, high_share(bitcast<i32>(seed)));
    let west = nearest(sub(x, 0.5));
    let north = nearest(sub(z, 0.5));
    let u = saturate(sub(x, west));
    let v = saturate(sub(z, north));
    let cell = vec2i(to_int(west), to_int(north));
    let across = fade(u);
    let upper = blend(corner(cell, seed, u, v), corner(cell + vec2i(1, 0), seed, sub(u, 1.0), v), across);
    let lower = blend(
        corner(cell + vec2i(0, 1), seed, u, sub(v, 1.0)),
        corner(cell + vec2i(1, 1), seed, sub(u, 1.0), sub(v, 1.0)),
        across,
    );
    return mul(blend(upper, lower, fade(v)), 3.6);
}

// A sum of octaves of noise, each twice as fine as the last and `gain` times as strong.
fn octaves(point: vec2f, seed: u32, count: u32, gain: f32) -> f32 {
    var p = scaled(point, 0.5);
    var weight = 1.0;
    var sum = 0.0;
    for (var octave = 0u; octave < count; octave++) {
        p = next_octave(p);
        sum = mad(noise(p, stream(seed, octave)), weight, sum);
        weight = mul(weight, gain);
    }
    return sum;
}
