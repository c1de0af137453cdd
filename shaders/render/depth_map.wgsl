// Keeps the furthest of each pixel's depths: along an outline, that is what water shows over.

#include "render/bindings.wgsl"
#include "render/screen.wgsl"

@group(1) @binding(0) var samples: texture_depth_multisampled_2d;

@fragment
fn resolve_depth(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2i(point.pixel.xy);
    let near_half = min(textureLoad(samples, pixel, 0), textureLoad(samples, pixel, 1));
    return vec4f(min(near_half, min(textureLoad(samples, pixel, 2), textureLoad(samples, pixel, 3))));
}
