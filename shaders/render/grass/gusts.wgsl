// The gusts that bend the blades, and that pass on over distant grass as a sheen.

#include "render/water/noise.wgsl"

// From 0 in a calm toward 1 in a gale.
fn wind_force() -> f32 {
    return state.wind_m_per_s / (state.wind_m_per_s + 3.5);
}

// Fronts outrun the air among the blades.
const OUTRUN = 1.5;

// Noise in bands that lie across a heading. Its tiles fit the way that it goes before the wind's travel wraps.
fn fronts_across(heading: f32, blown_m: vec2f, level: f32) -> f32 {
    let along = vec2f(cos(heading), sin(heading));
    let repeats = mat2x2f(round(14.0 * along), round(3.6 * vec2f(-along.y, along.x)));
    return textureSampleLevel(water_noise, tiling, blown_m * repeats / (OUTRUN * TRAVEL_WRAP_M), level).r * 2.0 - 1.0;
}

// From 0 in a lull to 1 in a gust.
fn gust_at(place_m: vec2f, pixel_m: f32) -> f32 {
    // Turning the noise as the wind veers would swirl it, so the two nearest of these are blended.
    const HEADINGS = 10.0;
    let turn = atan2(state.wind_direction.y, state.wind_direction.x + 1e-9) * HEADINGS / TAU;
    let onward = smoothstep(0.0, 1.0, fract(turn));
    let weights = normalize(vec2f(1.0 - onward, onward));
    let blown_m = place_m - OUTRUN * state.wind_travel_m;
    let level = max(log2(6.0 * pixel_m + 1e-6), 1.0);
    let fronts = vec2f(fronts_across(floor(turn) * TAU / HEADINGS, blown_m, level), fronts_across((floor(turn) + 1.0) * TAU / HEADINGS, blown_m, level));
    return smoothstep(-0.3, 0.65, dot(fronts, weights));
}
