// Shades the structures whose depth is already in the scene.

#include "render/built/site.wgsl"
#include "render/weathered.wgsl"

// A layer for each stuff, as `coats.wgsl` describes.
@group(1) @binding(2) var coats: texture_2d_array<f32>;

const MOSS = vec3f(0.075, 0.095, 0.028);
const DUST = vec3f(0.125, 0.1, 0.06);

struct BuiltPoint {
    @builtin(position) @invariant pixel: vec4f,
    // At the centroid, so that a sliver of a triangle is not shaded from far outside itself.
    @location(0) @interpolate(perspective, centroid) offset_m: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) colour: vec4f,
    @location(3) tangent: vec4f,
    // Then the height above the floor.
    @location(4) uv_m: vec3f,
    @location(5) @interpolate(flat) stuff: u32,
    // Repeats a metre, what gives the texture a mean of 1 (0 to do without it), the gloss and how readily moss grows.
    @location(6) @interpolate(flat) finish: vec4f,
    @location(7) @interpolate(flat) dice: f32,
}

fn gloss_and_moss(stuff: u32) -> vec2f {
    switch stuff {
        case RUBBLE, ASHLAR, COBBLE, BRICK: { return vec2f(0.04, 0.8); }
        case TILE: { return vec2f(0.16, 0.55); }
        case SLATE: { return vec2f(0.3, 0.6); }
        case SHINGLE, THATCH: { return vec2f(0.03, 0.75); }
        case IRON: { return vec2f(0.45, 0.0); }
        case GLASS: { return vec2f(0.9, 0.0); }
        default: { return vec2f(0.03, 0.0); }
    }
}

@vertex
fn place_structure(
    @location(0) position_m: vec3f,
    @location(1) tag: u32,
    @location(2) normal: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uv_m: vec2f,
    @location(5) colour: vec4f,
    @builtin(instance_index) role: u32,
) -> BuiltPoint {
    let site = sites[tag >> 8u];
    let stuff = tag & 255u;
    let offset_m = corner_offset_m(tag, position_m);
    var axes = mat2x3f(normal.xyz, tangent.xyz);
    if stuff == SAIL {
        axes = mat2x3f(spun(site, axes[0]), spun(site, axes[1]));
    }
    let mean = textureLoad(coats, vec2u(0u), stuff, textureNumLevels(coats) - 1u).r;
    return BuiltPoint(
        frame.clip_from_offset * vec4f(offset_m, 1.0),
        offset_m,
        turned_at(site, axes[0]),
        colour,
        vec4f(turned_at(site, axes[1]), tangent.w),
        vec3f(uv_m, position_m.y),
        stuff,
        vec4f(1.0 / repeat_m(stuff), select(0.0, 1.0 / max(mean, 0.1), mean > 0.0 && role >> 2u < LEVELS - 1u), gloss_and_moss(stuff)),
        site.dice,
    );
}

// Stains, moss and the dirt that rain splashes up: all that keeps a texture's repeats from showing.
fn aged(albedo: vec3f, point: BuiltPoint, normal: vec3f, stains: vec4f, brightness: f32) -> vec3f {
    var colour = albedo * (1.0 + stains.r * vec3f(0.2, 0.17, 0.12));
    let foot = (1.0 - smoothstep(0.0, 1.1 + 1.2 * stains.a, point.uv_m.z)) * (1.0 - abs(normal.y));
    colour = mix(colour, DUST * brightness, 0.3 * foot);
    // It starts in the joints, and on what faces north.
    let damp = stains.a + 0.35 * foot - 0.15 * normal.z + 0.12 * normal.y - 0.3 * (brightness - 1.0) + 0.3 * point.dice;
    return mix(colour, MOSS * brightness, 0.6 * point.finish.w * smoothstep(0.42, 0.85, damp));
}

// The light of a room, which is brightest low in the middle of its window.
fn window_glow(point: BuiltPoint, brightness: f32) -> vec3f {
    let dice = point.colour.a;
    let is_lit = smoothstep(0.0, 0.04, showing.lit_share - dice);
    let own = fract(37.0 * dice);
    let from_flame_m = point.uv_m.xy - vec2f(0.5 * own - 0.25, -0.3);
    let pool = 0.35 + 0.65 / (1.0 + 5.0 * dot(from_flame_m, from_flame_m));
    return is_lit * pool * brightness * (0.7 + 0.9 * fract(91.0 * dice)) * CANDLE * vec3f(1.0, 0.8 + 0.35 * own, 0.6 + 0.9 * own);
}

fn in_weather(material: Material, offset_m: vec3f, normal: vec3f, open: f32) -> Material {
    var changed = material;
    let wetness = state.wetness * smoothstep(-0.7, 0.5, normal.y) * open;
    changed.albedo = soaked(material.albedo, wetness);
    changed.gloss = mix(material.gloss, max(material.gloss, 0.7), wetness);
    let snow_cover = snow_cover_at(frame.camera.xz + offset_m.xz);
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
    let shifted_m = point.uv_m.xy + vec2f(53.0 * point.dice, 0.0);
    let texel = select(vec4f(128.0 / 255.0), textureSample(coats, tiling, shifted_m * point.finish.x, point.stuff), point.finish.y > 0.0);
    let stains = textureSample(cloud_noise, tiling, shifted_m / vec2f(23.0, 31.0) + point.dice) * 2.0 - 1.0;
    var brightness = select(1.0, texel.r * point.finish.y, point.finish.y > 0.0);
    var slope = (texel.ba - 128.0 / 255.0) * 2.0 * STEEPEST_COAT;
    let distance_m = length(point.offset_m);
    const GRIT_REACH_M = 6.0;
    if distance_m < GRIT_REACH_M {
        let level = log2(distance_m * frame.pixel_radians * 256.0 / 0.35) + 0.5;
        let grit = (textureSampleLevel(cloud_noise, tiling, shifted_m / 0.35, level) * 2.0 - 1.0) * (1.0 - distance_m / GRIT_REACH_M) * (1.0 - point.finish.z);
        brightness *= 1.0 + 0.07 * grit.r;
        slope += 0.22 * grit.gb;
    }

    let normal = point.normal * inverseSqrt(max(dot(point.normal, point.normal), 1e-8));
    let bumped = normalize(normal - slope.x * point.tangent.xyz - slope.y * point.tangent.w * cross(normal, point.tangent.xyz) + vec3f(0.0, 1e-5, 0.0));
    let warmth = 2.0 * texel.g - 1.0;
    let hue = mix(point.colour.rgb, vec3f(luminance(point.colour.rgb)), 0.7 * saturate(-warmth)) * (1.0 + warmth * vec3f(0.14, 0.0, -0.2));
    var material = Material(aged(hue * brightness, point, normal, stains, brightness), bumped, point.finish.z, vec3f(0.0));
    var open = point.colour.a;
    if point.stuff == GLASS {
        open = 0.8;
        let ray = point.offset_m / distance_m;
        let grazing = pow(1.0 - saturate(-dot(ray, bumped)), 3.0);
        material.albedo = point.colour.rgb;
        material.glow = window_glow(point, brightness) + (0.07 + 0.4 * grazing) * sky_reflection_clear(reflect(ray, bumped));
    } else if point.stuff == FLAME {
        material.glow = 3.5 * showing.dusk * CANDLE;
    }
    material = in_weather(material, point.offset_m, normal, open);

    var light = light_at(point.offset_m, normal);
    // A bump cannot catch light that its surface has turned away from.
    light.key *= saturate(8.0 * dot(normal, state.key_direction) + 0.2);
    light.open *= open;
    // Sunlit streets and walls warm the shade across from them.
    material.glow += material.albedo * state.key * sunny_share() * vec3f(0.06, 0.05, 0.035) * open * (1.0 - 0.7 * saturate(bumped.y));
    return vec4f(through_air(lit(material, point.offset_m, light), point.offset_m, 0.0), 1.0);
}
