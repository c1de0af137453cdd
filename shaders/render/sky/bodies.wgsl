// The sun, the moon and the stars.

#include "base/scramble.wgsl"
#include "render/air.wgsl"
#include "render/sky/heavens.wgsl"

// Both are drawn larger than life, as they are remembered.
const SUN_RADIANS = 0.011;
const MOON_RADIANS = 0.021;
const MOONLIGHT = vec3f(0.78, 0.87, 1.0);

fn disc(away: f32, radius: f32) -> f32 {
    return saturate((radius - away) / frame.pixel_radians + 0.5);
}

fn sun_light(ray: vec3f) -> vec3f {
    let away = distance(ray, ray_showing(state.sun_direction));
    let halo = 0.5 * exp(-away / 0.018) + 0.12 * exp(-away / 0.07);
    return heavens.cloud_key * (22.0 * disc(away, SUN_RADIANS) + halo) * smoothstep(-0.04, 0.0, state.sun_direction.y);
}

// One star at most in each cell of a lattice that the sky's sphere cuts through.
fn stars(toward: vec3f, cells: f32, rarity: f32) -> vec3f {
    let point = floor(toward * cells);
    let cell = bitcast<vec3u>(vec3i(point));
    let bits = scramble(cell.x ^ scramble(cell.y ^ scramble(cell.z)));
    let random = unpack4x8unorm(bits);
    let kind = unpack4x8unorm(scramble(bits));
    let miss = distance(toward, normalize(point + 0.25 + 0.5 * random.xyz)) / max(frame.pixel_radians, 5e-4);
    let twinkle = 1.0 + 0.25 * sin(TAU * (cycle_of(state.clock_s, 0.4 + kind.y) + kind.z));
    let tint = mix(vec3f(0.62, 0.78, 1.0), vec3f(1.0, 0.82, 0.62), kind.x * kind.x);
    // In a small picture a star is less than a pixel.
    let share = min(1.3e-3 / frame.pixel_radians, 1.0);
    return tint * (exp(-1.7 * miss * miss) * pow(random.w, rarity) * twinkle * share);
}

fn starlight(ray: vec3f) -> vec3f {
    const GALACTIC_POLE = vec3f(-0.868, 0.456, -0.198);
    let toward = (heavens.stars_from_world * vec4f(ray, 0.0)).xyz;
    let off = dot(toward, GALACTIC_POLE);
    let clumps = textureSampleLevel(cloud_noise, tiling, 0.55 * toward.xy + 0.3 * toward.zz, 0.0).r
        + textureSampleLevel(cloud_noise, tiling, 0.55 * toward.zy - 0.3 * toward.xx, 0.0).a - 1.0;
    let lane = off + 0.12 * clumps;
    let galaxy = exp(-48.0 * off * off) * saturate(0.6 + 1.1 * clumps) * (1.0 - 0.6 * exp(-700.0 * lane * lane));
    return 1.5 * stars(toward, 38.0, 22.0) + (0.14 + 0.6 * galaxy) * stars(toward, 120.0, 12.0) + galaxy * vec3f(0.026, 0.032, 0.058);
}

// Alpha is the share of the stars that it hides.
fn moon_light(ray: vec3f) -> vec4f {
    let centre = ray_showing(heavens.moon_direction);
    let away = distance(ray, centre);
    let halo = (0.16 * exp(-away / 0.035) + 0.05 * exp(-away / 0.22)) * heavens.moon_lit * (1.0 - state.dayness);
    let covered = disc(away, MOON_RADIANS);
    var face = 0.0;
    if covered > 0.0 {
        let side = normalize(cross(centre, vec3f(1e-4, 1.0, 0.0)));
        let place = vec2f(dot(ray, side), dot(ray, cross(side, centre))) / MOON_RADIANS;
        let true_side = normalize(cross(heavens.moon_direction, vec3f(1e-4, 1.0, 0.0)));
        let normal = true_side * place.x + cross(true_side, heavens.moon_direction) * place.y
            - heavens.moon_direction * sqrt(saturate(1.0 - dot(place, place)));
        let seas = smoothstep(0.42, 0.62, textureSampleLevel(cloud_noise, tiling, 0.13 * place + 0.37, 1.0).r);
        let sunlit = smoothstep(-0.04, 0.2, dot(normal, heavens.moon_lamp));
        face = mix(0.55, 1.0, seas) * mix(1.5 * sunlit + 0.02, 0.4 * sunlit, state.dayness);
    }
    return vec4f(MOONLIGHT * face * covered + vec3f(0.4, 0.6, 1.0) * halo * smoothstep(-0.1, 0.05, heavens.moon_direction.y), covered);
}

// All that shines through the air along a ray that is above the horizon.
fn bodies(ray: vec3f) -> vec3f {
    let in_sky = sky_ray(ray);
    let moon = moon_light(ray);
    var faint = moon.rgb;
    if state.dayness < 1.0 {
        let night = 1.0 - state.dayness;
        faint += starlight(ray) * (night * night * (1.0 - moon.a) * smoothstep(0.0, 0.25, in_sky.y));
    }
    return (faint * smoothstep(0.0, 0.03, in_sky.y) + sun_light(ray) * smoothstep(0.0, 0.008, in_sky.y)) * (1.0 - heavens.closure);
}
