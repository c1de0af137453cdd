// What meshes and impostors share: their lists, their cross-fades and their light.

#include "render/plants/models.wgsl"
#include "render/plants/settings.wgsl"
#include "render/weathered.wgsl"

// See `cull.wgsl`.
@group(2) @binding(0) var<storage, read> placed: array<Placed>;
@group(2) @binding(1) var<storage, read> order: array<u32>;
@group(2) @binding(2) var<storage, read> runs: array<vec2u>;

// Whether the pipeline draws into a cascade.
override CASTS: bool = false;

struct Entry {
    plant: Placed,
    // The share of pixels that the coarser of two levels has taken: from 2 to 3 for the finer one.
    fade: f32,
}

fn entry_of(mesh: u32, index: u32) -> Entry {
    let view = select(0u, cascades.drawn + 1u, CASTS);
    let entry = order[runs[view * (foliage.models * MESH_LEVELS + 1u) + mesh].x + index];
    let fade = entry >> PLANT_BITS;
    return Entry(placed[entry & ((1u << PLANT_BITS) - 1u)], f32(fade & 255u) / 255.0 + f32(2u * (fade >> 8u)));
}

fn clip_of(offset_m: vec3f) -> vec4f {
    if CASTS {
        return cascade_clip(offset_m);
    }
    return frame.clip_from_offset * vec4f(offset_m, 1.0);
}

// Jimenez's interleaved gradient noise.
fn dither_at(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// The samples of a pixel that a level keeps. The two levels of a cross-fade share them out exactly.
fn faded_samples(fade: f32, dither: f32) -> u32 {
    let is_finer = fade > 1.5;
    let taken = (1u << u32((fade - select(0.0, 2.0, is_finer)) * select(1.0, 4.0, FINE) + 0.99 * dither + 0.005)) - 1u;
    return select(taken, ~taken, is_finer) & select(1u, 15u, FINE);
}

// Alpha to coverage, which a pipeline cannot do for a shader that has a mask of its own. Which
// samples are taken depends on `shift`, so that two half-covering leaves can hide what is behind.
fn covered_samples(alpha: f32, shift: u32) -> u32 {
    if !FINE {
        return u32(alpha >= 0.5);
    }
    let run = (1u << u32(saturate(alpha) * 4.0 + 0.5)) - 1u;
    return ((run * 17u) >> (shift & 3u)) & 15u;
}

struct Shaded {
    @location(0) colour: vec4f,
    @builtin(sample_mask) samples: u32,
}

// The air to a point of a plant, scaled from that to its middle.
fn air_near(plant: Placed, offset_m: vec3f) -> Air {
    let clear = halves(plant.clear).rgb;
    let share = min(length(offset_m) / max(plant.distance_m, 0.5), 1.0 / max(1.0 - clear.b, 1e-3));
    return Air(halves(plant.haze).rgb * share, 1.0 - (1.0 - clear) * share);
}

// What its neighbours leave to a point of a plant: of the key light where no cascade says, and of the sky.
fn among_trees(woods: f32, height_m: f32, canopy_m: f32) -> Light {
    let depth = 1.0 - saturate(height_m / max(canopy_m, 10.0));
    let sunlit_depth = 0.3 + 0.75 * state.key_direction.y;
    return Light(1.0 - 0.85 * woods * smoothstep(0.45 * sunlit_depth, 1.15 * sunlit_depth, depth), 1.0 - 0.55 * woods * depth);
}

// The key light that a crown sends to the camera, for each unit of its albedo. Leaves face every way, so the
// light wraps round it, and they glow when it is behind them.
fn crown_key(normal: vec3f, ray: vec3f, translucency: f32) -> vec3f {
    const THROUGH_A_LEAF = vec3f(1.25, 1.15, 0.45);
    let facing = dot(normal, state.key_direction);
    let caught = saturate(0.72 * facing + 0.28);
    let behind = saturate(0.5 + 0.5 * dot(ray, state.key_direction));
    let glow = behind * behind * behind * behind;
    return state.key * (caught / (0.6 + 0.5 * caught) + THROUGH_A_LEAF * translucency * (0.12 + 1.1 * glow * glow));
}

// The sky's and the lamps' light on a crown.
fn crown_ambient(normal: vec3f, offset_m: vec3f, open: f32) -> vec3f {
    // Light that has passed through other leaves keeps the shade from going dead.
    let scattered = state.key * sunny_share() * vec3f(0.05, 0.06, 0.02) * open;
    let lifted = normalize(normal + vec3f(0.0, 0.35, 0.0));
    return irradiance(lifted, Light(0.0, open)) + scattered + lamp_light(offset_m, lifted);
}

// Snow lies on the outside of a crown, and not on all of that.
fn crown_weathered(albedo: vec3f, normal: vec3f, offset_m: vec3f, openness: f32, leafy: f32) -> vec3f {
    let changed = weathered(Material(albedo, normalize(normal + vec3f(0.0, 0.5 * leafy, 0.0)), 0.0, vec3f(0.0)), offset_m).albedo;
    return mix(min(albedo, changed), changed, mix(1.0, 0.7 * openness * openness, leafy));
}

// The share of the key light that the cascades leave to a crown, giving way to `beyond` where they
// end. It looks from up to `clear_m` toward the light, since a coarse map blots out the crown that casts it.
fn crown_shadow(offset_m: vec3f, clear_m: f32, beyond: f32, dither: f32) -> f32 {
    let distance_m = length(offset_m);
    let end_m = cascades.ends_m.w;
    if cascades.filled == 0u || distance_m >= end_m {
        return beyond;
    }
    // Leaves hide the dither between two cascades, which saves reading both.
    let onward_m = min(distance_m / mix(1.0, CASCADE_BLEND_START, dither), 0.999 * end_m);
    let index = u32(dot(step(cascades.ends_m, vec4f(onward_m)), vec4f(1.0)));
    let lifted_m = offset_m + cascades.toward * (clamp(10.0 * cascade_texel_m(index), 0.12 * clear_m, clear_m) + cascade_texel_m(index));
    let clip = cascade_clip_of(index, lifted_m);
    var light = 1.0;
    if frame.quality == 2u {
        light = cascade_filtered(index, lifted_m, vec3f(0.0));
    } else if (cascades.filled & (1u << index)) != 0u {
        light = cascade_tap(index, clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
    }
    return mix(light, beyond, smoothstep(0.6 * end_m, end_m, distance_m));
}
