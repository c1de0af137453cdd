// Shades the ground, with the beds of its rivers, lakes and sea.

#include "render/backdrop.wgsl"
#include "render/patches.wgsl"
#include "render/screen.wgsl"
#include "render/seen.wgsl"
#include "render/survey.wgsl"
#include "render/terraces/place.wgsl"
#include "render/weathered.wgsl"
#include "render/works/paving.wgsl"
#include "hooks/ground.wgsl"

// Its colour shows only in a chink that no shaded pixel touches.
fn unshaded() -> vec4f {
    return vec4f(0.08 * state.ambient, NO_GROUND);
}

// Structures are in the depth too. Whatever stands well above the ground in a town is one of them.
fn is_a_building(offset_m: vec3f) -> bool {
    // More than the ground's mesh ever strays from its surface there.
    const STRAY_M = 0.4;
    const STRAY_PX = 20.0;
    let position_m = frame.camera + offset_m;
    if is_terraced() || !are_works_near(position_m.xz, 0u) {
        return false;
    }
    let ground_m = spline_m(clamp(cell_at(position_m.xz), vec2f(0.0), land.cells)) + fine_at(offset_m).rise_m;
    let is_within = all(abs(position_m.xz) < land.half_size_m);
    return is_within && position_m.y - ground_m > STRAY_M + STRAY_PX * length(offset_m) * frame.pixel_radians;
}

// The patches' depth comes first, and `spread.wgsl` follows.
@fragment
fn shade_from_depth(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let pixel = shaded_pixel(vec2i(point.pixel.xy));
    let depths = depths_at(pixel);
    // It is drawn twice: for distant pixels and the sky, and then for close ones. Instance 1 takes all.
    let takes_all = point.instance == 1u;
    let is_close = frame.clip_from_offset[3].z * frame.pixel_radians < look.close_pixel_m * greatest(depths);
    if greatest(depths) == 0.0 || (is_close != CLOSE && !takes_all) {
        if CLOSE && !takes_all {
            discard;
        }
        return unshaded();
    }
    let seen = ground_seen(vec2f(pixel) + 0.5, depths);
    if is_a_building(seen[0]) {
        return unshaded();
    }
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
        let site = survey(spot, print, position_m, source, fine, facet, water, distance_m, grain_m);
        let ground = site.ground;
        var material = with_works(ground_material(ground, site.mottle, site.cell, spot), ground, site.mottle, spot, print);
        material.albedo *= 1.0 + 0.08 * facet.shade;
        material.albedo = ground_colour(material.albedo, ground);
        let dry_land = f32(depth_m <= 0.0) * (1.0 - site.under_river);
        colour = lit_ground(material, point.offset_m, print, ground.slope, worked.hollow - ground.bulge.x, dry_land, light_on_ground(point.offset_m, ground.normal, site.light));
    }
    colour = through_air(colour, point.offset_m, mist_beyond(source.beyond_m));
    return into_backdrop(colour, ray, point.offset_m, source.beyond_m);
}
