// Places the vertices of the patches that `patches.rs` chose.

#include "render/tiles.wgsl"

struct GroundPoint {
    @builtin(position) pixel: vec4f,
    // From the camera.
    @location(0) offset_m: vec3f,
}

// Patches straddle the world's east and south edges. Under the terraces' mesh, a vertex just inside
// moves out to the edge, or it would sink and leave a ditch there.
fn out_to_edge(cell: vec2f) -> vec2f {
    // More than any quad's side, over its distance.
    const QUAD_RADIANS = 0.06;
    if frame.underlay_m > 1e30 || any(cell > land.cells) || any(cell < vec2f(0.0)) {
        return cell;
    }
    let distance_m = length(vec3f((cell - frame.camera_cell) * land.spacing_m, frame.clearance_m));
    return select(cell, land.cells, land.cells - cell < 1.0 + QUAD_RADIANS * distance_m / land.spacing_m);
}

// A function of the column and row alone, so that patches which share a vertex agree on it.
fn vertex_offset_m(asked: vec2f) -> vec3f {
    let cell = out_to_edge(asked);
    let source = source_of(cell);
    var height_m: f32;
    if all(source.cell == floor(source.cell)) {
        height_m = sample_m(vec2i(source.cell));
    } else {
        height_m = spline_m(source.cell);
    }
    let across_m = ((cell - frame.camera_cell) - frame.camera_in_cell) * land.spacing_m;
    let offset_m = vec3f(across_m.x, settled_m(height_m, source) - frame.camera.y, across_m.y);
    // From a ring no finer than the mesh, or a narrow channel would become a row of pits.
    let above_m = offset_m.y + fine_of(cell, length(offset_m), rings.mesh_share).rise_m;
    let is_within = all(cell > vec2f(0.0)) && all(cell < land.cells);
    return vec3f(offset_m.x, select(above_m, min(above_m, frame.underlay_m - frame.camera.y), is_within), offset_m.z);
}

@vertex
fn place_patch(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2f,
    @location(1) step: vec2f,
    @location(2) morph_m: vec2f,
) -> GroundPoint {
    read_params();
    let corner = vec2u(index & 0xffu, index >> 8u);
    let own = origin + vec2f(corner) * step;
    let even = origin + vec2f(corner & vec2u(0xfeu)) * step;
    let distance_m = length(vec3f((own - frame.camera_cell - frame.camera_in_cell) * land.spacing_m, frame.clearance_m));
    let morph = saturate((distance_m - morph_m.x) / (morph_m.y - morph_m.x));

    var offset_m = vertex_offset_m(select(own, even, morph == 1.0));
    if morph > 0.0 && morph < 1.0 && any(own != even) {
        offset_m = mix(offset_m, vertex_offset_m(even), morph);
    }
    return GroundPoint(frame.clip_from_offset * vec4f(offset_m, 1.0), offset_m);
}
