// The gusts that bend the blades, and that pass on over distant grass as a sheen.

#include "render/water/noise.wgsl"

// From 0 in a calm toward 1 in a gale.
fn wind_force() -> f32 {
    return state.wind_m_per_s / (state.wind_m_per_s + 3.5);
}

// From 0 in a lull to 1 in a gust.
fn gust_at(place_m: vec2f, pixel_m: f32) -> f32 {
    // Fronts outrun the air among the blades. Both tiles divide the way that they go before its travel wraps.
    const OUTRUN = 1.5;
    const TILES_M = vec2f(96.0, 512.0);
    let blown_m = place_m - OUTRUN * state.wind_travel_m;
    let levels = max(log2(512.0 * pixel_m / TILES_M), vec2f(2.6, 1.5));
    let ripples = textureSampleLevel(water_noise, tiling, blown_m / TILES_M.x, levels.x) * 2.0 - 1.0;
    let swells = textureSampleLevel(water_noise, tiling, blown_m / TILES_M.y, levels.y) * 2.0 - 1.0;
    // Noise's slope along the wind lies in bands across it. Turning stretched noise would swirl it as the wind veers.
    let fronts = dot(2.2 * ripples.gb + 1.3 * swells.gb, state.wind_direction);
    return smoothstep(-0.25, 0.75, fronts + 0.4 * swells.a);
}
