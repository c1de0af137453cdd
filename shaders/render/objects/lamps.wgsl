// A game's point and spot lights.

#include "render/material.wgsl"

// Both twins are in `objects/lamps.rs`.
struct LampShine {
    offset_m: vec3f,
    range_m: f32,
    light: vec3f,
    // The cone is the cosine from `direction`, times this, plus `cone_base`.
    cone_gain: f32,
    direction: vec3f,
    cone_base: f32,
}

// Only those that light something in view.
struct Lamps {
    count: u32,
    shines: array<LampShine, 32>,
}

@group(0) @binding(40) var<uniform> lamps: Lamps;

// What lamps add to a surface's colour.
fn lamp_lit(material: Material, offset_m: vec3f) -> vec3f {
    // A lamp has a size, so that what touches it is not infinitely bright.
    const BULB_M = 0.1;
    var colour = vec3f(0.0);
    for (var index = 0u; index < lamps.count; index++) {
        let to_lamp_m = lamps.shines[index].offset_m - offset_m;
        let range_m = lamps.shines[index].range_m;
        let square_m2 = max(dot(to_lamp_m, to_lamp_m), BULB_M * BULB_M);
        let way_out = square_m2 / (range_m * range_m);
        if way_out < 1.0 {
            let lamp = lamps.shines[index];
            let toward = to_lamp_m * inverseSqrt(square_m2);
            let fade = (1.0 - way_out * way_out) * saturate(lamp.cone_base - lamp.cone_gain * dot(toward, lamp.direction));
            let caught = saturate(dot(material.normal, toward));
            let back = material.albedo * caught + glint_of(material, toward, normalize(offset_m)) * saturate(8.0 * caught);
            colour += lamp.light * back * fade * fade / square_m2;
        }
    }
    // Half floats end at 65,504.
    return min(colour, vec3f(1e4));
}

// The lamps' light on a matt white surface.
fn lamp_light(offset_m: vec3f, normal: vec3f) -> vec3f {
    return lamp_lit(Material(vec3f(1.0), normal, 0.0, vec3f(0.0)), offset_m);
}
