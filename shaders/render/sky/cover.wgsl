// Bakes where the clouds lie, over one tile of the sky.

#include "base/scramble.wgsl"
#include "render/air.wgsl"
#include "render/screen.wgsl"
#include "render/sky/heavens.wgsl"

fn dice(cell: vec2i, cells: i32) -> vec4f {
    let wrapped = vec2u((cell + cells) % cells);
    return unpack4x8unorm(scramble(wrapped.x + 256u * wrapped.y + scramble(u32(cells) + 256u * heavens.cloud_seed)));
}

// From -1 to 1.
fn smooth_noise(uv: vec2f, cells: i32) -> vec4f {
    let point = uv * f32(cells);
    let cell = vec2i(floor(point));
    let ease = smoothstep(vec2f(0.0), vec2f(1.0), fract(point));
    let low = mix(dice(cell, cells), dice(cell + vec2i(1, 0), cells), ease.x);
    return mix(low, mix(dice(cell + vec2i(0, 1), cells), dice(cell + 1, cells), ease.x), ease.y) * 2.0 - 1.0;
}

// How far inside the nearest of a lattice of discs a point is. `plenty` is the share that exist.
fn discs(uv: vec2f, cells: i32, radius: f32, plenty: f32) -> f32 {
    let point = uv * f32(cells);
    var inside = -1.0;
    for (var index = 0; index < 9; index++) {
        let cell = vec2i(floor(point)) + vec2i(index % 3, index / 3) - 1;
        let random = dice(cell, cells);
        let away = distance(point, vec2f(cell) + random.xy) * CLOUD_TILE / f32(cells);
        // Each grows from nothing as the sky fills.
        let grown = min((plenty - random.z) * 30.0, 1.0);
        inside = max(inside, radius * (0.55 + 0.45 * random.w) * grown - away);
    }
    return inside;
}

fn merged(one: f32, other: f32) -> f32 {
    let near = max(0.3 - abs(one - other), 0.0);
    return max(one, other) + near * near / 1.2;
}

// How far inside a cloud's outline a place is, in cloud units; and from 0 to 1, how far the
// underside of a closed sky is lifted.
@fragment
fn bake_cover(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let broad = smooth_noise(point.uv, 5);
    let middling = smooth_noise(point.uv, 14);
    let fine = smooth_noise(point.uv, 37);
    let uv = point.uv + (0.45 * middling.xy + 0.16 * fine.xy) / CLOUD_TILE;
    let cloudiness = state.cloudiness;
    // Clouds keep company, with clear sky between the flocks. Small ones gather round large ones.
    let plenty = cloudiness * (1.0 + 0.7 * broad.z) - 0.06;
    let large = discs(uv, 9, 1.45 + 0.9 * cloudiness, 1.5 * plenty);
    let medium = discs(uv, 19, 0.8 + 0.4 * cloudiness, plenty * (0.75 + 1.6 * smoothstep(-0.9, -0.1, large)));
    let small = discs(uv, 37, 0.46, plenty * (0.1 + 2.2 * smoothstep(-0.45, 0.0, max(large, medium))));
    let scattered = min(merged(merged(large, medium), small), 1.5) - 0.5 * (1.0 - smoothstep(0.0, 0.08, cloudiness));
    let lifted = 0.5 + 0.2 * broad.w + 0.26 * middling.w + 0.12 * fine.w;
    return vec4f(mix(scattered, 1.3, smoothstep(0.7, 1.0, cloudiness)), lifted, 0.0, 0.0);
}
