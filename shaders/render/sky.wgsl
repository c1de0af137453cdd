// Whatever the ground left uncovered: the sky above the horizon, and the backdrop below it.

#include "base/scramble.wgsl"
#include "render/backdrop.wgsl"
#include "render/screen.wgsl"

fn stars(ray: vec3f) -> f32 {
    let point = ray * 110.0;
    let cell = bitcast<vec3u>(vec3i(floor(point)));
    let random = unpack4x8unorm(scramble(cell.x ^ scramble(cell.y ^ scramble(cell.z))));
    let miss = distance(ray, normalize(floor(point) + 0.25 + 0.5 * random.xyz)) / max(frame.pixel_radians, 5e-4);
    return exp(-1.6 * miss * miss) * pow(random.w, 14.0) * smoothstep(0.02, 0.3, ray.y);
}

fn disc(ray: vec3f, centre: vec3f, radius: f32) -> f32 {
    return saturate((radius - distance(ray, centre)) / frame.pixel_radians + 0.5);
}

// A thin, high layer, lit on the side toward the sun.
fn clouds_over(sky: vec3f, height: f32, print: Footprint) -> vec3f {
    let broad = noise(cloud_noise, print, 19.0, vec2f(0.6, 0.8));
    let wisps = noise(cloud_noise, Footprint(print.at + 0.25 * broad.gb, print.across, print.down), 4.3, vec2f(0.96, -0.28));
    let thickness = broad.r + 0.42 * wisps.r;
    let cover = smoothstep(0.1, 0.55, thickness) * smoothstep(0.0, 0.07, height);
    let sunlit = saturate(1.05 - 1.3 * dot(broad.gb + 0.6 * wisps.gb, state.sun_direction.xz) - 1.1 * thickness);
    let shade = mix(state.horizon, state.ambient, 0.6);
    let bright = 0.62 * atmosphere.glow + 0.2 * state.horizon + 0.16 * state.key;
    return mix(sky, mix(shade, bright, 0.08 + 0.92 * sunlit), 0.85 * cover);
}

@fragment
fn shade_sky(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let ray = normalize(frame.forward + frame.right * (point.uv.x * 2.0 - 1.0) + frame.up * (1.0 - point.uv.y * 2.0));
    let height = ray.y + frame.horizon_dip;
    let on_clouds = ray.xz / (abs(height) + 0.09);
    let print = Footprint(on_clouds, dpdx(on_clouds), dpdy(on_clouds));

    var colour = sky_colour(ray);
    if height > 0.0 {
        colour += atmosphere.glow * 14.0 * disc(ray, state.sun_direction, 0.009) * smoothstep(0.0, 0.02, ray.y);
        if state.dayness < 1.0 {
            colour += (1.0 - state.dayness) * vec3f(0.8, 0.88, 1.0) * (0.7 * stars(ray) + 1.4 * disc(ray, state.key_direction, 0.013));
        }
        colour = clouds_over(colour, height, print);
    } else {
        colour = backdrop(ray, has_open_sea());
    }
    return vec4f(colour, 1.0);
}
