// Where structures stand: what all their passes share.

#include "render/built/stuffs.wgsl"
#include "render/shadows/cascades.wgsl"

// Its twin is in `built/survey.rs`.
struct Site {
    whole_m: vec3f,
    // From its origin to its furthest corner.
    radius_m: f32,
    rest_m: vec3f,
    // From 0 to 1.
    dice: f32,
    // What its sails turn about.
    hub_m: vec3f,
    // Its own x axis, in the world's x and z.
    across: vec2f,
}

// Its twin is in `built/mod.rs`.
struct Showing {
    // The distance at which each level but the last has given way to the next.
    ends_m: vec3f,
    // The distance beyond which no lantern has one of the scene's lamps.
    lamps_end_m: f32,
    // From 0 to 1, as they come and go.
    shown: f32,
    // From 0 by day to 1 once the lamps are lit.
    dusk: f32,
    // The share of windows with a light behind them.
    lit_share: f32,
    smoke_reach_m: f32,
}

@group(1) @binding(0) var<storage, read> sites: array<Site>;
@group(1) @binding(1) var<uniform> showing: Showing;

const LEVELS = 4u;
// The shares of their reach at which a level, and a lantern's lamp, start to give way.
const LEVEL_FADE_START = 0.88;
const LAMP_FADE_START = 0.6;
const SAIL_TURNS_PER_S = 0.07;
const CANDLE = vec3f(1.0, 0.46, 0.13);

fn turned_at(site: Site, vector: vec3f) -> vec3f {
    return vec3f(site.across.x * vector.x - site.across.y * vector.z, vector.y, site.across.y * vector.x + site.across.x * vector.z);
}

// A vector of a mill's sails, as far round as they have got.
fn spun(site: Site, vector: vec3f) -> vec3f {
    let angle = TAU * (site.dice + select(0.0, cycle_of(state.clock_s, SAIL_TURNS_PER_S), state.wind_strength > 0.0));
    return vec3f(mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * vector.xy, vector.z);
}

// The offset from the camera of a point in a structure's own frame.
fn offset_at(site: Site, position_m: vec3f) -> vec3f {
    let origin_m = offset_of(site.whole_m, site.rest_m);
    // From afar a house keeps about two pixels, and stands clear of ground that is drawn coarsely.
    let pixel_m = length(origin_m) * frame.pixel_radians;
    let growth = clamp(pixel_m / 4.0, 1.0, 1.7);
    let lift_m = 0.5 * clamp(pixel_m - 1.0, 0.0, 16.0);
    return origin_m + turned_at(site, position_m * growth) + vec3f(0.0, lift_m, 0.0);
}

// `tag` is a vertex's site, with its stuff in the low byte.
fn corner_offset_m(tag: u32, position_m: vec3f) -> vec3f {
    let site = sites[tag >> 8u];
    if (tag & 255u) == SAIL {
        return offset_at(site, site.hub_m + spun(site, position_m - site.hub_m));
    }
    return offset_at(site, position_m);
}
