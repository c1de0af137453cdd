// The recipe, as the field's kernels take it; the twin of `field/uniform.rs`, which explains it.

#include "generate/layer.wgsl"

const BEND_X: u32 = 0u;
const BEND_Z: u32 = 1u;
const MASSIF: u32 = 2u;
const BAYS: u32 = 3u;
const COVES: u32 = 4u;
const BASINS: u32 = 6u;
const RIDGES: u32 = 7u;
const STYLE_MASK: u32 = 8u;
const CRATERS: u32 = 9u;
const TREND: u32 = 10u;
const HEAT: u32 = 11u;
const MOISTURE: u32 = 13u;
const CLIMATE_MASK: u32 = 15u;
const ROUGHNESS: u32 = 16u;
const PRIMORDIAL: u32 = 17u;
const STRAITS: u32 = 24u;

struct FieldUniform {
    layers: array<Layer, 5>,
    size: vec2u,
    side_per_cell: vec2f,
    half_m: vec2f,
    half_landforms: vec2f,
    half_square: vec2f,
    uphill: vec2f,
    zero: u32,
    seed: u32,
    has_sea: u32,
    shore: f32,
    bay_depth: f32,
    mountain_front: f32,
    trend_frequency: f32,
    trend_strength: f32,
    ridges: f32,
    smoothness: f32,
    surreal_share: f32,
    mask_frequency: f32,
    terraces: f32,
    terrace_steepness: f32,
    craters: f32,
    crater_frequency: f32,
    crater_depth: f32,
    sharpness: f32,
    climate_frequency: f32,
    heat: f32,
    moisture: f32,
    roughness: f32,
    rockiness: f32,
    fractal_share: f32,
    reach: f32,
    strait_width: f32,
    padding: vec2u,
}

@group(0) @binding(0) var<uniform> field: FieldUniform;
