// Draws a game's meshes into a cascade.

#include "render/objects/instance.wgsl"

struct CastPoint {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cast_object(@location(0) position_m: vec3f, @location(3) uv_m: vec2f, @location(5) slot: u32) -> CastPoint {
    return CastPoint(cascade_clip(instance_offset_m(instances[slot], position_m)), uv_m * coating.repeats_per_m);
}

@fragment
fn cut_holes(point: CastPoint) {
    if coat_texel(point.uv).a < 0.5 {
        discard;
    }
}
