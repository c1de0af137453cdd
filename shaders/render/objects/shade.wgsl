// Draws a game's meshes into the scene.

#include "render/caves/shelter.wgsl"
#include "render/objects/instance.wgsl"
#include "render/weathered.wgsl"

struct ObjectPoint {
    @builtin(position) pixel: vec4f,
    // At the centroid, so that a sliver of a triangle is not shaded from far outside itself.
    @location(0) @interpolate(perspective, centroid) offset_m: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) colour: vec4f,
    @location(3) tangent: vec4f,
    @location(4) uv: vec2f,
    @location(5) @interpolate(flat) tint: vec3f,
}

@vertex
fn place_object(
    @location(0) position_m: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv_m: vec2f,
    @location(4) colour: vec4f,
    @location(5) slot: u32,
) -> ObjectPoint {
    let instance = instances[slot];
    let offset_m = instance_offset_m(instance, position_m);
    return ObjectPoint(
        frame.clip_from_offset * vec4f(offset_m, 1.0),
        offset_m,
        unit_or_up(turned_by(instance.rotation, normal / instance.scale)),
        colour,
        vec4f(unit_or_up(turned_by(instance.rotation, tangent.xyz * instance.scale)), tangent.w),
        uv_m * coating.repeats_per_m,
        instance.tint,
    );
}

fn unit_or_up(vector: vec3f) -> vec3f {
    return select(vec3f(0.0, 1.0, 0.0), normalize(vector), dot(vector, vector) > 1e-20);
}

// `side` is -1 on a back face.
fn object_light(point: ObjectPoint, texel: vec3f, side: f32) -> vec3f {
    let normal = unit_or_up(point.normal);
    var bumped = normal;
    if coating.has_normals != 0u {
        let axes = mat3x3f(point.tangent.xyz, cross(normal, point.tangent.xyz) * point.tangent.w, normal);
        bumped = unit_or_up(axes * (textureSample(coat_normals, tiling, point.uv).xyz * 2.0 - 1.0));
    }
    let paint = texel * point.tint;
    var material = Material(min(paint * coating.colour * point.colour.rgb, vec3f(1.0)), side * bumped, coating.gloss, min(paint * coating.glow, vec3f(1e4)));
    let dry = material;
    if coating.weathers != 0u {
        material = weathered(material, point.offset_m);
    }
    var light = light_at(point.offset_m, side * normal);
    // A bump cannot catch light that its surface has turned away from.
    light.key *= saturate(8.0 * side * dot(normal, state.key_direction) + 0.2);
    light.open *= point.colour.a;
    return sheltered(through_air(lit(material, point.offset_m, light), point.offset_m, 0.0), dry, point.offset_m);
}

@fragment
fn shade_solid(point: ObjectPoint) -> @location(0) vec4f {
    read_params();
    return vec4f(object_light(point, coat_texel(point.uv).rgb, 1.0), 1.0);
}

@fragment
fn shade_sheet(point: ObjectPoint, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    read_params();
    let texel = coat_texel(point.uv);
    // An edge one pixel wide, which multisampling turns into coverage.
    let covered = saturate((texel.a - 0.5) / max(fwidth(texel.a), 1e-4) + 0.5);
    let colour = object_light(point, texel.rgb, select(-1.0, 1.0, is_front));
    if covered < select(0.5, 0.01, FINE) {
        discard;
    }
    return vec4f(colour, select(1.0, covered, FINE));
}
