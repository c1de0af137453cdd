// The colours of each kind of cave.

#include "render/caves/corner.wgsl"

struct Mood {
    // The rock's darker and lighter beds, its floor, and what has dripped or grown on it.
    dark: vec3f,
    pale: vec3f,
    floor: vec3f,
    coat: vec3f,
    // The light that is everywhere, so that no corner is unreadable.
    fill: vec3f,
    // What distance fades into, and how fast.
    haze: vec3f,
    haze_per_m: f32,
    water: vec3f,
}

fn mood_of(kind: u32) -> Mood {
    switch kind {
        case LAVA_TUBES: {
            return Mood(vec3f(0.05, 0.055, 0.07), vec3f(0.125, 0.12, 0.135), vec3f(0.075, 0.08, 0.095), vec3f(0.1, 0.085, 0.085),
                vec3f(0.26, 0.32, 0.48), vec3f(0.06, 0.018, 0.02), 0.016, vec3f(0.02, 0.05, 0.05));
        }
        case CRYSTAL_CAVES: {
            return Mood(vec3f(0.13, 0.12, 0.17), vec3f(0.27, 0.25, 0.32), vec3f(0.2, 0.19, 0.24), vec3f(0.4, 0.38, 0.48),
                vec3f(0.11, 0.11, 0.22), vec3f(0.03, 0.025, 0.1), 0.022, vec3f(0.02, 0.05, 0.14));
        }
        case RIVER: {
            return Mood(vec3f(0.16, 0.165, 0.16), vec3f(0.36, 0.34, 0.29), vec3f(0.2, 0.17, 0.125), vec3f(0.5, 0.47, 0.38),
                vec3f(0.13, 0.22, 0.3), vec3f(0.012, 0.05, 0.085), 0.024, vec3f(0.008, 0.075, 0.1));
        }
        case GROVES: {
            return Mood(vec3f(0.13, 0.11, 0.12), vec3f(0.27, 0.22, 0.2), vec3f(0.14, 0.1, 0.07), vec3f(0.08, 0.2, 0.11),
                vec3f(0.2, 0.16, 0.32), vec3f(0.018, 0.04, 0.085), 0.022, vec3f(0.01, 0.07, 0.07));
        }
        case MINES: {
            return Mood(vec3f(0.11, 0.115, 0.135), vec3f(0.23, 0.23, 0.25), vec3f(0.22, 0.16, 0.11), vec3f(0.5, 0.45, 0.38),
                vec3f(0.13, 0.18, 0.3), vec3f(0.02, 0.026, 0.045), 0.025, vec3f(0.03, 0.04, 0.03));
        }
        case SEWERS: {
            return Mood(vec3f(0.2, 0.085, 0.055), vec3f(0.38, 0.19, 0.11), vec3f(0.2, 0.195, 0.175), vec3f(0.06, 0.1, 0.03),
                vec3f(0.15, 0.24, 0.28), vec3f(0.018, 0.048, 0.042), 0.028, vec3f(0.022, 0.04, 0.012));
        }
        default: {
            return Mood(vec3f(0.22, 0.175, 0.135), vec3f(0.42, 0.35, 0.26), vec3f(0.24, 0.19, 0.135), vec3f(0.6, 0.5, 0.36),
                vec3f(0.1, 0.19, 0.36), vec3f(0.018, 0.048, 0.09), 0.022, vec3f(0.01, 0.17, 0.18));
        }
    }
}

// The share of a point's light that the cave's own air lets through.
fn cave_clear(mood: Mood, point: CavePoint) -> f32 {
    let away_m = length(point.offset_m);
    // From outside, only the last of the way is in the cave.
    let within_m = mix(min(away_m, 12.0), away_m, frame.shelter) * (1.0 - point.glow_day.a);
    return exp(-mood.haze_per_m * within_m);
}
