// Draws decals: draped over the ground by projecting them onto its depth, or as flat sheets.
//
// Both give colour times alpha, so one blend serves normal and additive decals in one draw.

#include "render/decals/decal.wgsl"
#include "render/maps.wgsl"
#include "render/seen.wgsl"
#include "render/tiles.wgsl"
#include "render/weathered.wgsl"

struct DecalPoint {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat) place: vec4f,
    @location(1) @interpolate(flat) right: vec4f,
    @location(2) @interpolate(flat) top: vec4f,
    @location(3) @interpolate(flat) normal: vec4f,
    @location(4) @interpolate(flat) colour: vec4f,
    @location(5) @interpolate(flat) finish: vec4f,
    @location(6) @interpolate(flat) traits: vec4f,
}

// A lift moves a draped decal across the ground by at most this many times itself.
const MOST_PARALLAX = 10.0;

// `corner` runs from -1 to 1. A pixel's margin leaves room for a soft edge.
fn corner_point(decal: Decal, right: vec3f, corner: vec3f) -> DecalPoint {
    let margin_m = length(decal.place.xyz) * frame.pixel_radians + abs(corner.z) * MOST_PARALLAX * decal.normal.w;
    let out_m = corner * vec3f(decal.right.w + margin_m, decal.top.w + margin_m, decal.place.w);
    let offset_m = decal.place.xyz + mat3x3f(right, decal.top.xyz, decal.normal.xyz) * out_m;
    return DecalPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), decal.place, decal.right, decal.top, decal.normal, decal.colour, decal.finish, decal.traits);
}

// Only the box's far faces are drawn, so the camera may be inside it.
@vertex
fn place_box(@builtin(vertex_index) vertex: u32, decal: Decal) -> DecalPoint {
    read_params();
    let face = vertex / 6u;
    let side = select(1.0, -1.0, face >= 3u);
    let on_top = vec3f(square_corner(vertex % 6u) * vec2f(side, 1.0), side);
    let corner = select(select(on_top, on_top.zxy, face % 3u == 1u), on_top.yzx, face % 3u == 2u);
    // A mirrored decal's own axes would turn the box inside out.
    return corner_point(decal, cross(decal.top.xyz, decal.normal.xyz), corner);
}

@vertex
fn place_sheet(@builtin(vertex_index) vertex: u32, decal: Decal) -> DecalPoint {
    read_params();
    var point = corner_point(decal, decal.right.xyz, vec3f(square_corner(vertex), 0.0));
    // Nearer by a share of its distance, which outgrows rounding where a fixed lift would not.
    point.pixel.z *= 1.0002;
    return point;
}

fn decal_of(point: DecalPoint) -> Decal {
    return Decal(point.place, point.right, point.top, point.normal, point.colour, point.finish, point.traits);
}

// The decal's light, and the share that it takes from what is behind it, at a point of a surface.
// `bare` is the surface's own light if that is known, after the air.
fn decal_light(decal: Decal, offset_m: vec3f, normal: vec3f, lift_m: f32, shown: f32, bare: vec4f, mist: f32, light_map: vec4f) -> vec4f {
    // Steps from pixel to pixel are found on the smooth surface, since those of the mesh would shimmer.
    let ahead_m = dot(offset_m, frame.forward);
    let ray = normalize(offset_m);
    let slant = ray / min(dot(ray, normal), -0.02);
    let across_m = frame.right * 2.0 * ahead_m / frame.size_px.x;
    let down_m = frame.up * 2.0 * ahead_m / frame.size_px.y;
    let lifted_m = offset_m + ray * lift_m / min(dot(ray, normal), -1.0 / MOST_PARALLAX);
    let print = sharpened(Footprint(0.5 + uv_step(decal, lifted_m - decal.place.xyz),
        uv_step(decal, across_m - slant * dot(across_m, normal)), uv_step(decal, down_m - slant * dot(down_m, normal))));
    let span = max(abs(print.across) + abs(print.down), vec2f(1e-4));
    let within = saturate((min(print.at + 0.5 * span, vec2f(1.0)) - max(print.at - 0.5 * span, vec2f(0.0))) / span);
    let fade = decal.colour.a * shown * within.x * within.y;
    let layer = i32(decal.traits.x);
    let texel = textureSampleGrad(decal_colours, clamped, print.at, layer, print.across, print.down);
    let shape = textureSampleGrad(decal_shapes, clamped, print.at, layer, print.across, print.down);
    let tilt = (shape.xy * 255.0 - 128.0) / 127.0;
    let alpha = texel.a * decal.finish.x * fade;
    if alpha + fade * decal.finish.z * (abs(tilt.x) + abs(tilt.y)) < 0.002 {
        return vec4f(0.0);
    }

    let aside = decal.finish.z * (tilt.x * decal.right.xyz + tilt.y * decal.top.xyz);
    let bumped = normalize(aside + normal * (sqrt(max(1.0 - dot(tilt, tilt), 0.01)) - dot(aside, normal)));
    var light = light_on_ground(offset_m, normal, light_map);
    // A bump cannot catch light that its surface has turned away from.
    light.key *= saturate(8.0 * dot(normal, state.key_direction) + 0.2);
    let air = air_to(offset_m, mist);

    let paint = texel.rgb * decal.colour.rgb;
    let hue = paint / max(max(texel.r, texel.g), max(texel.b, 1e-5));
    var colour = hue * shape.z * shape.z * decal.finish.y * decal.finish.x * fade;
    var hidden = 0.0;
    if decal.traits.y > 0.0 {
        colour += paint * decal.finish.x * fade;
    } else {
        hidden = alpha;
        let albedo = soaked(min(paint / max(texel.a, 1e-4), vec3f(1.0)), state.wetness);
        let gloss = max(decal.finish.w, 0.4 * state.wetness);
        colour += alpha * lit(Material(albedo, bumped, gloss, vec3f(0.0)), offset_m, light);
        // What is wet mirrors the sky, above all where it curves away.
        let mirrored = reflect(ray, bumped);
        let share = decal.finish.w * decal.finish.w * (0.02 + 0.3 * pow(1.0 - saturate(-dot(ray, bumped)), 5.0));
        colour += alpha * share * light.open * sky_reflection_clear(vec3f(mirrored.x, abs(mirrored.y), mirrored.z));
    }

    // Where the surface shows through, the relief relights it, and so keeps its colours.
    let bumped_light = irradiance(bumped, light) + lamp_light(offset_m, bumped);
    let level_light = irradiance(normal, light) + lamp_light(offset_m, normal);
    let gain = mix(vec3f(1.0), min((bumped_light + 1e-5) / (level_light + 1e-5), vec3f(2.5)), fade * decal.traits.w);
    // Multiplying by more than 1 would blow up a pile of decals. So all that is there is dimmed,
    // and the bare surface's light makes up the rest.
    let kept = min(min(gain.r, gain.g), min(gain.b, mix(1.0, inverseSqrt(max(gain.g, 1.0)), bare.a)));
    let made_up = max(bare.rgb - air.light, vec3f(0.0)) * (gain - kept) * (1.0 - hidden);
    let taken = 1.0 - kept * (1.0 - hidden);
    // Half floats end at 65,504.
    return vec4f(min(colour, vec3f(200.0)) * air.clear + made_up + air.light * taken, taken);
}

// From 0 in the decal's plane to 1 at the end of its reach.
fn way_out(decal: Decal, offset_m: vec3f) -> f32 {
    return abs(dot(offset_m - decal.place.xyz, decal.normal.xyz)) / decal.place.w;
}

fn draped_light(decal: Decal, pixel: vec2f, offset_m: vec3f) -> vec4f {
    let pixel_m = length(offset_m) * frame.pixel_radians;
    let out_m = abs(uv_step(decal, offset_m - decal.place.xyz)) * 2.0 * vec2f(decal.right.w, decal.top.w) - vec2f(decal.right.w, decal.top.w);
    if way_out(decal, offset_m) >= 1.0 || max(out_m.x, out_m.y) > MOST_PARALLAX * (decal.normal.w + pixel_m) {
        return vec4f(0.0);
    }
    let place_m = frame.camera.xz + offset_m.xz;
    let source = source_of(cell_at(place_m));
    let shape = with_fine(shape_at(source, Footprint(place_m, vec2f(pixel_m, 0.0), vec2f(0.0, pixel_m))), fine_at(offset_m));
    let normal = normalize(vec3f(-shape.x, 1.0, -shape.y));
    // It does not come out on the far side of a ridge.
    let shown = (1.0 - smoothstep(0.8, 1.0, way_out(decal, offset_m))) * smoothstep(0.0, 0.2, dot(normal, decal.normal.xyz));
    let bare = vec4f(textureLoad(scene_copy, shaded_texel(vec2i(pixel)), 0).rgb, 1.0);
    return decal_light(decal, offset_m, normal, decal.normal.w, shown, bare, mist_beyond(source.beyond_m), light_map_at(place_m));
}

@fragment
fn shade_draped(point: DecalPoint) -> @location(0) vec4f {
    read_params();
    let depth = textureLoad(scene_depth, vec2i(point.pixel.xy), 0).r;
    return draped_light(decal_of(point), point.pixel.xy, ray_through(point.pixel.xy) * ahead_of_camera_m(depth));
}

struct Sampled {
    @location(0) light: vec4f,
    @builtin(sample_mask) mask: u32,
}

// On an outline, only the samples that lie within the decal's box are painted.
@fragment
fn shade_draped_samples(point: DecalPoint) -> Sampled {
    read_params();
    let decal = decal_of(point);
    var depths = depths_at(vec2i(point.pixel.xy));
    if is_outline(depths) {
        let reach_m = length(vec3f(decal.right.w, decal.top.w, decal.place.w));
        let ray = ray_through(point.pixel.xy);
        for (var index = 0; index < 4; index++) {
            let offset_m = ray * ahead_of_camera_m(depths[index]);
            depths[index] *= f32(distance(offset_m, decal.place.xyz) < reach_m && way_out(decal, offset_m) < 1.0);
        }
    }
    let mask = dot(vec4u(depths > vec4f(0.0)), vec4u(1u, 2u, 4u, 8u));
    if mask == 0u {
        return Sampled(vec4f(0.0), 0u);
    }
    return Sampled(draped_light(decal, point.pixel.xy, ground_seen(point.pixel.xy, depths)[0]), mask);
}

@fragment
fn shade_sheet(point: DecalPoint) -> @location(0) vec4f {
    read_params();
    let decal = decal_of(point);
    let away_m = dot(decal.place.xyz, decal.normal.xyz);
    let normal = decal.normal.xyz * select(1.0, -1.0, away_m > 0.0);
    let ray = ray_through(point.pixel.xy);
    let offset_m = ray * max(abs(away_m) / max(-dot(ray, normal), 1e-6), 1e-3);
    return decal_light(decal, offset_m, normal, 0.0, 1.0, vec4f(0.0), 0.0, light_map_aloft(offset_m));
}
