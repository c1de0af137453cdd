// Cumulus, marched as a rough distance field: domes over the cover map, carved by billows.
//
// Lengths are in cloud units, and heights count from the layer's base. The layer is always drawn
// above the camera, so that it never hides the land.

#include "render/air.wgsl"
#include "render/screen.wgsl"
#include "render/sky/heavens.wgsl"

@group(1) @binding(0) var cloud_cover: texture_2d<f32>;
// The distance to the nearest bubble, for three sizes of bubble.
@group(1) @binding(1) var billows: texture_3d<f32>;

const TOP = 1.5;
// The layer curves down to meet the horizon.
const CURVE_RADIUS = 190.0;
// The least height of its base above the camera.
const HEADROOM = 1.5;
// Both divide `CLOUD_TILE`.
const BILLOW_TILE = 40.0 / 12.0;
const WISP_TILE = 40.0 / 61.0;
// The most that billows add to a dome.
const BULGE = 0.2;

fn cover_at(place: vec2f) -> vec2f {
    return textureSampleLevel(cloud_cover, tiling, place / CLOUD_TILE, 0.0).xy;
}

// How far inside a smooth dome a point is.
fn dome(cover: vec2f, height: f32) -> f32 {
    let above = max(height - 0.1, 0.0);
    return cover.x - above * (0.85 + 0.3 * above) * (1.0 - 0.6 * heavens.closure);
}

// From 0 on a billow's crown to about 1 in the creases.
fn creases(point: vec3f) -> f32 {
    let away = textureSampleLevel(billows, tiling, point / BILLOW_TILE, 0.0).rgb;
    return dot(away * away, vec3f(1.15, 0.62, 0.3));
}

// How far inside the cloud a point is.
fn carved(cover: vec2f, height: f32, crease: f32) -> f32 {
    let base = mix(0.02 + 0.06 * crease + 0.3 * max(0.25 - cover.x, 0.0), 0.75 * cover.y + 0.22 * crease - 0.12, heavens.closure);
    return min(dome(cover, height) + BULGE - 0.66 * crease, 1.3 * (height - base));
}

fn inside_at(point: vec3f) -> f32 {
    return carved(cover_at(point.xz), point.y, creases(point));
}

@fragment
fn bake_cloud_shadows(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    const STEPS = 10;
    let place = point.uv * CLOUD_TILE;
    var deepest = -1.0;
    for (var index = 0; index < STEPS; index++) {
        let height = 0.12 + 0.075 * f32(index);
        deepest = max(deepest, dome(cover_at(place + shadow_slant() * height), height));
    }
    return vec4f(smoothstep(0.05, 0.5, deepest));
}

// How far a ray goes before the curved layer is `climb` above its start.
fn reach(ray: vec3f, climb: f32) -> f32 {
    let bend = dot(ray.xz, ray.xz) / (2.0 * CURVE_RADIUS);
    return 2.0 * climb / (ray.y + sqrt(ray.y * ray.y + 4.0 * bend * climb));
}

// Thin streaks far above, which keep the sun longest. Premultiplied.
fn cirrus(ray: vec3f, sky: vec3f, forward: f32) -> vec4f {
    let uv = (atmosphere.cloud_place + ray.xz * reach(ray, 7.0)) / CLOUD_TILE;
    let level = 0.5 + 2.0 * exp(-6.0 * ray.y);
    let broad = textureSampleLevel(cloud_noise, tiling, uv, level + 1.0) - 0.5;
    let combed = vec2f(uv.x + uv.y, 3.0 * (uv.x - uv.y)) + 0.14 * broad.ra;
    let streaks = textureSampleLevel(cloud_noise, tiling, combed, level).r - 0.5;
    let fibres = textureSampleLevel(cloud_noise, tiling, vec2f(2.0, 5.0) * combed, level + 1.0).a - 0.5;
    let amount = smoothstep(0.0, 0.2, state.cloudiness) * smoothstep(0.02, 0.2, ray.y);
    let alpha = 0.32 * amount * smoothstep(0.02, 0.5, 1.2 * broad.a + 0.75 * streaks + 0.4 * fibres);
    return vec4f(0.55 * sky + heavens.cloud_key * (0.6 + 0.25 * forward), 1.0) * alpha;
}

// The clouds along a ray of the sky, premultiplied. `spread` is the angle that a texel covers.
fn clouds(ray: vec3f, spread: f32, jitter: f32) -> vec4f {
    if state.cloudiness == 0.0 {
        return vec4f(0.0);
    }
    let gap = max(atmosphere.cloud_base_m / atmosphere.cloud_unit_m, HEADROOM);
    let closure = heavens.closure;
    let toward_key = heavens.cloud_key_direction;
    let cosine = dot(ray, toward_key);
    // Lit from behind the eye a cloud would be flat white, so its billows are lit from higher up.
    let lamp = normalize(toward_key + vec3f(0.0, 1.2 * saturate(-cosine) * saturate(4.0 * toward_key.y + 0.3), 0.0));
    // Droplets throw light forward, which lines the edges of a cloud before the sun with silver.
    let forward = 0.1 / (1.035 - cosine);
    let behind = read_table(sky_view, sky_view_uv(ray_showing(ray)));
    let strike = (heavens.strike_m - frame.camera.xz) / atmosphere.cloud_unit_m;
    let bend = dot(ray.xz, ray.xz) / (2.0 * CURVE_RADIUS);
    let most_steps = 56 + 16 * i32(frame.quality);
    let softness = mix(0.07, 0.3, closure);

    // The weights of the key light, the sky, the light under a closed sky, and lightning.
    var lit = vec4f(0.0);
    var clear = 1.0;
    var mean_away = 0.0;
    let end = reach(ray, gap + TOP);
    var away = reach(ray, gap);
    var step = 0.0;
    for (var index = 0; index < most_steps && away < end && clear > 0.02; index++) {
        let flat = ray.xz * away;
        let point = vec3f(atmosphere.cloud_place.x + flat.x, (ray.y + bend * away) * away - gap, atmosphere.cloud_place.y + flat.y);
        let cover = cover_at(point.xz);
        let least = max(0.016 + 0.04 * closure, 1.5 * spread * away) * (1.0 + f32(index * index) / 500.0);
        let outside = -(dome(cover, point.y) + BULGE);
        if outside > 0.0 {
            step = max(0.8 * outside, 2.5 * least);
            away += step;
            continue;
        }
        let crease = creases(point);
        var inside = carved(cover, point.y, crease);
        var wisp = 0.0;
        if inside > -0.09 {
            let fine = textureSampleLevel(billows, tiling, point.zxy / WISP_TILE, 0.0).rgb;
            wisp = (dot(fine * fine, vec3f(0.9, 0.65, 0.5)) - 0.62) * saturate(1.3 - 40.0 * spread * away);
            inside -= 0.15 * wisp;
        }
        if inside > 0.0 {
            step = least * (1.0 + 3.0 * (1.0 - clear));
            let alpha = 1.0 - exp(-step * mix(38.0, 12.0, closure) * saturate(inside / softness));
            var weights = vec4f(0.0);
            if closure < 1.0 {
                // A long step lands deeper than the eye can see, and would be lit as if it could.
                let overshoot = max(inside - 0.05, 0.0) * clear;
                let near = max(inside_at(point + 0.1 * lamp) + 0.045 - overshoot, 0.0);
                let further = point + 0.42 * toward_key;
                let far = max(carved(cover_at(further.xz), further.y, 0.55) + 0.04, 0.0);
                let depth = 9.0 * near + 4.5 * far;
                // Light that has been scattered many times reaches deep, and has no direction left.
                weights.x = exp(-depth) * (0.44 + forward) + 0.3 * exp(-0.3 * depth);
                weights.x *= mix(0.3, 1.0, smoothstep(0.03, 0.32, point.y)) * max(1.3 - 0.72 * crease - 0.36 * wisp, 0.2);
                weights.y = mix(1.0 - 0.3 * saturate(cover.x), 1.1, smoothstep(0.05, 0.6, point.y)) * (1.12 - 0.28 * crease);
            }
            // A deck is thinnest, and so brightest, between its hanging lumps.
            weights.z = exp2((point.y - 0.5) * (1.5 + 3.6 * state.gloom));
            if state.lightning > 0.0 {
                let from_strike = flat - strike;
                weights.w = (0.15 + 2.2 * point.y * point.y) / (1.0 + 0.3 * dot(from_strike, from_strike));
            }
            lit += clear * alpha * weights;
            mean_away += clear * alpha * away;
            clear *= 1.0 - alpha;
        } else {
            step = max(-0.7 * inside / mix(1.0, min(2.0 * (ray.y + 2.0 * bend * away) + 0.25, 1.0), closure), least);
        }
        away += step * mix(1.0, 0.5 + jitter, 0.5);
    }

    let sky = behind.rgb + flash_in_air();
    let covered = max(1.0 - clear, 1e-5);
    lit /= covered;
    // The ground is given more of a low sun's sky than it gets, which the clouds are not.
    let skylit = mix(0.11, 0.3, state.dayness) + 0.34 * smoothstep(0.0, 0.25, state.sun_direction.y);
    let bounced = heavens.cloud_key * (0.11 * saturate(toward_key.y));
    let shade = (state.ambient * skylit * vec3f(0.95, 1.02, 0.94) + 0.14 * sky + bounced) * (1.0 - 0.7 * state.gloom);
    let scattered = heavens.cloud_key * lit.x * (1.0 - 0.5 * state.gloom) + shade * lit.y;
    // The sun shows through a thin deck as a broad, warm patch.
    let soaked = heavens.cloud_key * (0.3 * pow(saturate(0.5 + 0.5 * cosine), 8.0) * (1.0 - state.gloom) * lit.z);
    let deck = (mix(heavens.deck_zenith, heavens.deck_horizon, exp(-9.0 * ray.y)) + soaked) * lit.z;
    let colour = mix(scattered, deck, closure) + flash_in_air();
    let shown = exp(-mean_away / covered * vec3f(0.028, 0.034, 0.044)) * smoothstep(0.0, 0.035, ray.y);
    let flash = LIGHTNING_TINT * (2.0 * state.lightning * lit.w);
    let alpha = saturate(covered / 0.98);
    let cumulus = vec4f(mix(sky, colour, shown * behind.a) + flash * shown.g * sqrt(behind.a), 1.0) * alpha;
    return cumulus + cirrus(ray, sky, forward) * ((1.0 - alpha) * (1.0 - closure) * behind.a);
}

fn jitter_at(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.75487767, 0.56984029)));
}

@fragment
fn march_view(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let ray = normalize(ray_through(point.uv * frame.size_px));
    let spread = frame.pixel_radians * frame.size_px.y * point.uv.y / point.pixel.y;
    if ray.y + frame.horizon_dip < -2.0 * spread {
        return vec4f(0.0);
    }
    return clouds(sky_ray(ray), spread, jitter_at(point.pixel.xy));
}

@fragment
fn march_dome(point: ScreenPoint) -> @location(0) vec4f {
    read_params();
    let place = point.uv * 2.0 - 1.0;
    let square = dot(place, place);
    if square > 1.05 {
        return vec4f(0.0);
    }
    let ray = normalize(vec3f(2.0 * place.x, max(1.0 - square, 0.0), 2.0 * place.y));
    return clouds(ray, 2.0 * point.uv.y / point.pixel.y, 0.5);
}
