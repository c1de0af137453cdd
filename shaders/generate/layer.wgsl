// One escape-time fractal, folded over the plane; the twin of `field/layer.rs`, which explains it.

#include "generate/exact.wgsl"

const ESCAPED: f32 = 65536.0;
const RELIEF_ITERATIONS: u32 = 5u;

struct Layer {
    waves: array<vec4f, 4>,
    centre: vec2f,
    from_position: f32,
    power: u32,
    next_power_share: f32,
    iterations: u32,
    reads_count: u32,
    ridged: u32,
    falloff: f32,
    exponent: f32,
    least: f32,
    warp_reach: f32,
}

fn read_out(layer: Layer, folded: vec2f, power: u32) -> f32 {
    let real = mad(folded.x, layer.from_position, layer.centre.x);
    let imaginary = mad(folded.y, layer.from_position, layer.centre.y);
    var z = select(folded, vec2f(real, imaginary), layer.from_position > 0.0);
    var growth = 1.0;
    let growth_added = max(layer.from_position, 0.02);
    var size = add(square(z.x), square(z.y));
    var count = 1u;
    var relief = 0.0;

    for (; count <= layer.iterations && size < ESCAPED; count++) {
        if count <= RELIEF_ITERATIONS {
            relief = add(relief, square(max(sub(1.0, size), 0.0)));
        }
        var next = z;
        growth = mul(min(growth, 1e20), f32(power * power));
        for (var factor = 1u; factor < power; factor++) {
            next = vec2f(sub(mul(next.x, z.x), mul(next.y, z.y)), add(mul(next.x, z.y), mul(next.y, z.x)));
            growth = mul(growth, size);
        }
        z = vec2f(add(next.x, real), add(next.y, imaginary));
        growth = add(growth, growth_added);
        size = add(square(z.x), square(z.y));
    }

    let log_size = log_2(max(size, ESCAPED));
    let per_iteration = inverse(log_2(f32(power)));
    let smooth_count = sub(f32(count), mul(sub(log_2(log_size), 4.0), per_iteration));
    let depth = mul(smooth_count, inverse(f32(layer.iterations + 1u)));
    let outside = max(sub(1.0, square(depth)), 0.0);
    var value: f32;
    if layer.reads_count != 0u {
        value = sub(1.0, mul(outside, exp_2(mul(min(sub(3.0, smooth_count), 0.0), layer.falloff))));
    } else {
        const QUARTER_LN_2 = 0.1732868;
        let reach = mul(exp_2(mul(sub(log_size, log_2(growth)), 0.5)), mul(log_size, QUARTER_LN_2));
        value = exp_2(-mul(mul(reach, outside), layer.falloff));
    }
    return mul(value, mad(relief, -0.1, 1.0));
}

fn wave_at(wave: vec4f, point: vec2f) -> f32 {
    return sine(mad(point.x, wave.x, mad(point.y, wave.y, wave.z)));
}

// The base-2 logarithm of the layer's value, so that a sum of layers is their product.
fn log_value(layer: Layer, point: vec2f) -> f32 {
    let folded = vec2f(
        mad(wave_at(layer.waves[0], point), 0.85, mul(wave_at(layer.waves[1], point), 0.45)),
        mad(wave_at(layer.waves[2], point), 0.85, mul(wave_at(layer.waves[3], point), 0.45)),
    );
    var value = read_out(layer, folded, layer.power);
    if layer.next_power_share > 0.0 {
        value = blend(value, read_out(layer, folded, layer.power + 1u), layer.next_power_share);
    }
    if layer.ridged != 0u {
        value = sub(1.0, abs(mad(value, 2.0, -1.0)));
    }
    return mul(log_2(blend(layer.least, 1.0, value)), layer.exponent);
}
