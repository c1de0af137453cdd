// The height of terraced ground. The twin of `terraces/mod.rs` in the world crate, but that its
// outlines bend within a cell where those are straight.

#include "render/bindings.wgsl"

// A cell's corners: their terraces' heights, and those of the smooth ground that was cut.
struct Steps {
    stepped_m: vec4f,
    source_m: vec4f,
}

fn is_terraced() -> bool {
    return land.first_level_m > land.beach_top_m;
}

fn steps_at(uv: vec2f) -> Steps {
    return Steps(textureGather(0, heights, nearest, uv), textureGather(1, heights, nearest, uv));
}

fn terrace_m(steps: Steps, weights: vec4f) -> f32 {
    let source_m = dot(steps.source_m, weights);
    if source_m >= land.first_level_m {
        let under_m = select(vec4f(land.first_level_m), steps.stepped_m, steps.stepped_m <= vec4f(source_m));
        return max(max(max(under_m.x, under_m.y), max(under_m.z, under_m.w)), land.first_level_m);
    }
    if land.has_sea == 0.0 {
        return land.beach_top_m;
    }
    let up = (source_m - land.sea_level_m) / (land.first_level_m - land.sea_level_m);
    return select(mix(land.sea_level_m, land.beach_top_m, up * (2.0 - up)), source_m, up < 0.0);
}

// Whether a wall passes within `reach` cells of a place, about.
fn is_by_a_wall(steps: Steps, weights: vec4f, reach: f32) -> bool {
    let corners_m = steps.source_m;
    let rise_m = 0.5 * vec2f(dot(corners_m, vec4f(-1.0, 1.0, 1.0, -1.0)), dot(corners_m, vec4f(1.0, 1.0, -1.0, -1.0)));
    let is_near = abs(steps.stepped_m - dot(corners_m, weights)) < vec4f(reach * length(rise_m));
    return any(is_near & (steps.stepped_m >= vec4f(land.first_level_m)));
}
