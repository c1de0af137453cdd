// Lays the rock round a mouth into the ground's depth, wherever the ground's cover spreads over it.

#include "render/caves/corner.wgsl"

struct TurfPoint {
    @builtin(position) pixel: vec4f,
    // Its place on the map, and how far it is covered.
    @location(0) place_cover: vec3f,
}

@vertex
fn place_turf(corner: CaveCorner) -> TurfPoint {
    const THICK_M = 0.025;
    let offset_m = corner.tile.xyz + corner.position_m + THICK_M * corner.normal.xyz;
    return TurfPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), vec3f(frame.camera_wrapped.xz + offset_m.xz, corner.normal.w));
}

@fragment
fn lay_turf(point: TurfPoint) {
    let ragged = textureSample(cloud_noise, tiling, point.place_cover.xy / 8.0).r + textureSample(cloud_noise, tiling, point.place_cover.xy).a;
    if point.place_cover.z < clamp(0.5 + 0.8 * (ragged - 1.0), 0.1, 0.9) {
        discard;
    }
}
