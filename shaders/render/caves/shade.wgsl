// Lights caves: their rock and features, and then their water and what glows in their air.

#include "render/caves/stuffs.wgsl"
#include "render/weathered.wgsl"

// How much of the baked glow a surface gets.
const BOUNCE = 0.8;
// And of the pool's light, which the rock takes more of than a game's meshes do.
const DIRECT = 1.5;

// What the pool of lamps gives a surface: diffuse light, and then its glints.
fn pooled_light(material: Material, point: CavePoint) -> mat2x3f {
    // A lantern hangs close to its post, and a cluster glows all over.
    const BULB_M2 = 1.6;
    let ray = normalize(point.offset_m);
    var sums = mat2x3f();
    for (var index = 0u; index < lamps.count; index++) {
        let to_lamp_m = lamps.shines[index].offset_m - point.offset_m;
        let square_m2 = dot(to_lamp_m, to_lamp_m) + 1e-4;
        let way_out = square_m2 / (lamps.shines[index].range_m * lamps.shines[index].range_m);
        if way_out < 1.0 {
            let lamp = lamps.shines[index];
            let toward = to_lamp_m * inverseSqrt(square_m2);
            let fade = (1.0 - way_out * way_out) * saturate(lamp.cone_base - lamp.cone_gain * dot(toward, lamp.direction));
            let light = lamp.light * (DIRECT * fade * fade / (square_m2 + BULB_M2));
            let caught = saturate(dot(material.normal, toward));
            sums[0] += light * caught;
            sums[1] += light * (glint_of(material, toward, ray) * saturate(8.0 * caught));
        }
    }
    return sums;
}

// The sky's and the sun's light on a white surface, as far as they come in.
fn daylight_on(point: CavePoint, normal: vec3f, smooth_normal: vec3f) -> vec3f {
    let day = point.glow_day.a;
    if day < 1e-3 {
        return vec3f(0.0);
    }
    let light = light_at(point.offset_m, smooth_normal);
    let caught = max(dot(normal, state.key_direction), 0.0) * saturate(8.0 * dot(smooth_normal, state.key_direction) + 0.2);
    // Near by, the cascades hold the roof's own shadow, and the sun reaches in under it.
    let is_mapped = smoothstep(0.5 * cascades.ends_m.w, 0.3 * cascades.ends_m.w, length(point.offset_m));
    let sun = light.key * mix(smoothstep(0.6, 1.0, day), smoothstep(0.08, 0.2, day), is_mapped);
    // Within, the sky's light comes from the mouth, whichever way a surface faces.
    let sky = mix(0.6 * state.ambient + 0.04 * state.key * sunny_share(), irradiance(normal, Light(0.0, light.open)), day);
    return sky * day * mix(0.45, 1.0, point.tint_open.a) + state.key * sun * caught / (0.55 + 0.55 * caught);
}

fn through_cave(colour: vec3f, mood: Mood, point: CavePoint) -> vec3f {
    let hazed = mix(DIM * mood.haze, colour, cave_clear(mood, point));
    if frame.shelter == 1.0 {
        return hazed;
    }
    return mix(through_air(hazed, point.offset_m, 0.0), hazed, frame.shelter);
}

@fragment
fn shade_cave(point: CavePoint) -> @location(0) vec4f {
    read_params();
    let across_m = dpdx(point.offset_m);
    let down_m = dpdy(point.offset_m);
    let facet = normalize(cross(down_m, across_m));
    var normal = normalize(point.normal_wet.xyz + 1e-5);
    // A corner's normal is the mean of both sides of an edge, so near one the facet's is truer.
    if point.numbers.x <= BRICK {
        let edges = select(vec2f(0.99, 0.85), vec2f(0.995, 0.97), point.numbers.x == BRICK);
        normal = normalize(mix(normal, facet, mix(0.35 * f32(point.numbers.x == WALL), 1.0, smoothstep(edges.x, edges.y, dot(normal, facet)))));
    }
    let mood = mood_of(point.numbers.y);
    let pixel_m = sqrt(length(across_m) * length(down_m)) + 1e-5;
    var material = cave_material(point, mood, Place(frame.camera_wrapped + point.offset_m, normal, pixel_m));
    let exposed = max(point.outdoors, smoothstep(0.7, 1.0, point.glow_day.a));
    if exposed > 0.0 {
        let outside = weathered(material, point.offset_m);
        material = Material(mix(material.albedo, outside.albedo, exposed), normalize(mix(material.normal, outside.normal, exposed)), mix(material.gloss, outside.gloss, exposed), material.glow);
    }

    // Surfaces that face the eye are a little lighter, which models the rock where no lamp does.
    let facing = saturate(-dot(material.normal, normalize(point.offset_m)));
    let fill = mood.fill * (0.5 + 0.4 * material.normal.y + 1.0 * facing * facing) * (1.0 - exposed);
    let glow = BOUNCE * point.glow_day.rgb * (0.75 + 0.35 * material.normal.y) * max(dot(material.normal, normal), 0.0);
    let open = point.tint_open.a;
    let pooled = pooled_light(material, point);
    let light = DIM * (fill + glow) * open * open + pooled[0] * mix(0.4, 1.0, open) + daylight_on(point, material.normal, normal);
    let sheen = DIM * material.gloss * material.gloss * pow(1.0 - facing, 3.0) * 0.3 * (glow + fill);
    return vec4f(through_cave(material.albedo * light + pooled[1] + sheen + DIM * material.glow, mood, point), 1.0);
}

// Halos and motes face the camera. Their pattern is their corner, their radius and their rise.
@vertex
fn place_clear(corner: CaveCorner) -> CavePoint {
    var offset_m = corner.tile.xyz + corner.position_m;
    if corner.traits.x == WATER {
        return cave_point(corner, offset_m);
    }
    let luck = unpack4x8unorm(scramble(corner.traits.w + bitcast<u32>(corner.position_m.x)));
    var brightness = 0.9 + 0.1 * sin(TAU * (cycle_of(state.clock_s, 0.2 + 0.5 * luck.x) + luck.y));
    if corner.traits.x == MOTE {
        let age = fract(cycle_of(state.clock_s, 0.08 + 0.1 * luck.x) + luck.y);
        let sway = sin(TAU * (age * vec2f(0.9, 0.7) + luck.zw)) * age * 0.3 * min(abs(corner.pattern.w), 1.5);
        offset_m += vec3f(sway.x, age * corner.pattern.w, sway.y);
        brightness = 4.0 * age * (1.0 - age);
    }
    // One that is finer than a pixel grows to that, and dims to make up.
    let away_m = length(offset_m);
    let radius_m = max(corner.pattern.z, 1.6 * away_m * frame.pixel_radians);
    brightness *= pow(corner.pattern.z / radius_m, 1.5) * smoothstep(0.3, 1.0 + radius_m, away_m) * (1.0 - smoothstep(60.0, 90.0, away_m));
    offset_m += radius_m * (normalize(frame.right) * corner.pattern.x + normalize(frame.up) * corner.pattern.y);
    // It is drawn nearer than it is, so that what it lights does not cut it.
    var point = cave_point(corner, offset_m * max(1.0 - 0.6 * radius_m / away_m, 0.2));
    point.glow_day *= brightness;
    return point;
}

// What the water mirrors of the scene that is on screen, and how surely.
fn mirrored(offset_m: vec3f, ray: vec3f, dither: f32) -> vec4f {
    var near_m = 0.0;
    var far_m = 0.12 * (1.0 + 0.38 * dither);
    var found = vec3f(0.0);
    var halvings = 0u;
    var reach_m = far_m;
    for (var step = 0u; step < 24u && halvings < 5u; step++) {
        let clip = frame.clip_from_offset * vec4f(offset_m + ray * reach_m, 1.0);
        let uv = clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
        if clip.w < 0.1 || any(uv != saturate(uv)) {
            break;
        }
        let behind_m = clip.w - ahead_of_camera_m(textureLoad(scene_depth, vec2i(uv * (frame.size_px - 1.0)), 0).r);
        let is_behind = behind_m > 0.0 && behind_m < 0.5 * reach_m + 0.3;
        if is_behind {
            found = vec3f(uv, 1.0);
            far_m = reach_m;
        } else {
            near_m = reach_m;
        }
        halvings += u32(found.z);
        reach_m = select(1.38 * reach_m, 0.5 * (near_m + far_m), found.z > 0.0);
    }
    let inset = min(found.xy, 1.0 - found.xy);
    return vec4f(textureSampleLevel(scene_copy, bilinear, found.xy, 0.0).rgb, found.z * saturate(14.0 * min(4.0 * inset.x, inset.y)));
}

// Its pattern is its flow and its depth. Premultiplied.
fn cave_water(point: CavePoint, mood: Mood) -> vec4f {
    let ray = normalize(point.offset_m);
    let pixel_m = length(point.offset_m) * frame.pixel_radians / max(sqrt(abs(ray.y)), 0.2);
    let at_m = frame.camera_wrapped.xz + point.offset_m.xz;
    let flow = point.pattern.xy;
    let speed = length(flow);
    let depth_m = max(point.pattern.z, 0.0);
    // Two copies of the ripples drift for two seconds each, and take turns.
    let phases = fract(cycle_of(state.clock_s, 0.5) + vec2f(0.0, 0.5));
    let drift = 2.0 * flow + vec2f(0.11, 0.07);
    let ripples = mix(flat_noise(cloud_noise, at_m - drift * phases.x, 8.0, 2.0 * pixel_m + 0.04), flat_noise(cloud_noise, at_m + 3.1 - drift * phases.y, 8.0, 2.0 * pixel_m + 0.04), abs(2.0 * phases.x - 1.0));
    let normal = normalize(vec3f(-ripples.g, 1.0 / (0.035 + 0.22 * speed), -ripples.b));

    let pooled = pooled_light(Material(vec3f(0.0), normal, 2.5, vec3f(0.0)), point);
    let around = DIM * (mood.fill + BOUNCE * point.glow_day.rgb) + daylight_on(point, normal, vec3f(0.0, 1.0, 0.0));
    let is_foul = point.numbers.y == SEWERS;
    let murk = 1.0 - exp(-depth_m * select(1.6, 14.0, is_foul) / max(-ray.y, 0.35));
    // Clear water has a faint light of its own.
    var body = mood.water * (1.5 * around + pooled[0] + select(DIM * 0.55, 0.0, is_foul));
    let froth = smoothstep(0.25, 0.5, ripples.a + 0.18 * speed + 0.3 * (1.0 - smoothstep(0.0, 0.1, depth_m)) - 0.15) * saturate(2.0 * speed);
    let scum = select(vec3f(0.45, 0.55, 0.58), vec3f(0.13, 0.15, 0.05), is_foul) * (around + pooled[0]);

    var mirror = 0.3 * around;
    if FINE {
        let seen = mirrored(point.offset_m, reflect(ray, normal), fract(dot(point.pixel.xy, vec2f(0.7549, 0.5698))));
        mirror = mix(mirror, seen.rgb, seen.a);
    }
    let fresnel = 0.16 + 0.74 * pow(1.0 - saturate(-dot(ray, normal)), 3.0);
    var water = mix(vec4f(body, 1.0) * murk, vec4f(mirror, 1.0), fresnel) + vec4f(pooled[1], 0.0);
    water = mix(water, vec4f(scum, 1.0), 0.55 * froth);
    let hazed = mix(DIM * mood.haze * water.a, water.rgb, cave_clear(mood, point));
    return vec4f(hazed, water.a) * smoothstep(0.0, 0.025, depth_m);
}

// Premultiplied.
@fragment
fn shade_clear(point: CavePoint) -> @location(0) vec4f {
    read_params();
    let mood = mood_of(point.numbers.y);
    if point.numbers.x == WATER {
        return cave_water(point, mood);
    }
    let room_m = ahead_of_camera_m(textureLoad(scene_depth, vec2i(point.pixel.xy), 0).r) - ahead_of_camera_m(point.pixel.z);
    let core = saturate(1.0 - length(point.pattern.xy));
    let share = core * core * (0.5 + 1.5 * core) * saturate(room_m / point.pattern.z) * cave_clear(mood, point);
    return vec4f(DIM * 2.0 * share * point.glow_day.rgb, 0.0);
}
