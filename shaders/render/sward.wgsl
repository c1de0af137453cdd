// The ground's side of the grass: where blades grow, the shade among them, the sheen of gusts, the
// seasons' colours, and the floor of a wood.

#include "render/grass/gusts.wgsl"
#include "render/paints.wgsl"
#include "render/seasons.wgsl"

// Whether the ground's colour is wanted for blades, and so without their shade.
override FOR_BLADES: bool = false;

struct Sward {
    // The share of tufts that grow.
    thickness: f32,
    height_m: f32,
}

// Of the place being shaded: `ground_material` sets it.
var<private> sward: Sward;

// `turf` is the share of the grounds that have blades, and that times their height.
fn sward_of(turf: vec2f, verdure: f32, boughs: f32, seasonal: f32) -> Sward {
    let thickness = smoothstep(0.3, 0.8, turf.x) * saturate(3.0 * verdure) * (1.0 - 0.6 * boughs);
    let flattened = 1.0 - 0.4 * seasonal * wintriness();
    return Sward(thickness, turf.y / max(turf.x, 1e-4) * (0.6 + 0.8 * verdure) * flattened);
}

// How far blades differ from the ground: 1 underfoot, and 0 where they end.
fn blade_contrast(distance_m: f32) -> f32 {
    let left = saturate(1.0 - distance_m / max(look.blade_reach_m, 1e-3));
    return left * left;
}

// What the blades' shade leaves to the ground between them, and to their own roots.
fn thatch(distance_m: f32) -> f32 {
    let near = blade_contrast(distance_m);
    return 1.0 - 0.62 * sward.thickness * sward.thickness * near * near * near;
}

fn in_season(albedo: vec3f, share: f32) -> vec3f {
    return mix(albedo, luminance(albedo) * look.grass_hue.rgb, share * look.grass_hue.a);
}

// Needles or dead leaves lie in patches under trees, and from autumn to spring everywhere under broadleaves.
fn forest_floor(albedo: vec3f, share: f32, shedding: f32, patches: f32) -> vec3f {
    const LITTER = vec3f(1.15, 0.8, 0.36);
    const FRESHLY_FALLEN = vec3f(2.1, 0.95, 0.2);
    let strewn = shedding * smoothstep(0.7, 0.84, state.season) * (1.0 - smoothstep(0.88, 1.0, state.season));
    let littered = saturate(0.3 + 0.9 * patches + 0.5 * max(strewn, shedding * look.fallen));
    return mix(albedo, luminance(albedo) * mix(LITTER, FRESHLY_FALLEN, strewn), 0.8 * share * littered);
}

// The key light that leaves pass down to the ground, which no shadow map knows of.
fn through_leaves(boughs: f32) -> vec3f {
    return boughs * state.key * sunny_share() * vec3f(0.085, 0.105, 0.03);
}

// Bent blades show their paler sides.
fn with_sheen(albedo: vec3f, place_m: vec2f, pixel_m: f32, share: f32) -> vec3f {
    let strength = share * look.sway * wind_force() * saturate(2.0 - pixel_m / 3.0);
    if strength <= 0.0 {
        return albedo;
    }
    return albedo + luminance(albedo) * vec3f(0.6, 0.7, 0.3) * strength * (gust_at(place_m, pixel_m) - 0.28);
}
