// What all water shares: its block, where a ray crosses it, and the colour of its body.

#include "render/lighting.wgsl"
#include "render/maps.wgsl"

// Four trains of waves, one to a lane.
struct Waves {
    // Radians a metre, along x and z.
    east: vec4f,
    south: vec4f,
    // At the camera.
    phase: vec4f,
    height_m: vec4f,
    length_m: vec4f,
}

// The twin of `water/block.rs`. What has no comment is a parameter of the recipe's `water_look`.
struct WaterLook {
    swell: Waves,
    // The long waves that only wind raises.
    storm: Waves,
    extinction_per_m: vec3f,
    // No bed shows through more water than this, so the ground's pass leaves it unshaded.
    bed_m: f32,
    lake_murk: vec3f,
    ramp_m: f32,
    river_murk: vec3f,
    // The ramp's depth as it is seen from afar.
    shelf_m: f32,
    shallow: vec3f,
    least_view: f32,
    deep: vec3f,
    caustics: f32,
    river_shallow: vec3f,
    river_ramp_m: f32,
    river_deep: vec3f,
    // From 0 to 1.
    flow_phase: f32,
    foam: vec3f,
    foam_m: f32,
    bend: f32,
    bend_near_m: f32,
    least_bend: f32,
    guard_m: f32,
    sky: f32,
    fresnel: f32,
    fresnel_power: f32,
    mirror_tilt: f32,
    glints: f32,
    land: f32,
    // What the whole surface's light is multiplied by.
    dimming: f32,
    ice: f32,
    waver: f32,
    surf: f32,
    // From 0 to 1: how much of the open sea breaks.
    whitecaps: f32,
    // The tilt of the wind's ripples.
    ripples: f32,
    drift_m_per_s: vec2f,
    ripple_scales: vec2f,
    ripple_m: f32,
    ripple_gain: f32,
    bank_foam_m: f32,
    drop_foam: f32,
    most_foam: f32,
    opacity: f32,
    opacity_depths_m: vec2f,
    // The prevailing wind's x and z. Waves do not swing with its gusts.
    heading: vec2f,
    lake_share: f32,
    // 0 for smooth water.
    facet_m: f32,
    // 1 if `scene_copy` is filled.
    refracts: f32,
    // The level of the water that the swell's mesh draws near the camera, or `DRY_M`.
    swell_level_m: f32,
    // How far the camera is under water.
    sunk_m: f32,
    fog: f32,
}

@group(0) @binding(51) var<uniform> water_look: WaterLook;

const LEVEL = vec3f(0.0, 1.0, 0.0);
// The ramps and the foam are given as they look by day, which is this much brighter than their albedo.
const DAYLIGHT_ON_WATER = 1.65;

// Where a ray from the camera meets water.
struct Crossing {
    offset_m: vec3f,
    ray: vec3f,
    distance_m: f32,
    pixel_m: f32,
    print: Footprint,
}

fn crossing_at(ray: vec3f, distance_m: f32) -> Crossing {
    let offset_m = ray * distance_m;
    let away = normalize(ray.xz + vec2f(1e-6, 0.0));
    let pixel_m = distance_m * frame.pixel_radians;
    let print = Footprint(frame.camera.xz + offset_m.xz, vec2f(-away.y, away.x) * pixel_m, away * pixel_m / max(abs(ray.y), 1e-4));
    return Crossing(offset_m, ray, distance_m, pixel_m, print);
}

fn crossing_of(ray: vec3f, level_m: f32) -> Crossing {
    return crossing_at(ray, max(frame.camera.y - level_m, 0.01) / max(-ray.y, 1e-4));
}

fn is_sea_level(level_m: f32) -> bool {
    return land.has_sea > 0.0 && level_m == land.sea_level_m;
}

// The light that a body of water scatters back, for each unit of its ramp's colour.
fn light_in_water(normal: vec3f, light: Light) -> vec3f {
    let key = state.key * light.key * (0.18 + 0.6 * max(dot(normal, state.key_direction), 0.0));
    return (sky_light(LEVEL) * light.open + key) / DAYLIGHT_ON_WATER;
}

// The share of the surface that is mirror.
fn mirror_share(facing: f32) -> f32 {
    const HEAD_ON = 0.025;
    return water_look.fresnel * mix(2.0 * HEAD_ON, 1.0, pow(1.0 - min(facing, 0.9999), water_look.fresnel_power));
}
