// Gathers what is known of the ground at a place, for its pixels and for the grass that grows there.

#include "render/facets.wgsl"
#include "render/ground.wgsl"
#include "render/lighting.wgsl"
#include "render/rivers.wgsl"
#include "render/tiles.wgsl"
#include "render/water.wgsl"

struct Survey {
    ground: Ground,
    mottle: Mottle,
    // Where the cover is read.
    cell: vec2f,
    // A texel of `light_map`.
    light: vec4f,
    // The share of it that a river's water covers.
    under_river: f32,
}

// `water` is what `water_level` gives, and `grain_m` the size of the finest detail to show.
fn survey(spot: Spot, print: Footprint, position_m: vec3f, source: Source, fine: Fine, facet: Facet, water: vec2f, distance_m: f32, grain_m: f32) -> Survey {
    let is_sea = is_sea_level(water.x);
    let depth_m = water.x - position_m.y;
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
    return Survey(ground, mottle, nudged.cell, light, river.covered * inland);
}
