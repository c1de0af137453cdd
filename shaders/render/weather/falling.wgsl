// What rain, snow and lightning in the air have in common. The block's twin is in `weather/mod.rs`.

#include "render/air.wgsl"

struct Falling {
    // How far the showers have drifted, in tiles of their noise.
    drift: vec2f,
    shower_tile_m: f32,
    // The height that they hang from.
    cloud_base_m: f32,
    // The drops or flakes in a full pool.
    pool: f32,
    // How far the showers have sunk, in tiles of their streaks.
    sunk: f32,
    // The wind without its gusts and swings, which would whip a curtain as tall as a mountain to and fro.
    steady_wind_m_per_s: vec2f,
}

@group(1) @binding(0) var<uniform> falling: Falling;

const RAIN_M_PER_S = 9.0;
const SNOW_M_PER_S = 1.3;
// Heavy drops lag the wind. At a half, they too are back in place when its travel wraps.
const RAIN_CARRIED = 0.5;

// The light on something small and white in the open air.
fn light_in_air(offset_m: vec3f) -> vec3f {
    return sky_light(vec3f(0.0, 1.0, 0.0)) + 0.3 * state.key * cloud_shade(offset_m);
}

// The corners of a quad's two triangles, from -1 to 1.
fn quad_corner(vertex: u32) -> vec2f {
    let bits = vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u);
    return vec2f(bits & vec2u(1u)) * 2.0 - 1.0;
}

fn pixel_of(clip: vec4f) -> vec2f {
    return 0.5 * frame.size_px * clip.xy / clip.w;
}

// A point of clip space, moved across the screen. With a w of 1, its varyings are linear on screen:
// `@interpolate(linear)` gives NaN on Mesa where a long stroke is clipped.
fn nudged(clip: vec4f, by_px: vec2f) -> vec4f {
    return vec4f(clip.xy / clip.w + 2.0 * by_px / frame.size_px, clip.z / clip.w, 1.0);
}

// A corner of the quad round a stroke between two points of clip space.
struct Stroke {
    clip: vec4f,
    // Along it from its middle, and across it, in radii; and half its length.
    place: vec3f,
}

fn stroke_between(start: vec4f, end: vec4f, radius_px: f32, corner: vec2f) -> Stroke {
    let span_px = pixel_of(end) - pixel_of(start) + vec2f(1e-4, 0.0);
    let along = normalize(span_px);
    let half = 0.5 * length(span_px) / radius_px;
    let out_px = radius_px * (corner.x * along + corner.y * vec2f(-along.y, along.x));
    return Stroke(nudged(select(start, end, corner.x > 0.0), out_px), vec3f(corner.x * (half + 1.0), corner.y, half));
}

// From a stroke's spine, in radii.
fn from_spine(place: vec3f) -> vec2f {
    return vec2f(sign(place.x) * max(abs(place.x) - place.z, 0.0), place.y);
}
