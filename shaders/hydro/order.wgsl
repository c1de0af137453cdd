// The total orders that give routing one answer; the twin of `order.rs`.

#include "base/scramble.wgsl"

const SIGN_BIT = 0x80000000u;

// An integer that sorts as the float with these bits does, and is the same for both zeros.
fn rank_from_height(bits: u32) -> i32 {
    let magnitude = i32(bits & ~SIGN_BIT);
    return select(magnitude, -magnitude, bits >= SIGN_BIT);
}

fn height_from_rank(rank: i32) -> u32 {
    return u32(abs(rank)) | (bitcast<u32>(rank) & SIGN_BIT);
}

// Orders cells or passes by height, and those of one height by a hash of their number.
fn precedes(height: i32, number: u32, other_height: i32, other_number: u32) -> bool {
    if height != other_height {
        return height < other_height;
    }
    return scramble(number) < scramble(other_number);
}
