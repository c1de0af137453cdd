// Shades the ground, with the beds of its rivers, lakes and sea.

#include "render/backdrop.wgsl"
#include "render/facets.wgsl"
#include "render/ground.wgsl"
#include "render/patches.wgsl"
#include "render/rivers.wgsl"
#include "render/screen.wgsl"
#include "render/seen.wgsl"
#include "render/weathered.wgsl"
#include "hooks/ground.wgsl"

// At low quality the patches are shaded as they are drawn.
@fragment
fn shade_terrain(point: GroundPoint) -> @location(0) vec4f {
    read_params();
    return vec4f(terrain_light(point, dpdx(point.offset_m), dpdy(point.offset_m)), 1.0);
}

// Otherwise their depth comes first, and `spread.wgsl` follows.
@fragment
fn shade_from_depth(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let depths = depths_at(vec2i(point.pixel.xy));
    // It is drawn twice: for distant pixels and the sky, and then for close ones.
    let is_close = frame.clip_from_offset[3].z * frame.pixel_radians < look.close_pixel_m * greatest(depths);
    if greatest(depths) == 0.0 || is_close != CLOSE {
        if CLOSE {
            discard;
        }
        return vec4f(0.0, 0.0, 0.0, -1000.0);
    }
    let seen = ground_seen(point.pixel.xy, depths);
    return vec4f(terrain_light(GroundPoint(point.pixel, seen[0]), seen[1], seen[2]), depth_tag(greatest(depths)));
}

// `across_m` and `down_m` are how far the ground moves from one pixel to the next.
fn terrain_light(point: GroundPoint, across_m: vec3f, down_m: vec3f) -> vec3f {
    let distance_m = length(point.offset_m);
    let ray = point.offset_m / distance_m;
    let pixel_m = distance_m * frame.pixel_radians;
    var position_m = frame.camera + point.offset_m;
    let print = Footprint(position_m.xz, across_m.xz, down_m.xz);
    let source = source_of(cell_at(position_m.xz));
    let fine = fine_at(point.offset_m);

    // The shore is found on the true surface, so that it does not creep as the mesh changes.
    let water = water_level(source);
    if water.x > DRY_M && abs(position_m.y - water.x) < 12.0 * pixel_m {
        position_m.y = settled_m(spline_m(source.cell), source) + fine.rise_m;
    }
    let is_sea = is_sea_level(water.x);
    let depth_m = water.x - position_m.y;

    var colour = water_look.deep * state.ambient;
    if depth_m < water_look.bed_m {
        var spot = Spot(point.offset_m, across_m, down_m, vec3f(0.0));
        var facet: Facet;
        var grain_m = pixel_m;
        if look.facet_m > 0.0 {
            // All of a facet is painted as its centre would be, from far enough away to hide any texture.
            facet = facet_at(position_m.xz, source);
            grain_m = max(look.facet_m, 0.4);
            spot = Spot(point.offset_m + vec3f(facet.to_centre_m.x, facet.height_m - position_m.y, facet.to_centre_m.y), vec3f(grain_m, 0.0, 0.0), vec3f(0.0, 0.0, grain_m), vec3f(0.0));
        }
        let painted_m = frame.camera + spot.offset_m;
        let mottle = mottle_at(Footprint(painted_m.xz, spot.across_m.xz, spot.down_m.xz), spot.offset_m, grain_m);
        // Nudging each lookup by a fraction of a cell hides the grid's straight lines.
        var nudged = source;
        nudged.cell += source.flip * facet.to_centre_m / land.spacing_m + 0.3 * (mottle.field.ra + mottle.thicket.ra) * min(vec2f(1.0), 20.0 / land.spacing_m);
        var shape = vec4f(facet.rise, 0.0, length(facet.rise));
        if look.facet_m == 0.0 {
            shape = with_fine(shape_at(nudged, print), fine);
        }
        let cover = textureSampleLevel(cover_map, bilinear, map_uv(cover_map, nudged.cell), 0.0);
        let light = light_map_at(position_m.xz + (nudged.cell - source.cell) * land.spacing_m);

        let channel_m = channel_place_m(print.at, source);
        let river = river_in(channel_near(channel_m), Footprint(channel_m, print.across, print.down), distance_m);
        let inland = inland_share(source);

        var ground: Ground;
        ground.riverbed = river.bed * inland;
        ground.position_m = painted_m;
        ground.normal = normalize(vec3f(-shape.x, 1.0, -shape.y));
        ground.altitude = (position_m.y - land.base_m) / land.relief_m;
        ground.slope = shape.w;
        ground.bulge = clamp(vec3f(shape.z, light.ba) * vec3f(3.0, 3.2, 2.2) / land.steep_slope, vec3f(-1.0), vec3f(1.0));
        ground.sediment = cover.r;
        ground.flow = cover.g;
        ground.moisture = cover.b;
        ground.rockiness = cover.a;
        let above_sea_m = select(position_m.y, painted_m.y, look.facet_m > 0.0) - land.sea_level_m;
        ground.above_sea_m = select(-DRY_M, select(abs(above_sea_m), above_sea_m, is_sea), land.has_sea > 0.0);
        ground.above_lake_m = select(-depth_m + land.shallows_m * step(depth_m, 0.0) * (1.0 - smoothstep(0.0, 0.2, water.y)), -DRY_M, is_sea);
        // Ripples keep a strip round a lake bare.
        ground.riverbed = max(ground.riverbed, saturate(0.8 - ground.above_lake_m / (land.shallows_m * (0.03 + 0.025 * mottle.field.a))) * saturate(1.0 + 9.0 * ground.above_lake_m / land.shallows_m));
        ground.above_lake_m = min(ground.above_lake_m, 0.25 * land.shallows_m * river.ashore + (1.0 - river.bed) * land.shallows_m);
        ground.distance_m = distance_m;
        ground.pixel_m = grain_m;

        var material = ground_material(ground, mottle, nudged.cell, spot);
        material.albedo *= 1.0 + 0.08 * facet.shade;
        material.albedo = ground_colour(material.albedo, ground);
        let dry_land = f32(depth_m <= 0.0) * (1.0 - river.covered * inland);
        colour = lit_ground(material, point.offset_m, print, ground.slope, -ground.bulge.x, dry_land, light_on_ground(point.offset_m, ground.normal, light));
    }
    colour = through_air(colour, point.offset_m, mist_beyond(source.beyond_m));
    return into_backdrop(colour, ray, point.offset_m, source.beyond_m);
}
