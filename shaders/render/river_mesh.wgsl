// Draws a near river's surface.

#include "render/water/flow.wgsl"

struct RiverPoint {
    @builtin(position) pixel: vec4f,
    // From the camera; then the depth.
    @location(0) offset_m: vec4f,
    // The velocity; then the metres along and across the river.
    @location(1) flow: vec4f,
    // The drop, the share of the surface, and the half width.
    @location(2) section: vec3f,
}

@vertex
fn place_river(@location(0) position_m: vec4f, @location(1) flow: vec4f, @location(2) section: vec3f) -> RiverPoint {
    read_params();
    let whole_m = round((frame.camera - frame.camera_wrapped) / WRAP_M) * WRAP_M;
    let offset_m = (position_m.xyz - whole_m) - frame.camera_wrapped;
    return RiverPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), vec4f(offset_m, position_m.w), flow, section);
}

// The colour is premultiplied.
@fragment
fn shade_river(point: RiverPoint) -> @location(0) vec4f {
    read_params();
    let bed = bed_at(point.pixel.xy);
    let crossing = crossing_at(bed.ray, length(point.offset_m.xyz));
    let half_m = point.section.z;
    let current = Current(point.flow.zw, normalize(point.flow.xy + 1e-6), length(point.flow.xy), point.section.x, half_m);
    // The surface slopes, so the depth is measured square to it.
    let normal = normalize(vec3f(current.heading * current.drop, 1.0).xzy);
    let depth_m = (length(bed.offset_m) - crossing.distance_m) * max(abs(dot(bed.ray, normal)), 1e-3);
    var sheen = running_sheen(current, crossing, min(depth_m, 1e3), point.offset_m.w);
    // Past the channel's edge the mesh is under a bank, or over other water that has its own surface.
    let within = (1.0 - smoothstep(1.0, 1.08, abs(point.flow.w) / half_m)) * saturate(column_m(depth_m, bed.ray) / 0.02);
    sheen.cover = point.section.y * meshed_share(half_m, crossing.distance_m) * within;
    return lit_water(sheen, crossing, bed, point.pixel.xy);
}
