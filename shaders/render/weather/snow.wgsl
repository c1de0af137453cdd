// Where fresh snow lies: in patches and hollows at first, then on all that faces up.

#include "render/material.wgsl"
#include "render/noise.wgsl"
#include "render/weather/lie.wgsl"

// A little brighter than the old snow of the peaks.
const FRESH_SNOW = vec3f(0.44, 0.48, 0.53);

struct Snow {
    share: f32,
    depth_m: f32,
    // The fall of its drifts, along x and z.
    tilt: vec2f,
    shade: f32,
}

// `cover` is what `snow_cover_at` gives, and `up` the upward part of the surface's normal.
// `favour` adds to the depth, where 1 is a full fall.
fn snow_at(print: Footprint, cover: f32, up: f32, favour: f32) -> Snow {
    let fields = noise(cloud_noise, print, 1130.0, vec2f(0.8, 0.6));
    // Read blurred, for drifts are smooth.
    let broad = Footprint(print.at, vec2f(max(length(print.across), 0.5), 0.0), vec2f(0.0, max(length(print.down), 0.5)));
    let drifts = noise(cloud_noise, broad, 47.0, vec2f(0.28, -0.96));
    let crust = noise(cloud_noise, print, 3.1, vec2f(-0.6, 0.8));
    // It slides off from about 35 degrees, and none is left at 55.
    let steep = max(0.86 - up, 0.0);
    let depth = 1.3 * cover - 0.45 + favour - 4.6 * steep + 0.25 * fields.r + 0.4 * drifts.r + 0.3 * crust.a;
    // Patches too small to see still show as a mixture.
    let span_m = sqrt(length(print.across) * length(print.down));
    let blur = 0.05 + 0.08 * smoothstep(0.03, 0.5, span_m) + 0.07 * smoothstep(0.5, 8.0, span_m);
    let dusting = 0.22 * saturate(1.0 + 2.0 * depth);
    let holds = smoothstep(0.2, 0.45, up) * smoothstep(0.0, 0.12, cover);
    let share = holds * mix(dusting, 1.0, smoothstep(-blur, blur, depth));
    // A patch is thin and blue at its edge.
    let shade = mix(0.82, 1.0, smoothstep(0.0, 0.35, depth)) + 0.12 * drifts.r + 0.05 * crust.r;
    let tilt = 0.3 * fields.gb * saturate(2.0 - span_m / 4.0) + 0.52 * drifts.gb + 0.13 * crust.gb;
    // Even a closed sky is brighter on the sun's side.
    return Snow(share, 0.42 * max(depth, 0.0) * (1.0 - 0.85 * smoothstep(0.15, 0.5, 0.7 * drifts.a + 0.8 * crust.r)), tilt, shade - 0.55 * dot(tilt, state.key_direction.xz));
}

fn snow_on_ground(offset_m: vec3f, print: Footprint, cover: f32, bumpy_normal: vec3f, hollow: f32, open_ground: f32) -> Snow {
    // Ledges hold snow on a cliff, and thin snow shows each tussock.
    let up = mix(lie.normal.y, bumpy_normal.y, mix(0.4, 0.0, lie.woods));
    // It settles first on the heights.
    let altitude = (frame.camera.y + offset_m.y - land.base_m) / max(land.relief_m, 500.0);
    let favour = 0.3 * hollow + 0.9 * altitude * (1.0 - cover);
    var snow = snow_at(print, cover, up, favour);
    // Boughs hold only a part, on their tops, so woods stay dark from afar.
    let on_boughs = 0.03 + 0.24 * smoothstep(0.0, 0.25, bumpy_normal.y - lie.normal.y + 0.06);
    snow.share *= open_ground * mix(1.0 - 0.7 * lie.scrub, on_boughs, lie.woods);
    // Under a closed sky, this is all that models the land.
    snow.shade *= 1.0 - 0.12 * hollow + 0.35 * dot(lie.normal.xz, state.key_direction.xz) * smoothstep(0.4, 1.0, state.cloudiness);
    return snow;
}

// Under a closed sky, light passes to and fro between snow and cloud.
fn fresh_snow_colour() -> vec3f {
    return FRESH_SNOW * (1.0 + 0.45 * smoothstep(0.4, 1.0, state.cloudiness));
}

// `bed` is the normal that deep snow takes.
fn under_snow(material: Material, snow: Snow, bed: vec3f) -> Material {
    var covered = material;
    let white = fresh_snow_colour() * mix(vec3f(1.0), vec3f(snow.shade), vec3f(1.25, 1.0, 0.65));
    covered.albedo = mix(material.albedo, white, snow.share);
    covered.normal = normalize(mix(material.normal, bed - vec3f(snow.tilt.x, 0.0, snow.tilt.y), 0.88 * snow.share));
    covered.gloss = mix(material.gloss, 0.08, snow.share);
    covered.glow *= 1.0 - snow.share;
    return covered;
}
