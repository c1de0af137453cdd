// What rain and snow do to a surface.

#include "render/lighting.wgsl"
#include "render/noise.wgsl"

// Any surface, wet or under snow.
fn weathered(material: Material, offset_m: vec3f) -> Material {
    return material;
}

// The ground's colour in this weather, lit, before the air. `hollow` runs from -1 on a ridge to 1 in
// a gully, and `dry_land` is 0 under water.
fn lit_ground(material: Material, offset_m: vec3f, print: Footprint, slope: f32, hollow: f32, dry_land: f32, light: Light) -> vec3f {
    return lit(material, offset_m, light);
}

// The tilt that raindrops' rings give to water, along x and z.
fn rain_rings(offset_m: vec3f, pixel_m: f32) -> vec2f {
    return vec2f(0.0);
}
