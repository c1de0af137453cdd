// Bakes the maps of shape, relief and occlusion, when the ground changes.

#include "render/relief.wgsl"
#include "render/screen.wgsl"

@group(1) @binding(0) var input: texture_2d<f32>;

@fragment
fn halve(point: ScreenPoint) -> @location(0) vec4f {
    return textureSampleLevel(input, bilinear, point.uv, 0.0);
}

// Slopes are taken across each cell, not at its corners: a ridge one sample wide stays sharp.
@fragment
fn bake_shape(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let stride = i32(land.shape_stride);
    let low = vec2i(point.pixel.xy) * stride;
    let high = min(low + stride, vec2i(land.cells));
    let run_m = vec2f(high - low) * land.spacing_m;
    let inner_m = corners_m(low, high);
    let rise = vec2f(dot(inner_m, vec4f(-0.5, 0.5, -0.5, 0.5)), dot(inner_m, vec4f(-0.5, -0.5, 0.5, 0.5))) / run_m;

    // Near the edge the ring shrinks evenly, so that a plain slope does not read as a bend.
    let room = min(low, vec2i(land.cells) - high);
    let ring = min(vec2i(stride * max(1, i32(land.size_m / (700.0 * run_m.x)))), room);
    let bulge_m = dot(inner_m - corners_m(low - ring, high + ring), vec4f(0.25));
    let bulge = bulge_m / length(vec2f(max(ring, vec2i(1))) * land.spacing_m);
    return clamp(vec4f(rise, bulge, length(rise)), vec4f(-100.0), vec4f(100.0));
}

fn corners_m(low: vec2i, high: vec2i) -> vec4f {
    let heights_m = vec4f(sample_m(low), sample_m(vec2i(high.x, low.y)), sample_m(vec2i(low.x, high.y)), sample_m(high));
    // Of terraced land, only the beach slopes.
    return select(heights_m, min(heights_m, vec4f(land.beach_top_m)), is_terraced());
}

@fragment
fn bake_relief(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let source = source_of(cell_at(atlas_place_m(point.uv)));
    let top_m = max(settled_m(spline_m(source.cell), source), water_level(source).x);
    return vec4f((top_m - land.base_m) / land.relief_m);
}

@fragment
fn bake_occlusion(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place_m = atlas_place_m(point.uv);
    let height = textureSampleLevel(relief_map, bilinear, point.uv, 0.0).r;
    const HEADINGS = 6;
    var hidden = 0.0;
    var bulge = vec2f(0.0);
    for (var turn = 0; turn < HEADINGS; turn++) {
        let angle = (f32(turn) + 0.2) * TAU / f32(HEADINGS);
        let heading = vec2f(cos(angle), sin(angle));
        let near_m = max(land.size_m / 260.0, 1.5 * land.light_texel_m);
        let near = rise_to(place_m, height, heading, near_m, 0.5 * near_m);
        let middle = rise_to(place_m, height, vec2f(-heading.y, heading.x), 3.5 * near_m, 2.0 * near_m);
        let far = rise_to(place_m, height, heading, 12.0 * near_m, 6.0 * near_m);
        hidden += sine_of(max(max(near, middle), max(far, 0.0)));
        bulge -= vec2f(near, middle + far);
    }
    return vec4f(0.0, vec3f(f32(HEADINGS) - hidden, bulge) / f32(HEADINGS));
}
