// Draws breakable props and their shards into the scene.

#include "render/caves/shelter.wgsl"
#include "render/debris/piece.wgsl"
#include "render/debris/substances.wgsl"
#include "render/weathered.wgsl"

struct PiecePoint {
    @builtin(position) pixel: vec4f,
    @location(0) offset_m: vec3f,
    // At the centroid, so that a sliver of a triangle is not shaded from far outside itself.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) shade: vec4f,
    // In the prop, where patterns lie.
    @location(3) place_m: vec3f,
    @location(4) @interpolate(perspective, centroid) facing: vec3f,
    @location(5) @interpolate(flat) colour_substance: vec4f,
    @location(6) @interpolate(flat) accent_size_m: vec4f,
    @location(7) @interpolate(flat) grain_nailed_m: vec4f,
    @location(8) @interpolate(flat) middle_m: vec3f,
    @location(9) @interpolate(flat) opacity_scale: vec2f,
}

@vertex
fn place_piece(
    @location(0) position_m: vec3f,
    @location(1) normal: vec3f,
    @location(2) shade: vec4f,
    @location(3) colour_substance: vec4f,
    @location(4) accent_size_m: vec4f,
    @location(5) grain_nailed_m: vec4f,
    @location(6) middle_m: vec3f,
    @location(7) slot: u32,
) -> PiecePoint {
    let piece = pieces[slot];
    let offset_m = piece_offset_m(piece, position_m);
    return PiecePoint(
        frame.clip_from_offset * vec4f(offset_m, 1.0),
        offset_m,
        piece_turned(piece, normal),
        shade,
        position_m + piece.pivot_m,
        normal,
        colour_substance,
        accent_size_m,
        grain_nailed_m,
        middle_m,
        vec2f(piece.opacity, piece.scale),
    );
}

// Tilts a normal by the slope of a height across the screen (Mikkelsen 2010).
fn embossed(normal: vec3f, offset_m: vec3f, height_m: f32) -> vec3f {
    let across = cross(dpdy(offset_m), normal);
    let down = cross(normal, dpdx(offset_m));
    let area = dot(dpdx(offset_m), across);
    let slope = (dpdx(height_m) * across + dpdy(height_m) * down) * sign(area) / max(abs(area), 1e-16);
    return normalize(normal - slope / max(1.0, length(slope)));
}

// Premultiplied.
@fragment
fn shade_piece(point: PiecePoint) -> @location(0) vec4f {
    read_params();
    let size_m = point.accent_size_m.w;
    let place = point.place_m / size_m;
    let stuff = Stuff(
        point.colour_substance.rgb,
        point.accent_size_m.rgb,
        place,
        unit_or(point.facing, vec3f(0.0, 1.0, 0.0)),
        max(0.5 * (length(dpdx(place)) + length(dpdy(place))), 1e-5),
        point.grain_nailed_m.xyz,
        point.middle_m / size_m,
        point.grain_nailed_m.w / size_m,
    );
    let finish = finish_of(u32(point.colour_substance.w), stuff);
    let normal = unit_or(point.normal, vec3f(0.0, 1.0, 0.0));
    let bumped = embossed(normal, point.offset_m, finish.height * size_m * point.opacity_scale.y);
    let albedo = saturate(finish.colour * point.shade.rgb);
    let dry = Material(albedo, bumped, finish.gloss, vec3f(0.0));
    let material = weathered(dry, point.offset_m);
    var light = light_at(point.offset_m, normal);
    // A bump cannot catch light that its surface has turned away from.
    light.key *= saturate(8.0 * dot(normal, state.key_direction) + 0.2);
    light.open *= point.shade.a;
    let colour = through_air(lit(material, point.offset_m, light), point.offset_m, 0.0);
    return vec4f(sheltered(colour, dry, point.offset_m), 1.0) * point.opacity_scale.x;
}
