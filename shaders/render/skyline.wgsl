// Bakes the skyline toward the key light: the land's own shadows, out to the horizon.

#include "render/relief.wgsl"
#include "render/screen.wgsl"

fn steeper(one: vec2f, other: vec2f) -> vec2f {
    return select(one, other, other.x > one.x);
}

// Keeps the skyline's angle, not whether it hides the sun: angles blend into a clean edge.
@fragment
fn bake_shadows(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place_m = atlas_place_m(point.uv);
    let height = textureSampleLevel(relief_map, bilinear, point.uv, 0.0).r;
    let level_run = max(length(state.key_direction.xz), 1e-4);
    let heading = state.key_direction.xz / level_run;
    // A skyline far below the sun need not be found, and nothing is higher than the summit.
    let least = state.key_direction.y / level_run * 0.7 - 0.08;
    let headroom_m = (1.02 - height) * land.relief_m;
    var away_m = 1.25 * land.light_texel_m;
    // The steepest rise so far, and how far away it is.
    var crest = vec2f(-1e3, away_m);
    while away_m < 1.5 * land.size_m && away_m * max(crest.x, least) < headroom_m {
        let step_m = max(away_m * (frame.shadow_step_growth - 1.0), land.light_texel_m);
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, away_m, 0.4 * step_m), away_m));
        away_m += step_m;
    }
    // Long steps straddle a sharp crest and would shorten its shadow, so close in on it.
    var reach_m = 0.5 * crest.y * (frame.shadow_step_growth - 1.0);
    for (var halving = 0; halving < 3 && reach_m > 0.4 * land.light_texel_m; halving++) {
        let either_m = crest.y + vec2f(-reach_m, reach_m);
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, either_m.x, 0.4 * reach_m), either_m.x));
        crest = steeper(crest, vec2f(rise_to(place_m, height, heading, either_m.y, 0.4 * reach_m), either_m.y));
        reach_m *= 0.5;
    }
    return vec4f(sine_of(max(crest.x, least)));
}
