// Beyond the cascades a tree's shadow is a soft ellipse on the ground, without which it would seem to float.

#include "render/plants/drawn.wgsl"

struct BlotPoint {
    @builtin(position) pixel: vec4f,
    @location(0) within: vec2f,
    // What the air adds, which no shadow takes away. Then the share of the ground's light that it takes.
    @location(1) @interpolate(flat) shade: vec4f,
}

// The grid's height, at an offset from the camera.
fn grid_m(offset_m: vec2f) -> f32 {
    return bilinear_m(clamp(cell_at(frame.camera.xz + offset_m), vec2f(0.0), land.cells));
}

@vertex
fn place_blot(@builtin(vertex_index) index: u32) -> BlotPoint {
    read_params();
    const LONGEST_RUN = 3.5;
    let plant = entry_of(foliage.models * MESH_LEVELS + 1u, index / 6u).plant;
    let kind = kinds[plant.model];
    let traits = unpack4x8unorm(plant.traits);
    let size = size_of(plant);
    let away = -normalize(state.key_direction.xz + vec2f(1e-6, 0.0));
    let foot_m = grid_m(plant.offset_m.xz);
    let height_m = 2.0 * kind.middle_m * size.y;
    let uphill = (grid_m(plant.offset_m.xz + away * height_m) - foot_m) / max(height_m, 0.1);
    let run = 1.0 / max(state.key_direction.y / max(length(state.key_direction.xz), 1e-3) + uphill, 1.0 / LONGEST_RUN);
    let radius_m = kind.radius_m * size.x;
    let corner = corner_of(index);
    let length_m = length(vec2f(radius_m, 0.55 * height_m * run));
    let middle_m = plant.offset_m.xz + away * (0.5 * height_m * run);
    let place_m = middle_m + away * corner.y * length_m + vec2f(-away.y, away.x) * corner.x * radius_m;
    let offset_m = vec3f(place_m.x, plant.offset_m.y + grid_m(place_m) - foot_m, place_m.y);

    // Ground that faces away from the light, or lies in a hill's shadow, has no more to lose.
    let key = min(haze_of(plant).a, smoothstep(-0.02, 0.06, state.key_direction.y - light_map_at(frame.camera.xz + middle_m).r));
    let facing = normalize(vec3f(-away.x * uphill, 1.0, -away.y * uphill));
    let taken = 1.0 - luminance(irradiance(facing, Light(0.0, 1.0))) / max(luminance(irradiance(facing, Light(key, 1.0))), 1e-6);
    let end_m = cascades.ends_m.w;
    let beyond = smoothstep(CASCADE_BLEND_START * end_m, end_m, plant.distance_m);
    // In a wood they lie on top of each other.
    let solid = mix(0.4, 1.0, kind.leafy * dress_of(kind.leaf_part, traits.x).a) * (1.0 - traits.z / CLOSED_WOODS);
    // It is drawn a little nearer than it lies, since the ground is not flat.
    let nearer = max(1.0 - 2.0 * height_m / plant.distance_m, 0.5);
    return BlotPoint(clip_of(offset_m * nearer), corner, vec4f(haze_of(plant).rgb, taken * beyond * solid));
}

@fragment
fn shade_blot(point: BlotPoint) -> @location(0) vec4f {
    read_params();
    return vec4f(point.shade.rgb, 1.0) * point.shade.a * saturate(2.2 - 2.2 * dot(point.within, point.within));
}
