// What covers the ground, and its colour.

#include "render/maps.wgsl"

// All that is known of the ground under a pixel. Shares run from 0 to 1.
struct Ground {
    position_m: vec3f,
    normal: vec3f,
    // From 0 at the lowest dry ground to 1 at the summit.
    altitude: f32,
    // Rise over run.
    slope: f32,
    // Positive on ridges and negative in hollows, from about -1 to 1: over a gully's width, a
    // spur's and a hill's.
    bulge: vec3f,
    // The logarithm of the drained area: 1 is the whole world, and 0 a millionth of it.
    flow: f32,
    sediment: f32,
    moisture: f32,
    rockiness: f32,
    // Height above the sea or lake beside it; very large away from any.
    above_water_m: f32,
    // How far away it is, and how much of it the pixel covers.
    distance_m: f32,
    pixel_m: f32,
}

struct Material {
    albedo: vec3f,
    normal: vec3f,
}

// Cloudy noise at four scales: a region, a hillside, a field and a footstep.
struct Mottle {
    region: vec4f,
    hillside: vec4f,
    field: vec4f,
    step: vec4f,
}

const LUSH_GRASS = vec3f(0.095, 0.205, 0.036);
const MEADOW = vec3f(0.225, 0.285, 0.052);
const DRY_GRASS = vec3f(0.365, 0.315, 0.095);
const MOOR = vec3f(0.235, 0.185, 0.085);
const BROADLEAF = vec3f(0.060, 0.135, 0.028);
const CONIFER = vec3f(0.022, 0.072, 0.038);
const WARM_ROCK = vec3f(0.335, 0.262, 0.200);
const COOL_ROCK = vec3f(0.175, 0.168, 0.178);
const SCREE = vec3f(0.345, 0.312, 0.268);
const SAND = vec3f(0.640, 0.530, 0.340);
const SNOW = vec3f(0.760, 0.780, 0.820);

fn mottle_at(print: Footprint, pixel_m: f32) -> Mottle {
    var mottle: Mottle;
    mottle.region = noise(cloud_noise, print, 0.83 * land.size_m, vec2f(0.92, 0.38));
    mottle.hillside = noise(cloud_noise, print, 0.083 * land.size_m, vec2f(0.47, -0.88));
    // The finer two have faded to nothing by the time that they are left out.
    if pixel_m < 6.0 {
        mottle.field = noise(cloud_noise, print, 97.0, vec2f(-0.71, 0.71)) * saturate(2.0 - pixel_m / 3.0);
    }
    if pixel_m < 0.4 {
        mottle.step = noise(cloud_noise, print, 5.3, vec2f(0.17, 0.98)) * saturate(2.0 - pixel_m / 0.2);
    }
    return mottle;
}

// A step from 0 to 1 about zero.
fn edge(value: f32, softness: f32) -> f32 {
    return smoothstep(-softness, softness, value);
}

fn tilted(normal: vec3f, by: vec2f) -> vec3f {
    return normalize(normal + vec3f(by.x, 0.0, by.y));
}

fn over(under: Material, top: Material, share: f32) -> Material {
    return Material(mix(under.albedo, top.albedo, share), mix(under.normal, top.normal, share));
}

fn grass(ground: Ground, mottle: Mottle, damp: f32, cold: f32) -> Material {
    let green = damp + 0.14 * mottle.hillside.a + 0.2 * mottle.field.r + 0.16 * mottle.step.a;
    var albedo = mix(mix(DRY_GRASS, MEADOW, smoothstep(0.1, 0.5, green)), LUSH_GRASS, smoothstep(0.45, 0.95, green));
    albedo = mix(albedo, MOOR, 0.75 * smoothstep(0.42, 0.72, cold - 0.25 * (green - 0.5)));
    albedo *= 1.0 + 0.14 * mottle.field.a + 0.3 * mottle.step.r;
    return Material(albedo, tilted(ground.normal, -0.07 * mottle.hillside.gb - 0.13 * mottle.field.gb - 0.3 * mottle.step.gb));
}

// Woods are drawn crown by crown, so that they break up into single trees at their edges.
fn wooded(under: Material, ground: Ground, mottle: Mottle, print: Footprint, density: f32, cold: f32) -> Material {
    let crown_m = min(11.0, land.size_m / 160.0);
    // Close up, a painted crown would be seen to be flat: it gives way to undergrowth.
    let standing = smoothstep(8.0, 45.0, ground.distance_m / crown_m);
    let crowns = noise(cell_noise, print, 32.0 * crown_m, vec2f(0.87, 0.5));
    let rim = (crowns.r + 0.15) * standing;
    let share = edge(density + 0.085 * crowns.a * standing - 0.07 * rim + 0.06 * mottle.field.r, mix(0.2, 0.03, standing));
    var albedo = mix(BROADLEAF, CONIFER, saturate(2.2 * cold + 0.5 * mottle.hillside.a + 0.35 * crowns.a * standing));
    albedo *= (1.0 - 0.85 * rim) * (1.0 + 0.25 * mottle.hillside.r + 0.35 * mottle.step.r);
    let canopy = Material(albedo, tilted(under.normal, 1.1 * crowns.gb * standing - 0.25 * mottle.hillside.gb));
    return over(under, canopy, share * mix(0.6, 1.0, standing));
}

// Crags are projected from two sides, so that nothing stretches down a cliff.
fn crags(ground: Ground, across_m: vec3f, down_m: vec3f, tile_m: f32) -> vec4f {
    let p = ground.position_m;
    let facing = ground.normal.xz * ground.normal.xz + 1e-4;
    let share = smoothstep(0.3, 0.7, facing.x / (facing.x + facing.y));
    // Each view looks a little downward, so that level rock is not streaked.
    let east = mat3x2f(vec2f(0.0, -0.5 * sign(ground.normal.x)), vec2f(0.0, 0.7), vec2f(1.0, 0.0));
    let south = mat3x2f(vec2f(1.0, 0.0), vec2f(0.0, 0.7), vec2f(0.0, -0.5 * sign(ground.normal.z)));
    let from_east = noise(cloud_noise, Footprint(east * p, east * across_m, east * down_m), tile_m, vec2f(1.0, 0.0));
    let from_south = noise(cloud_noise, Footprint(south * p, south * across_m, south * down_m), tile_m, vec2f(1.0, 0.0));
    return mix(vec4f(from_south.gb * south, from_south.r), vec4f(from_east.gb * east, from_east.r), share);
}

fn rock(ground: Ground, mottle: Mottle, across_m: vec3f, down_m: vec3f) -> Material {
    var relief = crags(ground, across_m, down_m, land.size_m / 24.0);
    if FINE && ground.pixel_m < 2.0 {
        relief += 0.8 * crags(ground, across_m, down_m, 41.0) * saturate(2.0 - ground.pixel_m);
    }
    // Beds dip and fold, so that they never trace the contours.
    let beds_m = 0.45 * land.relief_m + 8.0;
    let dip = vec3f(0.16, 1.0, -0.11) / beds_m;
    let bed = dot(ground.position_m, dip) + 0.1 * mottle.region.a + 0.014 * mottle.hillside.r + 0.006 * relief.w;
    let strata = textureSampleGrad(cloud_noise, tiling, vec2f(bed, 0.05 * mottle.region.r), vec2f(dot(across_m, dip), 0.0), vec2f(dot(down_m, dip), 0.0)) * 2.0 - 1.0;
    let cliff = smoothstep(0.6, 1.2, ground.slope / land.steep_slope);

    var albedo = mix(COOL_ROCK, WARM_ROCK, saturate(0.55 + 0.5 * mottle.region.r + 0.75 * strata.r * cliff + 0.3 * ground.bulge.y));
    albedo *= 1.0 + 0.3 * relief.w + 0.35 * strata.g * cliff + 0.25 * ground.bulge.x + 0.2 * mottle.step.r;
    let ledges = vec3f(0.0, 0.45 * strata.g * cliff, 0.0);
    return Material(albedo, normalize(ground.normal - 0.6 * relief.xyz - ledges));
}

// `across_m` and `down_m` are how far the ground moves from one pixel to the next.
fn ground_material(ground: Ground, mottle: Mottle, across_m: vec3f, down_m: vec3f) -> Material {
    let print = Footprint(ground.position_m.xz, across_m.xz, down_m.xz);
    let steep = ground.slope / land.steep_slope;
    let gully = smoothstep(0.2, 0.6, ground.flow);
    let shaded = -ground.normal.z;

    // Only real mountains reach the snow. Aspect, shelter and noise keep each belt off the contours.
    let alpine = mix(0.55, 1.0, smoothstep(150.0, 1200.0, land.relief_m));
    let cold = ground.altitude * alpine + 0.09 * shaded + 0.1 * mottle.region.a + 0.045 * mottle.hillside.r;
    let damp = 0.42 + 0.45 * (ground.moisture - 0.5) + 0.3 * gully + 0.22 * shaded + 0.2 * mottle.region.r
        - dot(ground.bulge, vec3f(0.14, 0.2, 0.16)) + 0.1 * ground.sediment;

    var material = grass(ground, mottle, damp, cold);

    let woods = 0.5 * (damp - 0.5) + 0.3 * smoothstep(0.05, 0.45, steep) - 0.16 - 0.1 * ground.sediment
        + 0.24 * mottle.region.a + 0.24 * mottle.hillside.r - 0.9 * smoothstep(0.3, 0.72, cold);
    if woods > -0.3 && ground.above_water_m > 0.0 {
        material = wooded(material, ground, mottle, print, woods - 0.3 * saturate(1.0 - ground.above_water_m / (0.5 * land.shallows_m)), cold);
    }

    let rough = 0.16 * mottle.hillside.a + 0.16 * mottle.field.r + 0.07 * mottle.step.r;
    let bare = steep - 1.32 + 1.05 * smoothstep(0.25, 0.9, cold) + 0.3 * (ground.rockiness - 0.5) + rough;
    let scree = edge(bare + 0.08 - 0.35 * ground.bulge.y - 0.2 * ground.bulge.x, 0.12) * smoothstep(0.25, 0.5, cold);
    material = over(material, Material(SCREE * (1.0 + 0.15 * mottle.field.a + 0.4 * mottle.step.a), material.normal), 0.85 * scree);
    let outcrop = edge(bare + 0.45 * ground.bulge.x + 0.3 * ground.bulge.y - 0.3 * ground.sediment, 0.06) * smoothstep(0.2, 0.5, steep);
    if outcrop > 0.0 {
        material = over(material, rock(ground, mottle, across_m, down_m), outcrop);
    }

    let drifts = cold - 0.7 + 0.06 * shaded - 0.12 * ground.bulge.x - 0.14 * ground.bulge.y
        - 0.3 * smoothstep(0.8, 1.5, steep + 2.0 * (ground.normal.y - material.normal.y)) + 0.12 * rough;
    material = over(material, Material(SNOW, mix(ground.normal, material.normal, 0.35)), edge(drifts, 0.012));

    let tide_m = land.shallows_m * (0.26 + 0.3 * mottle.region.r + 0.12 * mottle.hillside.r + 0.07 * mottle.field.r + 0.02 * mottle.step.r);
    let beach = edge(max(tide_m, 0.04 * land.shallows_m) - ground.above_water_m, 0.02 * land.shallows_m + 0.1 * ground.pixel_m * ground.slope);
    let wet = 1.0 - 0.3 * saturate(1.0 - ground.above_water_m / (0.04 * land.shallows_m));
    let strand = mix(SAND, COOL_ROCK, smoothstep(0.35, 0.9, steep)) * wet * (1.0 + 0.08 * mottle.field.a + 0.08 * mottle.step.r);
    material = over(material, Material(strand, tilted(ground.normal, -0.08 * mottle.step.gb)), beach);
    return Material(max(material.albedo, vec3f(0.0)), normalize(material.normal));
}
