// Lays a near river's surface over the water that the ground's pass has painted.

#include "render/ice.wgsl"
#include "render/rivers.wgsl"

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
    let offset_m = point.offset_m.xyz;
    let print = Footprint(frame.camera.xz + offset_m.xz, dpdx(offset_m.xz), dpdy(offset_m.xz));
    let distance_m = length(offset_m);
    let ray = offset_m / distance_m;
    let half_m = point.section.z;
    let current = Current(point.flow.zw, normalize(point.flow.xy + 1e-6), length(point.flow.xy), point.section.x, half_m);
    let shine = water_shine(Crossing(offset_m, ray, print), RIVER_SWELL, ripples(current, distance_m * frame.pixel_radians));

    let open = frozen(vec3f(1.0), offset_m).r - frozen(vec3f(0.0), offset_m).r;
    // Past the channel's edge the mesh is under a bank, or over other water that has its own surface.
    let within = smoothstep(1.04, 0.96, abs(point.flow.w) / half_m) * smoothstep(0.0, 0.004 * half_m, point.offset_m.w);
    let share = point.section.y * meshed_share(half_m, distance_m) * within * open;
    return vec4f(through_air(shine.light / shine.hidden, offset_m, 0.0), 1.0) * shine.hidden * share;
}
