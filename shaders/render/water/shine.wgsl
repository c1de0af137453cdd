// Lights any water: the bed seen through it, its body, its mirror, its foam and its ice.

#include "render/backdrop.wgsl"
#include "render/ice.wgsl"
#include "render/water/bed.wgsl"
#include "render/water/mirror.wgsl"
#include "render/water/noise.wgsl"
#include "render/weathered.wgsl"

// Water at a pixel, before it is lit. Shares run from 0 to 1.
struct Sheen {
    // The share of the pixel that it covers.
    cover: f32,
    // The rise over run along x and z.
    slope: vec2f,
    // How rough it is below the size of a pixel: 0 is a mirror and 1 the open sea.
    rough: f32,
    foam: f32,
    // From the surface down to what the pixel shows.
    depth_m: f32,
    // What it hides the bed with: so much of the sky's colour, and so much of its ramp's.
    murk: vec3f,
    ramp: vec3f,
    // The share of the bed that it hides besides what it absorbs.
    opacity: f32,
}

fn mix_sheens(one: Sheen, other: Sheen, share: f32) -> Sheen {
    return Sheen(
        max(one.cover, other.cover),
        mix(one.slope, other.slope, share),
        mix(one.rough, other.rough, share),
        mix(one.foam, other.foam, share),
        mix(one.depth_m, other.depth_m, share),
        mix(one.murk, other.murk, share),
        mix(one.ramp, other.ramp, share),
        mix(one.opacity, other.opacity, share),
    );
}

// The vertical column that feathers a shore and places its foam.
fn column_m(depth_m: f32, ray: vec3f) -> f32 {
    let steep = max(abs(ray.y), 1e-3);
    return depth_m / steep * max(steep, water_look.least_view);
}

// From 0 close by to 1 where water is part of a landscape.
fn afar(distance_m: f32) -> f32 {
    return smoothstep(4.5, 8.5, log2(distance_m));
}

// The point of the picture that shows through a tilted surface, and how much further off it is.
fn bent_view(pixel: vec2f, bed: Bed, crossing: Crossing, normal: vec3f, depth_m: f32) -> vec3f {
    let straight = pixel / frame.size_px;
    let right = normalize(frame.right.xz);
    let tilt = vec2f(dot(normal.xz, right), dot(normal.xz, vec2f(-right.y, right.x)));
    let reach = clamp(water_look.bend_near_m / crossing.distance_m, water_look.least_bend, 1.0) * water_look.bend;
    // A film of water bends nothing, so the bed does not tear at the shore.
    let bent = straight + tilt * reach * saturate(4.0 * depth_m);
    if all(abs(bent - straight) * frame.size_px < vec2f(0.1)) {
        return vec3f(straight, 0.0);
    }
    // What stands before the water or over it must not smear into it. Nor must its outline, whose
    // pixels have some of its colour but the depth of what is behind.
    let depth = depth_in_picture(bent);
    let beside = vec4f(1.5, 1.5, 1.5, -1.5) / frame.size_px.xyxy;
    let outline = max(
        vec2f(depth_in_picture(bent + beside.xy), depth_in_picture(bent - beside.xy)),
        vec2f(depth_in_picture(bent + beside.zw), depth_in_picture(bent - beside.zw)),
    );
    let nearest_m = ahead_of_camera_m(max(depth, max(outline.x, outline.y)));
    let before_m = dot(crossing.offset_m, frame.forward) - nearest_m;
    let over_m = nearest_m * ray_through(bent * frame.size_px).y - crossing.offset_m.y;
    if max(before_m, over_m) > water_look.guard_m {
        return vec3f(straight, 0.0);
    }
    return vec3f(bent, (ahead_of_camera_m(depth) - ahead_of_camera_m(bed.depth)) / dot(bed.ray, frame.forward));
}

// How much the waves gather the key light on the bed, about 0.
fn caustics_at(bed_m: vec3f, pixel_m: f32) -> f32 {
    let print = Footprint(frame.camera.xz + bed_m.xz, vec2f(pixel_m, 0.0), vec2f(0.0, pixel_m));
    let one = sliding_noise(water_noise, print, 6.1, vec2f(0.8, 0.6), 0.16);
    let other = sliding_noise(water_noise, print, 7.9, vec2f(-0.96, 0.28), 0.13);
    let lines = saturate(1.0 - 3.2 * abs(vec2f(one.r + other.a, one.a - other.r)));
    return dot(lines * lines, lines) * 0.8 - 0.22;
}

// The key light's image on waves whose slopes, below a pixel, have this variance (Beckmann's lobe).
fn wave_glint(ray: vec3f, normal: vec3f, variance: f32) -> f32 {
    let half = normalize(state.key_direction - ray);
    let aligned = max(dot(normal, half), 1e-3);
    let turned = 1.0 - saturate(-dot(ray, half));
    let fresnel = 0.02 + 0.98 * turned * turned * turned * turned * turned;
    let glint = 0.045 * fresnel * exp((1.0 - 1.0 / (aligned * aligned)) / variance) / (variance * (0.15 + abs(ray.y)));
    // Single sparks may burn out, but a whole path of them keeps the light's colour.
    return glint / (1.0 + glint * (0.4 + 110.0 * variance));
}

// The premultiplied colour to lay over the opaque scene.
fn lit_water(sheen: Sheen, crossing: Crossing, bed: Bed, pixel: vec2f) -> vec4f {
    let ray = crossing.ray;
    let slope = sheen.slope + rain_rings(crossing.offset_m, crossing.pixel_m);
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
    let light = light_at(crossing.offset_m, LEVEL);
    let beyond_m = length(max(abs(crossing.print.at) - land.half_size_m, vec2f(0.0)));
    let air = air_to(crossing.offset_m, mist_beyond(beyond_m));
    let far = afar(crossing.distance_m);

    // From afar a ray counts as bent down into the water, or no shallows would show at a slant.
    let steep = max(abs(ray.y), max(0.4 * far, 1e-3));
    var thickness_m = sheen.depth_m / steep;
    var shown = (1.0 - sheen.opacity) * (1.0 - smoothstep(0.6, 1.0, sheen.depth_m / water_look.bed_m));
    var behind = vec3f(0.0);
    if FINE && water_look.refracts > 0.0 && shown > 0.0 {
        let bent = bent_view(pixel, bed, crossing, normal, sheen.depth_m);
        thickness_m = max(thickness_m + bent.z * (1.0 - far), 0.0);
        behind = max(textureSampleLevel(scene_copy, bilinear, bent.xy, 0.0).rgb - air.light, vec3f(0.0));
        let dappled = water_look.caustics * light.key * state.dayness * saturate(3.0 * sheen.depth_m) * saturate(1.2 - 9.0 * bed.pixel_m);
        if dappled > 0.0 {
            behind *= max(1.0 + dappled * caustics_at(bed.offset_m + vec3f(slope.x, 0.0, slope.y), bed.pixel_m), 0.0);
        }
    }
    var through = shown * exp(-water_look.extinction_per_m * thickness_m);
    if water_look.refracts == 0.0 {
        // Blending has one share for all three colours. It is the least, so that the ramp gives the hue.
        through = vec3f(min(through.r, through.b));
    }
    let glowing = light_in_water(normal, light);
    // The sky's colour as the water has it: paler where the sun is in it.
    let sky = 0.45 * (sky_light(LEVEL) + glowing);
    // A face turned to the eye is looked into more deeply, and is darker.
    let turned = clamp(1.0 - 1.9 * dot(slope, ray.xz), 0.55, 1.5);
    let body = (1.0 - through) * turned * (sheen.murk * sky + sheen.ramp * glowing);

    // Only a little of the tilt bends the reflection, or the waves become a white sheet.
    let mirror = normalize(vec3f(-slope.x, 0.0, -slope.y) * water_look.mirror_tilt + LEVEL);
    var bounced = reflect(ray, mirror);
    bounced.y = abs(bounced.y);
    // Waves too small to see still turn toward the eye, and show it higher, darker sky.
    let skyward = normalize(bounced + LEVEL * 0.14 * sheen.rough);
    // They blur its clouds away too.
    let blurred = saturate(sheen.rough * (0.4 + crossing.pixel_m));
    var mirrored = water_look.sky * mix(sky_reflection(skyward), sky_reflection_clear(skyward), blurred);
    let calm = water_look.land * saturate(1.5 - 2.0 * sheen.rough) * saturate(3.0 + 7.0 * ray.y);
    if FINE && frame.quality == 2u && calm > 0.0 {
        mirrored = with_mirrored_land(mirrored, crossing.offset_m, bounced, calm);
    }
    let mirroring = mirror_share(saturate(-dot(ray, mirror)));
    let variance = 0.0006 + (0.004 + 0.03 * sheen.rough) * saturate(0.03 + 0.8 * sqrt(crossing.pixel_m));
    let glint = water_look.glints * light.key * state.key * wave_glint(ray, normal, variance);

    var own = mix(mix(body, mirrored, mirroring) + glint, water_look.foam * glowing, sheen.foam) * water_look.dimming;
    var lamplit: Material;
    lamplit.albedo = mix((1.0 - through) * (0.5 * sheen.murk + sheen.ramp), water_look.foam, sheen.foam) / DAYLIGHT_ON_WATER;
    lamplit.normal = normal;
    lamplit.gloss = 1.0 - sheen.foam;
    own += lamp_lit(lamplit, crossing.offset_m);
    through *= (1.0 - mirroring) * (1.0 - sheen.foam);
    let ice = ice_at(crossing.offset_m, light);
    own = mix(own, ice.rgb, ice.a);
    through *= 1.0 - ice.a;

    // The air before the bed is already in what lies behind.
    let hidden = select(1.0 - through.g, 1.0, water_look.refracts > 0.0);
    let colour = (behind * through + own * air.clear) / max(hidden, 1e-4) + air.light;
    return vec4f(into_horizon(colour, ray, crossing.offset_m), 1.0) * hidden * sheen.cover * (1.0 - backdrop_share(beyond_m));
}
