// A flow tree cut into tiles.
//
// A gate is a cell that drains into another tile. Inside a tile, paths are short enough to walk.
// The gates form a tree with a tenth of the cells and a sixteenth of the depth, and rounds of
// pointer jumping, each of many hops, cover that. So everything here has three parts: link the
// gates, jump, and finish each tile from its gates.

#include "hydro/direction.wgsl"

const TILE = 16u;
const TILE_CELLS = TILE * TILE;
// Each cell on a tile's rim has a slot, whether it is a gate or not.
const SLOTS_A_TILE = 4u * (TILE - 1u);
const NONE = 0xffffffffu;
// While hollows are routed, a pass cell carries a mark above its code.
const MARK_SHIFT = 4u;
const CODE_MASK = (1u << MARK_SHIFT) - 1u;

struct TreeParams {
    width: u32,
    height: u32,
    tiles_across: u32,
    gate_slots: u32,
    basin_slots: u32,
    round: u32,
    // The links that this round joins into one.
    hops: u32,
    // Where the values that are carried come from; each shader names its own choices.
    source: u32,
}

@group(0) @binding(0) var<uniform> params: TreeParams;
@group(0) @binding(1) var<storage> directions: array<u32>;

// A cell, and where it drains.
struct Place {
    at: vec2u,
    code: u32,
}

fn on_grid(at: vec2u) -> bool {
    return at.x < params.width && at.y < params.height;
}

fn cell_at(at: vec2u) -> u32 {
    return at.y * params.width + at.x;
}

fn beside(at: vec2u, code: u32) -> vec2u {
    return at + bitcast<vec2u>(direction_step(code));
}

// Everything off the grid is an outlet.
fn place_at(at: vec2u) -> Place {
    if !on_grid(at) {
        return Place(at, OUTLET);
    }
    return Place(at, directions[cell_at(at)] & CODE_MASK);
}

fn downstream(place: Place) -> Place {
    return place_at(beside(place.at, place.code));
}

fn is_root(place: Place) -> bool {
    return place.code >= OUTLET;
}

fn leaves_tile(at: vec2u, code: u32) -> bool {
    return any(beside(at, code) / TILE != at / TILE);
}

fn is_gate(place: Place) -> bool {
    return !is_root(place) && leaves_tile(place.at, place.code);
}

// The gate or root at which the path from a place ends in its own tile.
fn tile_end(start: Place) -> Place {
    var place = start;
    for (var hop = 0u; hop < TILE_CELLS && !is_root(place) && !is_gate(place); hop++) {
        place = downstream(place);
    }
    return place;
}

// The receiver's index within the tile, or NONE for a gate or a root.
fn tile_link(place: Place) -> u32 {
    let local = beside(place.at, place.code) % TILE;
    return select(local.y * TILE + local.x, NONE, is_root(place) || is_gate(place));
}

fn on_rim(at: vec2u) -> bool {
    return any((at + 1u) % TILE < vec2u(2u));
}

// A tile's slots hold its north row, its south row, and the rest of its west and east columns.
fn slot_at(at: vec2u) -> u32 {
    let local = at % TILE;
    let far = local / (TILE - 1u);
    let in_row = local.y == 0u || far.y == 1u;
    let rim = select(2u * TILE + far.x * (TILE - 2u) + local.y - 1u, far.y * TILE + local.x, in_row);
    return (at.y / TILE * params.tiles_across + at.x / TILE) * SLOTS_A_TILE + rim;
}

fn slot_place(slot: u32) -> Place {
    let tile = slot / SLOTS_A_TILE;
    let rim = slot % SLOTS_A_TILE;
    let side = rim - 2u * TILE;
    let in_column = vec2u(side / (TILE - 2u) * (TILE - 1u), side % (TILE - 2u) + 1u);
    let local = select(in_column, vec2u(rim % TILE, rim / TILE * (TILE - 1u)), rim < 2u * TILE);
    return place_at(vec2u(tile % params.tiles_across, tile / params.tiles_across) * TILE + local);
}
