// Grass that stands up, drawn without a mesh.
//
// Tufts stand in rows that are fixed to the world, and the ray is followed back from the ground
// through the last few rows. Farther off, every other row shrinks away, so the cost stays the same.

#include "base/scramble.wgsl"
#include "render/bindings.wgsl"
#include "render/grain_units.wgsl"

// What the blades in a pixel add up to. Each value but the last is already multiplied by `cover`.
struct Sward {
    cover: f32,
    // Multiplies the ground's plain colour.
    shade: vec3f,
    flowers: f32,
    lean: vec2f,
    // How far above the ground the ray meets them.
    height_m: f32,
    // How much the blades darken the ground between them.
    shadow: f32,
}

// A hash's bytes from 0 to 1. Converting integers is several times slower than this.
fn shares_of(hash: u32) -> vec4f {
    return bitcast<vec4f>(((vec4u(hash) << vec4u(0u, 8u, 16u, 24u)) >> vec4u(9u)) | vec4u(0x3f800000u)) - 1.0;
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
    let octave = max(log2(1.45 * height_m / (climb * f32(ROWS))), -4.0);
    let apart_m = exp2(floor(octave));
    let way = select(-1.0, 1.0, heading.x > 0.0);
    let rows = way * place_m.x / apart_m;
    let presence = saturate(2.5 - 2.5 * pixel_m / SWARD_PIXEL_M) * saturate(3.0 - 2.0 * climb);
    let drift = heading.y / (run * TUFT_M);
    let odd_share = sqrt(1.0 - fract(octave));
    let stagger_m = 0.5 * exp2(octave);

    var sward: Sward;
    sward.shadow = 0.3 * presence * growth * saturate(thickness);
    var behind_m = fract(rows) * apart_m;
    // Rows are numbered in sixteenths of a metre, so that they keep their number as others go.
    let stride = i32(16.0 * apart_m + 0.5);
    var row = i32(floor(rows)) * stride;
    for (var back = 0; back < ROWS; back++) {
        let row_id = scramble(u32(row & (i32(WRAP_M) * 16 - 1)));
        let along = place_m.y / TUFT_M - behind_m * drift + shares_of(row_id).x;
        let tuft_id = scramble(row_id + u32(i32(floor(along)) & (i32(WRAP_M / TUFT_M) - 1)));
        let tuft = shares_of(tuft_id);
        let kept = select(1.0, odd_share, (row & stride) != 0);
        let tall_m = height_m * growth * (0.5 + 0.5 * tuft.x) * kept * saturate(5.0 * (thickness - tuft.y));
        // Each tuft stands a little out of line.
        let up = (behind_m - tuft.z * stagger_m) * climb / max(tall_m, 1e-5);
        if up > 0.0 && up < 1.0 {
            // Blades fan out from the root.
            let spread = 24.0 - 7.0 * up;
            let across = (fract(along) - 0.5) * spread + (tuft.w - 0.5) * 5.0 * up * up;
            let blade = shares_of(scramble(tuft_id + u32(i32(floor(across)))));
            let reach = up * (1.0 + 0.9 * blade.x * blade.x) * (1.0 + 0.006 * across * across);
            let blur = pixel_m * 20.0 / TUFT_M;
            let side = abs(fract(across) - 0.5);
            let half_width = 0.5 * (1.0 - reach * reach);
            let stem = mix(saturate((half_width - side) / blur + 0.5), 2.0 * half_width, saturate(blur - 0.5));
            let head = vec2f(2.0 * side, 7.0 * (reach - 0.86));
            let flower = select(0.0, saturate(2.0 - 2.0 * dot(head, head)), blade.z < bloom);
            let cover = select(0.0, presence * max(stem, flower) * saturate(8.0 * up), reach < 1.0 && abs(across) < 9.0);
            let own = (blade.yw - 0.5) * saturate(2.0 - blur);
            let shade = (0.5 + 1.0 * up) * (0.78 + 0.45 * tuft.w + 0.5 * own.x) * (1.0 + vec3f(0.5, 0.15, 0.3) * (own.y + tuft.z - 0.6 + 0.4 * up));
            sward = Sward(mix(sward.cover, 1.0, cover), mix(sward.shade, shade, cover), mix(sward.flowers, flower, cover), mix(sward.lean, 0.6 * own, cover), mix(sward.height_m, up * tall_m, cover), sward.shadow);
        }
        behind_m += apart_m;
        row -= stride;
    }
    return sward;
}
