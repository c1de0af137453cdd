// One decal, and its images.

#include "render/bindings.wgsl"

// See `DecalImage`.
@group(2) @binding(0) var decal_colours: texture_2d_array<f32>;
@group(2) @binding(1) var decal_shapes: texture_2d_array<f32>;

// Its twin is in `decals/list.rs`.
struct Decal {
    // Its middle's offset from the camera; then how far it reaches along its normal, either way.
    @location(0) place: vec4f,
    // Unit vectors; then half its width, half its height, and its lift.
    @location(1) right: vec4f,
    @location(2) top: vec4f,
    @location(3) normal: vec4f,
    // Its tint; then how far it has faded in.
    @location(4) colour: vec4f,
    // Its opacity, glow, relief and gloss.
    @location(5) finish: vec4f,
    // Its images' layer, 1 if it is additive, how far it flattens grass, and 1 if it lies on a surface.
    @location(6) traits: vec4f,
}

// How far a step in the world moves across its image.
fn uv_step(decal: Decal, step_m: vec3f) -> vec2f {
    return vec2f(dot(step_m, decal.right.xyz) / decal.right.w, -dot(step_m, decal.top.xyz) / decal.top.w) * 0.5;
}

// The corners of two triangles, from -1 to 1, anticlockwise.
fn square_corner(vertex: u32) -> vec2f {
    return vec2f((vec2u(0x0eu, 0x1cu) >> vec2u(vertex)) & vec2u(1u)) * 2.0 - 1.0;
}
