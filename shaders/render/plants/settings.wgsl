// How plants sway and how far they reach, for this frame.

#include "render/bindings.wgsl"

// Its twin is in `plants/blocks.rs`.
struct Foliage {
    // Where the wind blows toward, in x and z.
    wind_direction: vec2f,
    // 0 in a calm, and about 1 in a storm.
    wind_strength: f32,
    // The pixels that a level's error may cover.
    allowed_px: f32,
    // How far a tall tree moves at a strength of 1.
    lean_m: f32,
    branch_m: f32,
    flutter_m: f32,
    // 0 for each plant's own.
    canopy_height_m: f32,
    // For each size layer, the distance within which none is left out.
    full_m: vec4f,
    // The inward normals of the view's sides, or zeroes where nothing is culled.
    sides: array<vec4f, 4>,
    // From 0, while the world has no plants on show, to 1.
    shown: f32,
    // How far one plant's colour strays from the next's.
    variety: f32,
    // How many models and batches there are.
    models: u32,
    batches: u32,
    // The nearest cascades are drawn in every frame, so they need only the shadows that fall in view.
    fitted_cascades: u32,
}

@group(0) @binding(70) var<uniform> foliage: Foliage;
