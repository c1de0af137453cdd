// Lays level water and far rivers over the opaque scene, from its depth alone.
//
// A ray that reaches a bed has come through the level plane above it, so that crossing is exact:
// nothing floats, and no shore can flicker. A far river lies on whatever ground is drawn.

#include "render/caves/shelter.wgsl"
#include "render/screen.wgsl"
#include "render/water/flow.wgsl"
#include "render/water/still.wgsl"

// How far a slope moves from one pixel to the next, along the ground.
fn print_on(bed: Bed, place_m: vec2f, rise: vec2f) -> Footprint {
    let normal = vec3f(-rise.x, 1.0, -rise.y);
    let facing = min(dot(bed.ray, normal), -0.02);
    let across = normalize(frame.right);
    let down = cross(bed.ray, across);
    return Footprint(place_m, (across - bed.ray * dot(across, normal) / facing).xz * bed.pixel_m, (down - bed.ray * dot(down, normal) / facing).xz * bed.pixel_m);
}

// The river at a pixel that its mesh does not draw, and its level.
fn far_river(bed: Bed, level_m: ptr<function, f32>) -> Sheen {
    let position_m = frame.camera + bed.offset_m;
    let place_m = channel_place_m(position_m.xz, bed.source);
    let channel = channel_near(place_m);
    if channel.point == 0u || channel.edge_m > 6.0 * bed.pixel_m {
        return Sheen();
    }
    let distance_m = length(bed.offset_m);
    let river = river_in(channel, print_on(bed, place_m, slope_of(bed).xy * bed.source.flip), distance_m);
    let depth_m = river.level_m - position_m.y;
    let half_m = river.current.half_width_m;
    // Where the ground is too coarse to hold its channel, a river lies on it.
    let sunk = smoothstep(0.0, half_m * (0.01 + 0.25 * river.current.drop) + 1e-6, depth_m) * f32(bed.source.beyond_m == 0.0);
    let is_meshed = river.meshed * sunk > 0.999 && river.ashore < -0.1;
    if river.covered == 0.0 || is_meshed || (sunk < 1.0 && !is_ground(bed, true_heights_m(bed).y)) {
        return Sheen();
    }
    *level_m = position_m.y + river.meshed * sunk * depth_m;
    var sheen = running_sheen(river.current, crossing_at(bed.ray, distance_m), mix(river.depth_m, depth_m, river.meshed * sunk), river.depth_m);
    sheen.cover = river.covered * inland_share(bed.source) * (1.0 - river.meshed * (1.0 - saturate(depth_m / 0.03 + 1.0 - river.meshed)) * f32(river.current.drop < 0.03));
    return sheen;
}

@fragment
fn shade_sheet(point: ScreenPoint) -> Laid {
    read_params();
    let bed = bed_at(point.pixel.xy);
    var water = vec2f(DRY_M, 0.0);
    if bed.depth > 0.0 {
        water = water_level(bed.source);
    } else if has_open_sea() && bed.ray.y + frame.horizon_dip < 0.0 {
        water = vec2f(land.sea_level_m, 1.0);
    }

    var sheen: Sheen;
    var crossing: Crossing;
    // A river takes on the look of the water that it runs into as that deepens.
    var still = 0.0;
    if water.x > DRY_M && water.x < frame.camera.y && bed.ray.y < 0.0 {
        let sounding = sounding_of(bed, water.x);
        if sounding.seen_m > -bed.pixel_m {
            crossing = crossing_of(bed.ray, water.x);
            let within = smoothstep(0.0, 0.1, water.y);
            still = within * saturate(sounding.seen_m / (0.12 * land.shallows_m));
            if water.x != water_look.swell_level_m || crossing.distance_m > 0.999 * SWELL_REACH_M {
                sheen = still_sheen(crossing, sounding, is_sea_level(water.x), 1e9);
                sheen.cover *= within;
            }
        }
    }
    var slant = abs(bed.ray.y);
    if still < 1.0 && bed.depth > 0.0 {
        var level_m = 0.0;
        let running = far_river(bed, &level_m);
        if running.cover > 0.0 {
            if sheen.cover == 0.0 {
                let distance_m = length(bed.offset_m);
                crossing = crossing_at(bed.ray, distance_m * select(1.0, saturate((level_m - frame.camera.y) / bed.offset_m.y), bed.offset_m.y < -0.01) + 0.01);
                slant = min(slant, 0.05);
            }
            sheen = mix_sheens(sheen, running, select((1.0 - still) * running.cover / max(sheen.cover, running.cover), 1.0, sheen.cover == 0.0));
        }
    }
    var laid: Laid;
    if sheen.cover > 0.0 && (bed.depth == 0.0 || in_cave(bed.offset_m) < 0.9) {
        laid = Laid(lit_water(sheen, crossing, bed, point.pixel.xy), depth_over(bed, crossing.offset_m, slant));
    } else {
        discard;
    }
    return laid;
}
