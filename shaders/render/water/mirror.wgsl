// The land that calm water mirrors at high quality.

#include "render/water.wgsl"

// Where an offset from the camera lies in the picture, from 0 to 1; and its depth.
fn picture_place(offset_m: vec3f) -> vec3f {
    let clip = frame.clip_from_offset * vec4f(offset_m, 1.0);
    return vec3f(0.5 + vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-3), clip.z / max(clip.w, 1e-3));
}

fn depth_in_picture(uv: vec2f) -> f32 {
    return textureLoad(scene_depth, vec2i(clamp(uv * frame.size_px, vec2f(0.0), frame.size_px - 1.0)), 0).r;
}

// 1 within the picture, and 0 at its edge.
fn within_picture(uv: vec2f) -> f32 {
    let inside = saturate(min(uv, 1.0 - uv) * vec2f(200.0, 14.0) + vec2f(4.0, 0.0));
    return inside.x * inside.y;
}

// The hills that a reflected ray meets on the relief map: their colour, and how much of the sky
// they hide. The colour is the picture's wherever that shows them.
fn mirrored_hills(offset_m: vec3f, ray: vec3f) -> vec4f {
    let start_m = frame.camera + offset_m;
    const GROWTH = 1.2;
    var hidden = 0.0;
    var hit_m = 0.0;
    var before = vec2f(0.0, -1.0);
    let clear_m = min((land.base_m + land.relief_m - start_m.y) / max(ray.y, 1e-3), land.size_m);
    for (var away_m = land.size_m / 200.0; away_m < clear_m && hidden < 0.99; away_m *= GROWTH) {
        let point_m = start_m + ray * away_m;
        let ground = textureSampleLevel(relief_map, bilinear, atlas_uv(point_m.xz), 0.0).r;
        let over_m = land.base_m + ground * land.relief_m - point_m.y;
        let cover = saturate(0.5 + 70.0 * over_m / away_m) * (1.0 - hidden) * step(start_m.y + 0.002 * land.relief_m, point_m.y + over_m);
        hit_m += cover * mix(before.x, away_m, saturate(before.y / min(before.y - over_m, -1e-3)));
        hidden += cover;
        before = vec2f(away_m, over_m);
    }
    if hidden == 0.0 {
        return vec4f(0.0);
    }
    let met_m = offset_m + ray * hit_m / hidden;
    let albedo = mix(vec3f(0.05, 0.095, 0.028), vec3f(0.17, 0.16, 0.15), saturate(2.5 * (frame.camera.y + met_m.y - land.base_m) / land.relief_m - 0.75));
    let guess = albedo * (0.8 * state.ambient + 0.2 * state.key * sunny_share());
    let place = picture_place(met_m);
    let shown = water_look.refracts * within_picture(place.xy) * saturate(4.0 - depth_in_picture(place.xy) / place.z);
    return vec4f(mix(guess, textureSampleLevel(scene_copy, bilinear, place.xy, 0.0).rgb, shown), hidden);
}

// The same for whatever the picture shows, down to banks and posts, by marching through its depth.
fn mirrored_scene(offset_m: vec3f, ray: vec3f) -> vec4f {
    const STEPS = 16;
    // Places in the picture, and their depths, are linear along the way.
    let start = picture_place(offset_m);
    let way = picture_place(offset_m + ray * 1e6) - start;
    var span = vec2f(0.0);
    for (var stride = 1; stride <= STEPS; stride++) {
        span = vec2f(span.y, f32(stride * (stride + 4)) / f32(STEPS * (STEPS + 4)) * 0.995);
        let place = start + way * span.y;
        if depth_in_picture(place.xy) > place.z {
            for (var halving = 0; halving < 4; halving++) {
                let middle = 0.5 * (span.x + span.y);
                let probe = start + way * middle;
                span = select(vec2f(middle, span.y), vec2f(span.x, middle), depth_in_picture(probe.xy) > probe.z);
            }
            let met = start + way * span.y;
            // A ray that passes far behind something has not met it.
            let touches = saturate(6.0 - 4.0 * depth_in_picture(met.xy) / (start.z + way.z * span.x));
            return vec4f(textureSampleLevel(scene_copy, bilinear, met.xy, 0.0).rgb, touches * within_picture(met.xy));
        }
    }
    return vec4f(0.0);
}

// Lays the land over the sky that a ray would otherwise show.
fn with_mirrored_land(sky: vec3f, offset_m: vec3f, ray: vec3f, share: f32) -> vec3f {
    var near = vec4f(0.0);
    if water_look.refracts > 0.0 && dot(ray, frame.forward) > 0.1 {
        near = mirrored_scene(offset_m, ray);
    }
    var colour = sky;
    if near.a < 1.0 {
        let hills = mirrored_hills(offset_m, ray);
        colour = mix(sky, hills.rgb, hills.a);
    }
    return mix(sky, mix(colour, near.rgb, near.a), share);
}
