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

// Its sea is plain: the water's pass lays the real one over it, unless there is an overlay.
fn backdrop(ray: vec3f, is_sea: bool) -> vec3f {
    let crossing = crossing_of(ray, select(land.surround_m, land.sea_level_m, is_sea));
    var colour = FAR_PLAIN * (state.ambient + state.key * sunny_share() * state.key_direction.y);
    if is_sea {
        let body = water_look.deep * light_in_water(LEVEL, Light(sunny_share(), 1.0));
        colour = water_look.dimming * mix(body, water_look.sky * mix(state.zenith, state.horizon, 0.4), mirror_share(abs(ray.y)));
    }
    let beyond_m = length(max(abs(crossing.print.at) - land.half_size_m, vec2f(0.0)));
    colour = through_air(colour, crossing.offset_m, mist_beyond(beyond_m));
    return into_horizon(colour, ray, crossing.offset_m);
}

// How much of the ground has given way to the plain. Under an open sea none needs to.
fn backdrop_share(beyond_m: f32) -> f32 {
    return select(smoothstep(0.7, 0.98, beyond_m / land.surround_reach_m), 0.0, has_open_sea());
}

// Fades the ground into the backdrop before its mesh ends.
fn into_backdrop(colour: vec3f, ray: vec3f, offset_m: vec3f, beyond_m: f32) -> vec3f {
    let share = backdrop_share(beyond_m);
    if share == 0.0 {
        return into_horizon(colour, ray, offset_m);
    }
    return mix(into_horizon(colour, ray, offset_m), backdrop(ray, false), share);
}
