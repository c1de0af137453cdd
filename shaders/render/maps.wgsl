// The world's maps, and the light that they let through.

#include "render/surface.wgsl"

// At each cell: the rise over run along x and z, the bulge (ridges positive), and the steepness.
@group(1) @binding(0) var shape_map: texture_2d<f32>;
// By `atlas_uv`: the top of ground or water, from 0 at `land.base_m` to 1 at the summit.
@group(1) @binding(1) var relief_map: texture_2d<f32>;
// By `atlas_uv`: the sine of the skyline toward the key light, the share of the sky that is open,
// and the bulge over a spur's width and over a hill's.
@group(1) @binding(2) var light_map: texture_2d<f32>;
// See `land/cover.rs` and `overlay.rs`. Binding 4 is in `rivers.wgsl`.
@group(1) @binding(3) var cover_map: texture_2d<f32>;
@group(1) @binding(5) var overlay_map: texture_2d<f32>;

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

// For the maps whose first and last texels lie on the world's edges.
fn map_uv(map: texture_2d<f32>, cell: vec2f) -> vec2f {
    let texels = vec2f(textureDimensions(map));
    return (cell / land.cells * (texels - 1.0) + 0.5) / texels;
}

fn shape_at(source: Source, slanted: Footprint) -> vec4f {
    let print = sharpened(slanted);
    let uv_per_m = 1.0 / (land.shape_span_cells * land.spacing_m);
    let uv = source.cell / land.shape_span_cells;
    // A little sharper than the footprint: gullies are what the eye reads land by.
    let across = print.across * uv_per_m * 0.7;
    let down = print.down * uv_per_m * 0.7;
    let texels = land.shape_span_cells / land.shape_stride;
    let magnified = 1.0 - smoothstep(0.08, 0.25, min(length(across * texels), length(down * texels)));
    var shape = vec4f(0.0);
    if !FINE || magnified < 1.0 {
        shape = textureSampleGrad(shape_map, clamped, uv, across, down);
    }
    if FINE && magnified > 0.0 {
        shape = mix(shape, smoothly(shape_map, uv), magnified);
    }
    return shape * vec4f(source.flip, 1.0, 1.0) * source.strength;
}

// A quadratic B-spline in four fetches, which leaves no creases along the texels.
fn smoothly(map: texture_2d<f32>, uv: vec2f) -> vec4f {
    let texels = vec2f(textureDimensions(map));
    let t = fract(uv * texels);
    let reach = (t * (t - 1.0) + 0.5) / texels;
    return 0.25 * (textureSampleLevel(map, bilinear, uv - reach, 0.0)
        + textureSampleLevel(map, bilinear, uv + reach, 0.0)
        + textureSampleLevel(map, bilinear, uv + reach * vec2f(1.0, -1.0), 0.0)
        + textureSampleLevel(map, bilinear, uv + reach * vec2f(-1.0, 1.0), 0.0));
}

fn light_at(place_m: vec2f) -> vec4f {
    return textureSampleLevel(light_map, bilinear, atlas_uv(place_m), 0.0);
}

// How much of the key light clears the skyline.
fn unshadowed(light: vec4f) -> f32 {
    const PENUMBRA = 0.03;
    return smoothstep(-PENUMBRA, PENUMBRA, frame.key_direction.y - light.r);
}

// The light that reaches a surface: the key, the open sky, and what sunlit slopes throw back.
fn irradiance(normal: vec3f, light: vec4f) -> vec3f {
    let facing = dot(normal, frame.key_direction);
    // Rough ground catches more of a grazing sun than a plane does, which keeps plains bright.
    let caught = max(facing, 0.0);
    let direct = frame.key * caught / (0.55 + 0.55 * caught) * unshadowed(light);
    // The sky is brightest toward the sun, which models the slopes in shade.
    let sky = frame.ambient * mix(0.2, 1.0, light.g) * max(0.55 + 0.45 * normal.y + 0.45 * facing, 0.25);
    let bounce = frame.key * vec3f(0.075, 0.07, 0.04) * (1.0 - light.g * normal.y);
    return direct + sky + bounce;
}
