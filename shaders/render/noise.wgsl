// Reads the baked noise, filtered to what a pixel covers.

#include "render/bindings.wgsl"

// A place, and how far it moves from one pixel to the next.
struct Footprint {
    at: vec2f,
    across: vec2f,
    down: vec2f,
}

// Without anisotropic filtering a slanted footprint blurs by its long side, so that is shortened.
fn sharpened(print: Footprint) -> Footprint {
    if frame.sharpening == 0.0 {
        return print;
    }
    let squares = vec2f(dot(print.across, print.across), dot(print.down, print.down)) + 1e-12;
    let shares = pow(min(squares.yx / squares, vec2f(1.0)), vec2f(0.5 * frame.sharpening));
    return Footprint(print.at, print.across * shares.x, print.down * shares.y);
}

// Noise from -1 to 1, out of a map of 256 texels. Each `turn` is a unit vector: layers turned apart hide their repeats.
//
// It reads one level, between those of the footprint's two sides. Anisotropic reads of every layer
// took a third of the frame.
fn noise(map: texture_2d<f32>, print: Footprint, tile_m: f32, turn: vec2f) -> vec4f {
    let turned = mat2x2f(turn, vec2f(-turn.y, turn.x));
    let sides = log2(vec2f(dot(print.across, print.across), dot(print.down, print.down)) + 1e-12);
    let level = 0.3 * max(sides.x, sides.y) + 0.2 * min(sides.x, sides.y) + 8.0 - log2(tile_m);
    let value = textureSampleLevel(map, tiling, turned * print.at / tile_m, level) * 2.0 - 1.0;
    return vec4f(value.r, value.gb * turned, value.a);
}

// The same with an anisotropic read, for what is seen at a grazing angle.
fn grazed_noise(map: texture_2d<f32>, slanted: Footprint, tile_m: f32, turn: vec2f) -> vec4f {
    let print = sharpened(slanted);
    let uv_from_m = mat2x2f(turn, vec2f(-turn.y, turn.x)) * (1.0 / tile_m);
    let texel = textureSampleGrad(map, tiling, uv_from_m * print.at, uv_from_m * print.across, uv_from_m * print.down);
    let value = texel * 2.0 - 1.0;
    return vec4f(value.r, value.gb * uv_from_m * tile_m, value.a);
}
