// What the time of year does to each place.

#include "render/surface.wgsl"

// Its first and last texels lie on the world's edges. See `look/seasons.rs`.
@group(0) @binding(80) var climate_map: texture_2d<f32>;

// All run from 0 to 1.
struct LocalClimate {
    heat: f32,
    // 0 in the tropics and in deserts.
    seasonal: f32,
    // The share of its trees that shed their leaves.
    shedding: f32,
}

fn local_climate(cell: vec2f) -> LocalClimate {
    let texels = vec2f(textureDimensions(climate_map));
    let texel = textureSampleLevel(climate_map, bilinear, (cell / land.cells * (texels - 1.0) + 0.5) / texels, 0.0);
    return LocalClimate(texel.r, texel.g, texel.b);
}

// 1 just after midwinter, and 0 from late spring to early autumn.
fn wintriness() -> f32 {
    return smoothstep(-0.45, 1.0, cos(TAU * (state.season - 0.03)));
}

// How much snow lies at a place: the weather's, or above the snow line the winter's.
fn snow_cover_at(place_m: vec2f) -> f32 {
    // The heat at the snow line, in summer and in midwinter.
    const LINE = vec2f(0.2, 0.52);
    let winter = wintriness();
    if winter == 0.0 {
        return state.snow_cover;
    }
    let climate = local_climate(source_of(cell_at(place_m)).cell);
    let lasting = saturate((mix(LINE.x, LINE.y, winter) - climate.heat) / 0.1) * saturate(10.0 * winter);
    return max(state.snow_cover, lasting * climate.seasonal);
}
