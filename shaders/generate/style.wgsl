// The shapes that the two styles add to the bands; the twin of `field/style.rs`, which explains it.

#include "generate/field_uniform.wgsl"
#include "generate/noise.wgsl"

fn ridged(point: vec2f) -> f32 {
    let rounding = mul(square(field.smoothness), 0.05);
    let seed = stream(field.seed, RIDGES);
    var p = scaled(point, 1.3);
    var weight = 0.55;
    var sum = 0.0;
    for (var octave = 0u; octave < 5u; octave++) {
        p = next_octave(p);
        let n = noise(p, stream(seed, octave));
        let crest = square(max(sub(1.0, root(mad(n, n, rounding))), 0.0));
        sum = mad(crest, weight, sum);
        weight = mul(weight, mad(crest, 0.4, 0.22));
    }
    return sum;
}

fn surreal_mask(point: vec2f) -> f32 {
    let mask = noise(scaled(point, field.mask_frequency), stream(field.seed, STYLE_MASK));
    return ease(mad(field.surreal_share, 1.5, clamp(mask, -0.55, 0.55)), 0.55, 2.5);
}

fn terraced(height: f32) -> f32 {
    let steps = mul(height, field.terraces);
    let tread = nearest(sub(steps, 0.5));
    let riser = mad(field.terrace_steepness, -0.85, 1.0);
    let t = saturate(mad(sub(sub(steps, tread), 0.5), inverse(riser), 0.5));
    let stepped = mul(add(tread, ease(t, 0.0, 1.0)), inverse(field.terraces));
    return blend(height, stepped, min(mul(field.terrace_steepness, 3.0), 0.9));
}

fn craters(point: vec2f) -> f32 {
    let p = scaled(point, field.crater_frequency);
    let seed = stream(field.seed, CRATERS);
    var sum = 0.0;
    for (var index = 0; index < 9; index++) {
        let x = add(nearest(p.x), f32(index % 3 - 1));
        let z = add(nearest(p.y), f32(index / 3 - 1));
        let place = lattice_hash(vec2i(to_int(x), to_int(z)), seed);
        let kind = lattice_hash(vec2i(to_int(x), to_int(z)), ~seed);
        let east = sub(sub(p.x, x), sub(low_share(place), 0.5));
        let south = sub(sub(p.y, z), sub(high_share(place), 0.5));
        let radius = mad(square(low_share(kind)), 0.35, 0.12);
        let radii = mul(root(add(square(east), square(south))), inverse(radius));
        let bowl = min(mad(radii, radii, -0.72), 0.28);
        let apron = saturate(sub(2.0, radii));
        let presence = saturate(mul(sub(mul(field.craters, 1.1), high_share(kind)), 10.0));
        sum = mad(mul(bowl, square(apron)), mul(radius, presence), sum);
    }
    return mul(sum, field.crater_depth);
}
