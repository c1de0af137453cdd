// The noise that water and grass share. `water/noise.rs` bakes it.

#include "render/noise.wgsl"

// Read it with `noise`: r is fBm, g and b are its gradient, and a is a second, unrelated fBm.
@group(0) @binding(50) var water_noise: texture_2d<f32>;

// The cells of its coarsest lattice along a tile.
const WATER_NOISE_CELLS = 8.0;
// The change of r over one of them, where g or b reads 1.
const WATER_NOISE_GRADIENT = 4.0;

// Noise that slides toward `heading`, a unit x and z, and does not jump when the clock wraps.
fn sliding_noise(map: texture_2d<f32>, print: Footprint, tile_m: f32, heading: vec2f, m_per_s: f32) -> vec4f {
    let slid_m = heading * tile_m * cycle_of(state.clock_s, m_per_s / tile_m);
    return noise(map, Footprint(print.at - slid_m, print.across, print.down), tile_m, vec2f(heading.x, -heading.y));
}
