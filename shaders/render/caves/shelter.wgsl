// What the rest of the scene knows of caves: the holes in the ground, and what is under it.

#include "render/objects/lamps.wgsl"
#include "render/surface.wgsl"

// How far a place is outside the nearest hole that is cut; negative in it. It is given from the camera.
fn outside_holes_m(across_m: vec2f) -> f32 {
    var outside_m = 1e6;
    for (var hole = 0u; hole < 4u && frame.hole_radii_m[hole] > 0.0; hole++) {
        let along_m = frame.holes_m[hole].zw - frame.holes_m[hole].xy;
        let offset_m = across_m - frame.holes_m[hole].xy;
        let share = saturate(dot(offset_m, along_m) / max(dot(along_m, along_m), 1e-6));
        outside_m = min(outside_m, length(offset_m - along_m * share) - frame.hole_radii_m[hole]);
    }
    return outside_m;
}

// From 0 to 1: how surely a point is in the cave that the camera is in or before.
fn in_cave(offset_m: vec3f) -> f32 {
    if frame.cave_near == 0.0 {
        return 0.0;
    }
    let position_m = frame.camera + offset_m;
    let depth_m = spline_m(source_of(cell_at(position_m.xz)).cell) - position_m.y;
    // The grid's spline can be metres off the surface, so close by the camera's own shelter counts too.
    let beside = frame.shelter * frame.shelter * (1.0 - smoothstep(6.0, 10.0, length(offset_m)));
    return max(frame.cave_near * smoothstep(2.0, 5.5, depth_m), beside);
}

// Something's colour, given what the open air would make of it. `material` is dry.
fn sheltered(in_the_open: vec3f, material: Material, offset_m: vec3f) -> vec3f {
    let share = in_cave(offset_m);
    if share == 0.0 {
        return in_the_open;
    }
    let within = material.albedo * frame.cave_light * (0.75 + 0.25 * material.normal.y) + material.glow + lamp_lit(material, offset_m);
    return mix(in_the_open, within, share);
}
