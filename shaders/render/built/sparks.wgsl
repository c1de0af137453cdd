// What hangs in the air over a town: smoke, the light of lanterns, and windows too far off to draw.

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
// As in `built/night.rs`.
const LANTERN_LIGHT = vec3f(8.0, 3.7, 1.0);
const POOL_RADIUS_M = 12.0;

struct SparkPoint {
    @builtin(position) pixel: vec4f,
    // From -1 to 1.
    @location(0) within: vec2f,
    // Premultiplied.
    @location(1) @interpolate(flat) colour: vec4f,
    // For a puff, where it reads the noise; for a pool, its lantern's offset. Then its shape.
    @location(2) @interpolate(flat) shape: vec4f,
}

struct Blob {
    offset_m: vec3f,
    radius_m: f32,
    colour: vec4f,
    shape: vec4f,
}

const HALO = 0.0;
const PUFF = 1.0;
const POOL = 2.0;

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
    return Blob(offset_m, 0.36 + 2.3 * way, vec4f(colour, 1.0) * 0.5 * fades, vec4f(dice + 0.1 * age, 0.0, PUFF));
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
    return Blob(at_m * shrink, max(radius_m, least_m) * shrink, vec4f(light * CANDLE * air_to(at_m, 0.0).clear, 0.0), vec4f(HALO));
}

// The light round a lantern that has no lamp. It falls on the scene's depth, as if on grey stone.
fn pool(at_m: vec3f) -> Blob {
    const STONE = vec3f(0.2, 0.18, 0.15);
    let distance_m = length(at_m);
    let share = smoothstep(LAMP_FADE_START * showing.lamps_end_m, showing.lamps_end_m, distance_m);
    let shrink = max(1.0 - POOL_RADIUS_M / distance_m, 0.3);
    let light = STONE * LANTERN_LIGHT * share * showing.dusk * air_to(at_m, 0.0).clear;
    return Blob(at_m * shrink, POOL_RADIUS_M * shrink, vec4f(light, 0.0), vec4f(at_m, POOL));
}

// The instance is a spark. It has six vertices for each puff, or for its glow and then its pool.
@vertex
fn place_spark(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> SparkPoint {
    read_params();
    let spark = sparks[index];
    let site = sites[spark.tag >> 8u];
    let at_m = offset_at(site, spark.position_m);
    var blob: Blob;
    if (spark.tag & 255u) == CHIMNEY {
        blob = puff(site, at_m, vertex / 6u);
    } else if vertex < 6u {
        blob = glow(site, at_m, spark.tag & 255u);
    } else if (spark.tag & 255u) == LANTERN {
        blob = pool(at_m);
    }
    // What is about to pass through the camera would fill the picture.
    let colour = blob.colour * showing.shown * smoothstep(1.0, 3.0, length(blob.offset_m) / max(blob.radius_m, 1e-3));
    let corner = vec2f(vec2u(0x32u >> (vertex % 6u), 0x2cu >> (vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let radius_m = select(0.0, blob.radius_m, colour.r > 1e-4);
    let offset_m = blob.offset_m + radius_m * (normalize(frame.right) * corner.x + normalize(frame.up) * corner.y);
    return SparkPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), corner, colour, blob.shape);
}

@fragment
fn shade_spark(point: SparkPoint) -> @location(0) vec4f {
    read_params();
    let rim = saturate(1.0 - dot(point.within, point.within));
    if point.shape.w == HALO {
        return point.colour * rim * rim * rim;
    }
    if point.shape.w == PUFF {
        let wisps = textureSampleLevel(cloud_noise, tiling, point.shape.xy + 0.16 * point.within, 1.0).r;
        return point.colour * rim * smoothstep(0.0, 0.9, rim + 2.0 * wisps - 1.25);
    }
    let seen_m = seen_at(point.pixel.xy);
    let normal = cross(step_from(seen_m, point.pixel.xy, vec2f(0.0, 1.0)), step_from(seen_m, point.pixel.xy, vec2f(1.0, 0.0)));
    let to_lantern_m = point.shape.xyz - seen_m;
    let square_m2 = dot(to_lantern_m, to_lantern_m);
    let fade = saturate(1.0 - square_m2 / (POOL_RADIUS_M * POOL_RADIUS_M));
    let caught = saturate(dot(normal, to_lantern_m) * inverseSqrt(dot(normal, normal) * square_m2 + 1e-20));
    // Wider and flatter than a lamp's, so that streets glow from afar.
    return point.colour * fade * (0.25 + 1.6 * caught) / (square_m2 + 7.0);
}

// The opaque scene at a pixel. The sky is a long way off, but not so far as to overflow.
fn seen_at(pixel: vec2f) -> vec3f {
    let depth = textureLoad(scene_depth, vec2i(clamp(pixel, vec2f(0.0), frame.size_px - 1.0)), 0).r;
    return ray_through(pixel) * min(ahead_of_camera_m(depth), 1e5);
}

// A pixel's step along its own surface: the shorter of those to its two neighbours.
fn step_from(seen_m: vec3f, pixel: vec2f, way: vec2f) -> vec3f {
    let onward_m = seen_at(pixel + way) - seen_m;
    let back_m = seen_m - seen_at(pixel - way);
    return select(back_m, onward_m, dot(onward_m, onward_m) < dot(back_m, back_m));
}
