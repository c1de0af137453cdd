// The water that rain leaves on the ground: a film on all of it, and puddles where it is level.

#include "render/lighting.wgsl"
#include "render/noise.wgsl"
#include "render/relief.wgsl"
#include "render/weather/lie.wgsl"
#include "render/weather/rings.wgsl"

const PUDDLE_BED = vec3f(0.02, 0.027, 0.026);
// The hue of the ground round it.
const MUD = vec3f(0.8, 0.72, 0.4);

struct Puddle {
    water: f32,
    // That and the sodden ground round it.
    margin: f32,
}

// A water table under bumpy ground: as it sinks, puddles shrink toward their middles.
fn puddle_at(print: Footprint, slope: f32, hollow: f32, wetness: f32) -> Puddle {
    const STEEPEST = 0.18;
    if slope > STEEPEST || wetness < 0.2 {
        return Puddle(0.0, 0.0);
    }
    let dips = 0.75 * noise(cloud_noise, print, 29.0, vec2f(0.6, 0.8)).r + 0.24 * noise(cloud_noise, print, 310.0, vec2f(0.96, -0.28)).a;
    let tufts = 0.08 * noise(cloud_noise, print, 2.3, vec2f(-0.8, 0.6)).a;
    let depth = dips + tufts + 0.2 * hollow - 0.67 + 0.5 * wetness - 0.5 * smoothstep(0.05, STEEPEST, slope);
    // Puddles too small to see still show as a sheen.
    let blur = 0.015 + 0.16 * smoothstep(0.05, 2.0, sqrt(length(print.across) * length(print.down)));
    let holds = smoothstep(0.2, 0.35, wetness) * (1.0 - smoothstep(0.7 * STEEPEST, STEEPEST, slope));
    return Puddle(holds * smoothstep(-blur - 0.02, blur + 0.03, depth), holds * smoothstep(-0.09 - blur, blur, depth));
}

fn puddle_on_ground(print: Footprint, slope: f32, hollow: f32, wetness: f32) -> Puddle {
    return puddle_at(print, slope, hollow, wetness * (1.0 - max(lie.woods, lie.scrub)));
}

// How much of the sky along `ray` the hills hide.
fn hidden_by_hills(offset_m: vec3f, ray: vec3f) -> f32 {
    let position_m = frame.camera + offset_m;
    let level = length(ray.xz) + 1e-4;
    var skyline = 0.0;
    for (var away_m = 0.012 * land.size_m; away_m < 0.3 * land.size_m; away_m *= 2.1) {
        skyline = max(skyline, rise_to(position_m.xz, (position_m.y - land.base_m) / land.relief_m, ray.xz / level, away_m, 0.1 * away_m));
    }
    return smoothstep(-0.04, 0.04, skyline - ray.y / level);
}

// Lit ground, with what its film and its puddles mirror, and the rain's splashes.
fn glistening(colour: vec3f, normal: vec3f, offset_m: vec3f, film: f32, puddle: f32, light: Light) -> vec3f {
    let distance_m = length(offset_m);
    let ray = offset_m / distance_m;
    let pixel_m = distance_m * frame.pixel_radians;
    var surface = normal;
    if puddle > 0.0 {
        let tilt = rain_rings(offset_m, pixel_m);
        surface = normalize(mix(normal, vec3f(-tilt.x, 1.0, -tilt.y), puddle));
    }
    var bounced = reflect(ray, surface);
    bounced.y = abs(bounced.y);
    var mirrored = sky_reflection(bounced) * mix(light.open, 1.0, puddle);
    if FINE && puddle > 0.0 {
        mirrored *= 1.0 - vec3f(0.6, 0.5, 0.5) * puddle * hidden_by_hills(offset_m, bounced);
    }
    // Under an even sky, rings would hardly show without this.
    mirrored *= max(1.0 + 2.0 * puddle * dot(surface.xz, ray.xz), 0.0);
    let grazing = 1.0 - saturate(-dot(ray, surface));
    let cubed = grazing * grazing * grazing;
    // A film is too rough to mirror much. A puddle mirrors more than Fresnel's law allows, to read as water from above.
    let shine = mix(film * 0.085 * cubed * grazing, 0.16 + 0.8 * cubed, puddle);
    let facing = saturate(dot(surface, normalize(state.key_direction - ray)));
    let glint = pow(facing, mix(70.0, 900.0, puddle)) * mix(film * (0.02 + 0.2 * cubed), 2.0, puddle);
    let wet = mix(colour, mirrored, shine) + state.key * light.key * glint;
    return mix(wet, 0.8 * sky_light(vec3f(0.0, 1.0, 0.0)), 0.4 * film * rain_splash(offset_m, pixel_m));
}
