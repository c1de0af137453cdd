// Lock-free disjoint sets: Jayanti and Tarjan, "A randomized concurrent algorithm for disjoint set
// union", 2016. A set's leader is its member with the lowest hash, which keeps every walk about
// logarithmic whatever the input, and makes 0 the leader of its set.

#include "base/scramble.wgsl"

const ALREADY_UNITED = 0xffffffffu;

@group(0) @binding(2) var<storage, read_write> parents: array<atomic<u32>>;

fn make_set(member: u32) {
    atomicStore(&parents[member], member);
}

fn leader_of(start: u32) -> u32 {
    var member = start;
    var parent = atomicLoad(&parents[member]);
    while parent != member {
        let grandparent = atomicLoad(&parents[parent]);
        if grandparent == parent {
            return parent;
        }
        atomicStore(&parents[member], grandparent);
        member = parent;
        parent = grandparent;
    }
    return member;
}

// Merges two members' sets, and returns the leader that stepped down, or ALREADY_UNITED.
fn unite(first: u32, second: u32) -> u32 {
    var pair = vec2u(leader_of(first), leader_of(second));
    while pair.x != pair.y {
        pair = select(pair, pair.yx, scramble(pair.x) > scramble(pair.y));
        if atomicCompareExchangeWeak(&parents[pair.y], pair.y, pair.x).exchanged {
            return pair.y;
        }
        pair = vec2u(leader_of(pair.x), leader_of(pair.y));
    }
    return ALREADY_UNITED;
}
