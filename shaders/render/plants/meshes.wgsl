// Draws plants and rocks as meshes.
//
// Leaves overlap many deep, so they are lit at their vertices, and a pixel only reads its texel and
// its shadow. Trunks and rocks are lit by the pixel.

#include "render/plants/drawn.wgsl"
#include "render/plants/wind.wgsl"

// A vertex, in the world and in this season.
struct Posed {
    plant: Placed,
    fade: f32,
    part: Part,
    offset_m: vec3f,
    normal: vec3f,
    colour: vec3f,
    // Negative for a card that has fallen.
    layer: i32,
    height_m: f32,
    canopy_m: f32,
    is_bare: bool,
}

// Every pass places its vertices here.
fn posed(vertex: PlantVertex, instance: u32) -> Posed {
    let entry = entry_of(vertex.ids.x, instance);
    let plant = entry.plant;
    let part = parts[vertex.ids.y];
    let traits = unpack4x8unorm(plant.traits);
    let size = unpack2x16float(plant.size);
    let turn = turn_of(plant.turn);
    let local_m = turned(turn, vertex.position_m * size.xyx);
    let canopy_m = kinds[plant.model].canopy_m * size.y;
    let offset_m = plant.offset_m + (local_m + sway_m(local_m, canopy_m, part.motion, traits.y));
    let dress = dress_of(vertex.ids.y, traits.x);
    let is_bare = vertex.normal.w >= dress.a;
    let colour = vertex.colour.rgb * select(dress.rgb, part.bare_colour, is_bare);
    let layer = select(part.layer, part.bare_layer, is_bare);
    return Posed(plant, entry.fade, part, offset_m, turned(turn, vertex.normal.xyz), colour, layer, local_m.y, canopy_m, is_bare);
}

// A fallen card collapses to a point.
fn card_clip(pose: Posed) -> vec4f {
    return select(clip_of(pose.offset_m), vec4f(2.0, 2.0, 0.0, 1.0), pose.layer < 0);
}

struct LeafPoint {
    @builtin(position) pixel: vec4f,
    // Then the share of the key light where no cascade says.
    @location(0) offset_m: vec4f,
    // What a white texel sends through the air, in shade and from the key light. Then the texel's place.
    @location(1) shaded: vec4f,
    @location(2) sunlit: vec4f,
    @location(3) haze: vec3f,
    // Its layer, its cross-fade, its crown's radius, and which samples it covers first.
    @location(4) @interpolate(flat) card: vec4f,
}

@vertex
fn place_leaf(vertex: PlantVertex, @builtin(instance_index) instance: u32) -> LeafPoint {
    read_params();
    // What a layer's texels average.
    const TEXEL = 0.6;
    let pose = posed(vertex, instance);
    let plant = pose.plant;
    let openness = vertex.colour.a;
    let is_leaf = f32(!pose.is_bare);
    let colour = TEXEL * pose.colour * mix(vec3f(1.0), plant.tint, is_leaf);
    let air = air_near(plant, pose.offset_m);
    let albedo = crown_weathered(colour, pose.normal, pose.offset_m, openness * mix(0.6, 1.0, is_leaf), 1.0) * air.clear / TEXEL;
    let left = among_trees(unpack4x8unorm(plant.traits).z, pose.height_m, pose.canopy_m);
    let shaded = albedo * crown_ambient(pose.normal, pose.offset_m, halves(plant.clear).a * openness * left.open);
    let key = halves(plant.haze).a * mix(0.25, 1.0, openness);
    let sunlit = albedo * key * crown_key(pose.normal, normalize(pose.offset_m), pose.part.translucency * is_leaf);
    let radius_m = kinds[plant.model].radius_m * unpack2x16float(plant.size).x;
    let card = vec4f(f32(pose.layer), pose.fade, radius_m, 127.0 * vertex.normal.w);
    return LeafPoint(card_clip(pose), vec4f(pose.offset_m, left.key), vec4f(shaded, vertex.uv.x), vec4f(sunlit, vertex.uv.y), air.light, card);
}

@fragment
fn shade_leaf(point: LeafPoint) -> Shaded {
    read_params();
    let texel = textureSample(plant_maps, tiling, vec2f(point.shaded.w, point.sunlit.w), i32(point.card.x));
    let alpha = (texel.a - 0.5) / max(fwidth(texel.a), 1e-3) + 0.5;
    let dither = dither_at(point.pixel.xy);
    let samples = covered_samples(alpha, u32(point.card.w)) & faded_samples(point.card.y, dither);
    if samples == 0u {
        discard;
    }
    let key = crown_shadow(point.offset_m.xyz, point.card.z, point.offset_m.w, dither);
    return Shaded(vec4f(texel.rgb * (point.shaded.rgb + key * point.sunlit.rgb) + point.haze, 1.0), samples);
}

struct SolidPoint {
    @builtin(position) pixel: vec4f,
    // Then the share of the key light where no cascade says.
    @location(0) offset_m: vec4f,
    // Then the open sky.
    @location(1) normal: vec4f,
    // Then the key light that the land and the clouds leave.
    @location(2) colour: vec4f,
    // The air. Then the texel's place.
    @location(3) haze: vec4f,
    @location(4) clear: vec4f,
    // Its layer, its cross-fade and its gloss.
    @location(5) @interpolate(flat) part: vec3f,
}

@vertex
fn place_solid(vertex: PlantVertex, @builtin(instance_index) instance: u32) -> SolidPoint {
    read_params();
    let pose = posed(vertex, instance);
    let plant = pose.plant;
    let traits = unpack4x8unorm(plant.traits);
    let air = air_near(plant, pose.offset_m);
    let left = among_trees(traits.z, pose.height_m, pose.canopy_m);
    var out: SolidPoint;
    out.pixel = clip_of(pose.offset_m);
    out.offset_m = vec4f(pose.offset_m, left.key * mix(0.25, 1.0, vertex.colour.a));
    out.normal = vec4f(pose.normal, halves(plant.clear).a * vertex.colour.a * left.open);
    out.colour = vec4f(pose.colour * (0.5 + traits.w), halves(plant.haze).a);
    out.haze = vec4f(air.light, vertex.uv.x);
    out.clear = vec4f(air.clear, vertex.uv.y);
    out.part = vec3f(f32(pose.layer), pose.fade, pose.part.gloss);
    return out;
}

@fragment
fn shade_solid(point: SolidPoint) -> Shaded {
    read_params();
    let texel = textureSample(plant_maps, tiling, vec2f(point.haze.w, point.clear.w), i32(point.part.x));
    let samples = faded_samples(point.part.y, dither_at(point.pixel.xy));
    if samples == 0u {
        discard;
    }
    let offset_m = point.offset_m.xyz;
    let normal = normalize(point.normal.xyz);
    let material = weathered(Material(texel.rgb * point.colour.rgb, normal, point.part.z, vec3f(0.0)), offset_m);
    let end_m = max(cascades.ends_m.w, 1.0);
    let beyond = mix(1.0, point.offset_m.w, smoothstep(0.6 * end_m, end_m, length(offset_m)));
    let light = Light(point.colour.a * beyond * cascade_light(offset_m, normal), point.normal.w);
    return Shaded(vec4f(lit(material, offset_m, light) * point.clear.rgb + point.haze.rgb, 1.0), samples);
}

struct CastPoint {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) layer: i32,
}

@vertex
fn place_caster(vertex: PlantVertex, @builtin(instance_index) instance: u32) -> CastPoint {
    read_params();
    let pose = posed(vertex, instance);
    return CastPoint(card_clip(pose), vertex.uv, pose.layer);
}

@fragment
fn cut_leaf(point: CastPoint) {
    read_params();
    if textureSample(plant_maps, tiling, point.uv, point.layer).a < 0.5 {
        discard;
    }
}
