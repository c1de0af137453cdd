// A bolt of lightning, from the limbs that `weather/bolt.rs` grows.

#include "render/weather/falling.wgsl"

const MOST_LIMBS = 384;

struct Bolt {
    foot_m: vec3f,
    height_m: f32,
    // Each limb's two ends, in heights from the foot, with its strength at each.
    ends: array<vec4f, 2 * MOST_LIMBS>,
}

@group(1) @binding(1) var<uniform> bolt: Bolt;

const BOLT_LIGHT = vec3f(20.0, 21.0, 40.0);
// How far the rain round the channel glows, whatever the bloom.
const GLOW_RADII = 12.0;

struct LimbPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) light: vec3f,
}

@vertex
fn place_limb(@builtin(vertex_index) vertex: u32) -> LimbPoint {
    read_params();
    let corner = quad_corner(vertex);
    let limb = mat2x4f(bolt.ends[vertex / 6u * 2u], bolt.ends[vertex / 6u * 2u + 1u]);
    let foot_m = bolt.foot_m - frame.camera;
    let start = frame.clip_from_offset * vec4f(foot_m + bolt.height_m * limb[0].xyz, 1.0);
    let end = frame.clip_from_offset * vec4f(foot_m + bolt.height_m * limb[1].xyz, 1.0);
    if min(start.w, end.w) < 1.0 {
        return LimbPoint();
    }
    let own = select(limb[0], limb[1], corner.x > 0.0);
    let true_px = 0.0026 * bolt.height_m * sqrt(limb[0].w) / (start.w * frame.pixel_radians);
    let radius_px = clamp(true_px, 1.2, 0.003 * frame.size_px.y + 1.2);
    let stroke = stroke_between(start, end, GLOW_RADII * radius_px, corner);
    // It is so much brighter than the land that it shows through rain which hides the hills.
    let clear = pow(luminance(air_to(foot_m + bolt.height_m * own.xyz, 0.0).clear) + 1e-9, 0.2);
    let out_of_cloud = 1.0 - smoothstep(0.85, 1.0, own.y);
    let strength = own.w * sqrt(own.w) * state.lightning * clear * out_of_cloud * out_of_cloud * sqrt(min(true_px / radius_px, 1.0));
    return LimbPoint(stroke.clip, stroke.place, BOLT_LIGHT * strength);
}

// Blended by the greater, so that no bead shows where two limbs overlap.
@fragment
fn shade_limb(point: LimbPoint) -> @location(0) vec4f {
    read_params();
    let away = length(from_spine(point.place));
    let core = saturate(1.0 - GLOW_RADII * away);
    return vec4f(point.light * (core * core + 0.03 * saturate(1.0 - away) / (1.0 + 3.0 * away)), 0.0);
}
