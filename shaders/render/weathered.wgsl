// What rain and snow do to a surface. In dry weather, none of it runs.

#include "render/lighting.wgsl"
#include "render/seasons.wgsl"
#include "render/weather/lie.wgsl"
#include "render/weather/puddles.wgsl"
#include "render/weather/rings.wgsl"
#include "render/weather/snow.wgsl"

// Soaked surfaces keep this share of their brightness.
const WET_SHADE = 0.7;

// Water in the pores also deepens a colour.
fn soaked(albedo: vec3f, wetness: f32) -> vec3f {
    let deepened = max(mix(vec3f(luminance(albedo)), albedo, 1.15), vec3f(0.0));
    return mix(albedo, WET_SHADE * deepened, wetness);
}

// Any surface, wet or under snow.
fn weathered(material: Material, offset_m: vec3f) -> Material {
    var changed = material;
    if state.wetness > 0.0 {
        // Rain runs round onto walls, but hardly onto undersides.
        let wetness = state.wetness * smoothstep(-0.7, 0.0, material.normal.y);
        changed.albedo = soaked(material.albedo, wetness);
        changed.gloss = mix(material.gloss, max(material.gloss, 0.6), wetness);
    }
    let snow_cover = snow_cover_at(frame.camera.xz + offset_m.xz);
    if snow_cover > 0.0 {
        let pixel_m = length(offset_m) * frame.pixel_radians;
        let print = Footprint(frame.camera.xz + offset_m.xz, vec2f(pixel_m, 0.0), vec2f(0.0, pixel_m));
        changed = under_snow(changed, snow_at(print, snow_cover, material.normal.y, 0.0), material.normal);
    }
    return changed;
}

// What shows through snow is wintry, not summer's green.
fn dormant(albedo: vec3f, snow_cover: f32) -> vec3f {
    let grey = luminance(albedo);
    let green = saturate(2.5 * (albedo.g - albedo.b) / (grey + 1e-4) - 0.6);
    return mix(albedo, grey * mix(vec3f(1.1, 0.85, 0.55), vec3f(0.45, 0.62, 0.66), lie.woods), 0.75 * green * smoothstep(0.0, 0.7, snow_cover));
}

// Real trees shade their floor where no cascade shows that. Nearer, the light that their leaves pass
// on makes up for the sky that they hide.
fn under_boughs(light: Light, distance_m: f32) -> Light {
    let unmapped = smoothstep(CASCADE_BLEND_START * cascades.ends_m.w, cascades.ends_m.w + 1.0, distance_m);
    return Light(light.key * (1.0 - 0.8 * lie.boughs * unmapped), light.open * (1.0 - 0.3 * lie.boughs * unmapped));
}

// The ground's colour in this weather, lit, before the air. `hollow` runs from -1 on a ridge to 1 in
// a gully, and `dry_land` is 0 under water.
fn lit_ground(material: Material, offset_m: vec3f, print: Footprint, slope: f32, hollow: f32, dry_land: f32, unsheltered: Light) -> vec3f {
    let light = under_boughs(unsheltered, length(offset_m));
    var ground = material;
    // Lava dries itself.
    let open_ground = dry_land * (1.0 - saturate(6.0 * luminance(material.glow)));
    var wetness = state.wetness * open_ground;
    var puddle = Puddle(0.0, 0.0);
    if state.wetness > 0.0 {
        puddle = puddle_on_ground(print, slope, hollow, wetness);
        ground.albedo = soaked(material.albedo, wetness);
        ground.albedo = mix(ground.albedo, luminance(ground.albedo) * MUD, 0.75 * puddle.margin);
        ground.albedo = mix(ground.albedo, PUDDLE_BED, 0.75 * puddle.water);
        ground.normal = normalize(mix(ground.normal, lie.normal, puddle.water));
    }
    let snow_cover = snow_cover_at(print.at);
    if snow_cover > 0.0 {
        let snow = snow_on_ground(offset_m, print, snow_cover, material.normal, hollow, open_ground);
        ground.albedo = mix(ground.albedo, dormant(ground.albedo, snow_cover), open_ground);
        ground = under_snow(ground, snow, mix(lie.normal, material.normal, lie.woods));
        // Light wanders far in snow, and the red is lost first.
        let sunlit = light.key * saturate(3.0 * dot(ground.normal, state.key_direction));
        ground.albedo *= mix(vec3f(1.0), vec3f(0.9, 0.97, 1.06), snow.share * (1.0 - sunlit));
        wetness *= 1.0 - snow.share;
        puddle.water *= 1.0 - snow.share;
    }
    let colour = lit(ground, offset_m, light);
    if wetness > 0.0 {
        return glistening(colour, ground.normal, offset_m, wetness * (1.0 - lie.woods), puddle.water, light);
    }
    return colour;
}
