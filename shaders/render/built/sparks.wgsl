// What hangs in the air over a town: smoke, the haloes of lanterns, and windows too far off to draw.

#include "render/built/site.wgsl"
#include "render/lighting.wgsl"

// Its twin is in `built/survey.rs`.
struct Spark {
    // In its site's own frame.
    position_m: vec3f,
    // Its site, with its sort in the low byte.
    tag: u32,
}

@group(1) @binding(3) var<storage, read> sparks: array<Spark>;

const CHIMNEY = 0u;
const LANTERN = 1u;
const PUFFS = 14u;
const PUFF_LIFE_S = 16.0;

struct SparkPoint {
    @builtin(position) pixel: vec4f,
    // From -1 to 1.
    @location(0) within: vec2f,
    // Premultiplied.
    @location(1) @interpolate(flat) colour: vec4f,
    // Where it reads the noise, and how far that frays it.
    @location(2) @interpolate(flat) fray: vec3f,
}

struct Blob {
    offset_m: vec3f,
    radius_m: f32,
    colour: vec4f,
    fray: vec3f,
}

fn puff(site: Site, top_m: vec3f, index: u32) -> Blob {
    let age = fract(cycle_of(state.clock_s, 1.0 / PUFF_LIFE_S) + f32(index) / f32(PUFFS) + site.dice);
    let dice = fract(vec2f(0.618, 0.755) * f32(index) + 17.0 * site.dice);
    // Young puffs are small, so they are kept close together.
    let way = age * (0.35 + 0.65 * age);
    let wind = state.wind_direction * min(state.wind_m_per_s, 9.0);
    let drift_m = wind * 1.8 * way * sqrt(way) + way * (1.2 * dice - 0.6 + 0.7 * sin(TAU * site.dice + way * vec2f(7.0, 5.0)));
    let offset_m = top_m + vec3f(drift_m.x, 0.15 + 11.0 * way / (1.0 + 0.09 * length(wind)), drift_m.y);
    let fades = smoothstep(0.0, 0.04, age) * pow(1.0 - age, 1.6) * (1.0 - smoothstep(0.6, 1.0, length(top_m) / showing.smoke_reach_m));
    let light = state.ambient + 0.45 * state.key * distant_light(offset_m, light_map_aloft(offset_m));
    let colour = through_air(vec3f(0.36, 0.37, 0.4) * light, offset_m, 0.0);
    return Blob(offset_m, 0.36 + 2.3 * way, vec4f(colour, 1.0) * 0.5 * fades, vec3f(dice + 0.1 * age, 1.0));
}

fn glow(site: Site, at_m: vec3f, sort: u32) -> Blob {
    let distance_m = length(at_m);
    let pixel_m = distance_m * frame.pixel_radians;
    var light = 0.22 * showing.dusk;
    var radius_m = 0.75;
    var nearer_m = 0.4 + 2.0 * pixel_m;
    if sort != LANTERN {
        // It stands for the windows of a whole house, once those are about a pixel.
        light = 0.5 * smoothstep(0.0, 0.04, showing.lit_share - site.dice) * smoothstep(0.5, 1.2, pixel_m);
        nearer_m += site.radius_m;
    }
    // Dimmed more gently than its area grows, as the eye sees a far light.
    let least_m = 1.8 * pixel_m;
    light *= mix(1.0, 3.0, smoothstep(0.3, 1.0, least_m / radius_m)) * pow(min(radius_m / least_m, 1.0), 0.6);
    let shrink = max(1.0 - nearer_m / distance_m, 0.3);
    return Blob(at_m * shrink, max(radius_m, least_m) * shrink, vec4f(light * CANDLE * air_to(at_m, 0.0).clear, 0.0), vec3f(0.0));
}

// The instance is a spark. A chimney has six vertices for each puff.
@vertex
fn place_spark(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SparkPoint {
    read_params();
    let spark = sparks[index];
    let site = sites[spark.tag >> 8u];
    let at_m = offset_at(site, spark.position_m);
    var blob: Blob;
    if (spark.tag & 255u) == CHIMNEY {
        blob = puff(site, at_m, vertex / 6u);
    } else {
        blob = glow(site, at_m, spark.tag & 255u);
    }
    // What is about to pass through the camera would fill the picture.
    let colour = blob.colour * showing.shown * smoothstep(1.0, 3.0, length(blob.offset_m) / blob.radius_m);
    let corner = vec2f(vec2u(0x32u >> (vertex % 6u), 0x2cu >> (vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let radius_m = select(0.0, blob.radius_m, colour.r > 1e-4);
    let offset_m = blob.offset_m + radius_m * (normalize(frame.right) * corner.x + normalize(frame.up) * corner.y);
    return SparkPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), corner, colour, blob.fray);
}

@fragment
fn shade_spark(point: SparkPoint) -> @location(0) vec4f {
    read_params();
    let rim = saturate(1.0 - dot(point.within, point.within));
    let wisps = textureSampleLevel(cloud_noise, tiling, point.fray.xy + 0.16 * point.within, 1.0).r;
    return point.colour * mix(rim * rim * rim, rim * smoothstep(0.0, 0.9, rim + 2.0 * wisps - 1.25), point.fray.z);
}
