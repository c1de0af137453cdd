// What the passes after the scene have in common. The block's twin is in `post/settings.rs`.

#include "render/bindings.wgsl"
#include "render/screen.wgsl"

// The grade's amount is already in these.
struct Finish {
    // Both hold the warmth, and have a luminance of 1.
    shadow_gain: vec3f,
    exposure_gain: f32,
    highlight_gain: vec3f,
    // The share of the spill that leaves its pixel.
    bloom_share: f32,
    saturation: f32,
    contrast: f32,
    // What black is lifted to.
    black: f32,
    // The scene's pixels across one of the picture's.
    scale: f32,
    // 0 by day.
    night_tint: f32,
}

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var<uniform> finishing: Finish;

// Light with no NaN, nothing negative and nothing infinite. It tests bits, since a compiler may
// assume that a float is a number.
fn sound(light: vec3f) -> vec3f {
    let bits = bitcast<vec3u>(light);
    return min(bitcast<vec3f>(select(bits, vec3u(0u), bits > vec3u(0x7f800000u))), vec3f(6e4));
}

fn scene_at(uv: vec2f) -> vec3f {
    return sound(textureSampleLevel(scene, bilinear, uv, 0.0).rgb);
}

fn brightest(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// The part of a pixel's light that blooms. Dim light keeps still, so that shadows are not veiled,
// and there is a ceiling, so that one glint does not flash a whole halo.
fn spill(light: vec3f) -> vec3f {
    const FLOOR = 0.7;
    const CEILING = 24.0;
    let peak = brightest(light) * finishing.exposure_gain;
    let over = max(peak - FLOOR, 0.0);
    return light * (min(over * over / (over + FLOOR), CEILING) / max(peak, FLOOR));
}
