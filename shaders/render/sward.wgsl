// Grass that stands up, drawn without a mesh.
//
// Tufts stand in rows that are fixed to the world, and the ray is followed back from the ground
// through the last few rows. Farther off, every other row shrinks away, so the cost stays the same.

#include "base/scramble.wgsl"
#include "render/bindings.wgsl"

// A pixel this large no longer shows tufts.
const SWARD_PIXEL_M = 0.11;

// What the blades in a pixel add up to. Each value is already multiplied by `cover`.
struct Sward {
    cover: f32,
    // Multiplies the ground's plain colour.
    shade: vec3f,
    flowers: f32,
    lean: vec2f,
}

// `growth` scales the height, from 0 to 1. `thickness` is the share of tufts that grow, and `bloom` the share of blades with a flower.
fn sward_at(offset_m: vec3f, normal: vec3f, pixel_m: f32, height_m: f32, growth: f32, thickness: f32, bloom: f32) -> Sward {
    const ROWS = 6;
    const TUFT_M = 0.5;
    let ray = normalize(offset_m);
    // Rows cross whichever axis the ray runs more nearly along.
    let swap = abs(ray.z) > abs(ray.x);
    let heading = select(ray.xz, ray.zx, swap);
    let place_m = select(frame.camera_wrapped.xz + offset_m.xz, frame.camera_wrapped.zx + offset_m.zx, swap);
    let run = max(abs(heading.x), 1e-3);
    let climb = max(-dot(ray, normal), 0.004) / (run * normal.y);
    let octave = max(log2(1.7 * height_m / (climb * f32(ROWS))), -4.0);
    let apart_m = exp2(floor(octave));
    let way = select(-1.0, 1.0, heading.x > 0.0);
    let rows = way * place_m.x / apart_m;
    let presence = saturate(2.5 - 2.5 * pixel_m / SWARD_PIXEL_M) * saturate(3.0 - 2.0 * climb);

    var sward: Sward;
    for (var back = 0; back < ROWS; back++) {
        let row = floor(rows) - f32(back);
        let behind_m = (rows - row) * apart_m;
        let along = (place_m.y - behind_m * heading.y / run) / TUFT_M;
        let row_id = scramble(u32(i32(row * apart_m * 16.0) & (i32(WRAP_M) * 16 - 1)));
        let shifted = along + f32(row_id & 255u) / 256.0;
        let tuft_id = scramble(row_id + u32(i32(floor(shifted)) & (i32(WRAP_M / TUFT_M) - 1)));
        let tuft = unpack4x8unorm(tuft_id);
        let kept = select(1.0, sqrt(1.0 - fract(octave)), fract(0.5 * row) > 0.0);
        let tall_m = height_m * growth * (0.5 + 0.5 * tuft.x) * kept * saturate(5.0 * (thickness - tuft.y));
        // Each tuft stands a little out of line.
        let up = (behind_m - tuft.z * 0.5 * exp2(octave)) * climb / max(tall_m, 1e-5);
        // Blades fan out from the root.
        let spread = 19.0 / (0.62 + 0.38 * up * up);
        let across = (fract(shifted) - 0.5) * spread + (tuft.w - 0.5) * 4.0 * up * up;
        let blade = unpack4x8unorm(scramble(tuft_id + u32(i32(floor(across)) + 99)));
        let reach = up / ((0.5 + 0.5 * blade.x) * (1.0 - 0.006 * across * across));
        let blur = pixel_m * spread / TUFT_M;
        let side = abs(fract(across) - 0.5);
        let half_width = 0.48 * (1.0 - reach * reach);
        let stem = mix(saturate((half_width - side) / blur + 0.5), 2.0 * half_width, saturate(blur - 0.5));
        let flower = f32(blade.z < bloom) * saturate(3.0 - 3.0 * length(vec2f(2.0 * side, 7.0 * (reach - 0.86))));
        let cover = presence * max(stem, flower) * f32(reach < 1.0 && abs(across) < 9.0) * saturate(8.0 * up);
        let own = mix(blade.yw - 0.5, vec2f(0.0), saturate(blur - 1.0));
        let shade = (0.55 + 1.0 * saturate(up)) * (0.8 + 0.45 * tuft.w + 0.5 * own.x) * (1.0 + vec3f(0.55, 0.15, 0.3) * (own.y + tuft.z - 0.6 + 0.4 * up));
        sward = Sward(mix(sward.cover, 1.0, cover), mix(sward.shade, shade, cover), mix(sward.flowers, flower, cover), mix(sward.lean, 0.6 * own, cover));
    }
    return sward;
}
