// In place of `finish.wgsl`, for tests that read numbers from a picture.

#include "render/bindings.wgsl"
#include "render/screen.wgsl"
@group(1) @binding(0) var scene: texture_2d<f32>;
@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4f {
    return textureLoad(scene, vec2i(point.pixel.xy), 0);
}
