// Bakes the skyline toward the key light: the land's own shadows, out to the horizon.

#include "render/relief.wgsl"
#include "render/screen.wgsl"

// The light as it was when this bake began.
@group(1) @binding(0) var<uniform> baked_toward: vec4f;
@group(1) @binding(1) var gathered: texture_2d<f32>;

// What the search has met so far.
struct Crest {
    // The steepest rise over run, and how far away it is.
    rise: f32,
    away_m: f32,
    // How far above the ground the shadow reaches.
    shade_m: f32,
}

fn with_sample(crest: Crest, rise: f32, away_m: f32, light_rise: f32) -> Crest {
    return Crest(max(rise, crest.rise), select(crest.away_m, away_m, rise > crest.rise), max(crest.shade_m, (rise - light_rise) * away_m));
}

// Keeps the skyline's angle, not whether it hides the sun: angles blend into a clean edge.
@fragment
fn bake_skyline(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place_m = atlas_place_m(point.uv);
    let height = textureSampleLevel(relief_map, bilinear, point.uv, 0.0).r;
    let level_run = max(length(baked_toward.xz), 1e-4);
    let heading = baked_toward.xz / level_run;
    let light_rise = baked_toward.y / level_run;
    // A skyline far below the sun need not be found, and nothing is higher than the summit.
    let least = light_rise * 0.7 - 0.08;
    let headroom_m = (1.02 - height) * land.relief_m;
    var away_m = 1.25 * land.light_texel_m;
    var crest = Crest(-1.0, away_m, 0.0);
    while away_m < 1.5 * land.size_m && away_m * max(min(crest.rise, light_rise), least) + crest.shade_m < headroom_m {
        let step_m = max(away_m * (frame.shadow_step_growth - 1.0), land.light_texel_m);
        crest = with_sample(crest, rise_to(place_m, height, heading, away_m, 0.4 * step_m), away_m, light_rise);
        away_m += step_m;
    }
    // Long steps straddle a sharp crest and would shorten its shadow, so close in on it.
    var reach_m = 0.5 * crest.away_m * (frame.shadow_step_growth - 1.0);
    for (var halving = 0; halving < 3 && reach_m > 0.4 * land.light_texel_m; halving++) {
        let either_m = crest.away_m + vec2f(-reach_m, reach_m);
        crest = with_sample(crest, rise_to(place_m, height, heading, either_m.x, 0.4 * reach_m), either_m.x, light_rise);
        crest = with_sample(crest, rise_to(place_m, height, heading, either_m.y, 0.4 * reach_m), either_m.y, light_rise);
        reach_m *= 0.5;
    }
    // The one crest that is as steep as the steepest, and shades as high as any.
    let crest_m = max(crest.away_m, crest.shade_m / max(crest.rise - light_rise, 1e-3));
    return vec4f(sine_of(crest.rise), log2(crest_m), 0.0, 0.0);
}

struct Shown {
    @location(0) light: vec4f,
    @location(1) crest: vec4f,
}

@fragment
fn show_skyline(point: ScreenPoint) -> Shown {
    let texel = textureLoad(gathered, vec2i(point.pixel.xy), 0);
    return Shown(vec4f(texel.r), vec4f(texel.g));
}
