// Shades the structures whose depth is already in the scene.
//
// Beams and frames make many small triangles, each of which shades its pixels again. So all that
// changes slowly, the air and the land's and the clouds' shadows, is found at vertices.

#include "render/built/site.wgsl"
#include "render/weathered.wgsl"

// A layer for each stuff, as `coats.wgsl` describes.
@group(1) @binding(2) var coats: texture_2d_array<f32>;

const MOSS = vec3f(0.075, 0.095, 0.028);
const DUST = vec3f(0.125, 0.1, 0.06);

struct BuiltPoint {
    @builtin(position) @invariant pixel: vec4f,
    // At the centroid, so that a sliver of a triangle is not shaded from far outside itself. The
    // last is the share of the key light that the land and the clouds leave.
    @location(0) @interpolate(perspective, centroid) offset_m: vec4f,
    // Then the height above the floor.
    @location(1) @interpolate(perspective, centroid) normal: vec4f,
    // Glass has the sky that it mirrors, in place of a colour.
    @location(2) @interpolate(perspective, centroid) colour: vec4f,
    @location(3) uv_m: vec2f,
    // A `Finish`, packed.
    @location(4) @interpolate(flat) finish: vec4u,
    // The air's light and clearness, then the open sky's share and the snow cover, packed.
    @location(5) @interpolate(flat) air: vec4u,
}

// What is the same all over a triangle.
struct Finish {
    stuff: u32,
    tangent: vec4f,
    repeats_per_m: f32,
    // What gives the texture a mean of 1, or 0 to do without it.
    gain: f32,
    gloss: f32,
    // How readily moss grows.
    moss: f32,
    dice: f32,
}

fn gloss_and_moss(stuff: u32) -> vec2f {
    switch stuff {
        case RUBBLE, ASHLAR, COBBLE, BRICK: { return vec2f(0.0, 0.8); }
        case TILE: { return vec2f(0.0, 0.55); }
        case SLATE: { return vec2f(0.3, 0.6); }
        case SHINGLE, THATCH: { return vec2f(0.0, 0.75); }
        case IRON: { return vec2f(0.45, 0.0); }
        case GLASS: { return vec2f(0.9, 0.0); }
        default: { return vec2f(0.0); }
    }
}

// Two numbers from 0 to 4 in a word. Some software adapters cannot pack half floats.
fn in_a_word(pair: vec2f) -> u32 {
    return pack2x16unorm(0.25 * pair);
}

fn pair_in(word: u32) -> vec2f {
    return 4.0 * unpack2x16unorm(word);
}

fn finish_of(point: BuiltPoint) -> Finish {
    let scales = pair_in(point.finish.z);
    let shares = unpack4x8unorm(point.finish.w);
    return Finish(point.finish.x, unpack4x8snorm(point.finish.y), 0.5 / scales.x, scales.y, shares.x, shares.y, shares.z);
}

@vertex
fn place_structure(
    @location(0) position_m: vec3f,
    @location(1) tag: u32,
    @location(2) own_normal: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uv_m: vec2f,
    @location(5) own_colour: vec4f,
    @builtin(instance_index) role: u32,
) -> BuiltPoint {
    read_params();
    let site = sites[tag >> 8u];
    let stuff = tag & 255u;
    let offset_m = corner_offset_m(tag, position_m);
    var axes = mat2x3f(own_normal.xyz, tangent.xyz);
    if stuff == SAIL {
        axes = mat2x3f(spun(site, axes[0]), spun(site, axes[1]));
    }
    let normal = turned_at(site, axes[0]);
    var colour = own_colour;
    if stuff == GLASS {
        // Each window leans its own way, so some mirror more than others.
        let ray = normalize(offset_m);
        let own = fract(53.0 * colour.a);
        let mirrored = 0.025 + 0.07 * own * own + 0.3 * pow(1.0 - saturate(-dot(ray, normal)), 4.0);
        colour = vec4f(mirrored * sky_reflection_clear(reflect(ray, normal)), colour.a);
    }
    let mean = textureLoad(coats, vec2u(0u), stuff, textureNumLevels(coats) - 1u).r;
    let gain = select(0.0, 1.0 / max(mean, 0.1), mean > 0.0 && role >> 2u < LEVELS - 1u);
    let map = light_map_aloft(offset_m);
    let air = air_to(offset_m, 0.0);
    return BuiltPoint(
        frame.clip_from_offset * vec4f(offset_m, 1.0),
        vec4f(offset_m, distant_light(offset_m, map)),
        vec4f(normal, position_m.y),
        colour,
        uv_m,
        vec4u(stuff, pack4x8snorm(vec4f(turned_at(site, axes[1]), tangent.w)), in_a_word(vec2f(repeat_m(stuff) / 2.0, gain)), pack4x8unorm(vec4f(gloss_and_moss(stuff), site.dice, 0.0))),
        vec4u(in_a_word(air.light.rg), in_a_word(vec2f(air.light.b, air.clear.r)), in_a_word(air.clear.gb), in_a_word(vec2f(map.g, snow_cover_at(frame.camera.xz + offset_m.xz)))),
    );
}

// Stains, moss and the dirt that rain splashes up: all that keeps a texture's repeats from showing.
fn aged(albedo: vec3f, finish: Finish, normal: vec3f, height_m: f32, stains: vec4f, brightness: f32) -> vec3f {
    var colour = albedo * (1.0 + stains.r * vec3f(0.2, 0.22, 0.24));
    // Limewash is as bright as snow, and would lose its marks in the sun.
    colour /= 1.0 + 0.4 * luminance(colour);
    let foot = saturate(1.0 - height_m / (1.3 + 1.2 * stains.a)) * (1.0 - abs(normal.y));
    colour = mix(colour, DUST * brightness, 0.3 * foot);
    // It starts in the joints, and on what faces north.
    let damp = stains.a + 0.35 * foot - 0.15 * normal.z + 0.12 * normal.y - 0.3 * (brightness - 1.0) + 0.3 * finish.dice;
    return mix(colour, MOSS * brightness, 0.6 * finish.moss * smoothstep(0.42, 0.85, damp));
}

// The sky in a window, with a painted streak across it, and the light of the room behind it.
fn window_glow(point: BuiltPoint) -> vec3f {
    let dice = point.colour.a;
    let own = fract(37.0 * dice);
    let streak = saturate(1.25 - 5.0 * abs(point.uv_m.y - 0.8 * point.uv_m.x - 0.7 * own + 0.2));
    let sky = point.colour.rgb * (1.0 + 0.8 * streak) * clamp(1.0 + point.uv_m.y, 0.4, 1.5);
    let from_flame_m = point.uv_m - vec2f(0.5 * own - 0.25, -0.3);
    let pool = 0.35 + 0.65 / (1.0 + 5.0 * dot(from_flame_m, from_flame_m));
    let is_lit = saturate(25.0 * (showing.lit_share - dice));
    return sky + is_lit * pool * (0.7 + 0.9 * fract(91.0 * dice)) * CANDLE * vec3f(1.0, 0.8 + 0.35 * own, 0.6 + 0.9 * own);
}

fn in_weather(material: Material, offset_m: vec3f, normal: vec3f, open: f32, snow_cover: f32) -> Material {
    var changed = material;
    if state.wetness > 0.0 {
        let wetness = state.wetness * smoothstep(-0.7, 0.5, normal.y) * open;
        changed.albedo = soaked(material.albedo, wetness);
        changed.gloss = mix(material.gloss, max(material.gloss, 0.7), wetness);
    }
    if snow_cover > 0.0 && normal.y > 0.2 {
        let pixel_m = length(offset_m) * frame.pixel_radians;
        let print = Footprint(frame.camera.xz + offset_m.xz, vec2f(pixel_m, 0.0), vec2f(0.0, pixel_m));
        // A roof's courses hold snow that would slide off a hillside as steep.
        let up = smoothstep(0.1, 0.55, mix(normal.y, material.normal.y, 0.35));
        changed = under_snow(changed, snow_at(print, snow_cover, up, 0.15 + 1.5 * (open - 1.0)), normal);
    }
    return changed;
}

@fragment
fn shade_structure(point: BuiltPoint) -> @location(0) vec4f {
    read_params();
    const STAINS_M = 27.0;
    const GRIT_M = 0.35;
    const GRIT_REACH_M = 6.0;
    let finish = finish_of(point);
    let offset_m = point.offset_m.xyz;
    // The logarithm of a pixel's metres, between its two sides: anisotropic reads are slow.
    let sides = log2(vec2f(dot(dpdx(point.uv_m), dpdx(point.uv_m)), dot(dpdy(point.uv_m), dpdy(point.uv_m))) + 1e-12);
    let level = 0.3 * max(sides.x, sides.y) + 0.2 * min(sides.x, sides.y);
    let shifted_m = point.uv_m + vec2f(53.0 * finish.dice, 0.0);
    let normal = point.normal.xyz * inverseSqrt(max(dot(point.normal.xyz, point.normal.xyz), 1e-8));
    var material = Material(point.colour.rgb, normal, finish.gloss, vec3f(0.0));
    var open = point.colour.a;
    var brightness = 1.0;
    if finish.gain > 0.0 {
        let texels_per_m = finish.repeats_per_m * f32(textureDimensions(coats).x);
        let texel = textureSampleLevel(coats, tiling, shifted_m * finish.repeats_per_m, finish.stuff, level + log2(texels_per_m));
        brightness = texel.r * finish.gain;
        var slope = (texel.ba - 128.0 / 255.0) * 2.0 * STEEPEST_COAT;
        let closeness = 1.0 - dot(offset_m, offset_m) / (GRIT_REACH_M * GRIT_REACH_M);
        if closeness > 0.0 {
            let grit = (textureSampleLevel(cloud_noise, tiling, shifted_m / GRIT_M, level + log2(256.0 / GRIT_M)) * 2.0 - 1.0) * closeness * (1.0 - finish.gloss);
            brightness *= 1.0 + 0.07 * grit.r;
            slope += 0.22 * grit.gb;
        }
        material.normal = normalize(normal - slope.x * finish.tangent.xyz - slope.y * finish.tangent.w * cross(normal, finish.tangent.xyz) + vec3f(0.0, 1e-5, 0.0));
        let warmth = 2.0 * texel.g - 1.0;
        material.albedo = brightness * mix(material.albedo, vec3f(luminance(material.albedo)), 0.7 * saturate(-warmth)) * (1.0 + warmth * vec3f(0.14, 0.0, -0.2));
    }
    if finish.stuff == GLASS {
        open = 0.8;
        material.albedo = vec3f(0.012, 0.018, 0.024);
        material.glow = window_glow(point) * brightness;
    } else {
        let stains = textureSampleLevel(cloud_noise, tiling, shifted_m / STAINS_M + finish.dice, level + log2(256.0 / STAINS_M)) * 2.0 - 1.0;
        material.albedo = aged(material.albedo, finish, normal, point.normal.w, stains, brightness);
        material.glow = select(0.0, 3.5 * showing.dusk, finish.stuff == FLAME) * CANDLE;
    }
    let open_and_snow = pair_in(point.air.w);
    material = in_weather(material, offset_m, normal, open, open_and_snow.y);

    // A bump cannot catch light that its surface has turned away from.
    var light = Light(point.offset_m.w * saturate(8.0 * dot(normal, state.key_direction) + 0.2), open * open_and_snow.x);
    if light.key > 0.0 {
        light.key *= cascade_light(offset_m, normal);
    }
    // Sunlit streets and walls warm the shade across from them.
    material.glow += material.albedo * state.key * sunny_share() * vec3f(0.06, 0.05, 0.035) * open * (1.0 - 0.7 * saturate(material.normal.y));
    let between = pair_in(point.air.y);
    return vec4f(lit(material, offset_m, light) * vec3f(between.y, pair_in(point.air.z)) + vec3f(pair_in(point.air.x), between.x), 1.0);
}
