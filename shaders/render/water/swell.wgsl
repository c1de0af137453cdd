// The waves of still water: a swell of eight trains, and the wind's ripples on it.
//
// Each train has a fixed length and heading, and wind changes only its height. Otherwise the
// waves would race across the sea as the weather eased.

#include "render/water.wgsl"
#include "render/water/noise.wgsl"

// The swell's mesh hands over to the level sheet this far from the camera. `water/bodies.rs` has the twin.
const SWELL_REACH_M = 400.0;

// The wind's heading, turned by a unit vector.
fn off_wind(turn: vec2f) -> vec2f {
    return mat2x2f(turn, vec2f(-turn.y, turn.x)) * water_look.heading;
}

// The height, then the rise over run along x and z. Trains too short for samples `step_m` apart are left out.
fn trains_at(waves: Waves, offset_m: vec2f, stray: vec4f, step_m: f32) -> vec3f {
    // Stokes's second order: crests are sharp and troughs are flat.
    const PEAKED = 0.42;
    let angle = waves.east * offset_m.x + waves.south * offset_m.y + waves.phase + 5.0 * stray;
    let height_m = waves.height_m * saturate(waves.length_m / (2.5 * step_m) - 0.6) * (1.0 + 0.9 * stray.wxyz);
    let rise = sin(angle);
    let slope = height_m * cos(angle) * (1.0 + 2.0 * PEAKED * rise);
    return vec3f(dot(height_m, rise + PEAKED * (rise * rise - 0.5)), dot(slope, waves.east), dot(slope, waves.south));
}

// Noise bends the crests and gathers them into sets, so that the trains form no grid.
fn stray_at(offset_m: vec2f, length_m: f32) -> vec4f {
    let texel = textureSampleLevel(water_noise, tiling, (frame.camera.xz + offset_m) / (length_m * 30.0), 1.5).ra * 2.0 - 1.0;
    return vec4f(texel, 0.7 * (texel.x - texel.y), -0.7 * (texel.x + texel.y));
}

// How high the two sets of trains stand, from 0 to 1. Lakes are sheltered, and shoals break the waves.
fn swell_shares(is_sea: bool, depth_m: f32) -> vec2f {
    let open = select(water_look.lake_share, 1.0, is_sea);
    let heights_m = vec2f(dot(water_look.swell.height_m, vec4f(1.0)), dot(water_look.storm.height_m, vec4f(1.0)));
    return vec2f(open, open * open * open) * saturate(vec2f(0.3, 0.04) + max(depth_m, 0.0) / (2.2 * heights_m + 1e-3));
}

// As `trains_at`, at an offset from the camera.
fn swell_at(offset_m: vec2f, shares: vec2f, step_m: f32) -> vec3f {
    var swell = vec3f(0.0);
    if step_m < water_look.swell.length_m.w {
        swell = shares.x * trains_at(water_look.swell, offset_m, stray_at(offset_m, water_look.swell.length_m.z), step_m);
    }
    if water_look.storm.height_m.x > 0.0 && step_m < water_look.storm.length_m.w {
        swell += shares.y * trains_at(water_look.storm, offset_m, stray_at(offset_m, water_look.storm.length_m.y), step_m);
    }
    return swell;
}

// The way from a place to the middle of its facet, on a lattice of equal triangles.
fn to_facet_m(place_m: vec2f) -> vec2f {
    const SKEW = mat2x2f(1.0, 0.0, -0.57735, 1.1547);
    const UNSKEW = mat2x2f(1.0, 0.0, 0.5, 0.86603);
    let within = fract(SKEW * place_m / water_look.facet_m);
    return UNSKEW * (select(1.0, 2.0, within.x + within.y > 1.0) / 3.0 - within) * water_look.facet_m;
}

struct Ripples {
    // The rise over run along x and z.
    slope: vec2f,
    // Signed noise, a few metres and under a metre across, for foam to gather on.
    patches: f32,
    lace: f32,
}

// Layers that cross one another, so that the pattern changes as it goes.
fn ripples_at(print: Footprint, pixel_m: f32) -> Ripples {
    if pixel_m > 3.0 {
        return Ripples();
    }
    let broad = sliding_noise(water_noise, print, 29.0, off_wind(vec2f(0.92, 0.39)), 0.7);
    let middle = sliding_noise(water_noise, print, 9.7, off_wind(vec2f(0.8, -0.6)), 0.42);
    var ripples = Ripples(0.7 * broad.gb + middle.gb, broad.a, middle.a);
    if FINE && pixel_m < 0.2 {
        let fine = sliding_noise(water_noise, print, 2.9, off_wind(vec2f(0.6, 0.8)), 0.2);
        ripples.slope += 0.8 * fine.gb;
        ripples.lace += 0.6 * fine.a;
    }
    return ripples;
}
