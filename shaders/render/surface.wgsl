// The height of the ground and the water, on the world and beyond its edge.
//
// Round an island the sea bed sinks away. Any other world is carried on by its own reflection,
// bent so that the symmetry does not show, until mist hides it.

#include "render/bindings.wgsl"
#include "render/terraces/steps.wgsl"

// The part of the grid that stands for a place.
struct Source {
    // A column and row on the grid.
    cell: vec2f,
    // -1 along an axis that is reflected.
    flip: vec2f,
    // How much of the grid's relief is left: 1 on the world.
    strength: f32,
    beyond_m: f32,
}

fn has_open_sea() -> bool {
    return land.has_sea > 0.0 && land.surround_m < land.sea_level_m;
}

fn source_of(cell: vec2f) -> Source {
    let on_world = clamp(cell, vec2f(0.0), land.cells);
    let out_m = (cell - on_world) * land.spacing_m;
    let beyond_m = length(out_m);
    if beyond_m == 0.0 {
        return Source(cell, vec2f(1.0), 1.0, 0.0);
    }
    // Land keeps its relief far out, so that its snow stays on peaks. A sea takes over sooner.
    let out = beyond_m / land.surround_reach_m;
    let strength = 1.0 - select(smoothstep(0.55, 1.0, out), smoothstep(0.0, 0.8, out), has_open_sea());
    if land.is_island > 0.0 {
        return Source(on_world, vec2f(0.0), strength, beyond_m);
    }
    let bend_m = 0.09 * land.size_m * sin(out_m.yx / (vec2f(0.11, -0.14) * land.size_m));
    let phase = fract((cell + bend_m / land.spacing_m) / (2.0 * land.cells)) * 2.0 - 1.0;
    let foothills = mix(0.6, 1.0, 1.0 - smoothstep(0.0, 0.45 * land.size_m, beyond_m));
    return Source((1.0 - abs(phase)) * land.cells, -sign(phase), strength * foothills, beyond_m);
}

fn cell_at(place_m: vec2f) -> vec2f {
    return (place_m + land.half_size_m) / land.spacing_m;
}

fn sample_m(cell: vec2i) -> f32 {
    return textureLoad(heights, clamp(cell, vec2i(0), vec2i(land.cells)), 0).r;
}

// Catmull-Rom weights, carried on in a straight line at the grid's ends.
fn spline_weights(t: f32, first: bool, last: bool) -> vec4f {
    var w = ((vec4f(-0.5, 1.5, -1.5, 0.5) * t + vec4f(1.0, -2.5, 2.0, -0.5)) * t
        + vec4f(-0.5, 0.0, 0.5, 0.0)) * t + vec4f(0.0, 1.0, 0.0, 0.0);
    w += select(0.0, w.x, first) * vec4f(-1.0, 2.0, -1.0, 0.0);
    return w + select(0.0, w.w, last) * vec4f(0.0, -1.0, 2.0, -1.0);
}

// The twin of `surface/spline.rs` in the world crate.
fn spline_m(cell: vec2f) -> f32 {
    if is_terraced() {
        return terrace_m(steps_at(corners_uv(cell)), corner_weights(cell));
    }
    let corner = min(floor(cell), land.cells - 1.0);
    let t = cell - corner;
    let across = spline_weights(t.x, corner.x == 0.0, corner.x == land.cells.x - 1.0);
    let down = spline_weights(t.y, corner.y == 0.0, corner.y == land.cells.y - 1.0);
    let texel = 1.0 / (land.cells + 1.0);
    let nw = textureGather(0, heights, nearest, corner * texel);
    let ne = textureGather(0, heights, nearest, (corner + vec2f(2.0, 0.0)) * texel);
    let sw = textureGather(0, heights, nearest, (corner + vec2f(0.0, 2.0)) * texel);
    let se = textureGather(0, heights, nearest, (corner + 2.0) * texel);
    let rows = mat4x4f(vec4f(nw.wz, ne.wz), vec4f(nw.xy, ne.xy), vec4f(sw.wz, se.wz), vec4f(sw.xy, se.xy));
    return dot(across, rows * down);
}

// The weights of a cell's corners, in the order that `textureGather` gives them.
fn corner_weights(cell: vec2f) -> vec4f {
    let t = fract(cell);
    return vec4f(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4f(t.y, t.y, 1.0 - t.y, 1.0 - t.y);
}

fn corners_uv(cell: vec2f) -> vec2f {
    return (floor(cell) + 1.0) / (land.cells + 1.0);
}

fn bilinear_m(cell: vec2f) -> f32 {
    return dot(textureGather(0, heights, nearest, corners_uv(cell)), corner_weights(cell));
}

fn settled_m(height_m: f32, source: Source) -> f32 {
    return height_m + (land.surround_m - height_m) * (1.0 - source.strength);
}

const DRY_M = -1e9;

// The water's height over a place, or `DRY_M`; and the share of the samples round it that are wet.
fn water_level(source: Source) -> vec2f {
    if source.beyond_m > 0.0 || land.has_drainage == 0.0 {
        return select(vec2f(DRY_M, 0.0), vec2f(land.sea_level_m, 1.0), land.has_sea > 0.0);
    }
    let bits = textureGather(0, water_bits, nearest, corners_uv(source.cell));
    let wet = (bits & vec4u(0x7f800000u)) != vec4u(0x7f800000u);
    let levels_m = bitcast<vec4f>(select(bitcast<vec4u>(vec4f(DRY_M)), bits, wet));
    let level_m = max(max(levels_m.x, levels_m.y), max(levels_m.z, levels_m.w));
    return vec2f(level_m, dot(vec4f(wet), corner_weights(source.cell)));
}

// The relief and light maps give the world this share of each side, and squeeze everything out
// to the horizon into the rest.
const ATLAS_WORLD = 0.8;

fn atlas_uv(place_m: vec2f) -> vec2f {
    let out = abs(place_m) / land.half_size_m;
    let squeeze = ATLAS_WORLD / (1.0 - ATLAS_WORLD);
    let beyond = 1.0 - (1.0 - ATLAS_WORLD) / (1.0 + squeeze * max(out - 1.0, vec2f(0.0)));
    return 0.5 + 0.5 * sign(place_m) * min(out * ATLAS_WORLD, beyond);
}

fn atlas_place_m(uv: vec2f) -> vec2f {
    let out = abs(uv * 2.0 - 1.0);
    let squeeze = ATLAS_WORLD / (1.0 - ATLAS_WORLD);
    let beyond = 1.0 + ((1.0 - ATLAS_WORLD) / (1.0 - out) - 1.0) / squeeze;
    return sign(uv - 0.5) * select(out / ATLAS_WORLD, beyond, out > vec2f(ATLAS_WORLD)) * land.half_size_m;
}
