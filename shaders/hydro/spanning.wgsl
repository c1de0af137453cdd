// The second part of routing hollows: the basins' minimum spanning tree, by Boruvka's algorithm
// (Jain et al., "FastFlow", 2024). In a round, every group of basins but the outside's bids for
// its lowest pass, and then joins the group beyond it. Early rounds take the whole GPU; one
// workgroup does however many are left, so the host never has to ask when to stop.

#include "hydro/basin.wgsl"
#include "hydro/order.wgsl"
#include "hydro/sets.wgsl"

const TEAM = 256u;
const PAIR_SLOTS = 2u * TILE_CELLS;

@group(0) @binding(5) var<storage> heights: array<i32>;
@group(0) @binding(6) var<storage> labels: array<u32>;
@group(0) @binding(7) var<storage> gates: array<u32>;
// Sixteen times a cell, plus a bit for each of its passes that may still matter. A round reads one
// half of the buffer and writes the other.
@group(0) @binding(8) var<storage, read_write> crossings: array<u32>;

// The lowest pass of those in a tile whose pair of basins hashes to a slot.
var<workgroup> slot_heights: array<atomic<i32>, PAIR_SLOTS>;
var<workgroup> slot_ties: array<atomic<u32>, PAIR_SLOTS>;
var<workgroup> slot_pairs: array<vec2u, PAIR_SLOTS>;
var<workgroup> team_bids: u32;

fn basin_of(cell: u32) -> u32 {
    let label = labels[cell];
    if label >= VIA_GATE {
        return gates[label - VIA_GATE];
    }
    return label;
}

fn pass_height(number: u32) -> i32 {
    let cells = pass_cells(number);
    return max(heights[cells.x], heights[cells.y]);
}

fn half(round: u32) -> u32 {
    return (round & 1u) * params.width * params.height;
}

fn keep(round: u32, cell: u32, passes: u32) {
    if passes != 0u {
        crossings[half(round) + atomicAdd(&tally.crossings[round], 1u)] = cell * 16u + passes;
    }
}

// An atomic minimum under a 64-bit order: the pass's number is swapped, and stands for its height.
fn offer(round: u32, leader: u32, number: u32, height: i32) {
    if leader == OUTSIDE {
        return;
    }
    var held = atomicLoad(&basins[leader].lowest_pass);
    while held == NONE || precedes(height, number, pass_height(held), held) {
        let swap = atomicCompareExchangeWeak(&basins[leader].lowest_pass, held, number);
        if swap.exchanged {
            if held == NONE {
                tally.bidders[atomicAdd(&tally.bids[round], 1u)] = leader;
            }
            return;
        }
        held = swap.old_value;
    }
}

fn ordered(a: u32, b: u32) -> vec2u {
    return vec2u(min(a, b), max(a, b));
}

// The first round's bids. A pass is dropped if a lower one in its tile joins the same two basins.
@compute @workgroup_size(TILE, TILE)
fn find_passes(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    for (var slot = local; slot < PAIR_SLOTS; slot += TILE_CELLS) {
        atomicStore(&slot_heights[slot], 0x7fffffff);
        atomicStore(&slot_ties[slot], NONE);
    }
    let cell = cell_at(id.xy);
    var own = OUTSIDE;
    var others = vec4u(OUTSIDE);
    // Rows are read as if they ran on into each other: the cells that this wrongly pairs are both
    // on the border, and so in one basin.
    if on_grid(id.xy) && cell + params.width + 1u < params.width * params.height {
        let south = cell + params.width;
        own = basin_of(cell);
        others = vec4u(basin_of(cell + 1u), basin_of(south + 1u), basin_of(south), basin_of(south - 1u));
    }
    workgroupBarrier();

    // Arrays, because Direct3D's older compiler cannot assign to a vector by a variable index.
    var slots: array<u32, 4>;
    var tops: array<i32, 4>;
    for (var code = 0u; code < 4u; code++) {
        if others[code] != own {
            let pair = ordered(own, others[code]);
            slots[code] = scramble(pair.x * 0x9e3779b1u + pair.y) % PAIR_SLOTS;
            tops[code] = pass_height(cell * 4u + code);
            atomicMin(&slot_heights[slots[code]], tops[code]);
        }
    }
    workgroupBarrier();
    for (var code = 0u; code < 4u; code++) {
        if others[code] != own && atomicLoad(&slot_heights[slots[code]]) == tops[code] {
            atomicMin(&slot_ties[slots[code]], scramble(cell * 4u + code));
        }
    }
    workgroupBarrier();
    var winners = 0u;
    for (var code = 0u; code < 4u; code++) {
        if others[code] != own && atomicLoad(&slot_ties[slots[code]]) == scramble(cell * 4u + code) {
            slot_pairs[slots[code]] = ordered(own, others[code]);
            winners |= 1u << code;
        }
    }
    workgroupBarrier();

    var passes = winners;
    for (var code = 0u; code < 4u; code++) {
        if others[code] != own && any(slot_pairs[slots[code]] != ordered(own, others[code])) {
            passes |= 1u << code;
        }
    }
    keep(0u, cell, passes);
    for (; passes != 0u; passes &= passes - 1u) {
        let code = firstTrailingBit(passes);
        offer(0u, own, cell * 4u + code, tops[code]);
        offer(0u, others[code], cell * 4u + code, tops[code]);
    }
}

fn bid_share(round: u32, first: u32, stride: u32) {
    let count = atomicLoad(&tally.crossings[round - 1u]);
    for (var index = first; index < count; index += stride) {
        let crossing = crossings[half(round - 1u) + index];
        let cell = crossing / 16u;
        let own = leader_of(basin_of(cell));
        var kept = 0u;
        for (var passes = crossing % 16u; passes != 0u; passes &= passes - 1u) {
            let code = firstTrailingBit(passes);
            let number = cell * 4u + code;
            let height = pass_height(number);
            let other = leader_of(basin_of(pass_cells(number).y));
            if other != own {
                kept |= 1u << code;
                offer(round, own, number, height);
                offer(round, other, number, height);
            }
        }
        keep(round, cell, kept);
    }
}

// Lists an arc among those that leave a basin, and returns its sibling.
fn list_arc(basin: u32, arc: u32) -> u32 {
    if basin == OUTSIDE {
        return NONE;
    }
    return atomicExchange(&basins[basin].first_arc, arc);
}

fn join_share(round: u32, first: u32, stride: u32) {
    let count = atomicLoad(&tally.bids[round]);
    for (var index = first; index < count; index += stride) {
        let number = atomicExchange(&basins[tally.bidders[index]].lowest_pass, NONE);
        let cells = pass_cells(number);
        let ends = vec2u(basin_of(cells.x), basin_of(cells.y));
        // Under a total order, the only cycle is two groups that chose the same pass.
        let filed = unite(ends.x, ends.y);
        if filed != ALREADY_UNITED {
            basins[filed].tree_pass = number;
            basins[filed].siblings = array(list_arc(ends.x, 2u * filed), list_arc(ends.y, 2u * filed + 1u));
        }
    }
}

@compute @workgroup_size(64)
fn join(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    join_share(params.round, id.x, groups.x * 64u);
}

@compute @workgroup_size(64)
fn bid(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    bid_share(params.round, id.x, groups.x * 64u);
}

@compute @workgroup_size(TEAM)
fn finish(@builtin(local_invocation_index) local: u32) {
    for (var round = params.round; round + 1u < MOST_ROUNDS; round++) {
        if local == 0u {
            team_bids = atomicLoad(&tally.bids[round]);
        }
        if workgroupUniformLoad(&team_bids) == 0u {
            return;
        }
        join_share(round, local, TEAM);
        storageBarrier();
        bid_share(round + 1u, local, TEAM);
        storageBarrier();
    }
}
