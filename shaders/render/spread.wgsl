// Draws the ground's depth, and later spreads its shading over the scene's samples.

#include "render/patches.wgsl"
#include "render/screen.wgsl"
#include "render/seen.wgsl"

// The ground's light at each pixel that was shaded, then the tag of the depth that it was shaded at.
@group(1) @binding(0) var shaded: texture_2d<f32>;

// Ground whose tag differs by this much counts for half.
const SAME_SURFACE = 0.03;

// A pixel beyond the edge is mirrored, which keeps the colour of its square.
fn shaded_at(pixel: vec2i) -> vec4f {
    let last = vec2i(frame.size_px) - 1;
    return textureLoad(shaded, shaded_texel(abs(last - abs(last - pixel))), 0);
}

// The light of ground at a depth, from those of four pixels that are most like it in depth.
fn light_like(depth: f32, beside: mat4x4f, favour: vec4f) -> vec3f {
    let apart = (vec4f(beside[0].a, beside[1].a, beside[2].a, beside[3].a) - depth_tag(max(depth, 1e-12))) / SAME_SURFACE;
    let weights = favour / (1.0 + apart * apart);
    return (beside * weights).rgb / dot(weights, vec4f(1.0));
}

// The depth test keeps this off the sky's samples.
@fragment
fn spread_ground(point: ScreenPoint) -> @location(0) vec4f {
    let pixel = vec2i(point.pixel.xy);
    var depths: vec4f;
    if FINE {
        depths = depths_at(pixel);
    } else {
        depths = vec4f(textureLoad(scene_depth, pixel, 0).r);
    }
    let is_shaded = !is_chequered() || ((pixel.x ^ pixel.y) & 1) == 0;
    let is_whole = !FINE || !is_outline(depths);
    let own = shaded_at(pixel);
    if is_shaded && is_whole {
        return vec4f(own.rgb, 1.0);
    }
    // A shaded square's shaded neighbours are at its corners.
    let along = vec2i(1, i32(is_shaded && is_chequered()));
    let across = vec2i(-along.y, 1);
    let beside = mat4x4f(shaded_at(pixel - along), shaded_at(pixel + along), shaded_at(pixel - across), shaded_at(pixel + across));
    if is_whole {
        // It is filled in along an edge, not across it.
        let greens = vec4f(beside[0].g, beside[1].g, beside[2].g, beside[3].g);
        let steps = abs(greens.xz - greens.yw) / (dot(greens, vec4f(1.0)) + 1e-6) + 0.04;
        return vec4f(light_like(dot(depths, vec4f(0.25)), beside, (steps * steps).yyxx), 1.0);
    }
    // On an outline, the nearest samples and the furthest each take the light that is like them.
    let nearest = greatest(depths);
    let is_ground = vec4f(depths > vec4f(0.0));
    let furthest = -greatest(-mix(vec4f(nearest), depths, is_ground));
    let near = select(light_like(nearest, beside, vec4f(1.0)), own.rgb, is_shaded && own.a > NO_GROUND);
    let far_share = dot(is_ground, (nearest - depths) / max(nearest - furthest, 0.02 * nearest)) / max(dot(is_ground, is_ground), 1.0);
    return vec4f(mix(near, light_like(furthest, beside, vec4f(1.0)), far_share), 1.0);
}
