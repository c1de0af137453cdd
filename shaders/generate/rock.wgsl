// Beds of harder and softer rock; the twin of `field/rock.rs`, which explains them.

#include "generate/noise.wgsl"

const ROCK: u32 = 5u;

fn rock_beds(seed: u32, even: vec2f) -> f32 {
    return mad(octaves(scaled(even, 3.3), stream(seed, ROCK), 8u, 0.8), 0.2, 0.5);
}
