// Draws still water as a disc of moving waves: a pond, or the sea or lake round the camera.

#include "render/water/still.wgsl"

// `water/bodies.rs` has their twins. A vertex's index holds its spoke in the low byte, and its
// ring in the high one.
const DISC_RINGS = 160.0;
const DISC_SPOKES = 160.0;
const POND_STRIDE = 4.0;

struct BodyPoint {
    @builtin(position) pixel: vec4f,
    // From the camera.
    @location(0) offset_m: vec3f,
    @location(1) @interpolate(flat) body: vec4f,
}

// `body` is its middle, from the camera; then a pond's radius, or 0.
@vertex
fn place_body(@builtin(vertex_index) index: u32, @location(0) body: vec4f) -> BodyPoint {
    read_params();
    const FIRST_RING_M = 1.5;
    let is_pond = body.w > 0.0;
    let out = f32(index >> 8u) / DISC_RINGS;
    // Round the camera the rings spread as the pixels do. Both overreach, and are clipped by the pixel.
    let radius_m = 1.01 * select(FIRST_RING_M * (pow(SWELL_REACH_M / FIRST_RING_M + 1.0, out) - 1.0), body.w * out, is_pond);
    let step_m = select((radius_m + FIRST_RING_M) * select(2.0, 1.0, FINE), body.w * POND_STRIDE, is_pond) * TAU / DISC_SPOKES;
    let angle = TAU * f32(index & 0xffu) / DISC_SPOKES;
    var offset_m = body.xyz + radius_m * vec3f(cos(angle), 0.0, sin(angle));

    let place_m = frame.camera.xz + offset_m.xz;
    let source = source_of(cell_at(place_m));
    let depth_m = frame.camera.y + body.y - settled_m(bilinear_m(source.cell), source);
    let shares = swell_shares(!is_pond && is_sea_level(water_look.swell_level_m), depth_m) * saturate(1.0 - 3.0 * ice_share(place_m).x);
    let rise_m = swell_at(offset_m.xz, shares, step_m).x * (1.0 - smoothstep(0.6, 1.0, length(offset_m) / SWELL_REACH_M));
    // No crest rises over the eye.
    let headroom_m = max(-0.9 * body.y, 1e-3);
    offset_m.y += rise_m * inverseSqrt(1.0 + max(rise_m, 0.0) * rise_m / (headroom_m * headroom_m));
    return BodyPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), offset_m, body);
}

@fragment
fn shade_body(point: BodyPoint) -> Laid {
    read_params();
    let bed = bed_at(point.pixel.xy);
    let crossing = crossing_at(bed.ray, length(point.offset_m));
    let is_pond = point.body.w > 0.0;
    var level_m = frame.camera.y + point.body.y;
    var rim_m = point.body.w - distance(point.offset_m.xz, point.body.xz);
    var within = f32(rim_m > 0.0);
    if !is_pond {
        let water = water_level(source_of(cell_at(crossing.print.at)));
        level_m = water_look.swell_level_m;
        rim_m = 1e9;
        within = smoothstep(0.0, 0.1, water.y) * f32(water.x == level_m && crossing.distance_m < SWELL_REACH_M);
    }
    var laid: Laid;
    if within > 0.0 {
        let rise_m = point.offset_m.y - point.body.y;
        var sounding = sounding_of(bed, level_m);
        sounding.seen_m += rise_m;
        // Behind a crest the ray may pass on to land, which says nothing of the depth here.
        if rise_m > 0.0 && sounding.floor_m < rise_m && sounding.seen_m > 0.0 {
            let source = source_of(cell_at(crossing.print.at));
            sounding.floor_m = max(sounding.floor_m, level_m - settled_m(bilinear_m(source.cell), source));
        }
        if sounding.seen_m > -bed.pixel_m {
            var sheen = still_sheen(crossing, sounding, !is_pond && is_sea_level(level_m), rim_m);
            sheen.cover *= within;
            laid = Laid(lit_water(sheen, crossing, bed, point.pixel.xy), depth_over(bed, crossing.offset_m, abs(bed.ray.y)));
        }
    }
    if laid.colour.a == 0.0 {
        discard;
    }
    return laid;
}
