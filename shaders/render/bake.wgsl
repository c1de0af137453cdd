// Bakes the maps that `maps.wgsl` describes, when the ground or the sun changes.

#include "render/screen.wgsl"
#include "render/surface.wgsl"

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
    return vec4f(sample_m(low), sample_m(vec2i(high.x, low.y)), sample_m(vec2i(low.x, high.y)), sample_m(high));
}

@fragment
fn bake_relief(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let source = source_of(cell_at(atlas_place_m(point.uv)));
    let top_m = max(settled_m(spline_m(source.cell), source), water_level(source).x);
    return vec4f((top_m - land.base_m) / land.relief_m);
}

// The rise over run from `height` at `place_m` to the ground `away_m` along `heading`.
fn rise_to(place_m: vec2f, height: f32, heading: vec2f, away_m: f32, blur_m: f32) -> f32 {
    let level = log2(max(blur_m / land.light_texel_m, 1.0));
    let there = textureSampleLevel(input, bilinear, atlas_uv(place_m + heading * away_m), level).r;
    return (there - height) * land.relief_m / away_m;
}

fn sine_of(rise: f32) -> f32 {
    return rise * inverseSqrt(1.0 + rise * rise);
}

@fragment
fn bake_occlusion(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place_m = atlas_place_m(point.uv);
    let height = textureSampleLevel(input, bilinear, point.uv, 0.0).r;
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

fn steeper(one: vec2f, other: vec2f) -> vec2f {
    return select(one, other, other.x > one.x);
}

// Keeps the skyline's angle, not whether it hides the sun: angles blend into a clean edge.
@fragment
fn bake_shadows(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place_m = atlas_place_m(point.uv);
    let height = textureSampleLevel(input, bilinear, point.uv, 0.0).r;
    let level_run = max(length(frame.key_direction.xz), 1e-4);
    let heading = frame.key_direction.xz / level_run;
    // A skyline far below the sun need not be found, and nothing is higher than the summit.
    let least = frame.key_direction.y / level_run * 0.7 - 0.08;
    let headroom_m = (1.02 - height) * land.relief_m;
    var away_m = 1.25 * land.light_texel_m;
    // The steepest rise so far, and how far away it is.
    var crest = vec2f(-1e3, away_m);
    while away_m < 1.5 * land.size_m && away_m * max(crest.x, least) < headroom_m {
        let step_m = max(away_m * (frame.shadow_step_growth - 1.0), land.light_texel_m);
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, away_m, 0.4 * step_m), away_m));
        away_m += step_m;
    }
    // Long steps straddle a sharp crest and would shorten its shadow, so close in on it.
    var reach_m = 0.5 * crest.y * (frame.shadow_step_growth - 1.0);
    for (var halving = 0; halving < 3 && reach_m > 0.4 * land.light_texel_m; halving++) {
        let either_m = crest.y + vec2f(-reach_m, reach_m);
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, either_m.x, 0.4 * reach_m), either_m.x));
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, either_m.y, 0.4 * reach_m), either_m.y));
        reach_m *= 0.5;
    }
    return vec4f(sine_of(max(crest.x, least)));
}
