// Draws breakable props and their shards into a cascade.

#include "render/debris/piece.wgsl"

struct CastPiece {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) opacity: f32,
}

@vertex
fn cast_piece(@location(0) position_m: vec3f, @location(7) slot: u32) -> CastPiece {
    return CastPiece(cascade_clip(piece_offset_m(pieces[slot], position_m)), pieces[slot].opacity);
}

// Bayer's 4 by 4 matrix, which the cascades' filter of that size turns into an even fade.
@fragment
fn thin_shadow(point: CastPiece) {
    let texel = vec2u(point.pixel.xy);
    let mixed = texel.x ^ texel.y;
    let rank = ((mixed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (mixed & 2u) | ((texel.y & 2u) >> 1u);
    if 16.0 * point.opacity < f32(rank) + 0.5 {
        discard;
    }
}
