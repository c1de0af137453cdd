// The codes that say where a cell drains; the twin of `direction.rs`.
// Codes 0 to 7 run from east, clockwise, to north-east.

const OUTLET = 8u;
const PIT = 9u;

// The column and row step of a code below 8.
fn direction_step(code: u32) -> vec2i {
    // Two bits a code: one more than its column step. A row step is that of two codes earlier.
    const COLUMN_STEPS = 0x901au;
    let shifts = (vec2u(code, code + 6u) & vec2u(7u)) * 2u;
    return vec2i((vec2u(COLUMN_STEPS) >> shifts) & vec2u(3u)) - 1;
}

// The code that leads back along a step.
fn opposite(code: u32) -> u32 {
    return code ^ 4u;
}

// The row-major neighbour that a code below 8 leads to.
fn neighbour(cell: u32, code: u32, width: u32) -> u32 {
    let offset = direction_step(code);
    return u32(i32(cell) + offset.y * i32(width) + offset.x);
}
