// The drainage stage's passes over the grid. Heights travel as bits and are compared as ranks, and
// the only float operations are a difference and a product, which cannot be fused.

#include "base/dispatch.wgsl"
#include "hydro/direction.wgsl"
#include "hydro/mask.wgsl"
#include "hydro/order.wgsl"

const ROWS = 8u;
// Above a packed direction: the cell is sea or lake.
const WET = 16u;

@group(0) @binding(2) var<storage> heights: array<u32>;
@group(0) @binding(3) var<storage, read_write> ranks: array<i32>;
@group(0) @binding(4) var<storage, read_write> directions: array<u32>;
// Ranks until `find_hollows`, and heights after it.
@group(0) @binding(5) var<storage, read_write> filled: array<u32>;
@group(0) @binding(6) var<storage> sea: array<u32>;
@group(0) @binding(7) var<storage> lakes: array<u32>;
@group(0) @binding(8) var<storage, read_write> codes: array<u32>;

var<workgroup> row_members: array<atomic<u32>, ROWS>;
var<workgroup> row_seeds: array<atomic<u32>, ROWS>;

fn on_grid(at: vec2u) -> bool {
    return at.x < params.width && at.y < params.height;
}

fn on_border(at: vec2u) -> bool {
    return any(at == vec2u(0u)) || any(at + 1u == vec2u(params.width, params.height));
}

fn cell_at(at: vec2u) -> u32 {
    return at.y * params.width + at.x;
}

fn word_at(at: vec2u) -> u32 {
    return at.y * params.words_across + at.x / WORD_BITS;
}

fn bit_at(at: vec2u) -> u32 {
    return 1u << (at.x % WORD_BITS);
}

fn drop_m(upper: u32, lower: u32) -> f32 {
    return max(bitcast<f32>(upper) - bitcast<f32>(lower), params.least_drop_m);
}

// Gathers a workgroup's answers into words. Every invocation must call it.
fn vote(at: vec2u, is_member: bool, is_seed: bool) {
    let row = at.y % ROWS;
    let leads = at.x % WORD_BITS == 0u;
    if leads {
        atomicStore(&row_members[row], 0u);
        atomicStore(&row_seeds[row], 0u);
    }
    workgroupBarrier();
    if is_member {
        atomicOr(&row_members[row], bit_at(at));
        if is_seed {
            atomicOr(&row_seeds[row], bit_at(at));
        }
    }
    workgroupBarrier();
    if leads && on_grid(at) {
        candidates[word_at(at)] = Candidates(atomicLoad(&row_members[row]), atomicLoad(&row_seeds[row]));
    }
}

@compute @workgroup_size(WORD_BITS, ROWS)
fn find_low_ground(@builtin(global_invocation_id) id: vec3u) {
    let is_low = on_grid(id.xy) && rank_from_height(heights[cell_at(id.xy)]) < params.sea_rank;
    vote(id.xy, is_low, on_border(id.xy));
}

// Ranks the heights, and puts outlets on the border and the sea, and pits elsewhere.
@compute @workgroup_size(WORD_BITS, ROWS)
fn start(@builtin(global_invocation_id) id: vec3u) {
    if on_grid(id.xy) {
        let cell = cell_at(id.xy);
        let is_sea = (sea[word_at(id.xy)] & bit_at(id.xy)) != 0u;
        ranks[cell] = rank_from_height(heights[cell]);
        directions[cell] = select(PIT, OUTLET, is_sea || on_border(id.xy));
    }
}

// Points each cell at its steepest way down, the lowest code winning a tie. Outlets, and cells
// with no lower neighbour, keep their direction.
@compute @workgroup_size(WORD_BITS, ROWS)
fn descend(@builtin(global_invocation_id) id: vec3u) {
    let cell = cell_at(id.xy);
    if !on_grid(id.xy) || directions[cell] == OUTLET {
        return;
    }
    let own = heights[cell];
    var way = directions[cell];
    var steepest = 0.0;
    for (var code = 0u; code < 8u; code++) {
        let other = heights[neighbour(cell, code, params.width)];
        let slope = drop_m(own, other) * params.slope_weights[code % 4u];
        if rank_from_height(other) < rank_from_height(own) && slope > steepest {
            steepest = slope;
            way = code;
        }
    }
    directions[cell] = way;
}

// Turns the fill back into heights, and notes where it is above the ground, and where far above.
@compute @workgroup_size(WORD_BITS, ROWS)
fn find_hollows(@builtin(global_invocation_id) id: vec3u) {
    var is_raised = false;
    var is_deep = false;
    if on_grid(id.xy) {
        let cell = cell_at(id.xy);
        let ground = heights[cell];
        let level = bitcast<i32>(filled[cell]);
        is_raised = level > rank_from_height(ground);
        is_deep = drop_m(height_from_rank(level), ground) >= params.lake_depth_m;
        filled[cell] = select(ground, height_from_rank(level), is_raised);
    }
    vote(id.xy, is_raised, is_deep);
}

// One byte a cell. The host makes the water's surface from it, which spares reading that back.
@compute @workgroup_size(256)
fn pack(@builtin(global_invocation_id) id: vec3u) {
    let first = linear_index(id) * 4u;
    var bytes = 0u;
    for (var cell = first; cell < min(first + 4u, params.cells); cell++) {
        let at = vec2u(cell % params.width, cell / params.width);
        let is_wet = ((sea[word_at(at)] | lakes[word_at(at)]) & bit_at(at)) != 0u;
        bytes |= (directions[cell] | select(0u, WET, is_wet)) << (8u * (cell - first));
    }
    if first < params.cells {
        codes[first / 4u] = bytes;
    }
}
