// Keeps the 8-connected regions of a mask that have a seed and are large enough. An invocation
// takes one word, and the things that it unites are the word's runs of set bits.

#include "base/dispatch.wgsl"
#include "hydro/mask.wgsl"
#include "hydro/sets.wgsl"

const HAS_SEED = 0x80000000u;

// For a leader: its cells, counted until there are enough, and HAS_SEED.
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> kept: array<u32>;
@group(0) @binding(5) var<storage, read_write> region_count: atomic<u32>;

fn on_mask(word: u32) -> bool {
    return word < params.words_across * params.height;
}

fn members_of(word: u32) -> u32 {
    if !on_mask(word) {
        return 0u;
    }
    return candidates[word].members;
}

fn lowest_run(bits: u32) -> u32 {
    return bits & ~(bits + (bits & (0u - bits)));
}

// The number of the run that holds the lowest of `bits`. No two runs start side by side.
fn run_number(word: u32, bits: u32) -> u32 {
    let gaps_below = ~candidates[word].members & ((1u << firstTrailingBit(bits)) - 1u);
    return word * (WORD_BITS / 2u) + (WORD_BITS - countLeadingZeros(gaps_below)) / 2u;
}

// Unites a run with those of another word that have any of `bits`.
fn unite_with(run: u32, word: u32, bits: u32) {
    for (var rest = members_of(word) & bits; rest != 0u; rest ^= lowest_run(rest)) {
        unite(run, run_number(word, rest));
    }
}

fn counts(total: u32) -> bool {
    return total >= HAS_SEED && total - HAS_SEED >= params.least_cells;
}

@compute @workgroup_size(64)
fn start(@builtin(global_invocation_id) id: vec3u) {
    let word = linear_index(id);
    if word == 0u {
        atomicStore(&region_count, 0u);
    }
    for (var rest = members_of(word); rest != 0u; rest ^= lowest_run(rest)) {
        make_set(run_number(word, rest));
        atomicStore(&totals[run_number(word, rest)], 0u);
    }
}

@compute @workgroup_size(64)
fn connect(@builtin(global_invocation_id) id: vec3u) {
    let word = linear_index(id);
    let column = word % params.words_across;
    // In the first row this wraps to a word off the mask.
    let north = word - params.words_across;
    for (var rest = members_of(word); rest != 0u; rest ^= lowest_run(rest)) {
        let bits = lowest_run(rest);
        let run = run_number(word, bits);
        unite_with(run, north, bits | (bits << 1u) | (bits >> 1u));
        if column != 0u {
            unite_with(run, word - 1u, bits << (WORD_BITS - 1u));
            unite_with(run, north - 1u, bits << (WORD_BITS - 1u));
        }
        if column != params.words_across - 1u {
            unite_with(run, north + 1u, bits >> (WORD_BITS - 1u));
        }
    }
}

@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let word = linear_index(id);
    for (var rest = members_of(word); rest != 0u; rest ^= lowest_run(rest)) {
        let bits = lowest_run(rest);
        let total = &totals[leader_of(run_number(word, bits))];
        // Looking first spares a sea's leader from an atomic write by each of its runs.
        if !counts(atomicLoad(total)) {
            atomicAdd(total, countOneBits(bits));
            atomicOr(total, select(0u, HAS_SEED, (candidates[word].seeds & bits) != 0u));
        }
    }
}

@compute @workgroup_size(64)
fn keep(@builtin(global_invocation_id) id: vec3u) {
    let word = linear_index(id);
    var bits = 0u;
    for (var rest = members_of(word); rest != 0u; rest ^= lowest_run(rest)) {
        let run = run_number(word, rest);
        let leader = leader_of(run);
        if counts(atomicLoad(&totals[leader])) {
            bits |= lowest_run(rest);
            if leader == run {
                atomicAdd(&region_count, 1u);
            }
        }
    }
    if on_mask(word) {
        kept[word] = bits;
    }
}
