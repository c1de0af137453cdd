// The sky's colour and light, the clouds' shadows, and the air between the camera and a point.

#include "render/sky/heavens.wgsl"
#include "render/surface.wgsl"

// Its twin is in `sky/air.rs`.
struct Atmosphere {
    // What the sky adds to a wall that faces its brighter side.
    side_light: vec3f,
    // Extinction in the lowest air: of haze, of fog in the valleys, and of falling rain and snow.
    haze_per_m: f32,
    fog_per_m: f32,
    falling_per_m: f32,
    // Toward the sun, in x and z.
    sun_heading: vec2f,
    // Toward the brighter side of the sky: shorter where the sky is more even.
    lean: vec2f,
    // The camera's place among the drifting clouds, in cloud units.
    cloud_place: vec2f,
    // How high the clouds' base is above the camera. It is negative from higher up.
    cloud_base_m: f32,
    // About the height of a large cloud.
    cloud_unit_m: f32,
    // The share of the key light that a cloud stops, and that all of them let through on average.
    cloud_shadow: f32,
    sunny_share: f32,
}

@group(0) @binding(20) var<uniform> atmosphere: Atmosphere;
// By `sky_view_uv`: the sky behind its clouds, and the share of them that fog and rain let through.
@group(0) @binding(21) var sky_view: texture_2d<f32>;
// The haze's colour, by the same turn from the sun and by `AERIAL_DEPTH`'s share.
@group(0) @binding(22) var aerial_perspective: texture_2d<f32>;
// How much cloud the key light crosses on its way to the clouds' base, over `CLOUD_TILE` units.
@group(0) @binding(23) var cloud_shadows: texture_2d<f32>;
// The clouds all round, premultiplied, by a stereographic map of `sky_ray`.
@group(0) @binding(24) var cloud_dome: texture_2d<f32>;

const CLOUD_TILE = 40.0;
// The optical depth at which the haze has the horizon's colour.
const AERIAL_DEPTH = 3.0;
// Blue light scatters first, so hills turn blue before they fade into the horizon.
const HAZE_TINT = vec3f(0.5, 0.85, 1.5);
const LIGHTNING_TINT = vec3f(0.72, 0.78, 1.0);

// The height of the clouds' base. It clears every summit.
fn cloud_base_m() -> f32 {
    return frame.camera.y + atmosphere.cloud_base_m;
}

// The share of the key light that the clouds let through to a point.
fn cloud_shade(offset_m: vec3f) -> f32 {
    if atmosphere.cloud_shadow == 0.0 {
        return 1.0;
    }
    let climb_m = atmosphere.cloud_base_m - offset_m.y;
    let place = atmosphere.cloud_place + (offset_m.xz + shadow_slant() * climb_m) / atmosphere.cloud_unit_m;
    return 1.0 - atmosphere.cloud_shadow * textureSampleLevel(cloud_shadows, tiling, place / CLOUD_TILE, 0.0).r;
}

// The key light's run over its rise. A setting sun's is held back, or shadows would race over the land.
fn shadow_slant() -> vec2f {
    return state.key_direction.xz / max(state.key_direction.y, 0.2);
}

// The mean of `cloud_shade` over the land.
fn sunny_share() -> f32 {
    return atmosphere.sunny_share;
}

// The open sky's light on a surface.
fn sky_light(normal: vec3f) -> vec3f {
    // The sky is brightest toward the sun, which models the slopes in shade.
    let leaning = atmosphere.side_light * dot(normal.xz, atmosphere.lean);
    return max(state.ambient * (0.55 + 0.45 * normal.y) + leaning, 0.25 * state.ambient);
}

// The horizon is drawn below level, and the sky is stretched down to meet it. This gives the
// direction in the sky that a ray shows, which never points down.
fn sky_ray(ray: vec3f) -> vec3f {
    let rise = saturate((ray.y + frame.horizon_dip) / (1.0 + frame.horizon_dip));
    let level = ray.xz * sqrt((1.0 - rise * rise) / max(dot(ray.xz, ray.xz), 1e-12));
    return vec3f(level.x, rise, level.y);
}

// The ray that shows a direction of the sky: the inverse of `sky_ray`.
fn ray_showing(in_sky: vec3f) -> vec3f {
    let rise = clamp(in_sky.y * (1.0 + frame.horizon_dip) - frame.horizon_dip, -1.0, 1.0);
    let level = in_sky.xz * sqrt((1.0 - rise * rise) / max(dot(in_sky.xz, in_sky.xz), 1e-12));
    return vec3f(level.x, rise, level.y);
}

// Across is the sine of half the turn from the sun, and down the root of the rise.
fn sky_view_uv(ray: vec3f) -> vec2f {
    let toward = dot(ray.xz, atmosphere.sun_heading) * inverseSqrt(max(dot(ray.xz, ray.xz), 1e-12));
    return sqrt(saturate(vec2f(0.5 - 0.5 * toward, (ray.y + frame.horizon_dip) / (1.0 + frame.horizon_dip))));
}

// The first and last texels of a table lie on the ends of its range.
fn read_table(table: texture_2d<f32>, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(table));
    return textureSampleLevel(table, bilinear, (uv * (size - 1.0) + 0.5) / size, 0.0);
}

// Lightning lights the whole air.
fn flash_in_air() -> vec3f {
    return LIGHTNING_TINT * (0.035 * state.lightning);
}

// The sky without its clouds' shapes or the sun's disc. Below the horizon it is the horizon's colour.
fn sky_colour(ray: vec3f) -> vec3f {
    return read_table(sky_view, sky_view_uv(ray)).rgb + flash_in_air();
}

// The sky as rough water shows it, with its clouds blurred away.
fn sky_reflection_clear(ray: vec3f) -> vec3f {
    return sky_colour(ray_showing(vec3f(ray.x, max(ray.y, 0.0), ray.z)));
}

// The sky as a mirror shows it: with its clouds, and without the sun's disc.
fn sky_reflection(ray: vec3f) -> vec3f {
    let up = vec3f(ray.x, max(ray.y, 0.0), ray.z);
    let clouds = textureSampleLevel(cloud_dome, bilinear, 0.5 + 0.5 * up.xz / (1.0 + up.y), 0.0);
    return sky_reflection_clear(ray) * (1.0 - clouds.a) + clouds.rgb;
}

// The mean density along a line through air that thins with height. Its ends are in scale heights.
fn mean_density(heights: vec2f) -> f32 {
    let ends = max(heights, vec2f(0.0));
    let climb = max(abs(ends.x - ends.y), 1e-2);
    return exp(-min(ends.x, ends.y)) * (1.0 - exp(-climb)) / climb;
}

// How high a place's fog lies: partway up to the mean of the land around it, so that high valleys
// have their own and every ridge stands out of it.
fn fog_floor_m(place_m: vec2f) -> f32 {
    let level = log2(max(0.035 * land.size_m / land.light_texel_m, 1.0));
    let around = textureSampleLevel(relief_map, bilinear, atlas_uv(place_m), level).r;
    return land.base_m + 0.6 * around * land.relief_m;
}

// The fog's mean extinction on the way to a point.
fn fog_between(offset_m: vec3f) -> f32 {
    let place_m = frame.camera.xz + offset_m.xz;
    let drifted = (atmosphere.cloud_place + offset_m.xz / atmosphere.cloud_unit_m) / CLOUD_TILE;
    // Banks fade out toward the horizon, where they would shimmer.
    let banks = (textureSampleLevel(cloud_noise, tiling, drifted * 4.0, 1.0).a - 0.5) * saturate(2.0 - length(offset_m) / land.size_m);
    let scale_m = max(0.055 * land.relief_m, 0.003 * land.size_m) * (1.0 + 1.3 * banks);
    let floor_m = fog_floor_m(place_m);
    // The lower of the two ends' fogs lies all along the way, and the point's own only near it.
    let lower_m = min(fog_floor_m(frame.camera.xz), floor_m);
    let along = mean_density((frame.camera.y + vec2f(0.0, offset_m.y) - lower_m) / scale_m);
    let near = min(0.07 * land.size_m / max(length(offset_m), 1e-3), 1.0);
    let own = mean_density((frame.camera.y + offset_m.y - floor_m + vec2f(0.0, max(-near * offset_m.y, 0.0))) / scale_m);
    return atmosphere.fog_per_m * max(along, own * near);
}

// What the air between the camera and a point adds, and the share of each colour that it lets through.
struct Air {
    light: vec3f,
    clear: vec3f,
}

// Air of these optical depths: of haze, and of droplets, which take every colour alike.
fn air_of(ray: vec3f, haze: f32, droplets: f32) -> Air {
    let uv = sky_view_uv(ray);
    // Thin haze is lit by the sun and sky nearby, and thick haze has the sky's own colour.
    let near = read_table(aerial_perspective, vec2f(uv.x, min(haze / AERIAL_DEPTH, 1.0))).rgb;
    let fog = veil_colour(0.5 + 0.5 * dot(ray, state.sun_direction));
    let foggy = droplets / (haze + droplets + 1e-6);
    let far = smoothstep(0.0, AERIAL_DEPTH, haze * (1.0 + 1.5 * foggy));
    let clear = exp(-haze * HAZE_TINT - droplets);
    return Air((mix(mix(near, fog, foggy), read_table(sky_view, uv).rgb, far) + flash_in_air()) * (1.0 - clear), clear);
}

fn into_haze(colour: vec3f, ray: vec3f, depth: f32) -> vec3f {
    let air = air_of(ray, depth, 0.0);
    return colour * air.clear + air.light;
}

// `mist` is a further optical depth, such as `mist_beyond` gives.
fn air_to(offset_m: vec3f, mist: f32) -> Air {
    // Air thins with height, so summits stand clear of their valleys and a map view stays crisp.
    let scale_m = max(0.9 * land.relief_m, 0.07 * land.size_m);
    let density = mean_density((frame.camera.y - land.base_m + vec2f(0.0, offset_m.y)) / scale_m);
    var droplets_per_m = atmosphere.falling_per_m * density;
    if atmosphere.fog_per_m > 0.0 {
        droplets_per_m += fog_between(offset_m);
    }
    let away_m = length(offset_m);
    return air_of(offset_m / max(away_m, 1e-6), atmosphere.haze_per_m * density * away_m + mist, droplets_per_m * away_m);
}

fn through_air(colour: vec3f, offset_m: vec3f, mist: f32) -> vec3f {
    let air = air_to(offset_m, mist);
    return colour * air.clear + air.light;
}

// The mist that gathers beyond an open world's edge, and sets the world apart from what is made up.
fn mist_beyond(beyond_m: f32) -> f32 {
    let out = beyond_m / land.surround_reach_m;
    let closing = select(3.0 * out * out * out, 0.0, has_open_sea());
    return (0.1 * smoothstep(0.0, 0.1, out) + 0.9 * out + closing) * (1.0 - land.is_island);
}
