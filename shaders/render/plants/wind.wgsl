// Foliage in the wind. Its twin is in `tests/plants_wind.rs`.

#include "render/plants/settings.wgsl"

// As `Motion` in `plants/motion.rs`.
const STILL = 0u;
const TRUNK = 1u;
const LEAF = 2u;

const LEAST_CANOPY_M = 0.5;
// A lower plant than this moves less than the settings say.
const TALL_TREE_M = 12.0;

fn wave(per_s: f32, phase: f32) -> f32 {
    return sin(TAU * (cycle_of(state.clock_s, per_s) + phase));
}

// How far the wind moves a vertex, in every pass. `local_m` is from the plant's foot along the
// world's axes, and `phase` is the plant's own, so nothing here depends on where it stands.
fn sway_m(local_m: vec3f, own_canopy_m: f32, motion: u32, phase: f32) -> vec3f {
    if motion == STILL || foliage.wind_strength == 0.0 {
        return vec3f(0.0);
    }
    let canopy_m = max(select(own_canopy_m, foliage.canopy_height_m, foliage.canopy_height_m > 0.0), LEAST_CANOPY_M);
    let height = saturate(local_m.y / canopy_m);
    let strength = foliage.wind_strength * sqrt(min(canopy_m / TALL_TREE_M, 1.0));
    let along = foliage.wind_direction;
    let aside = vec2f(-along.y, along.x);
    let lean = along * (0.68 + 0.28 * wave(0.21, phase)) + aside * 0.2 * wave(0.13, 2.0 * phase);
    var moved_m = lean * (foliage.lean_m * height * height * strength);
    // What leans keeps its length, so its top sinks.
    var drop_m = 0.5 * dot(moved_m, moved_m) / max(local_m.y, LEAST_CANOPY_M);
    if motion == LEAF {
        let freedom = strength * saturate(2.0 * height);
        // Neighbouring boughs swing nearly together, and their tips the furthest.
        let swing = wave(0.57, phase + dot(local_m, vec3f(0.9, 1.3, 0.7)) / canopy_m);
        let swing_m = foliage.branch_m * freedom * saturate(0.3 + 3.0 * length(local_m.xz) / canopy_m);
        moved_m += (0.7 * along + 0.4 * aside) * swing * swing_m;
        drop_m += 0.25 * (1.0 + swing) * swing_m;
        if foliage.flutter_m > 0.0 {
            let hash = dot(local_m, vec3f(0.83, 0.61, 1.07));
            moved_m += (0.7 * foliage.flutter_m * freedom) * (along * wave(2.3, phase + hash) + aside * wave(3.1, 1.3 * hash));
        }
    }
    return vec3f(moved_m.x, -drop_m, moved_m.y);
}
