// The drainage stage's parameters, and its masks: one bit a cell, and whole words a row.

const WORD_BITS = 32u;

struct DrainParams {
    width: u32,
    height: u32,
    words_across: u32,
    // The smallest region that counts.
    least_cells: u32,
    // What a drop to the east, south-east, south and south-west is multiplied by to give a slope.
    slope_weights: vec4f,
    sea_rank: i32,
    lake_depth_m: f32,
    least_drop_m: f32,
    cells: u32,
}

// The cells that may form regions, and those of them that make a region count.
struct Candidates {
    members: u32,
    seeds: u32,
}

@group(0) @binding(0) var<uniform> params: DrainParams;
@group(0) @binding(1) var<storage, read_write> candidates: array<Candidates>;
