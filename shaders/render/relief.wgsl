// Looks out over the relief map.

#include "render/surface.wgsl"

// The rise over run from `height` at `place_m` to the ground `away_m` along `heading`.
fn rise_to(place_m: vec2f, height: f32, heading: vec2f, away_m: f32, blur_m: f32) -> f32 {
    let level = log2(max(blur_m / land.light_texel_m, 1.0));
    let there = textureSampleLevel(relief_map, bilinear, atlas_uv(place_m + heading * away_m), level).r;
    return (there - height) * land.relief_m / away_m;
}

fn sine_of(rise: f32) -> f32 {
    return rise * inverseSqrt(1.0 + rise * rise);
}
