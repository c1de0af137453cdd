// The river at a pixel: the ground's pass lays its bed, and the water's pass fills it.

#include "render/maps.wgsl"

// See `water/channels.rs`.
@group(1) @binding(2) var<storage, read> channels: array<u32>;

const WORDS_A_POINT = 10u;
// A mesh has handed over to the sheet once its river is this few pixels wide. `water/surfaces.rs`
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

// Beyond the edge, rivers are mirrored with their valleys, and soon fade.
fn channel_place_m(place_m: vec2f, source: Source) -> vec2f {
    return select(place_m, source.cell * land.spacing_m - land.half_size_m, source.beyond_m > 0.0);
}

fn inland_share(source: Source) -> f32 {
    return 1.0 - smoothstep(0.0, 0.3 * land.size_m, source.beyond_m);
}

// The segment of a river that is nearest to a place.
struct Channel {
    // Its first point, or 0 if there is none near.
    point: u32,
    // From the segment, and how far along it that is.
    offset_m: vec2f,
    share: f32,
    edge_m: f32,
    // Where channels meet, the deeper one is the bed.
    deepest_m: f32,
}

fn channel_near(place_m: vec2f) -> Channel {
    var best = Channel(0u, vec2f(0.0), 0.0, 1e9, 0.0);
    let counts = vec2u(channels[0], channels[1]);
    if counts.x == 0u {
        return best;
    }
    let square = min(vec2u((place_m + land.half_size_m) / channel_word(2u)), counts - 1u);
    let bucket = 4u + square.y * counts.x + square.x;
    let end = channels[bucket + 1u];
    for (var item = channels[bucket]; item < end; item++) {
        let point = channels[item];
        let start = channel_disc(point);
        let step = channel_disc(point + WORDS_A_POINT) - start;
        let share = saturate(dot(place_m - start.xy, step.xy) / (dot(step.xy, step.xy) + 1e-9));
        let offset_m = place_m - start.xy - step.xy * share;
        let edge_m = length(offset_m) - start.z - step.z * share;
        if FINE && edge_m < 0.0 {
            let across = length(offset_m) / (start.z + step.z * share);
            best.deepest_m = max(best.deepest_m, along_segment(point + 4u, share) * (along_segment(point + 5u, share) - across * across));
        }
        if edge_m < best.edge_m {
            best = Channel(point, offset_m, share, edge_m, best.deepest_m);
        }
    }
    return best;
}

// `print` is at the place on the world that the pixel stands for.
fn river_in(channel: Channel, print: Footprint, distance_m: f32) -> River {
    var river: River;
    river.ashore = 1e6;
    let point = channel.point;
    if point == 0u {
        return river;
    }
    let away_m = length(channel.offset_m);
    let half_m = away_m - channel.edge_m;
    let heading = normalize(channel_disc(point + WORDS_A_POINT).xy - channel_disc(point).xy + 1e-6);
    let aside = vec2f(-heading.y, heading.x);
    let pixel_m = min(length(vec2f(dot(print.across, aside), dot(print.down, aside))) + 1e-4, 1.4 * channel_word(3u));
    let wet = along_segment(point + 5u, channel.share);
    let wet_half_m = half_m * sqrt(wet);
    // A stream narrower than a pixel is drawn a little bolder than it is, or it would vanish.
    let bold_half_m = max(wet_half_m, sqrt(wet_half_m * 0.9 * pixel_m));
    river.covered = share_within(away_m, bold_half_m, pixel_m);
    // Gravel bars come and go along each bank.
    let bars = noise(cloud_noise, print, 0.014 * land.size_m + 30.0, vec2f(0.6, 0.8));
    let bare_half_m = half_m * (1.0 + 1.8 * clamp(0.1 + bars.a + 0.3 * bars.r, 0.0, 0.5));
    river.bed = share_within(away_m, bare_half_m, pixel_m + 0.4 * half_m) * (1.0 - 0.8 * wet * saturate(pixel_m / half_m - 0.3));
    river.level_m = along_segment(point + 3u, channel.share);
    let across = max(away_m - 0.6 * pixel_m, 0.0) / half_m;
    river.depth_m = max(along_segment(point + 4u, channel.share) * (wet - across * across), channel.deepest_m);
    river.ashore = select(1e6, (away_m - wet_half_m) / half_m, wet > 0.0);
    river.meshed = along_segment(point + 8u, channel.share) * meshed_share(half_m, distance_m);
    let along_m = vec2f(along_segment(point + 7u, channel.share) + dot(channel.offset_m, heading), dot(channel.offset_m, aside));
    let speed_m_per_s = along_segment(point + 6u, channel.share) * max(1.0 - 0.6 * across * across, 0.0);
    river.current = Current(along_m, heading, speed_m_per_s, along_segment(point + 9u, channel.share), half_m);
    return river;
}
