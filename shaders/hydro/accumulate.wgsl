// Sums weights down a flow tree.

#include "base/dispatch.wgsl"
#include "hydro/tiles.wgsl"

const SOURCE_ONES = 0u;
const SOURCE_WEIGHTS = 1u;
const SOURCE_MARKS = 2u;

// A round reads one side of each pair and writes the other.
struct Gate {
    next: array<u32, 2>,
    arrived: array<atomic<u32>, 2>,
    sum: u32,
}

@group(0) @binding(2) var<storage> weights: array<u32>;
@group(0) @binding(3) var<storage, read_write> gates: array<Gate>;
@group(0) @binding(4) var<storage, read_write> sums: array<u32>;

var<workgroup> tile_links: array<u32, TILE_CELLS>;
var<workgroup> tile_sums: array<atomic<u32>, TILE_CELLS>;

fn weight_at(at: vec2u) -> u32 {
    if !on_grid(at) {
        return 0u;
    }
    switch params.source {
        case SOURCE_ONES: { return 1u; }
        case SOURCE_WEIGHTS: { return weights[cell_at(at)]; }
        case SOURCE_MARKS, default: { return directions[cell_at(at)] >> MARK_SHIFT; }
    }
}

// Gives each gate the weight that reaches it from its own tile, and the next gate downstream.
@compute @workgroup_size(TILE, TILE)
fn link(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let place = place_at(id.xy);
    let weight = weight_at(id.xy);
    tile_links[local] = tile_link(place);
    atomicStore(&tile_sums[local], 0u);
    workgroupBarrier();

    if weight != 0u {
        var end = local;
        for (var hop = 0u; hop < TILE_CELLS && tile_links[end] != NONE; hop++) {
            end = tile_links[end];
        }
        atomicAdd(&tile_sums[end], weight);
    }
    workgroupBarrier();

    if on_rim(id.xy) {
        var next = NONE;
        if is_gate(place) {
            let end = tile_end(downstream(place));
            next = select(slot_at(end.at), NONE, is_root(end));
        }
        let gate = &gates[slot_at(id.xy)];
        (*gate).next = array(next, next);
        (*gate).sum = atomicLoad(&tile_sums[local]);
        atomicStore(&(*gate).arrived[0], 0u);
        atomicStore(&(*gate).arrived[1], 0u);
    }
}

// Before a round, a gate holds the weight of the gates less than one link above it. It adds that
// to each gate less than `hops` links below, and then links to the one that is `hops` below.
@compute @workgroup_size(64)
fn jump(@builtin(global_invocation_id) id: vec3u) {
    let slot = linear_index(id);
    if slot >= params.gate_slots {
        return;
    }
    let old = params.round & 1u;
    let fresh = old ^ 1u;
    var next = gates[slot].next[old];
    if next != NONE {
        let sum = gates[slot].sum + atomicExchange(&gates[slot].arrived[old], 0u);
        gates[slot].sum = sum;
        for (var hop = 1u; hop < params.hops && next != NONE; hop++) {
            if sum != 0u {
                atomicAdd(&gates[next].arrived[fresh], sum);
            }
            next = gates[next].next[old];
        }
    }
    if gates[slot].next[fresh] != next {
        gates[slot].next[fresh] = next;
    }
}

// What the gates of other tiles bring to a cell on the rim.
fn inflow(at: vec2u) -> u32 {
    var sum = 0u;
    for (var code = 0u; code < 8u; code++) {
        if leaves_tile(at, code) && place_at(beside(at, code)).code == opposite(code) {
            let gate = &gates[slot_at(beside(at, code))];
            sum += (*gate).sum + atomicLoad(&(*gate).arrived[0]) + atomicLoad(&(*gate).arrived[1]);
        }
    }
    return sum;
}

@compute @workgroup_size(TILE, TILE)
fn finish(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    var carried = weight_at(id.xy);
    if on_rim(id.xy) {
        carried += inflow(id.xy);
    }
    var below = tile_link(place_at(id.xy));
    tile_links[local] = below;
    atomicStore(&tile_sums[local], carried);
    workgroupBarrier();

    for (var hop = 0u; hop < TILE_CELLS && below != NONE && carried != 0u; hop++) {
        atomicAdd(&tile_sums[below], carried);
        below = tile_links[below];
    }
    workgroupBarrier();

    if on_grid(id.xy) {
        sums[cell_at(id.xy)] = atomicLoad(&tile_sums[local]);
    }
}
