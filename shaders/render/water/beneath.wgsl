// The scene from under water: fog, tint, and the surface seen from below.

#include "render/screen.wgsl"
#include "render/water/shine.wgsl"
#include "render/water/swell.wgsl"

const REFRACTIVE_INDEX = 1.333;

// The sky shows in a round window overhead. Outside it the surface mirrors the depths.
fn surface_from_below(crossing: Crossing, bed: Bed, pixel: vec2f, depths: vec3f) -> vec3f {
    let ripples = ripples_at(crossing.print, crossing.pixel_m);
    let swell = swell_at(crossing.offset_m.xz, vec2f(1.0, 0.3), length(crossing.print.down));
    let slope = swell.yz + (0.1 + water_look.ripples) * ripples.slope + rain_rings(crossing.offset_m, crossing.pixel_m);
    let normal = normalize(vec3f(slope.x, -1.0, slope.y));
    let out = refract(crossing.ray, normal, REFRACTIVE_INDEX);
    let window = smoothstep(0.0, 0.45, -dot(out, normal));
    let mirrored = depths * (1.25 - 3.5 * dot(slope, normalize(crossing.ray.xz + 1e-6)));
    if window == 0.0 {
        return max(mirrored, 0.5 * depths);
    }
    let toward = normalize(vec3f(out.x, abs(out.y), out.z));
    var above = sky_reflection(toward) + state.key * sunny_share() * pow(saturate(dot(toward, state.key_direction)), 90.0);
    let bent = pixel / frame.size_px + water_look.bend * slope;
    if depth_in_picture(bent) > 0.0 {
        above = textureSampleLevel(scene_copy, bilinear, bent, 0.0).rgb;
    }
    return mix(max(mirrored, 0.5 * depths), above, window);
}

@fragment
fn shade_beneath(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let bed = bed_at(point.pixel.xy);
    let extinction = water_look.extinction_per_m * water_look.fog;
    let is_sea = land.has_sea > 0.0 && abs(frame.camera.y + water_look.sunk_m - land.sea_level_m) < 0.01;
    let lit_body = mix(water_look.deep, water_look.shallow, 0.45) * light_in_water(LEVEL, Light(sunny_share(), 1.0));
    // The fog is brightest toward the surface, and darkens with the eye's depth.
    let fog = select(1.5 * water_look.lake_murk * sky_light(LEVEL), lit_body, is_sea) * water_look.dimming
        * exp(0.9 * bed.ray.y - 0.3 * extinction * water_look.sunk_m);

    var distance_m = length(bed.offset_m);
    var colour: vec3f;
    if bed.offset_m.y > water_look.sunk_m {
        distance_m = water_look.sunk_m / bed.ray.y;
        colour = surface_from_below(crossing_at(bed.ray, distance_m), bed, point.pixel.xy, fog);
    } else {
        // The light has come down through the water too.
        let depth_m = water_look.sunk_m - bed.offset_m.y;
        let dappled = water_look.caustics * sunny_share() * state.dayness * saturate(3.0 * depth_m);
        colour = textureLoad(scene_copy, vec2i(point.pixel.xy), 0).rgb * exp(-0.5 * extinction * depth_m)
            * max(1.0 + dappled * caustics_at(bed.offset_m, bed.pixel_m), 0.0);
    }
    return vec4f(mix(fog, colour, exp(-extinction * distance_m)), 1.0);
}
