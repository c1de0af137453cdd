// The fine relief that streamed tiles add to the spline: detail, and carved channels.
//
// What is read depends only on a place and its distance from the camera, never on the patch or
// the tile that asks. So nothing can crack, whichever tiles are there.

#include "render/surface.wgsl"

struct Rings {
    // Each ring has twice the step and range of the last.
    near_steps_a_cell: vec2f,
    near_range_m: f32,
    // 0 while nothing streams.
    count: u32,
    // The share of a ring's range within which the mesh is as fine as the ring.
    mesh_share: f32,
    // 1 if the overlay shows the rings, in these sRGB colours.
    @size(12) overlay: f32,
    colours: array<vec4f, 6>,
}

@group(3) @binding(0) var<uniform> rings: Rings;
// See `Streamer::pages`.
@group(3) @binding(1) var<storage, read> pages: array<u32>;
// Slot 0 holds the share of a ring's range that each part of the world earns.
@group(3) @binding(2) var tile_atlas: texture_2d_array<f32>;

// A test in `tiles.rs` holds these to the streamer's. As uniforms they would cost divisions.
const ATLAS_TEXELS = 1024.0;
const TILE_TEXELS = vec2f(56.0, 64.0);
// A hex's width, and from one row of them to the next.
const HEX_STEPS = vec2f(52.0, 45.0);
const PAGES_A_SIDE = 64u;

// A ring gives way to the next over this last part of its range, in doublings of distance.
const BLEND_OCTAVES = 0.6;

struct Fine {
    // Over the spline.
    rise_m: f32,
    // To add to the spline's rise over run, along x and z.
    slope: vec2f,
    // Positive on crests and negative in hollows: how much the slope changes over a step.
    bulge: f32,
}

// A place in one ring's tiles.
struct InTile {
    // Steps from the centre of its hex.
    steps: vec2f,
    slot: u32,
    // 0 where there is no tile, and 1 once it has faded in.
    shown: f32,
    base_m: f32,
}

fn in_tile(cell: vec2f, ring: u32) -> InTile {
    // The last factor is exactly 2 to the power of -ring.
    let steps = cell * rings.near_steps_a_cell * bitcast<f32>((127u - ring) << 23u);
    // The centres of the even rows lie on one rectangular lattice, and those of the odd rows on
    // another. Offsets from a centre are exact, however far out it is.
    const PERIOD = HEX_STEPS * vec2f(1.0, 2.0);
    let even = round(steps * (1.0 / PERIOD));
    let from_even = steps - even * PERIOD;
    let is_odd = dot(abs(from_even), vec2f(1.0, 3.0) / PERIOD) > 1.0;
    let to_odd = select(vec2f(0.0), select(vec2f(-0.5), vec2f(0.5), from_even > vec2f(0.0)), is_odd);
    let centre = even + to_odd;
    let axial = bitcast<vec2u>(vec2i(vec2f(centre.x - centre.y, 2.0 * centre.y))) % PAGES_A_SIDE;
    let page = pages[(ring * PAGES_A_SIDE + axial.y) * PAGES_A_SIDE + axial.x];
    return InTile(from_even - to_odd * PERIOD, page & 0x3fffu, f32((page >> 14u) & 63u) * (1.0 / 63.0), f32(page >> 20u) - 2047.0);
}

fn read_tile(place: InTile) -> vec4f {
    const SLOTS = vec2u(ATLAS_TEXELS / TILE_TEXELS);
    let row = place.slot / SLOTS.x;
    let corner = vec2f(vec2u(place.slot - row * SLOTS.x, row % SLOTS.y)) * TILE_TEXELS;
    // In 256ths of a texel the sum is exact, so the picture does not depend on the slot.
    let texel = corner + (0.5 * TILE_TEXELS + 0.5) + round(place.steps * 256.0) / 256.0;
    return textureSampleLevel(tile_atlas, bilinear, texel / ATLAS_TEXELS, row / SLOTS.y, 0.0) + vec4f(place.base_m, 0.0, 0.0, 0.0);
}

fn range_share(cell: vec2f) -> f32 {
    let texel = 0.5 + cell / land.cells * (TILE_TEXELS - 1.0);
    return textureSampleLevel(tile_atlas, bilinear, texel / ATLAS_TEXELS, 0u, 0.0).r;
}

// A whole number where that ring ends.
fn ring_at(cell: vec2f, distance_m: f32, most_share: f32) -> f32 {
    return max(log2(distance_m / (rings.near_range_m * min(range_share(cell), most_share)) + 1e-6), -1.0);
}

fn fine_of(cell: vec2f, distance_m: f32, most_share: f32) -> Fine {
    // The edge's relief is drawn out a little way, and then ends.
    let on_world = clamp(cell, vec2f(0.0), land.cells);
    let beyond = abs(cell - on_world);
    var left = 1.0 - 0.5 * (beyond.x + beyond.y);
    if rings.count == 0u || left <= 0.0 {
        return Fine();
    }
    let way_out = ring_at(on_world, distance_m + dot(beyond, land.spacing_m), most_share);
    var ring = u32(max(ceil(way_out), 0.0));
    var share = smoothstep(0.0, BLEND_OCTAVES, f32(ring) - way_out);
    var sum = vec4f(0.0);
    // Whatever share a ring does not take, or has no tile for, falls to the next.
    for (; ring < rings.count && left > 1e-4; ring++) {
        let place = in_tile(on_world, ring);
        let taken = left * share * place.shown;
        sum += taken * read_tile(place);
        left -= taken;
        share = 1.0;
    }
    return Fine(sum.x, sum.yz, sum.w);
}

// Rounded once, so that it does not jitter as the camera moves.
fn cell_of_offset(offset_m: vec3f) -> vec2f {
    return frame.camera_cell + (frame.camera_in_cell + offset_m.xz / land.spacing_m);
}

// The relief under a pixel, given its offset from the camera.
fn fine_at(offset_m: vec3f) -> Fine {
    return fine_of(cell_of_offset(offset_m), length(offset_m), 1.0);
}

// Adds the relief to a texel of the shape map.
fn with_fine(shape: vec4f, fine: Fine) -> vec4f {
    let slope = shape.xy + fine.slope;
    return vec4f(slope, shape.z + fine.bulge, max(shape.w + length(slope) - length(shape.xy), 0.0));
}

// The rings overlay, in sRGB: each ring's colour, outlined hexes, and grey where a tile is missing.
fn ring_colour(offset_m: vec3f, across_m: vec2f, down_m: vec2f, missing: vec3f) -> vec3f {
    let cell = cell_of_offset(offset_m);
    var ring = 0u;
    if rings.count > 0u {
        ring = u32(max(ceil(ring_at(cell, length(offset_m), 1.0)), 0.0));
    }
    if ring >= rings.count {
        return missing;
    }
    let place = in_tile(cell, ring);
    // The outward normals of three sides, scaled so that a side lies at 1.
    let sides = transpose(mat3x2f(vec2f(2.0, 0.0), vec2f(1.0, 1.5), vec2f(-1.0, 1.5)));
    let hex_m = HEX_STEPS / rings.near_steps_a_cell * land.spacing_m * f32(1u << ring);
    let inside = 1.0 - abs(sides * (place.steps / HEX_STEPS));
    let pixels = inside / (abs(sides * (across_m / hex_m)) + abs(sides * (down_m / hex_m)) + 1e-6);
    let outline = saturate(1.2 - min(pixels.x, min(pixels.y, pixels.z))) * saturate(0.1 * min(pixels.x / inside.x, min(pixels.y / inside.y, pixels.z / inside.z)));
    return mix(missing, rings.colours[ring % 6u].rgb, place.shown) * (1.0 - 0.6 * outline);
}
