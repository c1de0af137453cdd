// Where raindrops land. Each cell of a lattice takes one drop after another, by the rain clock.

#include "base/scramble.wgsl"
#include "render/bindings.wgsl"

struct Drop {
    // From where it landed, in cells.
    away: vec2f,
    // From 0 as it lands to 1 as the next does.
    age: f32,
    // 0 if the rain is too light for it.
    weight: f32,
}

// `cell_m` divides `WRAP_M`, and a whole number of drops fall before the clock wraps.
fn drop_at(offset_m: vec3f, cell_m: f32, per_s: f32, lattice: u32) -> Drop {
    let place = (frame.camera_wrapped.xz + offset_m.xz) / cell_m + f32(lattice) * vec2f(0.37, 0.61);
    let cell = bitcast<vec2u>(vec2i(floor(place))) & vec2u(u32(WRAP_M / cell_m) - 1u);
    let seed = scramble(cell.x + (cell.y << 14u) + (lattice << 28u));
    let drops = state.rain_clock_s * per_s + f32(seed >> 24u) / 256.0;
    let luck = unpack4x8unorm(scramble(seed + u32(drops) % u32(CLOCK_WRAP_S * per_s)));
    let weight = saturate(6.0 * (state.rain * 1.17 - luck.z)) * (0.6 + 0.4 * luck.w);
    return Drop(fract(place) - 0.3 - 0.4 * luck.xy, fract(drops), weight);
}

fn ring_of(offset_m: vec3f, pixel_m: f32, cell_m: f32, per_s: f32, lattice: u32) -> vec2f {
    // A ring stays within its cell.
    const REACH = 0.3;
    const HALF_WIDTH = 0.085;
    let shows = 1.0 - smoothstep(0.03, 0.12, pixel_m / cell_m);
    if shows == 0.0 {
        return vec2f(0.0);
    }
    let drop = drop_at(offset_m, cell_m, per_s, lattice);
    let radius = length(drop.away) + 1e-4;
    let across = clamp((radius - drop.age * (REACH - 0.4 * HALF_WIDTH)) / HALF_WIDTH, -1.0, 1.0);
    let wave = sin(TAU * across) * (1.0 - across * across) * (1.0 - drop.age) * saturate(12.0 * drop.age);
    return drop.away / radius * (0.5 * wave * drop.weight * shows * saturate(20.0 * (REACH - radius)));
}

// The tilt that raindrops' rings give to water, along x and z.
fn rain_rings(offset_m: vec3f, pixel_m: f32) -> vec2f {
    if state.rain == 0.0 {
        return vec2f(0.0);
    }
    return ring_of(offset_m, pixel_m, 0.25, 1.75, 0u) + ring_of(offset_m, pixel_m, 0.5, 1.25, 1u)
        + ring_of(offset_m, pixel_m, 0.5, 1.125, 2u) + 0.7 * ring_of(offset_m, pixel_m, 1.0, 0.875, 3u);
}

// How much of a pixel of level ground the crown of a splash hides.
fn rain_splash(offset_m: vec3f, pixel_m: f32) -> f32 {
    const CELL_M = 0.25;
    const LASTS = 0.3;
    let shows = 1.0 - smoothstep(0.012, 0.04, pixel_m);
    if state.rain == 0.0 || shows == 0.0 {
        return 0.0;
    }
    let drop = drop_at(offset_m, CELL_M, 1.75, 0u);
    let age = min(drop.age / LASTS, 1.0);
    // It stands up from the ground, so it is drawn out along the line of sight.
    let sight = offset_m.xz / (length(offset_m) + 1e-4);
    let away = drop.away - 0.6 * sight * dot(drop.away, sight);
    let rim = abs(length(away) - 0.02 - 0.075 * age);
    return drop.weight * shows * (1.0 - age) * (1.0 - smoothstep(0.0, 0.015 + 0.7 * pixel_m / CELL_M, rim));
}
