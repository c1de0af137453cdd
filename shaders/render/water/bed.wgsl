// What the opaque scene shows at a pixel, as the bed of any water over it.

#include "render/tiles.wgsl"
#include "render/water.wgsl"

struct Bed {
    // Reversed: 0 where there is nothing.
    depth: f32,
    ray: vec3f,
    offset_m: vec3f,
    pixel_m: f32,
    source: Source,
}

fn bed_at(pixel: vec2f) -> Bed {
    let depth = textureLoad(scene_depth, vec2i(pixel), 0).r;
    let through = ray_through(pixel);
    let offset_m = through * min(ahead_of_camera_m(depth), 1e7);
    return Bed(depth, normalize(through), offset_m, length(offset_m) * frame.pixel_radians, source_of(cell_at(frame.camera.xz + offset_m.xz)));
}

// The true surface there, without the error of the ground's mesh; and the same uncarved.
fn true_heights_m(bed: Bed) -> vec2f {
    let smooth_m = settled_m(spline_m(bed.source.cell), bed.source);
    let true_m = smooth_m + fine_at(bed.offset_m).rise_m;
    return vec2f(true_m, max(true_m, smooth_m));
}

// Whether the pixel shows ground as high as this, and not something that stands on it.
fn is_ground(bed: Bed, height_m: f32) -> bool {
    let error_px = min(select(3.0, 1.5, FINE) + 0.7 * bed.pixel_m, 12.0);
    return frame.camera.y + bed.offset_m.y < height_m + error_px * bed.pixel_m;
}

// The ground's rise over run along x and z, and its steepness.
fn slope_of(bed: Bed) -> vec3f {
    let level = log2(max(bed.pixel_m / (land.spacing_m.x * land.shape_stride), 1.0));
    let shape = textureSampleLevel(shape_map, clamped, bed.source.cell / land.shape_span_cells, level);
    return shape.xyw * vec3f(bed.source.flip, 1.0) * bed.source.strength;
}

// Depths below a level of still water.
struct Sounding {
    // Of what the pixel shows.
    seen_m: f32,
    // Of the ground, which is more if something stands there.
    floor_m: f32,
    // The ground's rise over run, in the shallows.
    fall: f32,
}

fn sounding_of(bed: Bed, level_m: f32) -> Sounding {
    const ABYSS_M = 1e4;
    if bed.depth == 0.0 {
        return Sounding(ABYSS_M, ABYSS_M, 0.0);
    }
    let depth_m = level_m - frame.camera.y - bed.offset_m.y;
    var sounding = Sounding(depth_m, depth_m, 0.0);
    if depth_m > -12.0 * bed.pixel_m && depth_m < max(land.shallows_m, 12.0 * bed.pixel_m) {
        // The shore is found on the true surface, so that it does not creep as the mesh changes.
        let heights_m = true_heights_m(bed);
        sounding.floor_m = level_m - heights_m.x;
        sounding.fall = slope_of(bed).z;
        if depth_m < 12.0 * bed.pixel_m && is_ground(bed, heights_m.y) {
            sounding.seen_m = sounding.floor_m;
        }
    }
    if has_open_sea() && level_m == land.sea_level_m {
        // The shelf drops away toward the world's rounded rim, so that no square shows.
        let place = (frame.camera.xz + bed.offset_m.xz) / land.half_size_m;
        let square = min(place * place, vec2f(1.0));
        let out = square * square * square;
        let steeper = 6.0 * land.is_island * smoothstep(0.3, 1.0, out.x + out.y) * saturate(sounding.seen_m / land.shallows_m);
        let further_m = 20.0 * land.shallows_m * smoothstep(0.3, 1.0, bed.source.beyond_m / land.surround_reach_m) * saturate(sounding.seen_m);
        sounding.seen_m += sounding.seen_m * steeper + further_m;
        sounding.floor_m += sounding.floor_m * steeper + further_m;
    }
    return sounding;
}

// What a pass over the whole of a pixel's samples leaves there.
struct Laid {
    // Premultiplied.
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// A depth that covers the samples on the bed, and spares those of anything that stands before the water.
fn depth_over(bed: Bed, offset_m: vec3f, slant: f32) -> f32 {
    let depth = frame.clip_from_offset[3].z / dot(offset_m, frame.forward);
    return saturate(max(depth, bed.depth) * (1.001 + min(frame.pixel_radians / max(slant, 1e-4), 0.25)));
}
