// Draws structures' depth: into the scene, so that each pixel is then shaded once, and into cascades.

#include "render/built/site.wgsl"

struct DepthPoint {
    @builtin(position) @invariant pixel: vec4f,
    // The ranks, from 0 to 1, of the samples that it takes.
    @location(0) @interpolate(flat) ranks: vec2f,
}

// The share of a site's samples that a level and the finer ones have.
fn share_within(level: u32, distance_m: f32) -> f32 {
    return saturate((1.0 - distance_m / showing.ends_m[level]) / (1.0 - LEVEL_FADE_START));
}

// The instance is a run's `role`, as `built/list.rs` makes it.
@vertex
fn place_depth(@location(0) position_m: vec3f, @location(1) tag: u32, @builtin(instance_index) role: u32) -> DepthPoint {
    let site = sites[tag >> 8u];
    let distance_m = length(offset_of(site.whole_m, site.rest_m)) - site.radius_m;
    let level = role >> 2u;
    var ranks = vec2f(0.0, 1.0);
    if (role & 1u) != 0u {
        ranks.x = share_within(level - 1u, distance_m);
    }
    if (role & 2u) != 0u {
        ranks.y = share_within(level, distance_m);
    }
    return DepthPoint(frame.clip_from_offset * vec4f(corner_offset_m(tag, position_m), 1.0), ranks * showing.shown);
}

// Two levels of one structure share out its samples, by Bayer's 4 by 4 matrix.
@fragment
fn share_samples(point: DepthPoint) -> @builtin(sample_mask) u32 {
    let texel = vec2u(point.pixel.xy);
    let mixed = texel.x ^ texel.y;
    let order = ((mixed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (mixed & 2u) | ((texel.y & 2u) >> 1u);
    let ends = vec2u(point.ranks * select(1.0, 4.0, FINE) + (f32(order) + 0.5) / 16.0);
    let mask = (1u << ends.y) - (1u << min(ends.x, ends.y));
    if mask == 0u {
        discard;
    }
    return mask;
}

@vertex
fn cast_structure(@location(0) position_m: vec3f, @location(1) tag: u32) -> @builtin(position) vec4f {
    return cascade_clip(corner_offset_m(tag, position_m));
}
