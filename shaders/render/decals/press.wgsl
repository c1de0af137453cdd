// Draws the map of `pressed.wgsl`.

#include "render/decals/decal.wgsl"
#include "render/decals/pressed.wgsl"

// Blades this near a decal would lean over it.
const MARGIN_M = 0.22;

struct PressPoint {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) in_square: vec2f,
    // How far it flattens, how much it hides, its tint's brightness, and its layer.
    @location(2) @interpolate(flat) strength: vec4f,
    @location(3) @interpolate(flat) clears: f32,
}

// Six vertices for each square.
@vertex
fn place_press(@builtin(vertex_index) vertex: u32, decal: Decal) -> PressPoint {
    read_params();
    let corner = square_corner(vertex % 6u);
    let is_far = vertex >= 6u;
    let out_m = corner * (vec2f(decal.right.w, decal.top.w) + MARGIN_M);
    let offset_m = decal.place.xz + decal.right.xz * out_m.x + decal.top.xz * out_m.y;
    let at = in_pressed_square(offset_m, select(PRESSED_SIDES_M.x, PRESSED_SIDES_M.y, is_far));
    let hides = decal.colour.a * decal.finish.x * (1.0 - decal.traits.y);
    let strength = vec4f(decal.colour.a * decal.traits.z, hides, luminance(decal.colour.rgb), decal.traits.x);
    return PressPoint(vec4f(0.5 * at.x + select(-0.5, 0.5, is_far), at.y, 0.0, 1.0), 0.5 + corner * vec2f(0.5, -0.5), at, strength, step(0.5 * CLEARING_M, min(decal.right.w, decal.top.w)));
}

@fragment
fn shade_press(point: PressPoint) -> @location(0) vec4f {
    read_params();
    let texel = textureSample(decal_colours, clamped, point.uv, i32(point.strength.w));
    let shape = textureSample(decal_shapes, clamped, point.uv, i32(point.strength.w));
    // What is as bright as this leaves grass as it is.
    const GRASS = 0.15;
    let darkened = saturate(texel.a - luminance(texel.rgb) * point.strength.z / GRASS);
    let pressed = shape.a * point.strength.x;
    // Trodden blades are bruised, which shows a trail where the prints themselves are hidden.
    let shade = max(darkened, 0.55 * pressed) * point.strength.y;
    return vec4f(pressed, shade, pressed * point.clears, 0.0) * f32(all(abs(point.in_square) < vec2f(1.0)));
}
