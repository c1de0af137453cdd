// Shades the terraces' walls: bedded rock, under a lip of whatever covers the cap above.

#include "base/scramble.wgsl"
#include "render/backdrop.wgsl"
#include "render/caves/shelter.wgsl"
#include "render/paints.wgsl"
#include "render/sward.wgsl"
#include "render/terraces/place.wgsl"
#include "render/weathered.wgsl"

// The rock of terraced land's walls.
// @param cliff_colour: color = #b3a488
// Its darker beds.
// @param cliff_beds: color = #8b7a66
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

// One block of the rock.
struct Slab {
    // From -1 to 1: its tilt along the wall and up it, its shade, and how far its edges are worn.
    luck: vec4f,
    // How far its nearest joint is, and the way there.
    inset: f32,
    outward: vec2f,
}

// The Voronoi cell round a place, on a jittered lattice. A texture of them would blur close up.
fn slab_at(at: vec2f) -> Slab {
    var offsets = mat2x2f(vec2f(9.0), vec2f(9.0));
    var own = 0u;
    for (var index = 0; index < 9; index++) {
        let step = vec2f(f32(index % 3), f32(index / 3)) - 1.0;
        let corner = bitcast<vec2u>(vec2i(floor(at) + step));
        let bits = scramble(corner.x + 0x9e3779b9u * corner.y);
        let offset = step + unpack2x16unorm(bits) - fract(at);
        if dot(offset, offset) < dot(offsets[0], offsets[0]) {
            offsets = mat2x2f(offset, offsets[0]);
            own = bits;
        } else if dot(offset, offset) < dot(offsets[1], offsets[1]) {
            offsets[1] = offset;
        }
    }
    let outward = normalize(offsets[1] - offsets[0] + 1e-6);
    return Slab(unpack4x8snorm(scramble(own)), dot(0.5 * (offsets[0] + offsets[1]), outward), outward);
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
    let chips = wall_noise(crag_noise, at, vec2f(15.0, 8.0), pixel);
    const SLAB = vec2f(2.3, 5.5);
    let slab = slab_at((at + vec2f(0.25 * ragged.a + 0.1 * chips.r, 0.12 * chips.r)) / SLAB);
    // Slabs fade before they are too small to draw, and their joints sooner.
    let shown = saturate(1.6 - pixel);
    let inset = slab.inset * SLAB.x;
    // Most joints are closed, or it would pass for masonry.
    let width = 0.07 * saturate(3.0 * ragged.r + 1.5 * broad.a - 0.05);
    let joint = (1.0 - edge(inset - width, 0.7 * pixel + 0.01)) * saturate(width / (0.5 * pixel + 0.015));
    let bevel = (1.0 - edge(inset - 0.24 - 0.14 * slab.luck.w - 0.25 * chips.r, pixel + 0.02)) * saturate(0.5 / pixel - 0.5);
    // Each slab has slipped a little, so the beds step at its joints.
    let bed = wall_noise(cloud_noise, vec2f(at.x, at.y + 1.2 * broad.r + 0.3 * shown * slab.luck.y), vec2f(700.0, 13.0), 0.5 * pixel);
    let in_bed = bed.r + 0.04 * chips.a - 0.04;
    let ledge = edge(in_bed, 0.01 + 0.5 * pixel);
    let parting = (1.0 - smoothstep(0.0, 0.035 + 0.5 * pixel, abs(in_bed))) * saturate(0.04 / pixel);

    let grain = mix(0.4, 1.0, look.texture);
    var tilt = cliff_relief * (shown * (vec2f(0.42, 0.2) * slab.luck.xy - 0.6 * bevel * slab.outward) + grain * (0.3 * chips.gb + vec2f(0.0, 0.3 * bed.b)));
    var albedo = mix(cliff_colour, cliff_beds, saturate(0.55 * ledge + 0.25 + 0.6 * broad.a + 0.3 * bed.a));
    // Upper edges catch the sky, even in shade.
    let carved = shown * (0.14 * slab.luck.z + 0.22 * bevel * slab.outward.y) - 0.45 * joint - 0.2 * parting + grain * (0.22 * chips.r + 0.1 * chips.a);
    albedo *= max(1.0 + cliff_relief * carved, 0.3);

    let turf = turf_at(position_m.xz - out.xz * land.spacing_m);
    let hang = cliff_turf * mix(0.15, max(0.45 + 0.7 * ragged.r + 0.35 * ragged.a + 0.3 * chips.r, 0.14), turf.a);
    let under = down - min(hang, 0.5 * (up + down));
    let lip = 1.0 - edge(under, 0.6 * pixel);
    // The lip shades the rock under it, and the toe is earthy and sees less sky.
    let overhung = saturate(cliff_turf) * turf.a * (1.0 - smoothstep(0.0, 0.45 + pixel, under));
    let low = 1.0 - smoothstep(0.0, 1.5 + broad.r, up);
    albedo = mix(albedo, 0.5 * (albedo + turf.rgb), 0.5 * low * turf.a) * (1.0 - 0.4 * overhung) * (1.0 - 0.2 * low);
    albedo = graded(mix(albedo, turf.rgb * (0.95 + 0.3 * chips.a), lip));
    // It rolls over the brink.
    tilt = mix(tilt, vec2f(0.3 * tilt.x, -0.5 - 1.5 * saturate(-under / max(hang, 1e-3))), lip);

    let above_water_m = position_m.y - water_level(source_of(cell_at(position_m.xz))).x;
    let splashed = 1.0 - smoothstep(0.1, 0.5 + 0.4 * ragged.r + 1.5 * water_look.whitecaps, above_water_m);
    var material = Material(soaked(albedo, splashed), normalize(out - onward * tilt.x - vec3f(0.0, tilt.y, 0.0)), 0.4 * splashed, vec3f(0.0));
    material = weathered(material, point.offset_m);

    // The light map is too coarse to have the wall in it, so it is read a little way out.
    let map = light_map_aloft(point.offset_m + out * 1.5 * land.light_texel_m);
    var light = light_on_ground(point.offset_m, out, map);
    light.open = mix(light.open, 1.0, 0.5) * (1.0 - 0.25 * low);
    let colour = through_air(lit(material, point.offset_m, light), point.offset_m, 0.0);
    return vec4f(into_horizon(colour, normalize(point.offset_m), point.offset_m), 1.0);
}
