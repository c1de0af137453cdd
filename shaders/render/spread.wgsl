// Draws the ground's depth, and later spreads its shading over the scene's samples.

#include "render/patches.wgsl"
#include "render/screen.wgsl"
#include "render/seen.wgsl"

// The ground's light at each pixel, then the tag of the depth that it was shaded at.
@group(1) @binding(0) var shaded: texture_2d<f32>;

fn shaded_at(pixel: vec2i) -> vec4f {
    return textureLoad(shaded, clamp(pixel, vec2i(0), vec2i(textureDimensions(shaded)) - 1), 0);
}

fn closer(tag: f32, one: vec4f, other: vec4f) -> vec4f {
    return select(one, other, abs(other.a - tag) < abs(one.a - tag));
}

// A sample's light, and 1 unless it is sky: that of whichever pixel beside it is most like it in depth.
fn sample_light(pixel: vec2i, own: vec4f, depth: f32, toward: vec2i) -> vec4f {
    let tag = depth_tag(max(depth, 1e-12));
    let beside = closer(tag, shaded_at(pixel + vec2i(toward.x, 0)), shaded_at(pixel + vec2i(0, toward.y)));
    return vec4f(closer(tag, own, beside).rgb, 1.0) * f32(depth > 0.0);
}

// The depth test keeps this off the sky's samples.
@fragment
fn spread_ground(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2i(point.pixel.xy);
    let depths = depths_at(pixel);
    let own = textureLoad(shaded, pixel, 0);
    if !is_outline(depths) {
        return vec4f(own.rgb, 1.0);
    }
    let sum = sample_light(pixel, own, depths.x, vec2i(-1, -1)) + sample_light(pixel, own, depths.y, vec2i(1, -1))
        + sample_light(pixel, own, depths.z, vec2i(-1, 1)) + sample_light(pixel, own, depths.w, vec2i(1, 1));
    return sum / max(sum.a, 1.0);
}
