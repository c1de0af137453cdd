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

// How many clouds there are around a place, with 1 as the mean.
fn flock(uv: vec2f, radius: f32) -> f32 {
    // The afternoon's sun crosses the layer at the tile's corner, until the wind has moved it. No
    // large cloud lies there in fair weather, so that no world opens in shade.
    let away = length((fract(uv + 0.5) - 0.5) * CLOUD_TILE);
    let cleared = (1.0 - smoothstep(3.2 * radius, 4.6 * radius, away)) * (1.0 - smoothstep(0.3, 0.6, state.cloudiness));
    let waves = sin(TAU * vec2f(2.0 * uv.x + uv.y, uv.x - 3.0 * uv.y) + f32(heavens.cloud_seed % 1000u));
    return (1.0 + 0.25 * (waves.x + waves.y)) * (1.0 - cleared);
}

// How far inside the nearest of a lattice of discs a point is. `plenty` is the share that exist.
fn discs(uv: vec2f, cells: i32, radius: f32, plenty: f32) -> f32 {
    let point = uv * f32(cells);
    var inside = -1.0;
    for (var index = 0; index < 9; index++) {
        let cell = vec2i(floor(point)) + vec2i(index % 3, index / 3) - 1;
        let random = dice(cell, cells);
        let centre = vec2f(cell) + random.xy;
        let offset = (point - centre) * CLOUD_TILE / f32(cells);
        let lie = normalize(fract(16.0 * random.xy) - 0.499);
        // Each grows from nothing as the sky fills.
        let grown = min((plenty * flock(centre / f32(cells), radius) - random.z) * 25.0 - 0.3, 1.0);
        let rim = radius * (0.5 + 0.5 * random.w) * grown;
        // Inside its rim a disc rounds off, so that its cloud is a dome and not a cone.
        let depth = rim - length(offset + 0.4 * lie * dot(offset, lie));
        inside = max(inside, depth * select(1.0, 1.25 - 0.55 * depth / max(rim, 1e-3), depth > 0.0));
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
    let large = discs(uv, 9, 2.0 + 0.8 * cloudiness, 1.7 * cloudiness);
    let medium = discs(uv, 17, 1.1 + 0.4 * cloudiness, 1.25 * cloudiness);
    // Turrets stand round the others' edges.
    let turrets = min(discs(uv, 33, 0.7, 0.9), max(large, medium) * 1.1 + 0.38);
    let scattered = min(merged(merged(large, medium), turrets), 1.5);
    let lifted = 0.5 + 0.2 * broad.w + 0.26 * middling.w + 0.12 * fine.w;
    return vec4f(mix(scattered, 1.3, smoothstep(0.7, 1.0, cloudiness)), lifted, 0.0, 0.0);
}
