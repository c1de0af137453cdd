// What the patterns of breakable props are drawn with. Lengths are shares of the prop's height.

#include "base/scramble.wgsl"

// A point of a prop, where it lay while the prop stood whole.
struct Stuff {
    colour: vec3f,
    accent: vec3f,
    place: vec3f,
    facing: vec3f,
    // What one pixel covers.
    pixel: f32,
    grain: vec3f,
    middle: vec3f,
    nailed: f32,
}

struct Finish {
    colour: vec3f,
    gloss: f32,
    height: f32,
}

fn unit_or(vector: vec3f, otherwise: vec3f) -> vec3f {
    return select(otherwise, normalize(vector), dot(vector, vector) > 1e-20);
}

// Value noise from -1 to 1. It is solid, so that a broken face shows what lay within.
fn solid_noise(place: vec3f) -> f32 {
    let cell = bitcast<vec3u>(vec3i(floor(place)));
    let share = smoothstep(vec3f(0.0), vec3f(1.0), fract(place));
    let first = cell.x + 1619u * cell.y + 31337u * cell.z;
    let corners = first + vec4u(0u, 1u, 1619u, 1620u);
    let layer = mix(corner_values(corners), corner_values(corners + 31337u), share.z);
    let row = mix(layer.xy, layer.zw, share.y);
    return mix(row.x, row.y, share.x);
}

fn corner_values(corners: vec4u) -> vec4f {
    let bits = vec4u(scramble(corners.x), scramble(corners.y), scramble(corners.z), scramble(corners.w));
    return vec4f(bits >> vec4u(16u)) / 32767.5 - 1.0;
}

// 1 while detail of this many cells to the unit can be seen, and 0 once it would shimmer.
fn resolved(stuff: Stuff, cells: f32) -> f32 {
    return 1.0 - smoothstep(0.3, 0.9, stuff.pixel * cells);
}

fn mottle(stuff: Stuff, cells: f32) -> f32 {
    return solid_noise(stuff.place * cells) * resolved(stuff, cells);
}

// How much of a pixel lies where a distance is under zero.
fn inked(stuff: Stuff, distance: f32) -> f32 {
    return saturate(0.5 - distance / stuff.pixel);
}

// How much of a pixel lies between two heights.
fn banded(stuff: Stuff, low: f32, high: f32) -> f32 {
    return inked(stuff, stuff.place.y - high) - inked(stuff, stuff.place.y - low);
}

// How many of `repeats` lie between the seam and the point, round the prop's axis.
fn round_the_axis(stuff: Stuff, repeats: f32) -> f32 {
    return repeats * (atan2(stuff.place.z, stuff.place.x + 1e-9) / radians(360.0) + 0.5);
}

// How far round the prop the point lies from the middle of its repeat.
fn from_the_motif(stuff: Stuff, repeats: f32) -> f32 {
    return abs(fract(round_the_axis(stuff, repeats)) - 0.5) * radians(360.0) * length(stuff.place.xz) / repeats;
}

fn faces_outward(stuff: Stuff) -> f32 {
    return step(0.0, dot(stuff.facing.xz, stuff.place.xz));
}
