// What the weather needs to know of the ground, beyond its material.

struct Lie {
    // Without the bumps of its texture, which snow and puddles bury.
    normal: vec3f,
    // The shares of the pixel that painted trees and bushes take.
    woods: f32,
    scrub: f32,
    // How closed the canopy of real trees above it is.
    boughs: f32,
}

// Of the pixel being shaded: `ground_material` sets it, and `lit_ground` reads it.
var<private> lie: Lie = Lie(vec3f(0.0, 1.0, 0.0), 0.0, 0.0, 0.0);
