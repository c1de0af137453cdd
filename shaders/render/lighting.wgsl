// The light that reaches a surface, and what the surface makes of it.

#include "render/air.wgsl"
#include "render/material.wgsl"
#include "render/objects/lamps.wgsl"
#include "render/shadows/cascades.wgsl"

// By `atlas_uv`: the base-2 logarithm of the metres to the crest that makes the skyline.
@group(0) @binding(33) var crest_map: texture_2d<f32>;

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

// The same for a point that may be above the ground, where the skyline lies lower.
fn light_map_aloft(offset_m: vec3f) -> vec4f {
    let uv = atlas_uv(frame.camera.xz + offset_m.xz);
    let map = textureSampleLevel(light_map, bilinear, uv, 0.0);
    let ground_m = land.base_m + land.relief_m * textureSampleLevel(relief_map, bilinear, uv, 0.0).r;
    // The relief map is coarse, and a trunk's foot must be lit as the ground round it is.
    let above_m = max(frame.camera.y + offset_m.y - ground_m - 0.1 * land.light_texel_m, 0.0);
    let crest_m = exp2(textureSampleLevel(crest_map, bilinear, uv, 0.0).r);
    let rise = map.r * inverseSqrt(max(1.0 - map.r * map.r, 1e-4)) - above_m / crest_m;
    let open = mix(map.g, 1.0, above_m / (above_m + 0.02 * land.size_m));
    return vec4f(rise * inverseSqrt(1.0 + rise * rise), open, map.ba);
}

// The share of the key light that the land and the clouds leave, given the light map's texel.
fn distant_light(offset_m: vec3f, map: vec4f) -> f32 {
    const PENUMBRA = 0.03;
    return smoothstep(-PENUMBRA, PENUMBRA, state.key_direction.y - map.r) * cloud_shade(offset_m);
}

// For a point on the ground or the water, with the light map's texel there.
fn light_on_ground(offset_m: vec3f, normal: vec3f, map: vec4f) -> Light {
    var key = distant_light(offset_m, map);
    if key > 0.0 {
        key *= cascade_light(offset_m, normal);
    }
    return Light(key, map.g);
}

// For any point.
fn light_at(offset_m: vec3f, normal: vec3f) -> Light {
    return light_on_ground(offset_m, normal, light_map_aloft(offset_m));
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
        colour += state.key * light.key * glint_of(material, state.key_direction, ray);
        colour += state.ambient * light.open * material.gloss * material.gloss * (0.03 + 0.3 * grazing);
    }
    return colour + lamp_lit(material, offset_m);
}
