// What the kernels that route hollows know of basins.
//
// A pass is two neighbouring cells. Its number is four times the first, plus the direction to the
// second, from east to south-west. A pass in the spanning tree is filed under the leader that
// stepped down for it, and has two arcs: twice that basin's number, plus the end that it leaves.

#include "hydro/tiles.wgsl"

// The one basin of all that reaches an outlet.
const OUTSIDE = 0u;
// With this bit, a label is the slot of a gate on the way to the basin, not yet the basin.
const VIA_GATE = 0x80000000u;
// With this bit, an arc's sibling is a basin's number, and means that basin's first arc.
const WRAPS = 0x80000000u;
// Each of Boruvka's rounds at least halves the groups, and there are at most 2^24.
const MOST_ROUNDS = 32u;

struct Basin {
    // For a leader, the lowest pass out of its group so far this round.
    lowest_pass: atomic<u32>,
    // The head of the list of the arcs that leave it.
    first_arc: atomic<u32>,
    tree_pass: u32,
    // For each arc of `tree_pass`, the next arc that leaves the same basin; NONE if that is outside.
    siblings: array<u32, 2>,
}

// The lengths of each round's lists, so that nothing is cleared between rounds.
struct Tally {
    crossings: array<atomic<u32>, MOST_ROUNDS>,
    bids: array<atomic<u32>, MOST_ROUNDS>,
    // The leaders that have a lowest pass this round.
    bidders: array<u32>,
}

@group(0) @binding(3) var<storage, read_write> basins: array<Basin>;
@group(0) @binding(4) var<storage, read_write> tally: Tally;

// No two pits touch, so a basin is numbered by the 2x2 block, inside the border, that holds its pit.
fn basin_number(pit: vec2u) -> u32 {
    let block = (pit - 1u) / 2u;
    return OUTSIDE + 1u + block.y * ((params.width - 1u) / 2u) + block.x;
}

fn pass_cells(number: u32) -> vec2u {
    return vec2u(number / 4u, neighbour(number / 4u, number % 4u, params.width));
}
