// What the colour and shadow passes of breakable props and their shards share.

#include "render/shadows/cascades.wgsl"

// A prop or a shard. Its twin is in `debris/piece.rs`.
struct Piece {
    rotation: vec4f,
    whole_m: vec3f,
    scale: f32,
    rest_m: vec3f,
    opacity: f32,
    pivot_m: vec3f,
}

@group(1) @binding(0) var<storage, read> pieces: array<Piece>;

fn piece_turned(piece: Piece, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(piece.rotation.xyz, cross(piece.rotation.xyz, vector) + piece.rotation.w * vector);
}

fn piece_offset_m(piece: Piece, position_m: vec3f) -> vec3f {
    return offset_of(piece.whole_m, piece.rest_m) + piece_turned(piece, position_m * piece.scale);
}
