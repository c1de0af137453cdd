// The look, and which grounds cover each place. The blocks' twins are in `look/block.rs`.

#include "render/maps.wgsl"

// A ground of the recipe's look. Colours are linear, and flags are 0 or 1.
struct Paint {
    colour: vec3f,
    living: f32,
    second: vec3f,
    // Whether it has more than one colour.
    varied: f32,
    accent: vec3f,
    glow: f32,
    // The camera's place within a tile, so that nothing jitters far from the world's centre.
    origin: vec3f,
    tiles_per_m: f32,
    // The mixture of noises whose peaks it covers first.
    haunt: vec3f,
    exposure: f32,
    crispness: f32,
    crags: f32,
    strata: f32,
    gloss: f32,
    // In `pattern_maps`, or negative if it has no texture.
    layer: f32,
    relief: f32,
    is_image: f32,
    shuffled: f32,
    floats: f32,
    // How high its blades stand, if it has any.
    sward_m: f32,
    // How far noise roughens and shades it.
    lumpy: f32,
}

struct Look {
    palette: mat4x4f,
    plant_palette: mat4x4f,
    texture: f32,
    variation: f32,
    canopy: f32,
    // 0 for smooth ground.
    facet_m: f32,
    // One fewer than the cover's samples.
    cover_cells: vec2f,
    grain_texels: f32,
    has_ice: f32,
    // Only smaller pixels than this show textures.
    close_pixel_m: f32,
    // Where the last blade ends, or 0 if none are drawn.
    blade_reach_m: f32,
    // Multiplies the sheen of gusts.
    sway: f32,
    // The share of their leaves that broadleaves have shed.
    fallen: f32,
    // What this season turns grass and broadleaves toward, and how far. See `look/seasons.rs`.
    grass_hue: vec4f,
    leaves: vec4f,
    // In the order of the cover's grounds, with those from `SOIL_PAINT` on last.
    paints: array<Paint, 64>,
}

// Whether textures are compiled in. Their registers slow every pixel, used or not.
override CLOSE: bool = true;

const SOIL_PAINT = 60u;
const ROAD_PAINT = SOIL_PAINT + 1u;
const COBBLE_PAINT = SOIL_PAINT + 2u;
const RIVERBED = 63u;

@group(2) @binding(0) var<uniform> look: Look;
// Two layers for each texture: see `patterns.wgsl`.
@group(2) @binding(1) var pattern_maps: texture_2d_array<f32>;
// The four commonest grounds of each cell. Each is an index in the low byte, then six bits of
// share for each corner.
@group(2) @binding(2) var blend_map: texture_2d<u32>;
// The colour of living ground with the foliage's density, then the canopy's with the trees'.
@group(2) @binding(3) var life_maps: texture_2d_array<f32>;

struct Blend {
    paints: vec4u,
    shares: vec4f,
}

// One read gives every ground of a cell, however many the world has.
fn blend_at(cell: vec2f) -> Blend {
    let cells = look.cover_cells;
    let place = saturate(cell / land.cells) * cells;
    let corner = min(floor(place), cells - 1.0);
    let t = place - corner;
    let bits = textureLoad(blend_map, vec2i(corner), 0);
    let north = mix(vec4f((bits >> vec4u(8u)) & vec4u(63u)), vec4f((bits >> vec4u(14u)) & vec4u(63u)), t.x);
    let south = mix(vec4f((bits >> vec4u(20u)) & vec4u(63u)), vec4f(bits >> vec4u(26u)), t.x);
    return Blend(bits & vec4u(63u), mix(north, south, t.y) / 63.0);
}

fn life_at(cell: vec2f, layer: i32) -> vec4f {
    return textureSampleLevel(life_maps, bilinear, (cell / land.cells * look.cover_cells + 0.5) / (look.cover_cells + 1.0), layer, 0.0);
}

fn graded(colour: vec3f) -> vec3f {
    return max((look.palette * vec4f(colour, 0.0)).rgb, vec3f(0.0));
}

// A step from 0 to 1 about zero.
fn edge(value: f32, softness: f32) -> f32 {
    return smoothstep(-softness, softness, value);
}
