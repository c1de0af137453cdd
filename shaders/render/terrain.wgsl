// Shades the ground, and the water that lies over it.

#include "render/backdrop.wgsl"
#include "render/ground.wgsl"
#include "render/patches.wgsl"
#include "hooks/ground.wgsl"

// Ripples throw back a little more sky than a lake does.
const STREAM_SPARKLE = vec3f(0.035, 0.055, 0.075);

// How much of a pixel a stream covers, how near its bank the pixel is, and how deep from 0 to 1.
fn stream_at(source: Source, print: Footprint, slope: f32) -> vec3f {
    let texel = textureSampleLevel(stream_map, bilinear, map_uv(stream_map, source.cell), 0.0);
    let offset_m = (texel.rg * 2.0 - 1.0) * land.stream_reach_m;
    // Midway between two streams the offsets cancel, but the blended length stays large.
    let away_m = max(length(offset_m), (texel.b - 0.2) * land.stream_reach_m * 1.5);
    let half_width_m = 0.5 * land.widest_stream_m * texel.a / (1.0 + 2.5 * slope);
    let toward = offset_m / max(length(offset_m), 1e-6);
    let pixel_m = max(length(vec2f(dot(print.across, toward), dot(print.down, toward))), min(length(print.across), length(print.down))) + 1e-4;
    let covered = (min(away_m + 0.5 * pixel_m, half_width_m) - max(away_m - 0.5 * pixel_m, -half_width_m)) / pixel_m;
    let bank = 1.0 - smoothstep(half_width_m, 1.7 * half_width_m + 0.5 * pixel_m + 1e-3, away_m);
    let deep = saturate(1.0 - (away_m - pixel_m) / (half_width_m + 1e-3));
    return vec3f(saturate(covered), bank * saturate(2.0 * half_width_m / pixel_m), deep) * (1.0 - smoothstep(0.7, 0.95, texel.b));
}

@fragment
fn shade_terrain(point: GroundPoint) -> @location(0) vec4f {
    read_params();
    let across_m = dpdx(point.offset_m);
    let down_m = dpdy(point.offset_m);
    let distance_m = length(point.offset_m);
    let ray = point.offset_m / distance_m;
    let pixel_m = distance_m * frame.pixel_radians;
    var position_m = frame.camera + point.offset_m;
    let print = Footprint(position_m.xz, across_m.xz, down_m.xz);
    let source = source_of(cell_at(position_m.xz));

    // The shore is found on the true surface, so that it does not creep as the mesh changes.
    let water = water_level(source);
    if water.x > DRY_M && abs(position_m.y - water.x) < 12.0 * pixel_m {
        position_m.y = settled_m(spline_m(source.cell), source);
    }
    let is_sea = land.has_sea > 0.0 && water.x == land.sea_level_m;
    var depth_m = water.x - position_m.y;
    if has_open_sea() && is_sea {
        // The shelf drops away toward the world's rounded rim, so that no square shows.
        let square = position_m.xz * position_m.xz / (land.half_size_m * land.half_size_m);
        let out = square * square * square;
        depth_m *= 1.0 + 6.0 * land.is_island * smoothstep(0.3, 1.0, out.x + out.y) * saturate(depth_m / land.shallows_m);
        depth_m += 20.0 * land.shallows_m * smoothstep(0.3, 1.0, source.beyond_m / land.surround_reach_m);
    }

    var colour = vec3f(0.0);
    var albedo = SAND;
    var wet = f32(depth_m > 0.0);
    var fall = 0.0;
    var stream = vec3f(0.0);
    if depth_m < 3.0 * land.shallows_m {
        let mottle = mottle_at(print, pixel_m);
        // Nudging each lookup by a fraction of a cell hides the grid's straight lines.
        var nudged = source;
        nudged.cell += 0.3 * mottle.field.ra * min(vec2f(1.0), 20.0 / land.spacing_m);
        let shape = shape_at(nudged, print);
        let cover = textureSampleLevel(cover_map, bilinear, map_uv(cover_map, nudged.cell), 0.0);
        let light = light_at(position_m.xz + (nudged.cell - source.cell) * land.spacing_m);

        var ground: Ground;
        ground.position_m = position_m;
        ground.normal = normalize(vec3f(-shape.x, 1.0, -shape.y));
        ground.altitude = (position_m.y - land.base_m) / land.relief_m;
        ground.slope = shape.w;
        ground.bulge = clamp(vec3f(shape.z, light.ba) * vec3f(3.0, 3.2, 2.2) / land.steep_slope, vec3f(-1.0), vec3f(1.0));
        ground.sediment = cover.r;
        ground.flow = cover.g;
        ground.moisture = cover.b;
        ground.rockiness = cover.a;
        let above_sea_m = position_m.y - land.sea_level_m;
        ground.above_sea_m = select(-DRY_M, select(abs(above_sea_m), above_sea_m, is_sea), land.has_sea > 0.0);
        ground.above_lake_m = select(-depth_m + land.shallows_m * (1.0 - smoothstep(0.0, 0.5, water.y)), -DRY_M, is_sea);
        ground.distance_m = distance_m;
        ground.pixel_m = pixel_m;

        let material = ground_material(ground, mottle, across_m, down_m);
        stream = stream_at(source, print, ground.slope) * step(source.beyond_m, 0.3 * land.size_m);
        albedo = ground_colour(mix(material.albedo, 1.4 * SILT, 0.6 * stream.y), ground);
        colour = albedo * irradiance(material.normal, light);

        fall = ground.slope;
        let rise_m = abs(dot(shape.xy, print.across)) + abs(dot(shape.xy, print.down));
        let feather_m = min(rise_m, land.shallows_m) + 0.01 * land.shallows_m;
        wet = saturate(depth_m / feather_m + 0.3) * smoothstep(0.0, 0.1, water.y);
    }

    var offset_m = point.offset_m;
    if wet + stream.x > 0.0 {
        // A stream is shallow water whose level is the ground's own.
        let level_m = select(position_m.y, water.x, wet > 0.0);
        let crossing = crossing_of(ray, level_m);
        depth_m = max(depth_m, (0.12 + 0.8 * stream.z) * stream.x * land.shallows_m);
        var body = water_over(albedo, depth_m, is_sea) + STREAM_SPARKLE * stream.x * (1.0 - wet);
        if is_sea && wet > 0.0 && depth_m < land.shallows_m {
            body = mix(body, FOAM, surf(crossing, depth_m, fall));
        }
        let fetch = select(0.25, 0.35 + 0.65 * smoothstep(0.0, 2.0 * land.shallows_m, depth_m), is_sea);
        let swell = mix(1.0, fetch, wet);
        let submerged = frame.camera.y < level_m;
        let surface = select(water_surface(crossing, body, swell), body * frame.ambient, submerged);
        colour = mix(colour, surface, max(wet, stream.x));
        offset_m = select(mix(offset_m, crossing.offset_m, wet), offset_m, submerged);
    }
    colour = through_air(colour, ray, air_between(offset_m) + mist_beyond(source.beyond_m));
    return vec4f(into_backdrop(colour, ray, source.beyond_m), 1.0);
}
