// The first part of routing hollows: finds the pits, and the basin of every cell.

#include "base/dispatch.wgsl"
#include "hydro/basin.wgsl"
#include "hydro/order.wgsl"
#include "hydro/sets.wgsl"

@group(0) @binding(5) var<storage> heights: array<i32>;
@group(0) @binding(6) var<storage, read_write> joined: array<u32>;
@group(0) @binding(7) var<storage, read_write> labels: array<u32>;
@group(0) @binding(8) var<storage, read_write> gates: array<atomic<u32>>;

var<workgroup> tile_links: array<u32, TILE_CELLS>;
var<workgroup> tile_labels: array<u32, TILE_CELLS>;

fn reset(basin: u32) {
    make_set(basin);
    atomicStore(&basins[basin].lowest_pass, NONE);
    atomicStore(&basins[basin].first_arc, WRAPS | basin);
    basins[basin].tree_pass = NONE;
}

// Copies the directions, draining each pit into the lowest pit beside it if that is lower.
@compute @workgroup_size(TILE, TILE)
fn join_pits(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    if all(id.xy < vec2u(TILE)) && local < MOST_ROUNDS {
        atomicStore(&tally.crossings[local], 0u);
        atomicStore(&tally.bids[local], 0u);
    }
    if all(id.xy == vec2u(0u)) {
        reset(OUTSIDE);
    }
    if !on_grid(id.xy) {
        return;
    }
    if all(id.xy % 2u == vec2u(1u)) && on_grid(id.xy + 1u) {
        reset(basin_number(id.xy));
    }

    let cell = cell_at(id.xy);
    var way = directions[cell];
    if way == PIT {
        var lowest = cell;
        for (var code = 0u; code < 8u; code++) {
            let other = neighbour(cell, code, params.width);
            if directions[other] == PIT && precedes(heights[other], other, heights[lowest], lowest) {
                lowest = other;
                way = code;
            }
        }
    }
    joined[cell] = way;
}

// The label of the cells whose path in a tile ends here.
fn label_of(end: Place) -> u32 {
    if is_root(end) {
        return select(OUTSIDE, basin_number(end.at), end.code == PIT);
    }
    return VIA_GATE | slot_at(end.at);
}

// Labels each cell with the end of its path in its own tile, and each gate with that in the next.
@compute @workgroup_size(TILE, TILE)
fn link(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let place = place_at(id.xy);
    tile_links[local] = tile_link(place);
    tile_labels[local] = label_of(place);
    workgroupBarrier();

    var end = local;
    for (var hop = 0u; hop < TILE_CELLS && tile_links[end] != NONE; hop++) {
        end = tile_links[end];
    }
    if on_grid(id.xy) {
        labels[cell_at(id.xy)] = tile_labels[end];
    }
    if on_rim(id.xy) {
        var label = OUTSIDE;
        if is_gate(place) {
            label = label_of(tile_end(downstream(place)));
        }
        atomicStore(&gates[slot_at(id.xy)], label);
    }
}

// Jumps in place: a link that another invocation has already lengthened only gets there sooner.
@compute @workgroup_size(64)
fn jump(@builtin(global_invocation_id) id: vec3u) {
    let slot = linear_index(id);
    if slot >= params.gate_slots {
        return;
    }
    var label = atomicLoad(&gates[slot]);
    for (var hop = 1u; hop < params.hops && label >= VIA_GATE; hop++) {
        label = atomicLoad(&gates[label - VIA_GATE]);
        atomicStore(&gates[slot], label);
    }
}
