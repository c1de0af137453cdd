// A cave's vertices, and how they reach a pixel or a cascade.

#include "render/shadows/cascades.wgsl"

// As `Stuff` in the caves crate counts them.
const WALL = 0u;
const BRICK = 1u;
const ROCK = 2u;
const DRIPSTONE = 3u;
const CRUST = 4u;
const LAVA = 5u;
const CRYSTAL = 6u;
const STEM = 7u;
const CAP = 8u;
const GILLS = 9u;
const TIMBER = 10u;
const IRON = 11u;
const MASONRY = 12u;
const ORE = 13u;
const FLAME = 14u;
const DARKNESS = 15u;
const WATER = 16u;
const HALO = 17u;
const MOTE = 18u;

// As `CaveKind` counts them.
const CAVERNS = 0u;
const LAVA_TUBES = 1u;
const CRYSTAL_CAVES = 2u;
const RIVER = 3u;
const GROVES = 4u;
const MINES = 5u;
const SEWERS = 6u;

const MOST_GLOW = 2.0;
// Colours are chosen as an eye that has opened to a cave sees them. This takes them to daylight's scale.
const DIM = 0.33;

// `CaveVertex`, and then its tile.
struct CaveCorner {
    @location(0) position_m: vec3f,
    @location(1) normal: vec4f,
    @location(2) tint_open: vec4f,
    @location(3) glow_day: vec4f,
    @location(4) traits: vec4u,
    @location(5) pattern: vec4f,
    // Its origin from the camera, and its cave's kind.
    @location(6) tile: vec4f,
}

struct CavePoint {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(perspective, centroid) offset_m: vec3f,
    @location(1) @interpolate(perspective, centroid) normal_wet: vec4f,
    @location(2) @interpolate(perspective, centroid) tint_open: vec4f,
    @location(3) @interpolate(perspective, centroid) glow_day: vec4f,
    @location(4) @interpolate(perspective, centroid) pattern: vec4f,
    @location(5) @interpolate(perspective, centroid) outdoors: f32,
    // The stuff, the cave's kind and the feature's random byte.
    @location(6) @interpolate(flat) numbers: vec3u,
    @location(7) @interpolate(flat) axis: vec2f,
}

fn cave_point(corner: CaveCorner, offset_m: vec3f) -> CavePoint {
    let roots = vec2f(corner.traits.yz) / 255.0;
    return CavePoint(
        frame.clip_from_offset * vec4f(offset_m, 1.0),
        offset_m,
        vec4f(corner.normal.xyz, roots.x * roots.x),
        corner.tint_open * corner.tint_open,
        corner.glow_day * corner.glow_day * vec4f(vec3f(MOST_GLOW), 1.0),
        corner.pattern,
        roots.y * roots.y,
        vec3u(corner.traits.x, u32(corner.tile.w), corner.traits.w),
        corner.pattern.xy,
    );
}

@vertex
fn place_cave(corner: CaveCorner) -> CavePoint {
    return cave_point(corner, corner.tile.xyz + corner.position_m);
}

@vertex
fn cast_cave(corner: CaveCorner) -> @builtin(position) vec4f {
    return cascade_clip(corner.tile.xyz + corner.position_m);
}
