// What the colour and shadow passes of a game's meshes share.

#include "render/shadows/cascades.wgsl"

// Its twin is in `objects/placement.rs`.
struct Instance {
    rotation: vec4f,
    whole_m: vec3f,
    rest_m: vec3f,
    scale: vec3f,
    tint: vec3f,
}

// Its twin is in `objects/material.rs`. Flags are 0 or 1.
struct Coating {
    colour: vec3f,
    gloss: f32,
    glow: vec3f,
    weathers: u32,
    repeats_per_m: vec2f,
    has_colour: u32,
    has_normals: u32,
    is_cut_out: u32,
}

@group(1) @binding(0) var<storage, read> instances: array<Instance>;
@group(2) @binding(0) var<uniform> coating: Coating;
@group(2) @binding(1) var coat_colours: texture_2d<f32>;
@group(2) @binding(2) var coat_normals: texture_2d<f32>;

fn turned_by(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn instance_offset_m(instance: Instance, position_m: vec3f) -> vec3f {
    return offset_of(instance.whole_m, instance.rest_m) + turned_by(instance.rotation, position_m * instance.scale);
}

// The colour texture. Averaging thins a cut-out, so its opacity is raised with the mip level.
fn coat_texel(uv: vec2f) -> vec4f {
    if coating.has_colour == 0u {
        return vec4f(1.0);
    }
    let texel = textureSample(coat_colours, tiling, uv);
    let level = log2(max(length(fwidth(uv) * vec2f(textureDimensions(coat_colours))), 1.0));
    return vec4f(texel.rgb, select(1.0, texel.a * (1.0 + 0.15 * level), coating.is_cut_out != 0u));
}
