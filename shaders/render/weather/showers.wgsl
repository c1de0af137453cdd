// Distant rain and snow: curtains that hang from the clouds, lean with the wind and drift with it.
//
// Each ray is cut at fixed distances, and the noise is read once in each stretch. The haze already
// holds the fall's mean; this adds its unevenness.

#include "render/screen.wgsl"
#include "render/weather/falling.wgsl"

@fragment
fn shade_showers(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let through = ray_through(point.pixel.xy);
    let ray = normalize(through);
    let ground_m = ahead_of_camera_m(textureLoad(scene_depth, vec2i(point.pixel.xy), 0).r) * length(through);
    // The part of the ray that is under the clouds, and over the lowest land.
    let headroom_m = falling.cloud_base_m - frame.camera.y;
    let climb = select(ray.y, 1e-5, abs(ray.y) < 1e-5);
    let bounds_m = vec2f(headroom_m, min(land.base_m - frame.camera.y, headroom_m)) / climb;
    let first_m = max(min(bounds_m.x, bounds_m.y), 0.0);
    let last_m = min(max(bounds_m.x, bounds_m.y), ground_m);
    if last_m <= first_m {
        discard;
    }

    // Seen from above they would only blot the map.
    let amount = max(state.rain, state.snowfall) * (1.0 - smoothstep(0.05, 0.6, -ray.y));
    let snowy = state.snowfall / (state.rain + state.snowfall);
    let slant = falling.steady_wind_m_per_s * mix(RAIN_CARRIED / RAIN_M_PER_S, 0.2 / SNOW_M_PER_S, snowy);
    let lean = slant * 0.4 / max(length(slant), 0.4);
    let height_m = falling.cloud_base_m - land.base_m;
    // The pattern grows with the stretches, by a whole number so that its drift can wrap.
    const GROWTH = 3.0;
    var repeats = select(9.0, 27.0, FINE);
    var stretch_m = 0.55 * falling.shower_tile_m / repeats;
    var near_m = first_m;
    var depth = 0.0;
    var weighted_m = 0.0;
    for (var cut = 0; cut < select(3, 4, FINE) && near_m < last_m; cut++) {
        let away_m = near_m + 0.5 * stretch_m;
        let position_m = frame.camera + ray * away_m;
        let under_m = falling.cloud_base_m - position_m.y;
        // They pivot on the ground, so that those nearby keep their place as the wind rises.
        let uv = repeats * ((position_m.xz + lean * (position_m.y - land.base_m)) / falling.shower_tile_m - falling.drift);
        let shafts = textureSampleLevel(cloud_noise, tiling, uv, 2.0).r;
        let streaks = textureSampleLevel(cloud_noise, tiling, 4.0 * uv + vec2f(0.0, 0.06 * under_m / height_m - falling.sunk), 1.0).a;
        let density = smoothstep(0.43, 0.74, shafts + mix(0.45, 0.2, snowy) * (streaks - 0.5)) * smoothstep(0.0, 0.3, under_m / height_m);
        let added = density * min((last_m - near_m) / stretch_m, 1.0) * 0.55 * pow(repeats, -0.4);
        depth += added;
        weighted_m += added * away_m;
        near_m += stretch_m;
        stretch_m *= GROWTH;
        repeats /= GROWTH;
    }

    let offset_m = ray * weighted_m / max(depth, 1e-6) + 1e-3 * ray;
    let light = light_in_air(offset_m);
    // Near rain veils the land in pale grey; far rain hangs dark before the sky.
    let rainy = vec3f(0.24, 0.27, 0.32) * mix(1.9, 1.0, saturate(length(offset_m) / (2.0 * height_m)));
    let colour = mix(vec3f(luminance(light)), light, 0.7) * mix(rainy, vec3f(0.72, 0.77, 0.85), snowy);
    return vec4f(through_air(colour, 0.15 * offset_m, 0.0), 1.0 - exp(-amount * depth));
}
