// The sky's colour, and the haze that fades the distance into it.

#include "render/bindings.wgsl"

// The clear sky, without the sun's disc. Below the horizon it is the horizon's colour.
fn sky_colour(ray: vec3f) -> vec3f {
    let height = max(ray.y, 0.0);
    let sunward = dot(ray, frame.sun) * 0.5 + 0.5;
    let wide = sunward * sunward * sunward;
    let halo = pow(saturate(sunward), 60.0);
    let horizon = mix(frame.horizon, frame.glow, wide * (0.35 + 0.65 * wide));
    let thick = 0.6 * exp(-height * 11.0) + 0.4 * exp(-height * 2.6);
    return mix(frame.zenith, horizon, thick) + frame.glow * halo * 0.3;
}

// How much air lies between the camera and a point, as an optical depth.
fn air_between(offset_m: vec3f) -> f32 {
    // Air thins with height, so summits stand clear of their valleys and a map view stays crisp.
    let scale_m = max(1.1 * land.relief_m, 0.07 * land.size_m);
    let ends = max((frame.camera.y - land.base_m + vec2f(0.0, offset_m.y)) / scale_m, vec2f(0.0));
    let climb = max(abs(ends.x - ends.y), 1e-2);
    let density = exp(-min(ends.x, ends.y)) * (1.0 - exp(-climb)) / climb;
    return frame.haze_per_m * length(offset_m) * density;
}

// Blue light scatters first, so hills turn blue before they fade into the horizon.
fn through_air(colour: vec3f, ray: vec3f, depth: f32) -> vec3f {
    let clear = exp(-depth * vec3f(0.62, 0.9, 1.45));
    return mix(sky_colour(vec3f(ray.x, max(ray.y, 0.0), ray.z)), colour, clear);
}

// The mist that gathers beyond a world's edge, and hides where its surroundings end.
fn mist_beyond(beyond_m: f32) -> f32 {
    let out = beyond_m / land.surround_reach_m;
    let depth = 0.22 * smoothstep(0.0, 0.12, out) + 1.2 * out + 9.0 * smoothstep(0.45, 1.0, out);
    return depth * (1.0 - land.is_island);
}
