// How plants thin out with distance. `plants/reach.rs` streams what this asks for.

#include "render/plants/settings.wgsl"

// A layer ends at this multiple of the distance at which it starts to thin.
const REACH_RATIO = 4.0;
// A plant grows from nothing while the kept rank rises from its own to this multiple of it.
const GROWTH_RATIO = 1.2;
// Trees in a wood spread by up to this much, to fill the gaps of those left out.
const MOST_SPREAD = 1.45;

// Plants of a lower rank than this are drawn. It keeps their number on a patch of screen constant.
fn kept_rank(distance_m: f32, full_m: f32) -> f32 {
    let way_out = max(distance_m / full_m, 0.01);
    return GROWTH_RATIO / (way_out * way_out) * (1.0 - smoothstep(0.6 * REACH_RATIO, REACH_RATIO, way_out));
}

fn spread_at(kept: f32) -> f32 {
    return clamp(inverseSqrt(max(kept, 1e-4)), 1.0, MOST_SPREAD);
}

// The share of the canopy that real trees supply at a distance. The ground paints the rest.
fn real_trees(distance_m: f32) -> f32 {
    return foliage.shown * saturate(MOST_SPREAD * MOST_SPREAD * kept_rank(distance_m, max(foliage.full_m.x, 1.0)));
}
