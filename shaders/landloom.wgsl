// What a game's own shaders can ask of the scene. `PassLayout::wgsl` adds it to their source.
//
// Everything declared here keeps working in later releases. What it includes is private.
//
// An `offset_m` is a place measured from the camera: x east, y up, z south. Colours are linear, and
// 1 is about white.

#include "render/weathered.wgsl"

struct LlSurface {
    albedo: vec3f,
    // Of unit length.
    normal: vec3f,
    // From 0, which is matt, to 1.
    gloss: f32,
    // The light that it gives off.
    glow: vec3f,
}

// The offset of a place in the world, given as whole metres and what is left. Split so, it stays
// fine anywhere, and serves every view.
fn ll_offset(whole_m: vec3f, rest_m: vec3f) -> vec3f {
    return offset_of(whole_m, rest_m);
}

// The clip position in an opaque or transparent pass.
fn ll_clip(offset_m: vec3f) -> vec4f {
    return frame.clip_from_offset * vec4f(offset_m, 1.0);
}

// The clip position in a shadow pass.
fn ll_shadow_clip(offset_m: vec3f) -> vec4f {
    return cascade_clip(offset_m);
}

// The camera's right, up and forward, as unit columns.
fn ll_camera_axes() -> mat3x3f {
    return mat3x3f(normalize(frame.right), normalize(frame.up), frame.forward);
}

// In a transparent pass: how far the opaque scene lies behind a fragment's `@builtin(position)`.
fn ll_behind_m(position: vec4f) -> f32 {
    return ahead_of_camera_m(textureLoad(scene_depth, vec2i(position.xy), 0).r) - ahead_of_camera_m(position.z);
}

// Toward the sun by day and the moon by night.
fn ll_sun_direction() -> vec3f {
    return state.key_direction;
}

// Its light, where nothing is in the way.
fn ll_sun_light() -> vec3f {
    return state.key;
}

// The share of that which the land, the clouds and near casters leave to a surface.
fn ll_sun_share(offset_m: vec3f, normal: vec3f) -> f32 {
    return light_at(offset_m, normal).key;
}

// The open sky's light on a matt white surface.
fn ll_sky_light(normal: vec3f) -> vec3f {
    return sky_light(normal);
}

// The lamps' light on a matt white surface.
fn ll_lamp_light(offset_m: vec3f, normal: vec3f) -> vec3f {
    return lamp_light(offset_m, normal);
}

// A surface as rain and snow leave it.
fn ll_weathered(surface: LlSurface, offset_m: vec3f) -> LlSurface {
    let material = weathered(Material(surface.albedo, surface.normal, surface.gloss, surface.glow), offset_m);
    return LlSurface(material.albedo, material.normal, material.gloss, material.glow);
}

// A surface's colour under the sun, the sky and the lamps, with every shadow.
fn ll_lit(surface: LlSurface, offset_m: vec3f) -> vec3f {
    return lit(Material(surface.albedo, surface.normal, surface.gloss, surface.glow), offset_m, light_at(offset_m, surface.normal));
}

// A colour as it reaches the camera through haze and fog.
fn ll_fogged(colour: vec3f, offset_m: vec3f) -> vec3f {
    return through_air(colour, offset_m, 0.0);
}

// The share of each colour that gets through, for light that is added, such as a flame's.
fn ll_clearness(offset_m: vec3f) -> vec3f {
    return air_to(offset_m, 0.0).clear;
}

fn ll_wind_m_per_s() -> vec3f {
    return vec3f(state.wind_direction.x, 0.0, state.wind_direction.y) * state.wind_m_per_s;
}

// The raw gust factor, from about 0.12 to 1.05; 0 while there is no wind.
fn ll_gust() -> f32 {
    return state.wind_strength;
}

// These three run from 0 to 1.
fn ll_wetness() -> f32 {
    return state.wetness;
}

fn ll_rain() -> f32 {
    return state.rain;
}

fn ll_snow_cover() -> f32 {
    return state.snow_cover;
}

// The phase, from 0 to 1, of a cycle that runs at nearly this rate on the scene's clock.
fn ll_cycle(per_s: f32) -> f32 {
    return cycle_of(state.clock_s, per_s);
}
