// The sea or plain that runs from where the ground's mesh ends out to the horizon.

#include "render/water.wgsl"

// Mist hides all but a trace of it, so one colour serves every climate.
const FAR_PLAIN = vec3f(0.13, 0.13, 0.1);

// The last stretch before the horizon fades into the sky whatever the haze. The mesh's far corners
// can reach into it.
fn into_horizon(colour: vec3f, ray: vec3f, offset_m: vec3f) -> vec3f {
    let way_out = saturate(1.0 - (frame.horizon_m - length(offset_m.xz)) / land.size_m);
    if way_out == 0.0 {
        return colour;
    }
    return mix(into_haze(colour, ray, 0.8 * way_out * way_out), sky_colour(ray), smoothstep(0.35, 1.0, way_out));
}

fn backdrop(ray: vec3f, is_sea: bool) -> vec3f {
    let crossing = crossing_of(ray, select(land.surround_m, land.sea_level_m, is_sea));
    var colour = FAR_PLAIN * (state.ambient + state.key * state.key_direction.y);
    if is_sea {
        colour = water_surface(water_shine(crossing, 1.0, vec3f(0.0)), DEEP_WATER, 1.0);
    }
    let beyond_m = length(max(abs(crossing.print.at) - land.half_size_m, vec2f(0.0)));
    colour = through_air(colour, crossing.offset_m, mist_beyond(beyond_m));
    return into_horizon(colour, ray, crossing.offset_m);
}

// Fades the ground into the backdrop before its mesh ends. Under an open sea the two already match.
fn into_backdrop(colour: vec3f, ray: vec3f, offset_m: vec3f, beyond_m: f32) -> vec3f {
    let share = smoothstep(0.7, 0.98, beyond_m / land.surround_reach_m);
    if share == 0.0 || has_open_sea() {
        return into_horizon(colour, ray, offset_m);
    }
    return mix(into_horizon(colour, ray, offset_m), backdrop(ray, false), share);
}
