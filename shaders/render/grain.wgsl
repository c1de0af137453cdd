// A ground's texture close up: projected from three sides, and shuffled so that it does not repeat.

#include "render/grain_units.wgsl"
#include "render/paints.wgsl"

// A point of the ground, and how far it moves from one pixel to the next.
struct Spot {
    // From the camera.
    offset_m: vec3f,
    across_m: vec3f,
    down_m: vec3f,
    normal: vec3f,
}

struct Grain {
    // As `patterns.wgsl` describes them, or an image's colour; then the height.
    value: vec4f,
    // The height's gradient in the world.
    tilt: vec3f,
}

fn grain_at(paint: u32, spot: Spot) -> Grain {
    let per_m = look.paints[paint].tiles_per_m;
    let layer = i32(look.paints[paint].layer);
    let at = look.paints[paint].origin + spot.offset_m * per_m;
    // Both kinds of blend are narrow, so most pixels take one read of the six.
    let facing = abs(spot.normal.yxz) * vec3f(1.15, 1.0, 1.0);
    var sides = max(facing - 0.86 * max(facing.x, max(facing.y, facing.z)), vec3f(0.0));
    sides /= sides.x + sides.y + sides.z;
    // Each whole number of this noise has a shift of the tiles to itself.
    let place = (frame.camera + spot.offset_m) * per_m * mat2x3f(vec3f(0.021, 0.014, 0.008), vec3f(-0.008, 0.017, 0.021));
    let shuffle = 13.0 * look.paints[paint].shuffled * textureSampleLevel(cloud_noise, tiling, place, 1.0).a;
    let next = smoothstep(0.9, 1.0, fract(shuffle));

    var sum: Grain;
    for (var side = 0; side < 3; side++) {
        if sides.x > 0.0 {
            // Images stand upright on cliffs, and have north at the top on level ground.
            let u = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), side == 1) * select(1.0, -1.0, (side == 1 && spot.normal.x > 0.0) || (side == 2 && spot.normal.z < 0.0));
            let v = select(vec3f(0.0, -1.0, 0.0), vec3f(0.0, 0.0, 1.0), side == 0);
            let axes = mat2x3f(u, v);
            let across = spot.across_m * axes * per_m;
            let down = spot.down_m * axes * per_m;
            let squares = vec2f(dot(across, across), dot(down, down)) + 1e-20;
            // A slanted footprint is shortened, so that it takes few taps and does not blur. Slopes
            // make do with one.
            let longest = select(12.0, 2.5, frame.sharpening > 0.0) * min(squares.x, squares.y);
            let shortened = sqrt(min(longest / squares, vec2f(1.0)));
            let level = 0.25 * log2(longest * min(squares.x, squares.y)) + log2(look.grain_texels);
            for (var copy = f32(next == 1.0); copy <= ceil(next); copy += 1.0) {
                let uv = at * axes + fract((floor(shuffle) + copy) * vec2f(0.618, 0.754));
                let weight = sides.x * mix(1.0 - next, next, copy);
                let value = textureSampleGrad(pattern_maps, tiling, uv, layer, across * shortened.x, down * shortened.y);
                let rise = textureSampleLevel(pattern_maps, tiling, uv, layer + 1, level).rg;
                sum.value += weight * vec4f(value.rgb * value.rgb, value.a);
                sum.tilt += weight * (axes * ((rise - 128.0 / 255.0) * 2.0 * STEEPEST_GRAIN));
            }
        }
        sides = sides.yzx;
    }
    return sum;
}
