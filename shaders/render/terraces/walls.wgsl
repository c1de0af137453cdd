// Shades the terraces' walls: bedded rock, under a lip of whatever covers the cap above.

#include "render/backdrop.wgsl"
#include "render/caves/shelter.wgsl"
#include "render/paints.wgsl"
#include "render/sward.wgsl"
#include "render/terraces/place.wgsl"
#include "render/weathered.wgsl"

// The rock of terraced land's walls.
// @param cliff_colour: color = #b9a184
// Its darker beds.
// @param cliff_beds: color = #8f7663
// How deeply it is broken into crags.
// @param cliff_relief: f32 = 1 [0, 2]
// How far the cap's turf hangs over it.
// @param cliff_turf: f32 = 1 [0, 4]

struct WallPoint {
    @builtin(position) pixel: vec4f,
    // From the camera.
    @location(0) offset_m: vec3f,
    @location(1) facing: vec2f,
    // Along the border, up from the toe, and down from the top.
    @location(2) on_wall_m: vec3f,
}

@vertex
fn place_wall(@location(0) position_m: vec3f, @location(1) facing: vec2f, @location(2) along_m: f32, @location(3) span_m: vec2f) -> WallPoint {
    let offset_m = terrace_offset_m(position_m);
    let on_wall_m = vec3f(along_m, position_m.y - span_m.x, span_m.y - position_m.y);
    return WallPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), offset_m, facing, on_wall_m);
}

// Noise from -1 to 1 that repeats every `tile` along the wall and up it.
fn wall_noise(map: texture_2d<f32>, at: vec2f, tile: vec2f, pixel: f32) -> vec4f {
    return textureSampleLevel(map, tiling, at / tile, log2(300.0 * pixel / min(tile.x, tile.y))) * 2.0 - 1.0;
}

// The colour of the ground on top, without its texture; and how much of it is alive.
fn turf_at(place_m: vec2f) -> vec4f {
    const MEADOW = vec3f(0.114, 0.195, 0.034);
    let cell = cell_at(place_m);
    let blend = blend_at(cell);
    let life = mix(vec3f(1.0), life_at(cell, 0).rgb / MEADOW, 0.85);
    var sum = vec4f(0.0);
    for (var index = 0; index < 4; index++) {
        let paint = look.paints[blend.paints[index]];
        let share = blend.shares[index] * blend.shares[index];
        sum += share * vec4f(mix(paint.colour, paint.second, 0.35) * mix(vec3f(1.0), life, paint.living), saturate(8.0 * paint.living));
    }
    sum /= max(dot(blend.shares, blend.shares), 1e-6);
    let colour = in_season(sum.rgb, local_climate(cell).seasonal * sum.a * saturate(0.9 + look.fallen));
    return vec4f(mix(colour, (look.plant_palette * vec4f(colour, 0.0)).rgb, sum.a), sum.a);
}

@fragment
fn shade_wall(point: WallPoint) -> @location(0) vec4f {
    read_params();
    if outside_holes_m(point.offset_m.xz) < 0.0 {
        discard;
    }
    let position_m = frame.camera + point.offset_m;
    let out = normalize(vec3f(point.facing.x, 0.0, point.facing.y));
    let onward = vec3f(-out.z, 0.0, out.x);
    // Lengths are in units that suit the world's size: metres on an island 900 m across.
    let unit_m = clamp(land.size_m / 900.0, 0.5, 8.0);
    let pixel = length(point.offset_m) * frame.pixel_radians / unit_m;
    let at = vec2f(point.on_wall_m.x, position_m.y) / unit_m;
    let up = point.on_wall_m.y / unit_m;
    let down = point.on_wall_m.z / unit_m;

    let broad = wall_noise(cloud_noise, at, vec2f(190.0, 90.0), pixel);
    let ragged = wall_noise(cloud_noise, vec2f(at.x, point.on_wall_m.z + position_m.y), vec2f(23.0, 61.0), pixel);
    let pillars = wall_noise(crag_noise, at, vec2f(34.0, 110.0), pixel);
    let blocks = wall_noise(crag_noise, at + 40.0, vec2f(19.0, 13.0), pixel);
    let bed = wall_noise(cloud_noise, vec2f(at.x, at.y + 1.2 * broad.r + 0.5 * pillars.a), vec2f(900.0, 26.0), 0.5 * pixel);

    let rough = cliff_relief * mix(0.5, 1.0, look.texture);
    var tilt = rough * (vec2f(1.5, 0.35) * pillars.gb + 0.5 * blocks.gb + vec2f(0.0, 0.6 * bed.b));
    var albedo = mix(cliff_colour, cliff_beds, smoothstep(-0.2, 0.25, bed.r + 0.4 * broad.a));
    albedo *= max(1.0 + rough * (0.5 * pillars.r + 0.16 * pillars.a + 0.22 * blocks.r + 0.08 * blocks.a), 0.3);

    let turf = turf_at(position_m.xz - out.xz * land.spacing_m);
    let hang = cliff_turf * mix(0.15, max(0.45 + 0.7 * ragged.r + 0.35 * ragged.a - 0.4 * pillars.r, 0.14), turf.a);
    let under = down - min(hang, 0.5 * (up + down));
    let lip = 1.0 - edge(under, 0.6 * pixel);
    // The lip shades the rock under it, and the toe is earthy and sees less sky.
    let overhung = saturate(cliff_turf) * turf.a * (1.0 - smoothstep(0.0, 0.45 + pixel, under));
    let low = 1.0 - smoothstep(0.0, 1.5 + broad.r, up);
    albedo = mix(albedo, 0.5 * (albedo + turf.rgb), 0.5 * low * turf.a) * (1.0 - 0.5 * overhung) * (1.0 - 0.2 * low);
    albedo = graded(mix(albedo, turf.rgb * (0.95 + 0.3 * blocks.a), lip));
    // It rolls over the brink.
    tilt = mix(tilt, vec2f(0.3 * tilt.x, -0.5 - 1.5 * saturate(-under / max(hang, 1e-3))), lip);

    let above_water_m = position_m.y - water_level(source_of(cell_at(position_m.xz))).x;
    let splashed = 1.0 - smoothstep(0.1, 0.5 + 0.4 * ragged.r + 1.5 * water_look.whitecaps, above_water_m);
    var material = Material(soaked(albedo, splashed), normalize(out - onward * tilt.x - vec3f(0.0, tilt.y, 0.0)), 0.4 * splashed, vec3f(0.0));
    material = weathered(material, point.offset_m);

    // The light map is too coarse to have the wall in it, so it is read a little way out.
    let map = light_map_aloft(point.offset_m + out * 1.5 * land.light_texel_m);
    var light = light_on_ground(point.offset_m, out, map);
    light.open *= 1.0 - 0.3 * low;
    let colour = through_air(lit(material, point.offset_m, light), point.offset_m, 0.0);
    return vec4f(into_horizon(colour, normalize(point.offset_m), point.offset_m), 1.0);
}
