// Raindrops and snowflakes round the camera.
//
// Nothing is stored. Space is tiled with boxes that all hold the same drops, moved by the clock and
// the wind's travel, and the copy of each that lies before the camera is drawn. There are boxes of
// four sizes: the larger are sparser, and their drops stand for many.

#include "base/scramble.wgsl"
#include "render/weather/falling.wgsl"

override SNOW: bool = false;

// Every box divides `WRAP_M` and half of `TRAVEL_WRAP_M`.
const SMALLEST_BOX_M = 4.0;

struct DropPoint {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) @interpolate(flat) colour: vec4f,
    // The short axis of a tumbling flake, times how much it is foreshortened.
    @location(2) @interpolate(flat) squash: vec2f,
}

fn shares_of(bits: u32) -> vec2f {
    return unpack2x16unorm(scramble(bits));
}

@vertex
fn place_drop(@builtin(vertex_index) vertex: u32) -> DropPoint {
    read_params();
    let index = vertex / 6u;
    let seed = 4u * index + select(0u, 0x1000000u, SNOW);
    let home = vec3f(shares_of(seed + 1u), shares_of(seed + 2u).x);
    let luck = unpack4x8unorm(scramble(seed + 3u));
    let layer = f32(index % 4u);
    let box_m = SMALLEST_BOX_M * exp2(layer + select(1.0, 0.0, SNOW && layer < 2.0));

    let fall_m_per_s = select(RAIN_M_PER_S, SNOW_M_PER_S, SNOW) * (0.75 + 0.5 * luck.x);
    let carried = select(RAIN_CARRIED, 1.0, SNOW);
    let blown = carried * state.wind_travel_m / box_m;
    let moved = vec3f(blown.x, -cycle_of(state.clock_s, fall_m_per_s / box_m), blown.y);
    let centre_m = 0.42 * box_m * frame.forward;
    let in_box = fract(home + moved - (frame.camera_wrapped + centre_m) / box_m) - 0.5;
    var offset_m = centre_m + in_box * box_m;
    let wind = carried * state.wind_m_per_s * state.wind_direction;
    var velocity = vec3f(wind.x, -fall_m_per_s, wind.y);
    var squash = vec2f(0.0);
    if SNOW {
        let sway = TAU * (cycle_of(state.clock_s, 0.2 + 0.4 * luck.y) + luck.z);
        offset_m += (0.1 + 0.012 * state.wind_m_per_s) * vec3f(cos(sway), 0.3 * sin(2.0 * sway), sin(sway + TAU * luck.w));
        let spin = TAU * (cycle_of(state.clock_s, 0.4 + luck.z) + luck.y);
        squash = vec2f(cos(spin), sin(spin)) * 0.9 * sin(3.0 * sway);
    }
    // Eddies keep the streaks from being ruled.
    velocity += (luck.yzw - 0.5) * 0.16 * length(wind);

    let exposure_s = select(0.022 + 0.009 * layer, 0.0015 + 0.0006 * state.wind_m_per_s, SNOW);
    let ends = mat2x3f(offset_m - 0.5 * exposure_s * velocity, offset_m + 0.5 * exposure_s * velocity);
    let start = frame.clip_from_offset * vec4f(ends[0], 1.0);
    let end = frame.clip_from_offset * vec4f(ends[1], 1.0);
    let ahead_m = min(start.w, end.w);

    // Drops join the pool one by one as the fall thickens, and each fades in.
    let amount = select(state.rain, state.snowfall, SNOW);
    let edges = saturate((0.5 - abs(in_box)) * 10.0);
    var opacity = saturate(12.0 * (amount - f32(index) / falling.pool)) * edges.x * edges.y * edges.z
        * smoothstep(0.08 * box_m, 0.16 * box_m, ahead_m);
    // From far overhead, the land matters more.
    opacity *= 1.0 - 0.7 * smoothstep(0.1, 1.0, frame.clearance_m / land.size_m);
    let position_m = frame.camera + offset_m;
    if opacity == 0.0 || position_m.y < water_level(source_of(cell_at(position_m.xz))).x {
        return DropPoint();
    }

    // What is thinner than a pixel is drawn a pixel wide, and fainter.
    let radius_m = select(0.001, 0.0048, SNOW) * pow(box_m / SMALLEST_BOX_M, 0.62) * (0.55 + 1.1 * luck.w * luck.w);
    let true_px = radius_m / (ahead_m * frame.pixel_radians);
    let radius_px = max(true_px, 1.0);
    let stroke = stroke_between(start, end, radius_px, quad_corner(vertex));
    let thinned = true_px / radius_px;
    opacity *= select(0.46 * pow(thinned, 0.9), 0.95 * thinned * inverseSqrt(1.0 + 0.5 * stroke.place.z), SNOW);
    let light = light_in_air(offset_m);
    let colour = mix(vec3f(luminance(light)), light, 0.6) * select(1.0, 1.25, SNOW);
    return DropPoint(stroke.clip, stroke.place, vec4f(colour, opacity), squash * saturate(true_px - 1.0));
}

@fragment
fn shade_drop(point: DropPoint) -> @location(0) vec4f {
    read_params();
    let away = from_spine(point.place);
    var cover: f32;
    if SNOW {
        cover = 1.0 - smoothstep(0.35, 1.0, length(away + point.squash * dot(away, point.squash)));
    } else {
        let along = point.place.x / (point.place.z + 1.0);
        cover = saturate(1.0 - length(away)) * (1.0 - along * along) * (1.3 + 0.6 * along);
    }
    return vec4f(point.colour.rgb, point.colour.a * cover);
}
