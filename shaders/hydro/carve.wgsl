// The last part of routing hollows: finds which way each pass of the spanning tree is crossed, and
// reverses the path from it to its basin's pit.
//
// An Euler tour from the outside crosses each pass twice, and the later crossing leads out. Ranking
// the tour by pointer jumping takes a fixed number of rounds, however deep the tree. Each way out
// is then marked on its cell, and accumulating the marks finds the paths, however long.

#include "base/dispatch.wgsl"
#include "hydro/basin.wgsl"

// A stretch of the tour.
struct Stretch {
    @align(8) next: u32,
    arcs: u32,
}

// A stretch from each arc, twice over: a round reads one half of the buffer and writes the other.
@group(0) @binding(5) var<storage, read_write> tour: array<Stretch>;
@group(0) @binding(6) var<storage, read_write> joined: array<u32>;
@group(0) @binding(7) var<storage> marks_above: array<u32>;
@group(0) @binding(8) var<storage, read_write> routed: array<u32>;

fn half(round: u32) -> u32 {
    return (round & 1u) * 2u * params.basin_slots;
}

fn stretch_from(arc: u32) -> Stretch {
    if params.round != 0u {
        return tour[half(params.round) + arc];
    }
    // The tour leaves a basin by the arc after the one that would go straight back.
    let sibling = basins[arc / 2u].siblings[(arc & 1u) ^ 1u];
    if sibling != NONE && sibling >= WRAPS {
        return Stretch(atomicLoad(&basins[sibling - WRAPS].first_arc), 1u);
    }
    return Stretch(sibling, 1u);
}

// The stretches of `hops` links from both arcs of a pass. Walking them together halves the wait.
fn follow(filed: u32) -> array<Stretch, 2> {
    var both = array(Stretch(2u * filed, 0u), Stretch(2u * filed + 1u, 0u));
    for (var hop = 0u; hop < params.hops && (both[0].next & both[1].next) != NONE; hop++) {
        both = array(extend(both[0]), extend(both[1]));
    }
    return both;
}

fn extend(stretch: Stretch) -> Stretch {
    if stretch.next == NONE {
        return stretch;
    }
    let more = stretch_from(stretch.next);
    return Stretch(more.next, stretch.arcs + more.arcs);
}

fn has_tree_pass(basin: u32) -> bool {
    return basin < params.basin_slots && basins[basin].tree_pass != NONE;
}

@compute @workgroup_size(64)
fn jump(@builtin(global_invocation_id) id: vec3u) {
    let filed = linear_index(id);
    if has_tree_pass(filed) {
        let both = follow(filed);
        tour[half(params.round + 1u) + 2u * filed] = both[0];
        tour[half(params.round + 1u) + 2u * filed + 1u] = both[1];
    }
}

// The last round, which reaches the tour's end. A mark is one more than the direction out.
@compute @workgroup_size(64)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    let filed = linear_index(id);
    if has_tree_pass(filed) {
        let both = follow(filed);
        let number = basins[filed].tree_pass;
        let cells = pass_cells(number);
        let forward = both[0].arcs < both[1].arcs;
        let way_out = select(opposite(number % 4u), number % 4u, forward);
        joined[select(cells.y, cells.x, forward)] |= (way_out + 1u) << MARK_SHIFT;
    }
}

@compute @workgroup_size(TILE, TILE)
fn reverse(@builtin(global_invocation_id) id: vec3u) {
    if !on_grid(id.xy) {
        return;
    }
    let cell = cell_at(id.xy);
    var way = directions[cell];
    if way > CODE_MASK {
        way = (way >> MARK_SHIFT) - 1u;
    } else if marks_above[cell] != 0u {
        for (var code = 0u; code < 8u; code++) {
            let donor = neighbour(cell, code, params.width);
            if marks_above[donor] != 0u && (directions[donor] & CODE_MASK) == opposite(code) {
                way = code;
            }
        }
    }
    routed[cell] = way;
}
