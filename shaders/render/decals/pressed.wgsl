// The map of where decals press down grass: two squares side by side, both round the camera.

#include "render/bindings.wgsl"

// As in `decals/pressing.rs`.
const PRESSED_TEXELS = 512.0;
const CLEARING_M = 0.8;
const PRESSED_SIDES_M = vec2f(32.0, 256.0);

// Where an offset from the camera lies in a square, from -1 to 1. The squares move by whole texels.
fn in_pressed_square(offset_m: vec2f, side_m: f32) -> vec2f {
    let texel_m = side_m / PRESSED_TEXELS;
    return (offset_m + fract(frame.camera_wrapped.xz / texel_m) * texel_m) * 2.0 / side_m;
}

// How far grass is pressed down, how far it is darkened, and how far small plants are cleared. One texel stands for no map.
fn pressed_at(map: texture_2d<f32>, offset_m: vec2f) -> vec3f {
    if textureDimensions(map).x == 1u {
        return vec3f(0.0);
    }
    let near = in_pressed_square(offset_m, PRESSED_SIDES_M.x);
    let far = in_pressed_square(offset_m, PRESSED_SIDES_M.y);
    let shares = 1.0 - smoothstep(vec2f(0.8), vec2f(0.98), vec2f(length(near), length(far)));
    let nearby = textureSampleLevel(map, bilinear, near * vec2f(0.25, -0.5) + vec2f(0.25, 0.5), 0.0).rgb;
    let beyond = textureSampleLevel(map, bilinear, far * vec2f(0.25, -0.5) + vec2f(0.75, 0.5), 0.0).rgb;
    return mix(beyond * shares.y, nearby, shares.x);
}
