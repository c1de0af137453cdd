// Finds the ground in a pixel from the depth of its four samples.
//
// A GPU shades whole blocks of two by two pixels for every triangle, so shading triangles a few
// pixels wide costs three or four times the screen. Shading from depth costs it once at most.

#include "render/bindings.wgsl"

// Reversed: 0 is the sky.
@group(2) @binding(4) var ground_depth: texture_depth_multisampled_2d;

// The standard pattern, from the pixel's centre.
const SAMPLE_X = vec4f(-0.125, 0.375, -0.375, 0.125);
const SAMPLE_Y = vec4f(-0.375, -0.125, 0.125, 0.375);

// Whether only the black squares of a chequerboard are shaded. They are packed into the left half
// of their target, so that every block of pixels is full. `Budget::is_chequered` is its twin.
fn is_chequered() -> bool {
    return frame.quality < 2u;
}

// The pixel that a texel of that target stands for.
fn shaded_pixel(texel: vec2i) -> vec2i {
    let square = vec2i(min(2 * texel.x + (texel.y & 1), i32(frame.size_px.x) - 1), texel.y);
    return select(texel, square, is_chequered());
}

// The texel that stands for a pixel, or for the one beside it if that is a white square.
fn shaded_texel(pixel: vec2i) -> vec2i {
    return vec2i(pixel.x >> u32(is_chequered()), pixel.y);
}

// The smaller of the steps to either side, so that none is taken across an outline.
fn depth_step(pixel: vec2i, depth: f32, along: vec2i) -> f32 {
    let last = vec2i(frame.size_px) - 1;
    let back = depth - textureLoad(scene_depth, abs(pixel - along), 0).r;
    let on = textureLoad(scene_depth, last - abs(last - pixel - along), 0).r - depth;
    return select(back, on, abs(on) < abs(back));
}

fn depths_at(pixel: vec2i) -> vec4f {
    if !FINE {
        // There is one sample, and the four lie on the plane through it and its neighbours.
        let depth = textureLoad(scene_depth, pixel, 0).r;
        let steps = vec2f(depth_step(pixel, depth, vec2i(1, 0)), depth_step(pixel, depth, vec2i(0, 1)));
        let held = clamp(steps, vec2f(-0.05 * depth), vec2f(0.05 * depth));
        return depth + held.x * SAMPLE_X + held.y * SAMPLE_Y;
    }
    return vec4f(textureLoad(ground_depth, pixel, 0), textureLoad(ground_depth, pixel, 1), textureLoad(ground_depth, pixel, 2), textureLoad(ground_depth, pixel, 3));
}

fn greatest(values: vec4f) -> f32 {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// Whether the samples lie on more than one surface, or on one that is nearly edge on.
fn is_outline(depths: vec4f) -> bool {
    let nearest = greatest(depths);
    let range = nearest + greatest(-depths);
    let warp = abs(dot(depths, vec4f(1.0, -1.0, -1.0, 1.0)));
    return range > 0.06 * nearest || warp > 0.004 * nearest;
}

// In place of a tag, for the sky and for what hides the ground.
const NO_GROUND = -1000.0;

// Fits a half float at any distance.
fn depth_tag(depth: f32) -> f32 {
    return log2(depth) + 15.0;
}

// The ground's offset from the camera, and how far that moves from one pixel to the next across
// and down. On an outline it is the nearest sample's.
fn ground_seen(pixel: vec2f, depths: vec4f) -> mat3x3f {
    var depth = dot(depths, vec4f(0.25));
    var at = pixel;
    var gradient = vec2f(dot(depths - depth, SAMPLE_X), dot(depths - depth, SAMPLE_Y)) / dot(SAMPLE_X, SAMPLE_X);
    if FINE && is_outline(depths) {
        depth = greatest(depths);
        let chosen = vec4f(depths == vec4f(depth));
        at += vec2f(dot(chosen, SAMPLE_X), dot(chosen, SAMPLE_Y)) / dot(chosen, chosen);
        gradient = vec2f(0.0);
    }
    let per_pixel = vec2f(2.0, -2.0) / frame.size_px;
    let clip = at * per_pixel + vec2f(-1.0, 1.0);
    let ahead_m = frame.clip_from_offset[3].z / depth;
    let offset_m = (frame.forward + frame.right * clip.x + frame.up * clip.y) * ahead_m;
    let across_m = frame.right * per_pixel.x * ahead_m - offset_m * gradient.x / depth;
    return mat3x3f(offset_m, across_m, frame.up * per_pixel.y * ahead_m - offset_m * gradient.y / depth);
}
