// Blurs the brightest light down a chain of halved textures and back up, after Bjørge 2015.
// Every filter's weights add up to 1, so no light is made or lost.

#include "render/post/settings.wgsl"

// To a quarter of the scene's width. Each pixel is read alone, so that a bad one harms no other.
@fragment
fn gather(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let size = textureDimensions(scene);
    let first = vec2i(round(point.uv * vec2f(size))) - 2;
    var sum = vec3f(0.0);
    for (var index = 0; index < 16; index++) {
        let pixel = clamp(first + vec2i(index & 3, index >> 2u), vec2i(0), vec2i(size) - 1);
        sum += spill(sound(textureLoad(scene, pixel, 0).rgb));
    }
    return vec4f(sum / 16.0, 1.0);
}

fn four_round(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(scene));
    let other = vec2f(step.x, -step.y);
    return 0.25 * (scene_at(uv + step) + scene_at(uv - step) + scene_at(uv + other) + scene_at(uv - other));
}

@fragment
fn halve(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    return vec4f(mix(four_round(point.uv, 1.0), scene_at(point.uv), 0.2), 1.0);
}

// Blended over the next larger level, which keeps the rest: a tight core with a long skirt.
@fragment
fn widen(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    const PASSED_UP = 0.72;
    return vec4f(four_round(point.uv, 0.6), PASSED_UP);
}
