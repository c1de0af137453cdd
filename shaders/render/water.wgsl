// The sea and the lakes.
//
// They need no mesh. A ray that reaches a bed has come through the level plane above it, so the
// ground's own pass finds that crossing exactly: nothing floats, and no shore can flicker.

#include "render/lighting.wgsl"
#include "render/maps.wgsl"

const DEEP_WATER = vec3f(0.004, 0.042, 0.092);
const SHALLOW_WATER = vec3f(0.016, 0.17, 0.19);
const LAKE_WATER = vec3f(0.006, 0.055, 0.08);
const FOAM = vec3f(0.62, 0.66, 0.68);

// Where a ray from the camera crosses a level.
struct Crossing {
    offset_m: vec3f,
    ray: vec3f,
    print: Footprint,
}

fn crossing_of(ray: vec3f, level_m: f32) -> Crossing {
    let fall = max(-ray.y, 1e-4);
    let distance_m = max(frame.camera.y - level_m, 0.01) / fall;
    let offset_m = ray * distance_m;
    let away = normalize(ray.xz + vec2f(1e-6, 0.0));
    let pixel_m = distance_m * frame.pixel_radians;
    let print = Footprint(frame.camera.xz + offset_m.xz, vec2f(-away.y, away.x) * pixel_m, away * pixel_m / fall);
    return Crossing(offset_m, ray, print);
}

// The colour of water `depth_m` deep over a bed, as seen from above in white light.
fn water_over(bed: vec3f, depth_m: f32, is_sea: bool) -> vec3f {
    let depth = depth_m / land.shallows_m * select(2.0, 1.0, is_sea);
    let body = mix(select(LAKE_WATER, DEEP_WATER, is_sea), SHALLOW_WATER, exp(-depth * select(1.9, 0.6, is_sea)));
    return mix(body, bed, 0.8 * exp(-depth * vec3f(14.0, 5.0, 4.4)));
}

// The share of the sea that is white with breakers, over a bed with this rise over run.
fn surf(crossing: Crossing, depth_m: f32, fall: f32) -> f32 {
    let width_m = 2.0 + land.size_m / 420.0;
    let gusts = noise(cloud_noise, crossing.print, 27.0 * width_m, vec2f(0.6, -0.8));
    let lace = noise(cloud_noise, crossing.print, 1.3 * width_m, vec2f(0.8, 0.6));
    let froth = noise(cloud_noise, crossing.print, 0.13 * width_m, vec2f(-0.28, 0.96));
    // From 0 at the shore to 1 where the surf ends.
    let out = depth_m / min((fall + 0.004) * width_m, land.shallows_m);
    let crests = sin((out + 0.25 * gusts.r) * 2.2 * TAU) * saturate(1.5 - 7.0 * length(crossing.print.down) / width_m);
    let foam = 0.68 - 0.7 * out + 0.22 * crests + 0.75 * gusts.a + 0.4 * lace.r;
    // Close up, thin foam draws together into threads.
    let threads = saturate(1.0 - 30.0 * length(crossing.print.across) / width_m) * (0.16 - 1.3 * abs(froth.r) + 0.3 * froth.a);
    return 0.9 * smoothstep(0.35, 1.0, foam + threads) * saturate(3.0 - 3.0 * out);
}

// The hills that a reflected ray meets: their colour, and how much of the sky they hide.
fn reflected_land(start_m: vec3f, ray: vec3f) -> vec4f {
    var hidden = 0.0;
    var hit_m = 0.0;
    var before = vec2f(0.0, -1.0);
    let clear_m = min((land.base_m + land.relief_m - start_m.y) / max(ray.y, 1e-3), land.size_m);
    for (var away_m = land.size_m / 300.0; away_m < clear_m && hidden < 0.99; away_m *= 1.27) {
        let point_m = start_m + ray * away_m;
        let ground = textureSampleLevel(relief_map, bilinear, atlas_uv(point_m.xz), 0.0).r;
        let over_m = land.base_m + ground * land.relief_m - point_m.y;
        let cover = saturate(0.5 + 45.0 * over_m / away_m) * (1.0 - hidden);
        hit_m += cover * mix(before.x, away_m, saturate(before.y / min(before.y - over_m, -1e-3)));
        hidden += cover;
        before = vec2f(away_m, over_m);
    }
    hit_m /= max(hidden, 1e-3);
    let point_m = start_m + ray * hit_m;
    let albedo = mix(vec3f(0.05, 0.095, 0.028), vec3f(0.17, 0.16, 0.15), saturate(2.5 * (point_m.y - land.base_m) / land.relief_m - 0.75));
    let lighting = 0.8 * state.ambient + state.key * (0.06 + 0.18 * light_at(point_m - frame.camera, vec3f(0.0, 1.0, 0.0)).key);
    return vec4f(mix(albedo * lighting, state.horizon, saturate(0.04 + 0.7 * atmosphere.haze_per_m * hit_m)), hidden);
}

// What the surface of water adds, and what it lets through.
struct Shine {
    // Reflections, glints and foam.
    light: vec3f,
    // The share of the water's body that those hide.
    hidden: f32,
    // The light on the body.
    glowing: vec3f,
}

// `swell` is 1 on the open sea. `ripples` is a river's further tilt, and its share of foam.
fn water_shine(crossing: Crossing, swell: f32, ripples: vec3f) -> Shine {
    let ray = crossing.ray;
    let breeze = noise(cloud_noise, crossing.print, 0.43 * land.size_m, vec2f(0.28, 0.96));
    var waves = noise(cloud_noise, crossing.print, 23.0 + land.size_m / 45.0, vec2f(0.8, 0.6)).gb;
    if FINE && dot(crossing.print.across, crossing.print.across) < 9.0 {
        waves += grazed_noise(cloud_noise, crossing.print, 31.0, vec2f(-0.38, 0.92)).gb;
    }
    // Long crests, all from one quarter, give the sea a grain that shows from the air.
    let squeeze = mat2x2f(vec2f(0.8, -0.18), vec2f(0.6, 0.24));
    let print = Footprint(squeeze * crossing.print.at, squeeze * crossing.print.across, squeeze * crossing.print.down);
    let crests = swell * swell * noise(cloud_noise, print, land.size_m / 11.0, vec2f(1.0, 0.0)).g;
    waves += 1.5 * crests * vec2f(0.8, 0.6);
    let tilt = waves * swell * (0.17 + 0.13 * breeze.r) + ripples.xy;
    let normal = normalize(vec3f(tilt.x, 1.0, tilt.y));
    // Only a little of the tilt bends the reflection, or the waves become a white sheet.
    let mirror = normalize(vec3f(0.4 * tilt.x, 1.0, 0.4 * tilt.y));
    var bounced = reflect(ray, mirror);
    bounced.y = abs(bounced.y);

    // Waves too small to see still turn toward the eye, and show it higher, darker sky.
    var sky = sky_reflection(normalize(bounced + vec3f(0.0, swell * (0.12 + 0.12 * breeze.r), 0.0)));
    let light = light_at(crossing.offset_m, vec3f(0.0, 1.0, 0.0));
    // Hills show only in calm water, and at a low angle.
    let mirroring = saturate(1.5 - 1.5 * swell) * saturate(3.0 + 9.0 * ray.y) * saturate(1.0 - 2.0 * ripples.z);
    if FINE && mirroring > 0.0 {
        let hills = reflected_land(frame.camera + crossing.offset_m, normalize(mix(ray * vec3f(1.0, -1.0, 1.0), bounced, 0.55)));
        sky = mix(sky, hills.rgb, 0.92 * mirroring * hills.a);
    }
    let grazing = 1.0 - saturate(-dot(ray, mirror));
    let fresnel = 0.025 + mix(0.85, 0.5, swell) * grazing * grazing * grazing * grazing * grazing;

    let sunlit = light.key;
    let aligned = saturate(dot(normal, normalize(state.key_direction - ray)));
    let glint = state.key * sunlit * (0.9 * pow(aligned, 700.0) + 0.12 * pow(aligned, 60.0)) * (0.06 + fresnel);
    let glowing = state.ambient * light.open + state.key * sunlit * (0.18 + 0.6 * max(dot(normal, state.key_direction), 0.0));
    let shine = mix(sky * fresnel + glint, FOAM * glowing, ripples.z);
    return Shine(shine, mix(fresnel, 1.0, ripples.z), glowing * (1.0 + 0.22 * breeze.a + 0.3 * crests));
}

// A lit body of water, under this share of its surface.
fn water_surface(shine: Shine, body: vec3f, share: f32) -> vec3f {
    return body * shine.glowing * (1.0 - share * shine.hidden) + share * shine.light;
}
