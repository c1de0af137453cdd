// Low-poly shading: the ground as a lattice of flat triangles.

#include "base/scramble.wgsl"
#include "render/paints.wgsl"

struct Facet {
    // From the place asked about.
    to_centre_m: vec2f,
    // The centre's height.
    height_m: f32,
    // The rise over run along x and z.
    rise: vec2f,
    // From -1 to 1.
    shade: f32,
}

fn lattice_random(corner: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(corner));
    return f32(scramble(bits.x + 0x9e3779b9u * bits.y) >> 8u) / 8388608.0 - 1.0;
}

fn facet_at(place_m: vec2f, source: Source) -> Facet {
    // Equilateral, and turned off the grid's axes.
    const SIDES = mat2x2f(vec2f(0.9659258, 0.2588190), vec2f(0.2588190, 0.9659258));
    const LATTICE = mat2x2f(vec2f(1.1153551, -0.2988585), vec2f(-0.2988585, 1.1153551));
    let at = LATTICE * place_m / look.facet_m;
    let within = fract(at);
    let upper = f32(within.x + within.y > 1.0);
    let way = 1.0 - 2.0 * upper;
    var heights_m: vec3f;
    var shade = 0.0;
    for (var index = 0; index < 3; index++) {
        let corner = upper + way * vec2f(f32(index == 1), f32(index == 2));
        let cell = source.cell + source.flip * (SIDES * (corner - within)) * look.facet_m / land.spacing_m;
        // Jogging each corner lets facets show on level ground too.
        let jog = lattice_random(floor(at) + corner);
        heights_m = vec3f(heights_m.yz, source.strength * bilinear_m(clamp(cell, vec2f(0.0), land.cells)) + 0.04 * look.facet_m * jog);
        shade += 0.5 * jog;
    }
    let rise = (way * (heights_m.yz - heights_m.x) / look.facet_m) * LATTICE;
    return Facet(SIDES * ((1.0 + upper) / 3.0 - within) * look.facet_m, dot(heights_m, vec3f(1.0 / 3.0)), rise, shade);
}
