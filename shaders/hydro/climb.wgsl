// Builds heights up a flow tree: h = clamp(receiver's h + rise, low, high), and low at a root.
// Such maps compose exactly into one of the same form, so any order of jumps gives the same bits.

#include "base/dispatch.wgsl"
#include "hydro/tiles.wgsl"

const SOURCE_RAMPS = 0u;
// No rise and no ceiling: the highest `low` on the way down, of any magnitude.
const SOURCE_LOW_ONLY = 1u;

// This much takes any height below 2^29 in magnitude past any ceiling, and twice it fits an i32.
const MOST_RISE = 0x3fffffff;
const NO_CEILING = 0x7fffffff;

// A height as a function of the height at `next`.
struct Ramp {
    @align(16) next: u32,
    rise: i32,
    low: i32,
    high: i32,
}

@group(0) @binding(2) var<storage> rise: array<i32>;
@group(0) @binding(3) var<storage> low: array<i32>;
@group(0) @binding(4) var<storage> high: array<i32>;
// Two ramps a slot: a round reads one half of the buffer and writes the other.
@group(0) @binding(5) var<storage, read_write> gates: array<Ramp>;
@group(0) @binding(6) var<storage, read_write> heights: array<i32>;

var<workgroup> tile_ramps: array<Ramp, TILE_CELLS>;

fn settled(height: i32) -> Ramp {
    return Ramp(NONE, 0, height, height);
}

fn is_settled(ramp: Ramp) -> bool {
    return ramp.low == ramp.high;
}

fn compose(upper: Ramp, lower: Ramp) -> Ramp {
    let bounds = clamp(vec2i(lower.low, lower.high) + upper.rise, vec2i(upper.low), vec2i(upper.high));
    return Ramp(lower.next, min(upper.rise + lower.rise, MOST_RISE), bounds.x, bounds.y);
}

fn own_ramp(place: Place) -> Ramp {
    let cell = cell_at(place.at);
    if is_root(place) {
        return settled(low[cell]);
    }
    if params.source == SOURCE_LOW_ONLY {
        return Ramp(NONE, 0, low[cell], NO_CEILING);
    }
    return Ramp(NONE, rise[cell], low[cell], high[cell]);
}

fn half(round: u32) -> u32 {
    return (round & 1u) * params.gate_slots;
}

// Gives each gate its ramp from the next gate downstream.
@compute @workgroup_size(64)
fn link(@builtin(global_invocation_id) id: vec3u) {
    let slot = linear_index(id);
    if slot >= params.gate_slots {
        return;
    }
    var place = slot_place(slot);
    var ramp = settled(0);
    if is_gate(place) {
        ramp = own_ramp(place);
    }
    for (var hop = 0u; hop < TILE_CELLS && !is_settled(ramp); hop++) {
        place = downstream(place);
        if is_gate(place) {
            ramp.next = slot_at(place.at);
            break;
        }
        ramp = compose(ramp, own_ramp(place));
    }
    gates[slot] = ramp;
}

@compute @workgroup_size(64)
fn jump(@builtin(global_invocation_id) id: vec3u) {
    let slot = linear_index(id);
    if slot >= params.gate_slots {
        return;
    }
    var ramp = gates[half(params.round) + slot];
    for (var hop = 1u; hop < params.hops && !is_settled(ramp); hop++) {
        ramp = compose(ramp, gates[half(params.round) + ramp.next]);
    }
    gates[half(params.round + 1u) + slot] = ramp;
}

@compute @workgroup_size(TILE, TILE)
fn finish(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let place = place_at(id.xy);
    var ramp = settled(0);
    if is_gate(place) {
        ramp = settled(gates[half(params.round) + slot_at(id.xy)].low);
    } else if on_grid(id.xy) {
        ramp = own_ramp(place);
        ramp.next = tile_link(place);
    }
    tile_ramps[local] = ramp;
    workgroupBarrier();

    for (var hop = 0u; hop < TILE_CELLS && !is_settled(ramp); hop++) {
        ramp = compose(ramp, tile_ramps[ramp.next]);
    }
    if on_grid(id.xy) {
        heights[cell_at(id.xy)] = ramp.low;
    }
}
