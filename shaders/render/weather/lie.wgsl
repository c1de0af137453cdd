// What the weather needs to know of the ground, beyond its material.

#include "render/noise.wgsl"

struct Lie {
    // Without the bumps of its texture, which snow and puddles bury.
    normal: vec3f,
    // The shares of the pixel that painted trees, bushes and blades of grass take.
    woods: f32,
    scrub: f32,
    blades: f32,
    // How far up those blades it is.
    blade_m: f32,
}

// Of the pixel being shaded: `ground_material` sets it, and `lit_ground` reads it.
var<private> lie: Lie = Lie(vec3f(0.0, 1.0, 0.0), 0.0, 0.0, 0.0, 0.0);

// The place where the blades in the pixel are rooted, which is nearer than the ground behind them.
fn at_roots(print: Footprint, offset_m: vec3f) -> Footprint {
    let to_root_m = offset_m.xz * lie.blade_m / min(dot(offset_m, lie.normal), -0.01);
    return Footprint(print.at + to_root_m, print.across, print.down);
}
