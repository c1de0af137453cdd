// What covers the ground, and its colour.

#include "render/maps.wgsl"

// How far down the mountains the snow comes.
// @param snow: f32 = 0.5 [0, 1]
// How much of the ground is bare rock.
// @param bare_rock: f32 = 0.5 [0, 1]
// How much of the ground is coloured as woodland.
// @param woodland: f32 = 0.5 [0, 1]
// From parched grass to lush.
// @param lushness: f32 = 0.5 [0, 1]
// The colour of cliffs and scree.
// @param rock_colour: color = #6e6d6e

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
    // Height above the sea, and above the lake beside it; very large where there is none.
    above_sea_m: f32,
    above_lake_m: f32,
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

const LUSH_GRASS = vec3f(0.066, 0.140, 0.030);
const MEADOW = vec3f(0.140, 0.190, 0.044);
const DRY_GRASS = vec3f(0.215, 0.195, 0.078);
const MOOR = vec3f(0.150, 0.132, 0.066);
const SCRUB = vec3f(0.058, 0.095, 0.030);
const HEATHER = vec3f(0.062, 0.058, 0.036);
const BROADLEAF = vec3f(0.052, 0.100, 0.024);
const CONIFER = vec3f(0.022, 0.056, 0.030);
const SAND = vec3f(0.440, 0.365, 0.225);
const SILT = vec3f(0.120, 0.120, 0.075);
const SNOW = vec3f(0.560, 0.600, 0.680);

fn mottle_at(print: Footprint, pixel_m: f32) -> Mottle {
    var mottle: Mottle;
    mottle.region = noise(cloud_noise, print, 0.83 * land.size_m, vec2f(0.92, 0.38));
    mottle.hillside = noise(cloud_noise, print, 0.083 * land.size_m, vec2f(0.47, -0.88));
    // The finer two have faded to nothing by the time that they are left out.
    if pixel_m < 4.0 {
        mottle.field = noise(cloud_noise, print, 97.0, vec2f(-0.71, 0.71)) * saturate(2.0 - pixel_m / 2.0);
    }
    if pixel_m < 0.4 {
        mottle.step = grazed_noise(cloud_noise, print, 5.3, vec2f(0.17, 0.98)) * saturate(2.0 - pixel_m / 0.2);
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

// Noise drawn out along `heading`: its height, then its gradient.
fn streaks(print: Footprint, tile_m: f32, heading: vec2f) -> vec3f {
    let aside = vec2f(-heading.y, heading.x);
    let squeeze = transpose(mat2x2f(aside, 0.22 * heading));
    let texel = noise(cloud_noise, Footprint(squeeze * print.at, squeeze * print.across, squeeze * print.down), tile_m, vec2f(1.0, 0.0));
    return vec3f(texel.r, texel.g * aside);
}

// Grooves that run straight downhill, finer than the grid holds. Turning the noise with the slope
// would swirl it, so the two nearest of six fixed headings are blended.
fn rills_at(ground: Ground, print: Footprint) -> vec3f {
    let strength = smoothstep(0.15, 0.8, ground.slope / land.steep_slope);
    if strength == 0.0 {
        return vec3f(0.0);
    }
    let turn = atan2(ground.normal.z, ground.normal.x) * 12.0 / TAU + 12.0;
    let angles = ((floor(turn) + vec2f(0.0, 1.0)) % 6.0) * TAU / 12.0;
    let tile_m = land.size_m / 34.0;
    let before = streaks(print, tile_m, vec2f(cos(angles.x), sin(angles.x)));
    let after = streaks(print, tile_m, vec2f(cos(angles.y), sin(angles.y)));
    return strength * mix(before, after, smoothstep(0.2, 0.8, fract(turn)));
}

fn grass(ground: Ground, mottle: Mottle, print: Footprint, rills: vec3f, damp: f32, cold: f32) -> Material {
    let green = damp + lushness - 0.5 + 0.22 * mottle.hillside.a + 0.34 * mottle.field.r + 0.3 * mottle.step.a - 0.2 * rills.x;
    var albedo = mix(mix(DRY_GRASS, MEADOW, smoothstep(0.1, 0.5, green)), LUSH_GRASS, smoothstep(0.45, 0.95, green));
    let upland = smoothstep(0.28, 0.62, cold - 0.25 * (green - 0.5));
    albedo = mix(albedo, MOOR, 0.8 * upland);
    // Scrub and heather lie in ragged patches, thickest on slopes.
    let thickets = noise(cloud_noise, print, 290.0, vec2f(0.34, 0.94));
    let scrub = thickets.r + 0.5 * mottle.field.r + 0.25 * mottle.step.r + 0.35 * mottle.hillside.r - 0.3 * rills.x
        - 0.42 + 0.3 * saturate(2.0 * ground.slope) + 0.1 * upland;
    albedo = mix(albedo, mix(SCRUB, HEATHER, upland), 0.6 * edge(scrub, 0.1 + 0.015 * min(ground.pixel_m, 12.0)));
    albedo *= 1.0 + 0.16 * mottle.field.a + 0.35 * mottle.step.r;
    var bumps = 0.07 * mottle.hillside.gb + 0.13 * mottle.field.gb + 0.3 * mottle.step.gb + 0.4 * rills.yz + 0.16 * thickets.gb;
    if FINE && ground.pixel_m < 0.1 {
        // Underfoot there are tufts, and blades within them.
        let near = saturate(2.0 - ground.pixel_m / 0.05);
        let tufts = near * grazed_noise(cell_noise, print, 6.1, vec2f(0.6, 0.8));
        let blades = near * noise(cloud_noise, print, 0.83, vec2f(-0.8, 0.6));
        albedo *= (1.0 - 0.4 * tufts.r + 0.55 * blades.r) * (1.0 + vec3f(0.3, 0.14, 0.1) * tufts.a);
        bumps += 0.25 * blades.gb - 0.25 * tufts.gb;
    }
    return Material(albedo, tilted(ground.normal, -bumps));
}

// Woods are drawn crown by crown, so that they break up into single trees at their edges.
fn wooded(under: Material, ground: Ground, mottle: Mottle, print: Footprint, density: f32, cold: f32) -> Material {
    let crown_m = min(7.0, land.size_m / 160.0);
    // Close up, a painted crown would be seen to be flat: it gives way to undergrowth.
    let standing = smoothstep(25.0, 170.0, ground.distance_m / crown_m);
    let crowns = noise(cell_noise, print, 32.0 * crown_m, vec2f(0.87, 0.5));
    let stands = noise(cloud_noise, print, 61.0 * crown_m, vec2f(-0.26, 0.97));
    let rim = (crowns.r + 0.15) * standing;
    let ragged = 0.085 * crowns.a * standing - 0.07 * rim + 0.06 * mottle.field.r + 0.14 * stands.r;
    let share = edge(density + ragged, mix(0.2, 0.045, standing));
    var albedo = mix(BROADLEAF, CONIFER, saturate(2.0 * cold + 0.6 * mottle.hillside.a + 0.6 * stands.a + 0.35 * crowns.a * standing));
    albedo *= (1.0 - 0.6 * rim) * (1.0 + 0.25 * mottle.hillside.r + 0.3 * stands.r + 0.5 * mottle.field.a + 0.35 * mottle.step.r);
    let canopy = Material(albedo, tilted(under.normal, 0.9 * crowns.gb * standing - 0.5 * stands.gb));
    return over(under, canopy, share * mix(0.6, 1.0, standing));
}

// Broken rock: how it tilts the normal, how far it stands out, and its shade.
struct Crags {
    tilt: vec3f,
    height: f32,
    shade: f32,
}

// Crags are projected from two sides, so that nothing stretches down a cliff.
fn crags(ground: Ground, across_m: vec3f, down_m: vec3f, tile_m: f32, weight: f32) -> Crags {
    let p = ground.position_m;
    let facing = ground.normal.xz * ground.normal.xz + 1e-4;
    let share = smoothstep(0.4, 0.6, facing.x / (facing.x + facing.y));
    // Each view looks a little downward, so that level rock is not streaked.
    let east = mat3x2f(vec2f(0.0, -0.55 * sign(ground.normal.x)), vec2f(0.0, 0.5), vec2f(1.0, 0.0));
    let south = mat3x2f(vec2f(1.0, 0.0), vec2f(0.0, 0.5), vec2f(0.0, -0.55 * sign(ground.normal.z)));
    let from_east = noise(crag_noise, Footprint(east * p, east * across_m, east * down_m), tile_m, vec2f(0.96, 0.28));
    let from_south = noise(crag_noise, Footprint(south * p, south * across_m, south * down_m), tile_m, vec2f(0.96, -0.28));
    let plain = weight * mix(from_south.ra, from_east.ra, share);
    return Crags(weight * mix(from_south.gb * south, from_east.gb * east, share), plain.x, plain.y);
}

fn crags_at(ground: Ground, across_m: vec3f, down_m: vec3f) -> Crags {
    var tile_m = land.size_m / 23.0;
    var sum: Crags;
    var weight = 1.0;
    for (var octave = 0; octave < select(1, 3, FINE) && weight > 0.0; octave++) {
        let finer = crags(ground, across_m, down_m, tile_m, weight);
        let shares = select(vec3f(0.8, 0.6, 1.1), vec3f(1.0), octave == 0);
        sum = Crags(sum.tilt + shares.x * finer.tilt, sum.height + shares.y * finer.height, sum.shade + shares.z * finer.shade);
        tile_m /= 8.3;
        weight = saturate(2.0 - 60.0 * ground.pixel_m / tile_m);
    }
    return sum;
}

fn rock(ground: Ground, mottle: Mottle, rills: vec3f, broken: Crags, across_m: vec3f, down_m: vec3f) -> Material {
    // Beds dip and fold, so that they never trace the contours.
    let beds_m = 0.45 * land.relief_m + 8.0;
    let dip = vec3f(0.2, 1.0, -0.14) / beds_m;
    let bed = dot(ground.position_m, dip) + 0.1 * mottle.region.a + 0.014 * mottle.hillside.r + 0.008 * broken.height;
    let per_pixel = vec2f(dot(across_m, dip), dot(down_m, dip));
    let strata = noise(cloud_noise, Footprint(vec2f(bed, 0.05 * mottle.region.r), per_pixel, per_pixel), 1.0, vec2f(1.0, 0.0));
    let cliff = smoothstep(0.6, 1.2, ground.slope / land.steep_slope);

    let warmth = 0.5 * mottle.region.r + 0.8 * strata.r * cliff + 0.25 * broken.shade;
    var albedo = rock_colour * (1.0 + warmth * vec3f(0.42, 0.2, -0.05));
    albedo *= (1.0 + 0.55 * broken.height + 0.14 * broken.shade + 0.3 * rills.x) * (0.9 + 0.4 * strata.g * cliff + 0.2 * ground.bulge.x + 0.2 * mottle.step.r);
    let ledges = vec3f(0.5 * rills.y, 0.5 * strata.g * cliff, 0.5 * rills.z);
    return Material(albedo, normalize(ground.normal - 0.85 * broken.tilt - ledges));
}

// Sand beside the sea, and a thin margin of silt round a lake.
fn shores(under: Material, ground: Ground, mottle: Mottle) -> Material {
    let steep = ground.slope / land.steep_slope;
    let softness_m = 0.02 * land.shallows_m + 0.2 * ground.pixel_m * ground.slope;
    let tide_m = land.shallows_m * (0.1 + 0.3 * mottle.region.r + 0.16 * mottle.hillside.r + 0.04 * mottle.field.r + 0.01 * mottle.step.r);
    let wet = 1.0 - 0.3 * saturate(1.0 - ground.above_sea_m / (0.04 * land.shallows_m));
    let grain = 1.0 + 0.1 * mottle.field.a + 0.1 * mottle.step.r;
    let strand = mix(SAND, 0.8 * rock_colour, smoothstep(0.15, 0.5, steep + 0.3 * mottle.hillside.a)) * wet * grain;
    let normal = tilted(ground.normal, -0.08 * mottle.step.gb);
    let beach = edge(max(tide_m, 0.03 * land.shallows_m) + 0.5 * land.shallows_m * steep - ground.above_sea_m, softness_m);
    let margin = edge(0.02 * land.shallows_m - ground.above_lake_m, softness_m);
    return over(over(under, Material(strand, normal), beach), Material(SILT * grain, normal), margin);
}

// `across_m` and `down_m` are how far the ground moves from one pixel to the next.
fn ground_material(ground: Ground, mottle: Mottle, across_m: vec3f, down_m: vec3f) -> Material {
    let print = Footprint(ground.position_m.xz, across_m.xz, down_m.xz);
    let steep = ground.slope / land.steep_slope;
    let gully = smoothstep(0.2, 0.6, ground.flow);
    let shaded = -ground.normal.z;
    let rills = rills_at(ground, print);

    // Only real mountains reach the snow. Aspect, shelter and noise keep each belt off the contours.
    let alpine = mix(0.55, 1.0, smoothstep(150.0, 1200.0, land.relief_m)) + 0.3 * smoothstep(1600.0, 3000.0, land.relief_m);
    // Where much of the land is high, the belts move up, so that they still crown only the peaks.
    let altitude = pow(max(ground.altitude, 1e-4), mix(1.0, 2.1, smoothstep(0.33, 0.72, land.high_ground)));
    let cold = altitude * alpine + 0.06 * shaded + 0.07 * mottle.region.a + 0.045 * mottle.hillside.r;
    let damp = 0.42 + 0.45 * (ground.moisture - 0.5) + 0.3 * gully + 0.18 * shaded + 0.25 * mottle.region.r
        - dot(ground.bulge, vec3f(0.1, 0.16, 0.14)) + 0.1 * ground.sediment;

    var material = grass(ground, mottle, print, rills, damp, cold);

    let waterside = saturate(1.0 - min(ground.above_sea_m, 4.0 * ground.above_lake_m) / (0.6 * land.shallows_m));
    let woods = 0.4 * (damp - 0.5) + 0.2 * smoothstep(0.05, 0.45, steep) - 0.1 - 0.08 * ground.sediment + 1.6 * (woodland - 0.5)
        + 0.24 * mottle.region.a + 0.34 * mottle.hillside.r + 0.1 * rills.x - 0.9 * smoothstep(0.25, 0.7, cold) - 0.4 * waterside;
    if woods > -0.45 {
        material = wooded(material, ground, mottle, print, woods, cold);
    }

    let rough = 0.2 * mottle.hillside.a + 0.1 * mottle.field.r + 0.05 * mottle.step.r;
    let bare = steep - 1.42 + 1.25 * smoothstep(0.2, 0.85, cold) + 0.3 * (ground.rockiness - 0.5) + 2.4 * (bare_rock - 0.5) + rough;
    var proud = 0.0;
    if bare > -0.8 {
        let broken = crags_at(ground, across_m, down_m);
        proud = broken.height * smoothstep(-0.8, -0.4, bare);
        // Scree trails down the gullies, below the rock that it fell from.
        let scree = edge(bare + 0.1 - 0.3 * ground.bulge.y - 0.25 * ground.bulge.x - 0.35 * rills.x, 0.1) * smoothstep(0.22, 0.45, cold);
        let stones = rock_colour * vec3f(1.3, 1.26, 1.2) * (1.0 - 0.3 * rills.x + 0.15 * mottle.field.a + 0.5 * mottle.step.a);
        material = over(material, Material(stones, material.normal), 0.9 * scree * smoothstep(-0.8, -0.5, bare));
        let outcrop = bare - 0.05 + 0.16 * ground.bulge.x + 0.2 * ground.bulge.y - 0.3 * ground.sediment + 0.5 * proud + 0.15 * rills.x;
        let cover = edge(outcrop, 0.04) * smoothstep(0.2, 0.5, steep) * smoothstep(-0.8, -0.6, bare);
        if cover > 0.0 {
            material = over(material, rock(ground, mottle, rills, broken, across_m, down_m), cover);
        }
    }

    let drifts = cold - 1.42 + 1.4 * snow + 0.04 * shaded - 0.07 * ground.bulge.x - 0.09 * ground.bulge.y - 0.08 * rills.x - 0.1 * proud
        - 0.26 * smoothstep(0.7, 1.7, steep + 2.0 * (ground.normal.y - material.normal.y)) + 0.12 * rough;
    material = over(material, Material(SNOW, mix(ground.normal, material.normal, 0.3)), edge(drifts, 0.016));

    material = shores(material, ground, mottle);
    return Material(max(material.albedo, vec3f(0.0)), normalize(material.normal));
}
