// The sky's colour, and the haze that fades the distance into it.

#include "render/surface.wgsl"

struct Atmosphere {
    // The horizon under the sun.
    glow: vec3f,
    // In the lowest air.
    haze_per_m: f32,
}

@group(0) @binding(20) var<uniform> atmosphere: Atmosphere;

// The share of the key light that the clouds let through to a point.
fn cloud_shade(offset_m: vec3f) -> f32 {
    return 1.0;
}

// The mean of that over the land.
fn sunny_share() -> f32 {
    return 1.0;
}

// The open sky's light on a surface.
fn sky_light(normal: vec3f) -> vec3f {
    // The sky is brightest toward the sun, which models the slopes in shade.
    return state.ambient * max(0.55 + 0.45 * normal.y + 0.45 * dot(normal, state.key_direction), 0.25);
}

// The sky as a mirror shows it: with its clouds, and without the sun's disc.
fn sky_reflection(ray: vec3f) -> vec3f {
    return sky_colour(ray);
}

// The clear sky, without the sun's disc. Below the horizon it is the horizon's colour.
fn sky_colour(ray: vec3f) -> vec3f {
    let height = max(ray.y + frame.horizon_dip, 0.0);
    let sunward = saturate(dot(ray, state.sun_direction) * 0.5 + 0.5);
    let wide = sunward * sunward;
    // Red thins out first, so that the way from horizon to zenith leads through cyan, not grey.
    let thick = 0.55 * exp(-height * vec3f(19.0, 13.0, 10.0)) + 0.45 * exp(-height * vec3f(4.6, 3.0, 2.4));
    let warm = wide * (0.75 * exp(-height * 13.0) + 0.25 * wide * exp(-height * 3.5));
    return mix(mix(state.zenith, state.horizon, thick), atmosphere.glow, warm) + atmosphere.glow * pow(sunward, 60.0) * 0.3;
}

// How much air lies between the camera and a point, as an optical depth.
fn air_between(offset_m: vec3f) -> f32 {
    // Air thins with height, so summits stand clear of their valleys and a map view stays crisp.
    let scale_m = max(0.9 * land.relief_m, 0.07 * land.size_m);
    let ends = max((frame.camera.y - land.base_m + vec2f(0.0, offset_m.y)) / scale_m, vec2f(0.0));
    let climb = max(abs(ends.x - ends.y), 1e-2);
    let density = exp(-min(ends.x, ends.y)) * (1.0 - exp(-climb)) / climb;
    return 1.35 * atmosphere.haze_per_m * length(offset_m) * density;
}

// Blue light scatters first, so hills turn blue before they fade into the horizon.
fn into_haze(colour: vec3f, ray: vec3f, depth: f32) -> vec3f {
    let clear = exp(-depth * vec3f(0.5, 0.85, 1.5));
    return mix(sky_colour(ray), colour, clear);
}

// What the air between the camera and a point adds, and the share of each colour that it lets through.
struct Air {
    light: vec3f,
    clear: vec3f,
}

// `mist` is a further optical depth, such as `mist_beyond` gives.
fn air_to(offset_m: vec3f, mist: f32) -> Air {
    let clear = exp(-(air_between(offset_m) + mist) * vec3f(0.5, 0.85, 1.5));
    return Air(sky_colour(normalize(offset_m)) * (1.0 - clear), clear);
}

fn through_air(colour: vec3f, offset_m: vec3f, mist: f32) -> vec3f {
    let air = air_to(offset_m, mist);
    return colour * air.clear + air.light;
}

// The mist that gathers beyond an open world's edge, and sets the world apart from what is made up.
fn mist_beyond(beyond_m: f32) -> f32 {
    let out = beyond_m / land.surround_reach_m;
    let closing = select(3.0 * out * out * out, 0.0, has_open_sea());
    return (0.1 * smoothstep(0.0, 0.1, out) + 0.9 * out + closing) * (1.0 - land.is_island);
}
