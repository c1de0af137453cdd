// The views that an impostor holds: five headings at each of three heights, and one from above.
//
// Its first map holds a colour, as a share of its main leaf's or wood's, and its coverage. The second
// holds its normal, how open it is to the sky, and how much of it is leaf. All are times the coverage.

#include "render/plants/models.wgsl"

const FRAME_TEXELS = 96.0;
const FRAMES_A_SIDE = 4u;
const HEADINGS = 5u;
const TOP_FRAME = 15u;
const ROW_RADIANS = TAU / 12.0;
// A border keeps the mips of one frame out of the next.
const FRAME_MARGIN = 1.06;
// Leaves room for parts that are brighter than the main ones.
const STORED_SHARE = 0.7;

// Across, up and toward the viewer.
fn frame_axes(heading: f32, rise: f32) -> mat3x3f {
    let level = vec2f(sin(heading), cos(heading));
    let toward = vec3f(level.x * cos(rise), sin(rise), level.y * cos(rise));
    let across = vec3f(level.y, 0.0, -level.x);
    return mat3x3f(across, cross(toward, across), toward);
}

// Half of what a view from a height spans.
fn frame_half_m(kind: Kind, rise: f32) -> vec2f {
    return FRAME_MARGIN * vec2f(kind.radius_m, min(kind.half_height_m * cos(rise) + kind.radius_m * sin(rise), kind.bound_m));
}

// `within` runs from -1 to 1, and upward.
fn frame_uv(frame_index: u32, within: vec2f) -> vec2f {
    let corner = vec2f(vec2u(frame_index % FRAMES_A_SIDE, frame_index / FRAMES_A_SIDE));
    return (corner + 0.5 + vec2f(0.5, -0.5) * within) / f32(FRAMES_A_SIDE);
}

// Lambert's equal-area map about the line of sight, which blends well.
fn flattened(normal: vec3f) -> vec2f {
    return 0.5 + 0.5 * normal.xy * inverseSqrt(max(2.0 + 2.0 * normal.z, 1e-4));
}

fn rounded(stored: vec2f) -> vec3f {
    let disc = stored * 2.0 - 1.0;
    let square = min(dot(disc, disc), 1.0);
    return vec3f(2.0 * disc * sqrt(1.0 - square), 1.0 - 2.0 * square);
}
