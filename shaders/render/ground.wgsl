// What covers the ground, and its colour.
//
// The cover gives soft shares of up to four grounds. Noise, the lie of the land and the height of
// each one's texture then decide which shows in a pixel, so that no border is a line. Textures,
// fine noise and small crags are left out once a pixel is too large to show them.

#include "render/grain.wgsl"
#include "render/material.wgsl"
#include "render/plants/reach.wgsl"
#include "render/seasons.wgsl"
#include "render/sward.wgsl"
#include "render/weather/lie.wgsl"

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
    // 1 in a river's channel, wet or dry, and fading over its banks.
    riverbed: f32,
    // How far away it is, and how much of it the pixel covers.
    distance_m: f32,
    pixel_m: f32,
}

// Cloudy noise at five scales, from a region down to a footstep.
struct Mottle {
    region: vec4f,
    hillside: vec4f,
    thicket: vec4f,
    field: vec4f,
    step: vec4f,
}

// The cover's colour for living ground that leaves a ground's own colours as they are.
const MEADOW = vec3f(0.114, 0.195, 0.034);
// What drought and damp multiply living ground's colour by.
const PARCHED = vec3f(1.45, 1.08, 1.55);
const LUSH = vec3f(0.62, 0.82, 0.8);

fn mottle_at(print: Footprint, offset_m: vec3f, pixel_m: f32) -> Mottle {
    var mottle: Mottle;
    mottle.region = noise(cloud_noise, print, 0.83 * land.size_m, vec2f(0.92, 0.38));
    mottle.hillside = noise(cloud_noise, print, 0.083 * land.size_m, vec2f(0.47, -0.88));
    // The finer ones have faded to nothing by the time that they are left out.
    if pixel_m < 16.0 {
        mottle.thicket = noise(cloud_noise, print, 290.0, vec2f(0.34, 0.94)) * saturate(2.0 - pixel_m / 8.0);
    }
    if pixel_m < 2.0 {
        mottle.field = noise(cloud_noise, print, 59.0, vec2f(-0.71, 0.71)) * saturate(2.0 - pixel_m);
    }
    if pixel_m < 0.3 {
        // A whole number of repeats, so that the camera's wrapping does not show.
        const REPEATS = vec2f(19.0, 107.0);
        let close = Footprint(frame.camera_wrapped.xz + offset_m.xz, print.across, print.down);
        mottle.step = noise(cloud_noise, close, WRAP_M / length(REPEATS), normalize(REPEATS)) * saturate(2.0 - pixel_m / 0.15);
    }
    return mottle;
}

// Noise drawn out along `heading`: its height, then its gradient.
fn streaks(print: Footprint, level: f32, heading: vec2f) -> vec3f {
    let aside = vec2f(-heading.y, heading.x);
    let texel = textureSampleLevel(cloud_noise, tiling, print.at * mat2x2f(aside, 0.22 * heading), level) * 2.0 - 1.0;
    return vec3f(texel.r, texel.g * aside);
}

// Grooves that run straight downhill, finer than the grid holds. Turning the noise with the slope
// would swirl it, so the two nearest of six fixed headings are blended.
fn rills_at(ground: Ground, print: Footprint) -> vec3f {
    let strength = smoothstep(0.15, 0.8, ground.slope / land.steep_slope) * look.texture;
    if strength == 0.0 {
        return vec3f(0.0);
    }
    let turn = atan2(ground.normal.z, ground.normal.x) * 12.0 / TAU + 12.0;
    let angles = ((floor(turn) + vec2f(0.0, 1.0)) % 6.0) * TAU / 12.0;
    let per_m = 34.0 / land.size_m;
    let scaled = Footprint(print.at * per_m, print.across, print.down);
    let level = log2(330.0 * per_m * ground.pixel_m);
    let before = streaks(scaled, level, vec2f(cos(angles.x), sin(angles.x)));
    let after = streaks(scaled, level, vec2f(cos(angles.y), sin(angles.y)));
    return strength * mix(before, after, smoothstep(0.2, 0.8, fract(turn)));
}

// Broken rock: how it tilts the normal, how far it stands out, its shade, and the bed that it is in.
struct Crags {
    tilt: vec3f,
    height: f32,
    shade: f32,
    bed: vec2f,
}

// One size of crags, which fades out before it is too small to see.
fn crag_layer(at_m: vec2f, per_m: f32, pixel_m: f32) -> vec4f {
    let texel = textureSampleLevel(crag_noise, tiling, at_m * per_m, log2(380.0 * per_m * pixel_m));
    return (texel * 2.0 - 1.0) * saturate(2.0 - 50.0 * pixel_m * per_m);
}

// Crags are projected from the side that the ground faces, so that nothing stretches down a cliff.
// Where the side changes, the seam passes for the edge of another crag.
fn crags_at(ground: Ground, mottle: Mottle) -> Crags {
    let normal = ground.normal;
    let east = abs(normal.x) > abs(normal.z) * (1.0 + 0.8 * mottle.thicket.a);
    // Each view looks a little downward, so that level rock is not streaked.
    let axes = mat2x3f(
        select(vec3f(0.96, -0.14, 0.0), vec3f(0.0, 0.14, 0.96), east),
        select(vec3f(0.28, 0.55, select(0.55, -0.55, normal.z > 0.0)), vec3f(select(0.55, -0.55, normal.x > 0.0), 0.55, -0.28), east));
    let at_m = ground.position_m * axes;
    let per_m = 1.0 / clamp(land.size_m / 23.0, 150.0, 2400.0);
    const FINER = vec4f(0.42, 0.7, 0.7, 1.2);
    var layers = crag_layer(at_m, per_m, ground.pixel_m) + FINER * crag_layer(at_m, 6.3 * per_m, ground.pixel_m);
    if ground.pixel_m * per_m < 0.001 {
        layers += 0.8 * FINER * crag_layer(at_m, 41.0 * per_m, ground.pixel_m);
    }
    layers *= look.texture;
    var sum = Crags(axes * layers.gb, layers.r, layers.a, vec2f(0.0));
    // Beds dip and fold, so that they never trace the contours.
    let beds_m = 0.45 * land.relief_m + 8.0;
    let bed = dot(ground.position_m, vec3f(0.07, 1.0, -0.05)) / beds_m + 0.1 * mottle.region.a + 0.014 * mottle.hillside.r + 0.006 * sum.height;
    let strata = textureSampleLevel(cloud_noise, tiling, vec2f(bed, 0.05 * mottle.region.r), log2(256.0 * ground.pixel_m / beds_m)).rg * 2.0 - 1.0;
    sum.bed = strata * smoothstep(0.45, 1.1, ground.slope) * look.texture;
    return sum;
}

// Plants that are painted over the ground.
struct Growth {
    albedo: vec3f,
    // How much of the ground they hide.
    share: f32,
    tilt: vec2f,
    // Multiplies what is left of the ground.
    shade: f32,
}

// Woods are drawn crown by crown, so that they break up into single trees at their edges.
fn woods(ground: Ground, mottle: Mottle, print: Footprint, canopy: vec4f, shedding: f32, favour: f32) -> Growth {
    let crown_m = min(6.0, land.size_m / 160.0);
    // Close up, a painted crown would be seen to be flat: it gives way to undergrowth.
    let standing = smoothstep(20.0, 130.0, ground.distance_m / crown_m) * look.texture;
    let crowns = noise(cell_noise, print, 32.0 * crown_m, vec2f(0.87, 0.5));
    let rim = (crowns.r + 0.15) * standing;
    let ragged = 0.1 * crowns.a * standing - 0.08 * rim + 0.05 * mottle.field.r + 0.16 * mottle.thicket.a + 0.26 * mottle.hillside.r;
    let density = 0.85 * (canopy.a - 0.42) + (ragged + favour) * saturate(5.0 * canopy.a) * saturate(3.4 - 3.0 * canopy.a);
    let share = edge(density, mix(0.2, 0.05, standing)) * mix(0.4, 1.0, max(standing, 1.0 - look.texture)) * look.canopy;
    let hue = look.variation * (0.5 * mottle.hillside.a + 0.5 * mottle.thicket.r + 0.35 * crowns.a * standing);
    // Stands of broadleaves and of conifers take turns in a mixed wood.
    let turned = look.leaves.a * saturate(1.15 * shedding + 4.0 * shedding * (1.0 - shedding) * (mottle.hillside.a + 0.7 * mottle.thicket.a + 0.3 * crowns.a));
    let leaves = mix(canopy.rgb, 0.62 * look.leaves.rgb * (1.0 + (1.0 - look.fallen) * vec3f(0.0, 0.35, 0.1) * (mottle.thicket.a - mottle.hillside.r)), turned);
    let albedo = mix(leaves, vec3f(0.7 * leaves.g), vec3f(0.2, 0.2, 0.06) * (1.0 - turned)) * (1.0 + hue * vec3f(0.75, 0.5, -0.1)) * (1.0 - 0.6 * rim) * (1.0 + look.variation * (0.4 * mottle.field.a + 0.3 * mottle.step.r));
    let bumps = 0.5 * mottle.thicket.gb * look.texture - 0.9 * crowns.gb * standing;
    return Growth(albedo, share, bumps * standing, 1.0);
}

// Tussocks and low shrubs give the middle distance its grain.
fn scrub(ground: Ground, mottle: Mottle, spot: Spot, tint: vec3f, density: f32, rill: f32) -> Growth {
    // Whole numbers of repeats, as for the finest mottle. Each shrub's cell is 1.7 m wide.
    const REPEATS = vec2f(16.0, 10.0);
    let print = Footprint(frame.camera_wrapped.xz + spot.offset_m.xz, 0.85 * spot.across_m.xz, 0.85 * spot.down_m.xz);
    let cells = noise(cell_noise, print, WRAP_M / length(REPEATS), normalize(REPEATS));
    // Close up they would be seen to be flat, above all beside real bushes.
    let shown = look.texture * saturate(2.0 - ground.pixel_m / 2.0) * saturate(ground.distance_m / mix(35.0, 220.0, foliage.shown) - 0.3) * saturate(5.0 * density);
    let thickets = 1.25 * mottle.thicket.r + 0.8 * mottle.field.a + 0.6 * mottle.hillside.r - 0.5 * rill + 0.5 * min(ground.slope, 0.6) + 0.3 * density;
    let shrub = edge(thickets + 0.3 * cells.a - 0.55 * cells.r + 0.25 * mottle.step.r - 0.85, 0.06 + 0.2 * min(ground.pixel_m, 1.5));
    let bumps = shown * cells.gb * (0.14 * density + 0.6 * shrub);
    let albedo = tint * vec3f(0.36, 0.43, 0.62) * (1.0 + 0.5 * mottle.field.a);
    return Growth(albedo, 0.75 * shown * shrub, -bumps, 1.0 + shown * density * (0.08 * cells.a - 0.13 * (cells.r + 0.12)));
}

// `cell` is where the cover is read. `pixel` needs no `normal`.
fn ground_material(ground: Ground, mottle: Mottle, cell: vec2f, pixel: Spot) -> Material {
    let print = Footprint(ground.position_m.xz, pixel.across_m.xz, pixel.down_m.xz);
    var blend = blend_at(cell);
    if ground.riverbed > 0.0 {
        blend = Blend(vec4u(blend.paints.xyz, RIVERBED), vec4f(blend.shares.xyz * (1.0 - ground.riverbed), ground.riverbed));
    }
    let rills = rills_at(ground, print);

    // Written out, because indexing a vector in a loop sends it through memory.
    let one = look.paints[blend.paints.x];
    let two = look.paints[blend.paints.y];
    let three = look.paints[blend.paints.z];
    let four = look.paints[blend.paints.w];
    let patches = vec3f(mottle.hillside.ra, mottle.region.a) * 0.8 + mottle.thicket.arg * 0.9 + mottle.field.rab * 0.8 + mottle.step.arg * 0.55;
    let luck = patches * mat4x3f(one.haunt, two.haunt, three.haunt, four.haunt);
    let exposure = vec4f(one.exposure, two.exposure, three.exposure, four.exposure);
    let living = vec4f(one.living, two.living, three.living, four.living);
    var crispness = vec4f(one.crispness, two.crispness, three.crispness, four.crispness);
    let craggy = dot(blend.shares, max(vec4f(one.crags, two.crags, three.crags, four.crags), vec4f(one.strata, two.strata, three.strata, four.strata)));
    var crags: Crags;
    let cragginess = smoothstep(0.04, 0.12, craggy);
    if cragginess > 0.0 {
        crags = crags_at(ground, mottle);
    }
    let exposed = 1.7 * (min(ground.slope, 1.6) - 0.9) + 0.4 * ground.bulge.x + 3.2 * cragginess * crags.height + 1.3 * rills.x;
    // Nothing grows where the waves reach.
    let awash = 1.0 - saturate(ground.above_sea_m / (land.shallows_m * (0.14 + 0.1 * mottle.hillside.r)));
    var scores = blend.shares * exp2(1.5 * luck + exposure * exposed - 8.0 * awash * saturate(8.0 * living));
    scores /= max(max(scores.x, scores.y), max(max(scores.z, scores.w), 1e-9));
    crispness *= saturate(2.5 * scores);
    let crisp = max(max(crispness.x, crispness.y), max(crispness.z, crispness.w));
    // Only grounds that come near the best score are painted. Close up more do, and height decides.
    let by_height = saturate(1.3 - 14.0 * ground.pixel_m);
    var contest = saturate(1.0 + (scores - 1.0) / mix(mix(0.85, 0.26, crisp), 0.62, by_height));
    contest *= contest;

    let gully = smoothstep(0.2, 0.6, ground.flow);
    let damp = look.variation * (0.3 * gully - 0.2 * ground.normal.z + 0.22 * mottle.region.r - dot(ground.bulge, vec3f(0.12, 0.18, 0.14)) + 0.1 * ground.sediment
        + 0.22 * mottle.hillside.a + 0.2 * mottle.thicket.r + 0.3 * mottle.field.r + 0.28 * mottle.step.a - 0.2 * rills.x - 0.04);
    let verdure = life_at(cell, 0);
    let life = mix(vec3f(1.0), verdure.rgb / MEADOW, 0.85) * mix(vec3f(1.0), select(PARCHED, LUSH, damp > 0.0), smoothstep(0.0, 0.5, abs(damp)));
    let blotches = look.variation * (0.5 * mottle.region.r + 0.45 * mottle.hillside.a + 0.35 * mottle.thicket.a + 0.35 * mottle.field.r);
    let shade = look.variation * (0.12 * mottle.thicket.r + 0.16 * mottle.field.a + 0.22 * mottle.step.r - 0.1 * gully);
    let bumps = look.texture * (0.07 * mottle.hillside.gb + 0.13 * mottle.thicket.gb + 0.12 * mottle.field.gb + 0.16 * mottle.step.gb) + 0.45 * rills.yz;
    // Far off, glowing cracks are the creases between crags.
    let veins = 0.04 + saturate(0.25 + 2.2 * (mottle.thicket.a + 0.6 * mottle.hillside.r)) * saturate(0.2 - 2.2 * crags.height + 0.02 * min(ground.pixel_m, 12.0));
    var spot = pixel;
    spot.normal = ground.normal;

    // All that reads the noise comes before the loop, which has few registers to spare.
    var low = Growth(vec3f(0.0), 0.0, vec2f(0.0), 1.0);
    var trees = low;
    let canopy = life_at(cell, 1);
    let climate = local_climate(cell);
    var boughs = 0.0;
    if canopy.a > 0.03 {
        let favour = 0.3 * damp + 0.1 * rills.x - awash - ground.riverbed - 0.5 * saturate(ground.slope - 1.0);
        let real = real_trees(ground.distance_m);
        // As `scatter/woods.rs` closes the canopy.
        boughs = real * smoothstep(0.24, 0.6, canopy.a + 0.12 * mottle.field.r + min(favour, 0.0) * 0.4);
        if real < 1.0 && look.canopy > 0.0 {
            trees = woods(ground, mottle, print, canopy, climate.shedding, favour);
            // Real crowns shade one another, and the paint must carry on from them.
            trees.albedo *= 1.0 - 0.15 * foliage.shown;
            // Real trees stand in front of the paint, so it is whole well before they have gone.
            trees.share *= 1.0 - real * real;
        }
    }
    if ground.pixel_m < 4.0 && ground.distance_m > 10.0 && verdure.a > 0.0 && trees.share < 1.0 {
        low = scrub(ground, mottle, spot, verdure.rgb, verdure.a * (1.0 - ground.riverbed) * (1.0 - awash), rills.x);
    }
    let soaked = 1.0 - saturate(min(0.45 * ground.above_sea_m, ground.above_lake_m) / (0.035 * land.shallows_m * max(1.0 + mottle.field.r + 0.5 * mottle.step.a, 0.1)));
    let weathering = 0.5 * crags.height + 0.14 * crags.shade + 0.3 * rills.x + 0.15 * ground.bulge.x;
    // No ground shows through a closed canopy.
    contest *= select(1.0, 0.0, trees.share == 1.0);

    var material: Material;
    var tilt = vec3f(0.0);
    var plants = 0.0;
    var rooted = 0.0;
    var total = 1e-20;
    // The share of the grounds that have blades, and that times their height.
    var turf = vec2f(0.0);
    var paints = blend.paints;
    while any(contest > vec4f(0.0)) {
        if contest.x > 0.0 {
            let paint = look.paints[paints.x];
            let broken = paint.crags * cragginess;
            let bed = paint.strata * cragginess * crags.bed;
            var second = 0.35 + blotches + 1.3 * bed.x + 0.25 * broken * crags.shade;
            var albedo = mix(paint.colour, paint.second, saturate(second));
            var slant = vec3f(bumps.x, 0.0, bumps.y) * paint.lumpy + 0.85 * broken * crags.tilt + vec3f(0.0, 0.7 * bed.y, 0.0);
            var height = 0.5;
            var cracks = veins;
            // Standing blades soon hide the texture under them.
            let close = saturate(2.0 - FEWEST_PIXELS * select(2.0, 4.5, look.blade_reach_m > 0.0 && paint.sward_m > 0.0) * ground.pixel_m * paint.tiles_per_m) * look.texture;
            if CLOSE && close > 0.0 && paint.layer >= 0.0 {
                let grain = grain_at(paints.x, spot);
                let own = mix(paint.colour, paint.second, saturate(second + 1.4 * (grain.value.g - 0.5)));
                let painted = mix(own * BRIGHTEST_GRAIN * grain.value.r, paint.accent, grain.value.b * step(paint.glow, 0.0));
                albedo = mix(albedo, mix(painted, grain.value.rgb, paint.is_image), close);
                slant += close * paint.relief * grain.tilt;
                height = mix(0.5, grain.value.a, close);
                cracks = mix(cracks, grain.value.b * (0.12 + 2.0 * cracks), close);
            }
            let weathered = shade + broken * weathering + 0.35 * bed.y;
            albedo *= mix(vec3f(1.0), life, paint.living) * max(1.0 + paint.lumpy * weathered, 0.2);

            let weight = contest.x * mix(1.0, contest.x, by_height) * select(1.0, exp2(15.0 * by_height * (height - 0.5)), CLOSE);
            material.albedo += weight * albedo;
            material.gloss += weight * paint.gloss;
            material.glow += weight * paint.glow * cracks * paint.accent * (1.0 + vec3f(0.0, 1.2, 2.0) * cracks * cracks);
            tilt += weight * slant;
            plants += weight * saturate(8.0 * paint.living);
            rooted += weight * paint.varied * saturate(4.0 * (0.6 - paint.crispness));
            turf += weight * vec2f(f32(paint.sward_m > 0.0), paint.sward_m);
            total += weight;
        }
        contest = vec4f(contest.yzw, 0.0);
        paints = paints.yzwx;
    }
    material.albedo /= total;
    material.gloss /= total;
    material.glow /= total;
    tilt /= total;
    plants /= total;

    rooted /= total;
    low.share *= rooted;
    material.albedo = mix(material.albedo * mix(1.0, low.shade, rooted), low.albedo, low.share);
    tilt += rooted * vec3f(low.tilt.x, 0.0, low.tilt.y);
    plants = mix(plants, 1.0, low.share);
    let bare = climate.shedding * look.fallen;
    lie = Lie(ground.normal, trees.share * (1.0 - 0.3 * bare), low.share, boughs * (1.0 - 0.6 * bare));
    sward = sward_of(turf / total, verdure.a, boughs, climate.seasonal);
    // Hollows stay green for longer, but not through the winter.
    material.albedo = in_season(material.albedo, climate.seasonal * plants * saturate(0.9 - 0.7 * damp + look.fallen));
    if boughs > 0.0 {
        material.albedo = forest_floor(material.albedo, boughs * plants * select(1.0, 0.35, FOR_BLADES), climate.shedding, mottle.field.a + mottle.step.r);
    }
    material.albedo = with_sheen(material.albedo, ground.position_m.xz, ground.pixel_m, turf.x / total * (1.0 - boughs));
    if !FOR_BLADES {
        material.albedo *= thatch(ground.distance_m);
    }

    material.albedo = mix(material.albedo, trees.albedo, trees.share);
    material.gloss *= 1.0 - trees.share;
    tilt = mix(tilt, vec3f(trees.tilt.x, 0.0, trees.tilt.y), trees.share * trees.share);
    plants = mix(plants, 1.0, trees.share);
    material.albedo = graded(mix(material.albedo, (look.plant_palette * vec4f(material.albedo, 0.0)).rgb, plants));
    material.albedo *= 1.0 - 0.35 * smoothstep(0.0, 0.6, soaked);
    material.glow += material.albedo * through_leaves(lie.boughs);
    material.normal = normalize(ground.normal - tilt + ground.normal * min(dot(tilt, ground.normal), 0.0) * 0.5);
    return material;
}
