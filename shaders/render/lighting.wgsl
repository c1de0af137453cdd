// The light that reaches a surface, and what the surface makes of it.

#include "render/air.wgsl"
#include "render/material.wgsl"

// What reaches a point.
struct Light {
    // The share of the key light, after every shadow.
    key: f32,
    // The share of the sky that is open.
    open: f32,
}

// A texel of `light_map`.
fn light_map_at(place_m: vec2f) -> vec4f {
    return textureSampleLevel(light_map, bilinear, atlas_uv(place_m), 0.0);
}

// For a point on the ground or the water, with the light map's texel there.
fn light_on_ground(offset_m: vec3f, normal: vec3f, map: vec4f) -> Light {
    const PENUMBRA = 0.03;
    let clears_skyline = smoothstep(-PENUMBRA, PENUMBRA, state.key_direction.y - map.r);
    return Light(clears_skyline * cloud_shade(offset_m), map.g);
}

// For any point.
fn light_at(offset_m: vec3f, normal: vec3f) -> Light {
    return light_on_ground(offset_m, normal, light_map_at(frame.camera.xz + offset_m.xz));
}

// The light that reaches a surface: the key, the open sky, and what sunlit slopes throw back.
fn irradiance(normal: vec3f, light: Light) -> vec3f {
    let facing = dot(normal, state.key_direction);
    // Rough ground catches more of a grazing sun than a plane does, which keeps plains bright.
    let caught = max(facing, 0.0);
    let direct = state.key * caught / (0.55 + 0.55 * caught) * light.key;
    let bounce = state.key * sunny_share() * vec3f(0.075, 0.07, 0.04) * (1.0 - light.open * normal.y);
    return direct + sky_light(normal) * mix(0.2, 1.0, light.open) + bounce;
}

// A surface's colour, before the air.
fn lit(material: Material, offset_m: vec3f, light: Light) -> vec3f {
    var colour = material.albedo * irradiance(material.normal, light) + material.glow;
    if material.gloss > 0.0 {
        let ray = normalize(offset_m);
        let grazing = pow(1.0 - saturate(-dot(ray, material.normal)), 4.0);
        let glint = pow(saturate(dot(material.normal, normalize(state.key_direction - ray))), 12.0 + 90.0 * material.gloss);
        colour += material.gloss * (state.key * light.key * glint * 0.3 + state.ambient * light.open * material.gloss * (0.03 + 0.3 * grazing));
    }
    return colour;
}
