// Turns the scene's light into the picture.

#include "base/scramble.wgsl"
#include "render/post/resample.wgsl"
#include "render/post/tone.wgsl"
#include "render/srgb.wgsl"
#include "hooks/picture.wgsl"

@group(1) @binding(2) var bloom_map: texture_2d<f32>;

// Darkens the picture toward its corners.
// @param vignette: f32 = 0 [0, 1]

fn developed(scene_light: vec3f, uv: vec2f) -> vec3f {
    // An overlay keeps its legend's colours.
    if frame.overlay_shown > 0.0 {
        return rolled_off(scene_light, 0.92);
    }
    var light = scene_light;
    if finishing.bloom_share > 0.0 {
        // What a pixel gives to the bloom, it loses.
        light += finishing.bloom_share * (textureSampleLevel(bloom_map, bilinear, uv, 0.0).rgb - spill(light));
    }
    let falloff = 1.0 + 3.0 * vignette * dot(uv - 0.5, uv - 0.5);
    let shown = tone_map(graded(by_night(light) * (finishing.exposure_gain / (falloff * falloff))));
    return mix(shown, vec3f(1.0), finishing.black * finishing.shadow_gain);
}

// The picture at any point, for a hook that blurs or outlines.
fn picture_at(uv: vec2f) -> vec3f {
    return developed(scene_at(uv), uv);
}

@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let pixel = vec2u(point.pixel.xy);
    let colour = picture_colour(developed(resampled(point.uv), point.uv), point.uv);
    // Triangular noise of one step hides banding in the sky.
    let random = unpack4x8unorm(scramble(pixel.x + (pixel.y << 16u)));
    return vec4f(srgb_from_linear(saturate(colour)) + (random.x - random.y) / 255.0, 1.0);
}
