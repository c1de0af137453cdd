// Paints what caves are made of, from the baked noise.
//
// A point's `pattern` is, for a wall: its distance from the middle line, the passage's half width,
// the walk from the mouth and its height over the floor. For brick: the passage's axis, the way
// round the section and that height. For a feature: its place in its own frame, and its height. That
// place is in metres on timber, masonry and iron, and otherwise in the form's own radii and heights.

#include "base/scramble.wgsl"
#include "render/caves/moods.wgsl"
#include "render/material.wgsl"

const MOLTEN = vec3f(1.0, 0.2, 0.015);

// Where a pixel is, for patterns.
struct Place {
    // It repeats every `WRAP_M`.
    at_m: vec3f,
    normal: vec3f,
    pixel_m: f32,
}

// From -1 to 1.
fn flat_noise(map: texture_2d<f32>, at_m: vec2f, tile_m: f32, pixel_m: f32) -> vec4f {
    let level = log2(pixel_m * f32(textureDimensions(map).x) / tile_m);
    return textureSampleLevel(map, tiling, at_m / tile_m, level) * 2.0 - 1.0;
}

struct Grain {
    height: f32,
    shade: f32,
    slope: vec3f,
}

// Noise laid on from three sides.
fn solid_noise(map: texture_2d<f32>, place: Place, tile_m: f32) -> Grain {
    var weights = pow(abs(place.normal), vec3f(6.0));
    weights /= dot(weights, vec3f(1.0));
    let east = flat_noise(map, place.at_m.zy, tile_m, place.pixel_m) * weights.x;
    let top = flat_noise(map, place.at_m.xz, tile_m, place.pixel_m) * weights.y;
    let south = flat_noise(map, place.at_m.xy, tile_m, place.pixel_m) * weights.z;
    let sum = east + top + south;
    return Grain(sum.r, sum.a, vec3f(top.g + south.g, east.b + south.b, east.g + top.b));
}

fn tilted(normal: vec3f, slope: vec3f) -> vec3f {
    return normalize(normal - slope + normal * dot(slope, normal));
}

fn luck_of(cell: vec2f) -> vec4f {
    return unpack4x8unorm(scramble(bitcast<u32>(i32(cell.x)) + scramble(bitcast<u32>(i32(cell.y)))));
}

// 1 along the lines where noise is 0. It thins into an even share where they are finer than a pixel.
fn veins(noise: f32, width: f32, blur: f32) -> f32 {
    return saturate(1.0 - abs(noise) / (width + blur)) * width / (width + blur);
}

fn rock(mood: Mood, kind: u32, place: Place, mottle: Grain) -> Material {
    let crags = solid_noise(crag_noise, place, 8.0);
    let beds = flat_noise(cloud_noise, vec2f(place.at_m.y + 0.5 * mottle.height, 0.03125 * (place.at_m.x + place.at_m.z)), 8.0, place.pixel_m).r;
    let paleness = saturate(0.5 + 0.8 * clamp(2.5 * beds, -0.45, 0.45) + 0.2 * mottle.shade + 0.45 * crags.shade);
    let albedo = mix(mood.dark, mood.pale, paleness) * (1.15 + 0.45 * crags.height);
    let roughness = select(0.85, 1.2, kind == MINES || kind == CRYSTAL_CAVES);
    return Material(albedo, tilted(place.normal, roughness * crags.slope), 0.12, vec3f(0.0));
}

// Cracks in lava's skin. `heat` runs from 0, where they are dead, to 1.
fn cracks(place: Place, heat: f32) -> vec3f {
    let lines = solid_noise(cloud_noise, place, 8.0);
    let blur = 2.0 * place.pixel_m;
    let open = max(veins(lines.height, 0.09 * heat + 1e-3, blur), 0.7 * veins(lines.shade, 0.045 * heat + 1e-3, blur));
    let breath = 0.85 + 0.15 * sin(TAU * (cycle_of(state.clock_s, 0.2) + lines.shade));
    return MOLTEN * heat * breath * (4.5 * open * open + 0.015) + vec3f(0.0, 0.55, 0.05) * pow(open * heat, 4.0);
}

fn wall(point: CavePoint, mood: Mood, place: Place) -> Material {
    let kind = point.numbers.y;
    let mottle = solid_noise(cloud_noise, place, 16.0);
    var material = rock(mood, kind, place, mottle);
    let up_m = point.pattern.w;
    let indoors = 1.0 - max(point.outdoors, smoothstep(0.1, 0.6, point.glow_day.a));
    let is_shell = point.numbers.x == WALL;

    if kind == CAVERNS || kind == RIVER {
        // Flowstone runs down in sheets.
        let stretched = Place(place.at_m * vec3f(1.0, 0.125, 1.0), place.normal, place.pixel_m);
        let runs = solid_noise(cloud_noise, stretched, 4.0);
        let coated = smoothstep(0.2, 0.27, mottle.shade + 0.3 * runs.height) * indoors * f32(is_shell);
        material.albedo = mix(material.albedo, mood.coat * (0.8 + 0.4 * runs.shade), 0.8 * coated);
        material.normal = normalize(mix(material.normal, tilted(place.normal, runs.slope * vec3f(0.9, 0.1, 0.9)), coated));
        material.gloss = mix(material.gloss, 0.55, coated);
    } else if kind == MINES {
        // A lode dips across the beds.
        let dip = abs(fract(dot(place.at_m, vec3f(0.0625, 0.25, 0.03125)) + 0.12 * mottle.height) - 0.5);
        let seam = (1.0 - smoothstep(0.012, 0.022, dip + 0.03 * dot(material.normal - place.normal, vec3f(1.0)) - 0.03 * mottle.shade)) * indoors;
        material.albedo = mix(material.albedo, mood.coat, 0.7 * seam);
        material.gloss += 0.6 * seam;
    }

    let level = smoothstep(0.62, 0.86, place.normal.y + 0.25 * mottle.height);
    let floored = level * f32(is_shell) * (1.0 - smoothstep(0.3, 0.7, up_m)) * (1.0 - 0.7 * point.outdoors);
    let grit = flat_noise(cell_noise, select(place.at_m.xz, place.at_m.xy + place.at_m.zz, level == 0.0), 4.0, place.pixel_m);
    if floored > 0.0 {
        // Gravel gathers off the trodden middle.
        let gravelly = saturate(0.25 + 1.6 * mottle.shade + 0.5 * point.pattern.x / max(point.pattern.y, 0.5));
        let stone = (1.0 - smoothstep(-0.1, 0.1, grit.r)) * step(abs(grit.a), 0.75 * gravelly);
        let soil = mood.floor * (1.0 + 0.5 * mottle.height + 0.1 * grit.a);
        material.albedo = mix(material.albedo, mix(soil, mood.pale * (0.75 + 0.4 * grit.a), stone), floored);
        let bumps = 0.3 * mottle.slope - 1.2 * stone * vec3f(grit.g, 0.0, grit.b);
        material.normal = normalize(mix(material.normal, tilted(place.normal, bumps), 0.75 * floored));
        material.gloss = mix(material.gloss, 0.1, floored);
    }

    if kind == LAVA_TUBES && is_shell {
        // The last of it set in ropes, which bow downstream in the middle.
        let ropes = sin(9.0 * (point.pattern.z + 0.12 * point.pattern.x * point.pattern.x) + 9.0 * mottle.height) * floored * saturate(1.0 - 8.0 * place.pixel_m);
        material.albedo *= 1.0 + 0.35 * ropes;
        // The flow is still hot under the crust along the foot of the walls.
        let aside = smoothstep(0.15, 0.6, point.pattern.x / max(point.pattern.y, 0.5));
        let heat = smoothstep(-0.2, 0.35, 1.3 * mottle.shade + 0.5 * aside - 0.3) * (1.0 - smoothstep(0.2, 1.0, up_m)) * indoors;
        if heat > 0.0 {
            material.glow = cracks(place, heat);
            material.albedo *= 1.0 - 0.6 * heat;
        }
        material.glow += material.albedo * MOLTEN * 0.35 * exp(-0.6 * max(up_m, 0.0)) * indoors;
        material.gloss = mix(0.45, 0.15, floored);
    } else if kind == CRYSTAL_CAVES {
        let facing = sin(40.0 * grit.a + 9.0 * dot(normalize(point.offset_m), vec3f(1.0, 0.7, -0.8)));
        let glint = (1.0 - smoothstep(-0.9, -0.7, grit.r)) * smoothstep(0.8, 1.0, facing) * smoothstep(-0.1, 0.2, mottle.shade);
        material.glow = glint * indoors * (0.2 + 5.0 * point.glow_day.rgb);
    } else if kind == GROVES {
        let mossy = smoothstep(-0.05, 0.15, mottle.shade + 0.35 * place.normal.y - 0.12 + 0.1 * grit.a) * indoors;
        material.albedo = mix(material.albedo, mood.coat * (0.95 - 0.15 * grit.r + 0.7 * mottle.height), mossy);
        material.glow = vec3f(0.1, 0.9, 0.6) * mossy * (1.0 - smoothstep(-0.85, -0.6, grit.r)) * step(0.86, grit.a) * smoothstep(0.0, 0.2, mottle.height);
    }

    // Under the sky, rock weathers to grey.
    let grey = luminance(material.albedo);
    let weathered = mix(material.albedo, grey * vec3f(1.0, 0.97, 0.92), 0.6) * min(1.0, 0.1 / grey + 0.28);
    material.albedo = mix(weathered, material.albedo * 0.6, floored) * (1.0 - indoors) + material.albedo * indoors;
    return material;
}

// Courses of blocks of `size_m`: a block's luck, the share that is joint, and the slope of its worn edges.
struct Course {
    luck: vec4f,
    joint: f32,
    slope: vec2f,
}

fn coursed(at_m: vec2f, size_m: vec2f, pixel_m: f32) -> Course {
    const JOINT_M = 0.012;
    let row = floor(at_m.y / size_m.y);
    let cell = vec2f(at_m.x / size_m.x + 0.5 * row + 0.2 * luck_of(vec2f(row, 7.0)).x, at_m.y / size_m.y);
    let within = fract(cell) - 0.5;
    let inside_m = (0.5 - abs(within)) * size_m;
    let sharp = saturate(0.5 * size_m.y / pixel_m - 0.7);
    let joint = smoothstep(JOINT_M + pixel_m, JOINT_M - pixel_m, min(inside_m.x, inside_m.y));
    let slope = -sign(within) * smoothstep(vec2f(0.04), vec2f(JOINT_M), inside_m);
    return Course(mix(vec4f(0.5), luck_of(floor(cell)), sharp), mix(0.2, joint, sharp), slope * sharp);
}

fn brickwork(point: CavePoint, mood: Mood, place: Place) -> Material {
    let mottle = solid_noise(cloud_noise, place, 8.0);
    let up_m = point.pattern.w;
    let is_paved = place.normal.y > 0.8;
    let is_outside = point.outdoors > 0.5;
    // A wall across the passage, or a surface out of doors, has level courses.
    let is_across = abs(dot(place.normal.xz, point.axis)) > 0.75;
    let along = select(point.axis, vec2f(-point.axis.y, point.axis.x), is_across && !is_paved);
    var u = vec3f(along.x, 0.0, along.y);
    var v = normalize(cross(place.normal, u) + 1e-5);
    v *= select(1.0, -1.0, v.y < 0.0);
    var at_m = vec2f(dot(place.at_m.xz, along), select(point.pattern.z, place.at_m.y, is_across || is_outside));
    var size_m = select(vec2f(0.36, 0.15), vec2f(0.62, 0.3), is_outside || up_m < 0.0);
    if is_paved {
        v = u;
        u = vec3f(-along.y, 0.0, along.x);
        at_m = vec2f(dot(place.at_m, u), at_m.x) + 0.03 * vec2f(mottle.height, mottle.shade);
        size_m = vec2f(0.34, 0.24);
    }
    let course = coursed(at_m, size_m, place.pixel_m);
    var albedo = mix(mood.dark, mood.pale, saturate(course.luck.x + 0.5 * mottle.shade));
    if is_paved || is_outside || up_m < 0.0 {
        albedo = mood.floor * mix(1.0, 1.35, point.outdoors) * (0.7 + 0.6 * course.luck.x) * mix(vec3f(1.08, 1.0, 0.88), vec3f(0.95, 1.0, 1.05), course.luck.y);
    }
    albedo = mix(albedo, vec3f(0.11, 0.1, 0.085), course.joint);
    // Slime climbs from the floor, and weeps down the walls.
    let weeps = solid_noise(cloud_noise, Place(place.at_m * vec3f(1.0, 0.125, 1.0), place.normal, place.pixel_m), 8.0).height;
    let damp = select(0.55 - 0.9 * up_m + 1.3 * weeps, mottle.shade - 0.1, is_paved);
    let slime = smoothstep(0.0, 0.7, damp + 0.5 * mottle.height + 0.3 * course.joint) * (1.0 - 0.6 * point.outdoors);
    albedo = mix(albedo, mood.coat * (1.0 + mottle.shade), 0.8 * slime);
    let slope = 0.5 * course.slope + 0.22 * (course.luck.zw - 0.5);
    return Material(albedo, tilted(place.normal, u * slope.x + v * slope.y + 0.15 * mottle.slope), mix(0.15, 0.55, slime), vec3f(0.0));
}

// A feature that is not plain rock.
fn feature(point: CavePoint, mood: Mood, place: Place) -> Material {
    let own = point.pattern.xyz;
    let tint = point.tint_open.rgb;
    let luck = f32(point.numbers.z) / 255.0;
    let turn = atan2(own.z, own.x + 1e-6) / TAU;
    let facing = saturate(-dot(place.normal, normalize(point.offset_m)));
    var material = Material(tint, place.normal, 0.0, vec3f(0.0));
    switch point.numbers.x {
        case DRIPSTONE: {
            let rings = solid_noise(cloud_noise, Place(place.at_m * vec3f(0.25, 1.0, 0.25), place.normal, place.pixel_m), 4.0);
            material.albedo *= mix(mood.pale * 0.8, mood.coat * 1.15, saturate(0.15 + 1.2 * own.y + 0.6 * rings.shade));
            material.normal = tilted(place.normal, rings.slope * vec3f(0.3, 0.7, 0.3));
            material.gloss = 0.5;
        }
        case CRUST: {
            material = rock(mood, LAVA_TUBES, place, Grain());
            // A vent is hot toward its lip, and a slab where it meets the floor.
            let heat = select(smoothstep(0.3, 1.0, own.y), 0.6 * (1.0 - smoothstep(-0.2, 0.5, own.y)) * step(0.4, luck), point.pattern.w < 0.3);
            material.glow = cracks(place, heat * (1.0 - point.outdoors));
        }
        case LAVA: {
            let churn = flat_noise(cloud_noise, place.at_m.xz + 4.0 * cycle_of(state.clock_s, 0.02), 4.0, place.pixel_m).r;
            material = Material(vec3f(0.0), place.normal, 0.0, mix(3.0 * MOLTEN, vec3f(7.0, 3.2, 0.4), saturate(0.9 - 2.0 * length(own.xz) + churn)));
        }
        case CRYSTAL: {
            // Each face has a brightness of its own, and flaws within that shift as the eye moves.
            let face = 0.5 + 0.5 * sin(7.0 * dot(place.normal, vec3f(1.0, 0.6, -0.8)) + 3.0 * facing + TAU * luck);
            let flaws = solid_noise(crag_noise, Place(place.at_m + 0.35 * normalize(point.offset_m), place.normal, place.pixel_m), 8.0).shade;
            let tip = saturate(own.y);
            let inner = (0.05 + 0.9 * tip * tip + 0.15 * tip) * (0.25 + 1.1 * face + 0.45 * flaws);
            material.albedo = 0.16 * tint;
            material.glow = tint * inner + (0.5 * tint + 0.1) * (pow(1.0 - facing, 3.0) + face * face * smoothstep(0.7, 1.0, tip));
            material.gloss = 0.9;
        }
        case STEM: {
            let fibres = solid_noise(cloud_noise, Place(place.at_m * vec3f(1.0, 0.0625, 1.0), place.normal, place.pixel_m), 2.0);
            // It is stained by the soil at its foot, and has a ring under its cap.
            let ring = (1.0 - smoothstep(0.0, 0.025, abs(own.y - 0.56 + 0.03 * fibres.shade)));
            material.albedo = mix(vec3f(0.16, 0.15, 0.08), vec3f(0.55, 0.48, 0.36), smoothstep(0.0, 0.25, own.y + 0.15 * fibres.shade)) * (0.9 + 0.4 * fibres.height) * (1.0 - 0.45 * ring);
            material.normal = tilted(place.normal, fibres.slope * vec3f(0.5, 0.0, 0.5));
            material.glow = tint * 0.2 * pow(saturate(own.y), 3.0);
        }
        case CAP: {
            let spots = flat_noise(cell_noise, own.xz + 7.0 * luck, 7.0, place.pixel_m / max(point.pattern.w, 0.5));
            let spot = (1.0 - smoothstep(-0.55, -0.45, spots.r + 0.2 * spots.a));
            material.albedo = mix(tint * 0.1 + vec3f(0.07, 0.025, 0.12), vec3f(0.4), spot);
            material.glow = tint * (0.02 + 0.14 * pow(saturate(length(own.xz)), 8.0) + 0.7 * spot) + vec3f(0.02, 0.008, 0.04) + 0.08 * spot;
            material.gloss = 0.4;
        }
        case GILLS: {
            // The gills are deep and dim by the stem, and pale toward the rim.
            let out = saturate(length(own.xz));
            let streaks = flat_noise(cloud_noise, vec2f(2.0 * turn, 0.06 * out + luck), 1.0, 0.004 + 0.3 * place.pixel_m / point.pattern.w).r;
            let ribs = sin(TAU * 60.0 * turn + 2.0 * streaks) * saturate(0.03 * out * point.pattern.w / place.pixel_m - 0.6) * step(place.normal.y, 0.0);
            let deep = tint * tint * vec3f(0.9, 0.6, 1.3);
            material.albedo = 0.08 * tint;
            material.glow = mix(0.1 * deep, 0.8 * tint + 0.07, out * out * (0.8 + 0.5 * streaks)) * (1.0 + 0.4 * ribs) + 0.3 * tint * saturate(place.normal.y);
        }
        case TIMBER: {
            let grain = flat_noise(cloud_noise, vec2f(own.x + own.z + 9.0 * luck, 0.06 * own.y + luck), 0.5, 0.5 * place.pixel_m);
            material.albedo *= mix(vec3f(0.23, 0.135, 0.07), vec3f(0.2, 0.16, 0.115), luck) * (1.0 + 0.55 * grain.r) * (1.0 - 0.5 * veins(grain.a, 0.05, 4.0 * place.pixel_m));
            material.gloss = 0.08;
        }
        case IRON: {
            let rust = saturate(0.5 + 1.6 * solid_noise(cloud_noise, place, 4.0).height - 0.8 * smoothstep(0.8, 0.95, place.normal.y));
            material.albedo = mix(vec3f(0.16, 0.17, 0.2) * (1.0 + smoothstep(0.8, 0.95, place.normal.y)), vec3f(0.1, 0.05, 0.03), rust);
            material.gloss = mix(0.8, 0.2, rust);
        }
        case MASONRY: {
            let wear = solid_noise(cloud_noise, place, 4.0);
            material.albedo *= mix(vec3f(0.36, 0.33, 0.27), vec3f(0.27, 0.27, 0.26), luck) * (1.0 + 0.35 * wear.shade);
            material.albedo = mix(material.albedo, mood.coat, 0.6 * smoothstep(0.1, 0.5, wear.height));
            material.normal = tilted(place.normal, 0.35 * wear.slope);
            material.gloss = 0.15;
        }
        case ORE: {
            let crags = solid_noise(crag_noise, place, 2.0);
            let metal = smoothstep(0.0, 0.2, crags.shade);
            material = Material(mix(0.7 * mood.dark, vec3f(0.7, 0.45, 0.14), metal), tilted(place.normal, crags.slope), 0.2 + 0.7 * metal, vec3f(0.0));
        }
        case FLAME: {
            material = Material(vec3f(0.0), place.normal, 0.0, tint * (3.0 + 7.0 * facing * facing));
        }
        default: {
            material.albedo = vec3f(0.004);
        }
    }
    return material;
}

// Its glow is as an opened eye sees it.
fn cave_material(point: CavePoint, mood: Mood, place: Place) -> Material {
    var material: Material;
    if point.numbers.x == BRICK {
        material = brickwork(point, mood, place);
    } else if point.numbers.x == WALL || point.numbers.x == ROCK {
        material = wall(point, mood, place);
        material.albedo *= point.tint_open.rgb;
    } else {
        material = feature(point, mood, place);
    }
    let wet = point.normal_wet.w;
    return Material(material.albedo * (1.0 - 0.4 * wet), material.normal, mix(material.gloss, 0.8, wet), material.glow);
}
