// Places the vertices of the terraces' caps.

#include "render/patches.wgsl"
#include "render/shadows/cascades.wgsl"

fn terrace_offset_m(position_m: vec3f) -> vec3f {
    return offset_of(floor(position_m), fract(position_m));
}

@vertex
fn place_cap(@location(0) position_m: vec3f) -> GroundPoint {
    let offset_m = terrace_offset_m(position_m);
    return GroundPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), offset_m);
}

@vertex
fn cast_terrace(@location(0) position_m: vec3f) -> @builtin(position) vec4f {
    return cascade_clip(terrace_offset_m(position_m));
}
