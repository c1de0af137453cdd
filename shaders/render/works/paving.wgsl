// Paints roads, squares, yards and fields over the biome's ground.

#include "render/works/crops.wgsl"

// What the works do to the place being shaded, beyond its material: `with_works` sets it.
struct Worked {
    // Added to how hollow it is, so that rain gathers in ruts, furrows and ditches.
    hollow: f32,
    // The share of its blades that were sown, and their habit: see `Crop`.
    sown: f32,
    habit: f32,
}

var<private> worked: Worked;

// The marks of wheels and feet on a road.
struct Wear {
    rut: f32,
    // The share that the biome's ground takes back, between the ruts of a track.
    crown: f32,
    tilt: vec2f,
}

fn wear_of(way: Way, mottle: Mottle, ragged: f32) -> Wear {
    let away_m = way.edge_m + way.half_m;
    // Carts need room, and their marks are lost where roads meet.
    let plain = smoothstep(0.9, 1.3, way.half_m) * saturate(2.0 - way.filter_m / way.half_m) * smoothstep(-0.6, 1.2, way.other_edge_m);
    let from_rut_m = away_m - min(0.46 * way.half_m, 1.25) - 0.16 * mottle.field.a - 0.07 * ragged;
    let is_track = f32(way.kind == TRACK);
    let depth = plain * saturate(mix(0.8, 0.95, is_track) + 1.2 * mottle.field.r);
    let rut = depth * share_within(abs(from_rut_m), 0.24, way.filter_m + 0.4);
    let crown_m = max(0.17 * way.half_m + 0.3 * ragged + 0.45 * mottle.field.r + 0.3 * mottle.thicket.a, 0.0);
    let crown = is_track * plain * share_within(away_m, crown_m, way.filter_m + 0.3);
    let side = from_rut_m / 0.45;
    return Wear(rut, crown, way.aside * depth * 0.55 * side * saturate(1.0 - abs(side)) * saturate(1.5 - 5.0 * way.filter_m));
}

// A ground's colour, with as much of `grain` as `close` says.
fn laid_colour(index: u32, second: f32, grain: Grain, close: f32) -> vec3f {
    let paint = look.paints[index];
    let own = mix(paint.colour, paint.second, saturate(second + 1.4 * (grain.value.g - 0.5)));
    let painted = mix(own * BRIGHTEST_GRAIN * grain.value.r, paint.accent, grain.value.b);
    return mix(mix(paint.colour, paint.second, saturate(second)), mix(painted, grain.value.rgb, paint.is_image), close);
}

// `material` is what `ground_material` gave, and this changes what that left in `sward` and `lie`.
fn with_works(material: Material, ground: Ground, mottle: Mottle, pixel: Spot, print: Footprint) -> Material {
    // Below high quality only every other pixel is shaded, and a thin road would come out dotted.
    let apart = select(1.0, 1.3, frame.quality < 2u && !FOR_BLADES);
    let shaded = Footprint(print.at, apart * print.across, apart * print.down);
    let widest_m = widest_filter_m(shaded);
    let list = works_near(print.at, widest_m);
    if list.x == list.y {
        return material;
    }
    var tufts = vec4f(0.0);
    if ground.pixel_m < 0.15 {
        const REPEATS = vec2f(331.0, 204.0);
        let close = Footprint(frame.camera_wrapped.xz + pixel.offset_m.xz, print.across, print.down);
        tufts = noise(cloud_noise, close, WRAP_M / length(REPEATS), normalize(REPEATS)) * saturate(3.0 - ground.pixel_m / 0.05);
    }
    let ragged = clamp(0.5 * mottle.field.a + 0.85 * mottle.step.a + 0.5 * tufts.r, -0.6, 0.5);
    let laid = laid_at(list, shaded, widest_m, ragged);
    let farmed = dot(laid.crops, vec4f(1.0));
    if farmed + laid.road + laid.trodden + laid.cobbles + laid.ditch <= 0.0 {
        return material;
    }

    // One texture serves the pixel: that of the ground on top.
    let top = select(select(SOIL_PAINT, ROAD_PAINT, laid.road + laid.trodden > 0.02), COBBLE_PAINT, laid.cobbles > 0.25);
    var grain: Grain;
    var close = 0.0;
    if CLOSE && look.paints[top].layer >= 0.0 {
        close = saturate(2.0 - 2.0 * FEWEST_PIXELS * ground.pixel_m * look.paints[top].tiles_per_m) * look.texture;
        if close > 0.0 {
            grain = grain_at(top, Spot(pixel.offset_m, pixel.across_m, pixel.down_m, ground.normal));
        }
    }
    let on_soil = close * f32(top != COBBLE_PAINT);
    let second = 0.4 + look.variation * (0.6 * mottle.thicket.a + 0.8 * mottle.field.r + 0.5 * mottle.step.r);
    let soil = laid_colour(SOIL_PAINT, second, grain, on_soil);
    let lumps = vec2f(0.07 * mottle.field.gb + 0.1 * mottle.step.gb + 0.06 * tufts.gb) * look.texture;

    // Each layer goes over the last. `bare` is what is left of the biome's ground.
    var albedo = material.albedo;
    var tilt = vec2f(0.0);
    var bare = 1.0;
    if farmed > 0.0 {
        let luck = laid.luck / farmed;
        let shares = laid.crops / max(farmed, 1.0);
        // Grazed grass is short and even, and each paddock has a green of its own.
        albedo *= 1.0 + shares.w * (vec3f(0.04, 0.1, -0.05) + (luck.y - 0.5) * vec3f(0.45, 0.2, 0.1));
        sward.height_m *= 1.0 - 0.5 * shares.w;
        let tilled = shares.x + shares.y + shares.z;
        if tilled > 0.0 {
            let crop = crop_at(shares.xyz / tilled, luck, laid.rows, mottle, tufts.a);
            let wild = sward;
            sward = crop.blades;
            let plants = with_sheen((look.plant_palette * vec4f(crop.albedo, 0.0)).rgb, print.at, ground.pixel_m, 0.7 * crop.habit);
            // Blades are brighter than their ground at the tips, and ripe ones would glare.
            var field = plants * (1.0 - vec3f(0.2, 0.33, 0.25) * saturate(crop.habit) * blade_contrast(ground.distance_m));
            if !FOR_BLADES {
                field = mix(soil * crop.soil * vec3f(0.98, 0.92, 0.82), plants * thatch(ground.distance_m), crop.share);
            }
            worked = Worked(-0.5 * tilled, step(0.5, tilled), crop.habit);
            albedo = mix(albedo, graded(field), select(tilled, worked.sown, FOR_BLADES));
            sward = Sward(mix(wild.thickness, crop.blades.thickness, tilled), mix(wild.height_m, crop.blades.height_m, worked.sown));
            tilt = crop.tilt;
            bare = 1.0 - tilled;
        }
    }
    albedo = mix(albedo, graded(soil * vec3f(0.6, 0.8, 0.62)), laid.ditch);

    let wear = wear_of(laid.way, mottle, ragged);
    let is_gravel = laid.way.kind == GRAVELLED;
    // Painted woods lean over a road, but never hide it.
    let road = laid.road * (1.0 - wear.crown) * (1.0 - 0.4 * lie.woods);
    let earthen = max(road, laid.trodden);
    let dust = laid_colour(ROAD_PAINT, second, grain, on_soil * (1.0 - 0.45 * wear.rut * laid.road));
    let gravel = mix(dust, luminance(dust) * vec3f(1.2, 1.0, 0.68), 0.6) * (0.84 + 0.3 * wear.rut);
    let dirt = mix(dust * vec3f(1.06, 1.0, 0.85), soil, 0.1 + 0.45 * wear.rut * laid.road + 0.4 * saturate(1.0 - 3.0 * laid.road));
    // From afar a road is pale, as dust is, so that it reads as a line.
    let pale = 1.0 + 0.3 * smoothstep(0.3, 2.0, laid.way.filter_m / laid.way.half_m) * saturate(4.0 * laid.road);
    let earth = pale * mix(dirt, gravel, f32(is_gravel) * laid.road) * (1.0 + look.variation * (0.2 * mottle.field.a + 0.22 * mottle.step.r + 0.1 * tufts.a));
    // Close up, cobbles end stone by stone.
    let cobbles = mix(laid.cobbles, saturate(4.0 * (laid.cobbles - 0.85 + 0.6 * grain.value.a) + 0.4), close * f32(top == COBBLE_PAINT));
    // Beyond their texture's reach, the larger stones still show.
    var setts = vec4f(0.0);
    if cobbles > 0.0 && close < 1.0 && ground.pixel_m < 0.4 {
        setts = noise(cell_noise, print, 13.0, vec2f(0.8, 0.6)) * (1.0 - close) * saturate(2.0 - ground.pixel_m / 0.2) * look.texture * look.paints[COBBLE_PAINT].varied;
    }
    let stones = laid_colour(COBBLE_PAINT, second + 0.3 + setts.a, grain, close - on_soil) * (1.0 + 0.2 * setts.a - 0.4 * setts.r) * (1.0 + look.variation * (0.22 * mottle.field.a + 0.25 * mottle.step.a));
    let paved = max(earthen, cobbles);
    if !FOR_BLADES {
        albedo = mix(mix(albedo, graded(earth), earthen), graded(stones), cobbles);
    }
    tilt = mix(tilt, wear.tilt * laid.road * (1.0 - cobbles), paved);
    bare *= (1.0 - paved) * (1.0 - laid.ditch);

    // Grass is trodden short beside a road, and on its crown.
    let verge = 1.0 - smoothstep(-0.2, 1.2, laid.way.edge_m);
    sward.height_m *= (1.0 - 0.62 * verge) * (1.0 - 0.6 * paved);
    sward.thickness *= (1.0 - smoothstep(0.1, 0.6, paved)) * (1.0 - laid.ditch);
    worked.hollow = mix(worked.hollow, (2.2 * wear.rut * laid.road - 0.1) * (1.0 - cobbles), paved) + 4.0 * laid.ditch;
    lie.woods *= bare;
    // Traffic keeps snow as thin as bushes do.
    lie.scrub = lie.scrub * bare + 0.85 * max(road, cobbles) * saturate(5.0 * snow_cover_at(print.at));

    let slant = vec3f(tilt.x + lumps.x, 0.0, tilt.y + lumps.y) + close * look.paints[top].relief * grain.tilt;
    let normal = normalize(mix(ground.normal - slant, material.normal, bare));
    let gloss = mix(look.paints[top].gloss + 0.3 * laid.ditch, material.gloss, bare);
    return Material(albedo, normal, gloss, material.glow * mix(lie.boughs, 1.0, bare));
}
