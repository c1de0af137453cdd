// The river at a pixel, and the look of running water.

#include "render/water.wgsl"

// See `water/channels.rs`.
@group(1) @binding(2) var<storage, read> channels: array<u32>;

const WORDS_A_POINT = 10u;
const RIVER_WATER = vec3f(0.008, 0.066, 0.085);
const RIVER_SWELL = 0.25;
// A mesh has handed over to the ground once its river is this few pixels wide. `water/surfaces.rs`
// has the twin.
const FEWEST_RIVER_PIXELS = 40.0;

// How water runs past a point.
struct Current {
    // From the source, and to the right of the middle.
    along_m: vec2f,
    // A unit x and z.
    heading: vec2f,
    speed_m_per_s: f32,
    // The fall in a metre.
    drop: f32,
    half_width_m: f32,
}

// Shares run from 0 to 1.
struct River {
    // The share of the pixel that is water, and that is bed or bare bank.
    covered: f32,
    bed: f32,
    level_m: f32,
    depth_m: f32,
    // From the water's edge, in half widths; large where there is no water.
    ashore: f32,
    // The share of the surface that the river's mesh draws.
    meshed: f32,
    current: Current,
}

fn channel_word(at: u32) -> f32 {
    return bitcast<f32>(channels[at]);
}

// A point's x, z and half width.
fn channel_disc(point: u32) -> vec3f {
    return vec3f(channel_word(point), channel_word(point + 1u), channel_word(point + 2u));
}

fn along_segment(at: u32, share: f32) -> f32 {
    return mix(channel_word(at), channel_word(at + WORDS_A_POINT), share);
}

fn meshed_share(half_width_m: f32, distance_m: f32) -> f32 {
    return smoothstep(1.0, 2.0, 2.0 * half_width_m / (FEWEST_RIVER_PIXELS * distance_m * frame.pixel_radians));
}

// The share of a pixel `pixel_m` across that lies within `half_m` of a line `away_m` from it.
fn share_within(away_m: f32, half_m: f32, pixel_m: f32) -> f32 {
    return saturate((min(away_m + 0.5 * pixel_m, half_m) - max(away_m - 0.5 * pixel_m, -half_m)) / pixel_m);
}

// `print` is at the place on the world that the pixel stands for.
fn river_at(print: Footprint, distance_m: f32) -> River {
    var river: River;
    river.ashore = 1e6;
    let counts = vec2u(channels[0], channels[1]);
    if counts.x == 0u {
        return river;
    }
    let square = min(vec2u((print.at + land.half_size_m) / channel_word(2u)), counts - 1u);
    let bucket = 4u + square.y * counts.x + square.x;
    let end = channels[bucket + 1u];
    var nearest_point = 0u;
    // The offset from its segment, how far along that it is, and the distance to its edge.
    var best = vec4f(0.0, 0.0, 0.0, 1e9);
    // Where channels meet, the deeper one is the bed.
    var deepest_m = 0.0;
    for (var item = channels[bucket]; item < end; item++) {
        let point = channels[item];
        let start = channel_disc(point);
        let step = channel_disc(point + WORDS_A_POINT) - start;
        let share = saturate(dot(print.at - start.xy, step.xy) / (dot(step.xy, step.xy) + 1e-9));
        let offset_m = print.at - start.xy - step.xy * share;
        let edge_m = length(offset_m) - start.z - step.z * share;
        if FINE && edge_m < 0.0 {
            let across = length(offset_m) / (start.z + step.z * share);
            deepest_m = max(deepest_m, along_segment(point + 4u, share) * (along_segment(point + 5u, share) - across * across));
        }
        if edge_m < best.w {
            best = vec4f(offset_m, share, edge_m);
            nearest_point = point;
        }
    }
    if nearest_point == 0u {
        return river;
    }

    let point = nearest_point;
    let away_m = length(best.xy);
    let half_m = away_m - best.w;
    let heading = normalize(channel_disc(point + WORDS_A_POINT).xy - channel_disc(point).xy + 1e-6);
    let aside = vec2f(-heading.y, heading.x);
    let pixel_m = min(length(vec2f(dot(print.across, aside), dot(print.down, aside))) + 1e-4, 1.4 * channel_word(3u));
    let wet = along_segment(point + 5u, best.z);
    let wet_half_m = half_m * sqrt(wet);
    // A stream narrower than a pixel is drawn a little bolder than it is, or it would vanish.
    let bold_half_m = max(wet_half_m, sqrt(wet_half_m * 0.9 * pixel_m));
    river.covered = share_within(away_m, bold_half_m, pixel_m);
    // Gravel bars come and go along each bank.
    let bars = noise(cloud_noise, print, 0.014 * land.size_m + 30.0, vec2f(0.6, 0.8));
    let bare_half_m = half_m * (1.0 + 1.8 * clamp(0.1 + bars.a + 0.3 * bars.r, 0.0, 0.5));
    river.bed = share_within(away_m, bare_half_m, pixel_m + 0.4 * half_m) * (1.0 - 0.8 * wet * saturate(pixel_m / half_m - 0.3));
    river.level_m = along_segment(point + 3u, best.z);
    let across = max(away_m - 0.6 * pixel_m, 0.0) / half_m;
    river.depth_m = max(along_segment(point + 4u, best.z) * (wet - across * across), deepest_m);
    river.ashore = select(1e6, (away_m - wet_half_m) / half_m, wet > 0.0);
    river.meshed = along_segment(point + 8u, best.z) * meshed_share(half_m, distance_m);
    let along_m = vec2f(along_segment(point + 7u, best.z) + dot(best.xy, heading), dot(best.xy, aside));
    let speed_m_per_s = along_segment(point + 6u, best.z) * max(1.0 - 0.6 * across * across, 0.0);
    river.current = Current(along_m, heading, speed_m_per_s, along_segment(point + 9u, best.z), half_m);
    return river;
}

// The colour of a river over its bed. From afar it clouds sooner, so that a brook reads as water.
fn river_over(bed: vec3f, river: River, pixel_m: f32) -> vec3f {
    let half_m = river.current.half_width_m;
    let far = saturate(1.5 * pixel_m / half_m);
    let depth = river.depth_m / (0.42 * pow(half_m, 0.6)) * (1.0 + 2.0 * far);
    let body = mix(RIVER_WATER, SHALLOW_WATER, exp(-2.5 * depth)) + far * vec3f(0.05, 0.11, 0.21);
    return mix(body, bed, exp(-depth * vec3f(3.4, 1.9, 1.8)));
}

// How a current tilts the surface along x and z, and the share of it that is white.
fn ripples(current: Current, pixel_m: f32) -> vec3f {
    // Noise is drawn out downstream.
    let print = Footprint(current.along_m * vec2f(0.4, 1.0), vec2f(0.7 * pixel_m, 0.0), vec2f(0.0, 0.7 * pixel_m));
    let swirls = noise(cloud_noise, print, 9.0 + land.size_m / 1500.0, vec2f(0.96, 0.28));
    let streaks = noise(cloud_noise, Footprint(print.at * vec2f(0.6, 1.0), print.across, print.down), 3.7, vec2f(1.0, 0.0));
    let rough = 0.12 + 0.13 * current.speed_m_per_s;
    let tilt = rough * (swirls.gb + 0.7 * streaks.gb) + vec2f(min(current.drop, 0.5), 0.0);
    let aside = vec2f(-current.heading.y, current.heading.x);
    // White water runs in tongues, with darker water between them.
    let tongues = noise(cloud_noise, Footprint(print.at * vec2f(0.5, 1.0), print.across, print.down), 19.0, vec2f(1.0, 0.0)).a;
    let churn = smoothstep(0.03, 0.7, current.drop * (1.0 + 1.6 * tongues));
    let white = smoothstep(-0.1, 1.3, 1.25 * sqrt(churn) - 0.42 + 0.8 * swirls.a + 0.9 * streaks.r + 0.7 * tongues);
    // It frays toward the banks.
    let frayed = smoothstep(1.0, 0.7, abs(current.along_m.y) / max(current.half_width_m, pixel_m) + 0.3 * swirls.a + 0.3 * tongues + 0.15 * streaks.a);
    let aerated = frayed * (0.1 * churn + 0.64 * white * saturate(0.12 + 8.0 * churn));
    return vec3f(current.heading * tilt.x + aside * tilt.y, aerated);
}
