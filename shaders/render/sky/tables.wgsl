// Bakes the sky-view and aerial-perspective tables. Neither depends on the camera.

#include "render/air.wgsl"
#include "render/screen.wgsl"
#include "render/sky/atmosphere.wgsl"
#include "render/sky/heavens.wgsl"

// These four, `developed` and `weathered_sky` have twins in the simulation.
const HORIZON_RISE = 0.012;
const CONTRAST = 0.48;
const SATURATION = 1.17;
const BRIGHTEST = 1.3;

fn developed(radiance: vec3f) -> vec3f {
    let level = max(luminance(radiance), 1e-20);
    let hue = pow(max(radiance / level, vec3f(1e-6)), vec3f(SATURATION));
    return hue / luminance(hue) * pow(level, CONTRAST) * heavens.gain;
}

// Alpha is the share of the sky that fog, rain and snow let through.
fn weathered_sky(daylit: vec3f, rise: f32, sunward: f32) -> vec4f {
    let low = exp(-5.0 * rise);
    let share = max(daylit.r, max(daylit.g, daylit.b)) / BRIGHTEST;
    let shouldered = daylit / sqrt(sqrt(1.0 + share * share * share * share));
    let hazy = 0.75 * exp(-9.0 * rise) * (1.0 - 0.85 * sunward * sunward * sunward);
    let clear = mix(shouldered, heavens.haze, hazy) + mix(heavens.night_zenith, heavens.night_horizon, low);
    let sky = mix(clear, mix(heavens.deck_zenith, heavens.deck_horizon, low), heavens.closure);
    let shown = exp(-heavens.veil_depth / (rise + 0.03));
    return vec4f(mix(veil_colour(sunward), sky, shown), shown);
}

// From 0 at a table's first texel to 1 at its last.
fn table_place(point: ScreenPoint) -> vec2f {
    let size = round(point.pixel.xy / point.uv);
    return (point.pixel.xy - 0.5) / (size - 1.0);
}

// In a frame where the sun lies toward x.
fn ray_at(across: f32, rise: f32) -> vec3f {
    let toward = 1.0 - 2.0 * across * across;
    let level = vec2f(toward, sqrt(saturate(1.0 - toward * toward))) * sqrt(saturate(1.0 - rise * rise));
    return vec3f(level.x, rise, level.y);
}

fn sun() -> vec3f {
    return ray_at(0.0, state.sun_direction.y);
}

@fragment
fn bake_sky_view(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place = table_place(point);
    let ray = ray_at(place.x, mix(HORIZON_RISE, 1.0, place.y * place.y));
    let daylit = developed(scattering(ray, sun(), to_space_km(ray.y)).light);
    return weathered_sky(daylit, ray.y, 0.5 + 0.5 * dot(ray, sun()));
}

// Haze is scaled to the world, so the table goes by optical depth and not by distance. It holds the
// colour that the air up to that depth would have if it were opaque.
@fragment
fn bake_aerial_perspective(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    // The length of level air whose optical depth is 1 in green.
    const UNIT_KM = 60.0;
    // Nearby air is partly in the land's shadow, and no glare should hide the land below the sun.
    const LEAST_TURN = 0.3;
    let place = table_place(point);
    let ray = ray_at(mix(LEAST_TURN * (1.0 - place.y), 1.0, place.x), HORIZON_RISE);
    let air = scattering(ray, sun(), UNIT_KM * max(place.y * AERIAL_DEPTH, 0.05));
    let daylit = developed(air.light / (1.0 - air.clear));
    // Hills stand in cool shade as much as in the sun.
    let shaded = mix(daylit, daylit * 0.3 + heavens.haze * 0.55, 1.0 - place.y);
    return weathered_sky(shaded, ray.y, 0.5 + 0.5 * dot(ray, sun()));
}
