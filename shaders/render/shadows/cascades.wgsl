// The shadow maps near the camera: drawing into them, and reading them.

#include "render/bindings.wgsl"

// Its twin is in `shadows/mod.rs`.
struct Cascades {
    // The maps' axes.
    across: vec3f,
    // A bit for each cascade that has casters.
    filled: u32,
    up: vec3f,
    // In a shadow pass, the cascade that it draws.
    drawn: u32,
    toward: vec3f,
    texels: f32,
    // How far from the camera each ends. Those that do not exist repeat the last.
    ends_m: vec4f,
    // Each one's centre, from the camera along the axes, and half its side; 0 if it does not exist.
    boxes: array<vec4f, 4>,
}

@group(0) @binding(30) var<uniform> cascades: Cascades;
// Nearer the light is greater.
@group(0) @binding(31) var cascade_maps: texture_depth_2d_array;
@group(0) @binding(32) var cascade_comparison: sampler_comparison;

const CASCADE_BLEND_START = 0.75;
// Casters further toward the light than this are flattened, not lost.
const CASCADE_DEPTH_M = 4096.0;

// The offset from the camera of a place in the world, given as whole metres and what is left. It is
// fine to a tenth of a millimetre anywhere.
fn offset_of(whole_m: vec3f, rest_m: vec3f) -> vec3f {
    let camera_whole_m = floor(frame.camera_wrapped);
    let wraps_m = round((frame.camera - frame.camera_wrapped) / WRAP_M) * WRAP_M;
    // As integers, so that no compiler can reorder the sum.
    let apart_m = vec3i(whole_m) - vec3i(wraps_m) - vec3i(camera_whole_m);
    return vec3f(apart_m) + (rest_m - fract(frame.camera_wrapped));
}

// From a cascade's centre, along the maps' axes.
fn within_cascade_m(index: u32, offset_m: vec3f) -> vec3f {
    return offset_m * mat3x3f(cascades.across, cascades.up, cascades.toward) - cascades.boxes[index].xyz;
}

fn cascade_clip_of(index: u32, offset_m: vec3f) -> vec3f {
    let within_m = within_cascade_m(index, offset_m);
    let half_m = cascades.boxes[index].w;
    return vec3f(within_m.xy / half_m, min((within_m.z + half_m) / CASCADE_DEPTH_M, 1.0));
}

// A caster's clip position in the cascade being drawn.
fn cascade_clip(offset_m: vec3f) -> vec4f {
    return vec4f(cascade_clip_of(cascades.drawn, offset_m), 1.0);
}

fn cascade_texel_m(index: u32) -> f32 {
    return 2.0 * cascades.boxes[index].w / cascades.texels;
}

// False only if no part of a sphere can throw a shadow in a cascade.
fn may_cast(index: u32, offset_m: vec3f, radius_m: f32) -> bool {
    let within_m = within_cascade_m(index, offset_m);
    let half_m = cascades.boxes[index].w;
    return half_m > 0.0 && max(max(abs(within_m.x), abs(within_m.y)), -within_m.z) < half_m + radius_m;
}

// A cubic B-spline over four by four texels, in four filtered comparisons.
fn cascade_filtered(index: u32, offset_m: vec3f, lift: vec3f) -> f32 {
    if (cascades.filled & (1u << index)) == 0u {
        return 1.0;
    }
    let clip = cascade_clip_of(index, offset_m + lift * cascade_texel_m(index));
    if max(max(abs(clip.x), abs(clip.y)), 1.0 - clip.z) > 1.0 {
        return 1.0;
    }
    let texel = (clip.xy * vec2f(0.5, -0.5) + 0.5) * cascades.texels - 0.5;
    let t = fract(texel);
    let s = 1.0 - t;
    let second = (t * t * (3.0 * t - 6.0) + 4.0) / 6.0;
    let before = s * s * s / 6.0 + second;
    let low = (floor(texel) - 0.5 + second / before) / cascades.texels;
    let high = (floor(texel) + 1.5 + t * t * t / (6.0 - 6.0 * before)) / cascades.texels;
    let left = vec2f(cascade_tap(index, low, clip.z), cascade_tap(index, vec2f(low.x, high.y), clip.z));
    let right = vec2f(cascade_tap(index, vec2f(high.x, low.y), clip.z), cascade_tap(index, high, clip.z));
    let rows = mix(right, left, before.x);
    return mix(rows.y, rows.x, before.y);
}

fn cascade_tap(index: u32, uv: vec2f, depth: f32) -> f32 {
    return textureSampleCompareLevel(cascade_maps, cascade_comparison, uv, index, depth);
}

// The share of the key light that near casters leave to a point.
fn cascade_light(offset_m: vec3f, normal: vec3f) -> f32 {
    let distance_m = length(offset_m);
    if cascades.filled == 0u || distance_m >= cascades.ends_m.w {
        return 1.0;
    }
    // Stepping off the surface by the filter's width clears it at any angle, and unlike a bias
    // toward a low sun it does not part a shadow from its caster's foot.
    let facing = dot(normal, cascades.toward);
    let lift = normal * select(2.0, -2.0, facing < 0.0) * sqrt(saturate(1.0 - facing * facing)) + cascades.toward;
    let index = u32(dot(step(cascades.ends_m, vec4f(distance_m)), vec4f(1.0)));
    let end_m = cascades.ends_m[index];
    let onward = smoothstep(CASCADE_BLEND_START * end_m, end_m, distance_m);
    let light = cascade_filtered(index, offset_m, lift);
    if onward == 0.0 {
        return light;
    }
    return mix(light, cascade_filtered(index + 1u, offset_m, lift), onward);
}
