// The maps that only the ground's passes read.

#include "render/noise.wgsl"
#include "render/surface.wgsl"

// At each cell: the rise over run along x and z, the bulge (ridges positive), and the steepness.
@group(1) @binding(0) var shape_map: texture_2d<f32>;
// See `land/cover.rs` and `overlay.rs`. Binding 2 is in `rivers.wgsl`.
@group(1) @binding(1) var cover_map: texture_2d<f32>;
@group(1) @binding(3) var overlay_map: texture_2d<f32>;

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
