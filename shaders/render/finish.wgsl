// Turns the scene's light into the picture.

#include "base/scramble.wgsl"
#include "render/bindings.wgsl"
#include "render/screen.wgsl"
#include "render/srgb.wgsl"
#include "hooks/picture.wgsl"

@group(1) @binding(0) var scene: texture_2d<f32>;

// Brightens or darkens the picture, in stops.
// @param exposure: f32 = 0 [-2, 2]

// Keeps hues below the knee, so that colours can be chosen by eye, and rolls the rest off toward
// white without ever clipping. An overlay keeps its legend's colours.
fn tone_map(scene_light: vec3f) -> vec3f {
    let knee = mix(0.5, 0.92, frame.overlay_shown);
    // A little contrast about a sunlit meadow's brightness undoes the haze's veil on near ground.
    let contrast = pow(min(luminance(scene_light), 0.3) / 0.17 + 1e-3, 0.13);
    let light = scene_light * mix(contrast * exp2(exposure), 1.0, frame.overlay_shown);
    let share = max(light - knee, vec3f(0.0)) / (1.0 - knee);
    return min(light, vec3f(knee)) + (1.0 - knee) * (1.0 - inverseSqrt(1.0 + share * (2.0 + 2.5 * share)));
}

// The picture at any point, for a hook that blurs or outlines.
fn picture_at(uv: vec2f) -> vec3f {
    return tone_map(textureSampleLevel(scene, bilinear, uv, 0.0).rgb);
}

@fragment
fn finish(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let pixel = vec2u(point.pixel.xy);
    let colour = picture_colour(picture_at(point.uv), point.uv);
    // Triangular noise of one step hides banding in the sky.
    let random = unpack4x8unorm(scramble(pixel.x + (pixel.y << 16u)));
    return vec4f(srgb_from_linear(saturate(colour)) + (random.x - random.y) / 255.0, 1.0);
}
