//! The shapes that the two styles add to the bands. The twin of `shaders/generate/style.wgsl`.

use super::uniform::{FieldUniform, streams};
use crate::maths::*;

/// Musgrave's ridged multifractal, from 0 to about 1: fine ridges grow only on coarse ones.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn ridged(field: &FieldUniform, point: Point) -> Floats {
    let rounding = field.smoothness * field.smoothness * 0.05;
    let seed = stream(field.seed, streams::RIDGES);
    let (mut point, mut weight, mut sum) =
        (point.scaled(1.3), Floats::from(0.55), Floats::from(0.0));
    for octave in 0..5 {
        point = point.next_octave();
        let noise = noise(point, stream(seed, octave));
        let ridge = (1.0 - root(noise * noise + rounding)).max(0.0);
        let crest = ridge * ridge;
        sum += crest * weight;
        weight = weight * (crest * 0.4 + 0.22);
    }
    sum
}

/// The surreal style's share of a place.
#[inline(always)]
pub fn surreal_mask(field: &FieldUniform, point: Point) -> Floats {
    let mask = noise(point.scaled(field.mask_frequency), stream(field.seed, streams::STYLE_MASK));
    ease(mask.clamp(-0.55, 0.55) + field.surreal_share * 1.5, 0.55, 2.5)
}

/// Steps a height of zero or more, smoothly.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn terraced(field: &FieldUniform, height: Floats) -> Floats {
    let steps = height * field.terraces;
    let tread = nearest(steps - 0.5);
    let riser = field.terrace_steepness * -0.85 + 1.0;
    let t = ((steps - tread - 0.5) * inverse(riser.into()) + 0.5).clamp(0.0, 1.0);
    let stepped = (tread + ease(t, 0.0, 1.0)) * inverse(field.terraces.into());
    // Treads keep some slope, so that they drain.
    blend(height, stepped, (field.terrace_steepness * 3.0).min(0.9))
}

/// Bowls with raised rims, at most one to each square of a lattice, in peak heights.
#[multiversion::multiversion(targets("x86_64+avx2"))]
#[inline(never)]
pub fn craters(field: &FieldUniform, point: Point) -> Floats {
    let point = point.scaled(field.crater_frequency);
    let (column, row) = (nearest(point.x), nearest(point.z));
    let seed = stream(field.seed, streams::CRATERS);
    let mut sum = Floats::from(0.0);
    for square in 0..9 {
        let (x, z) = (column + (square % 3 - 1) as f32, row + (square / 3 - 1) as f32);
        let place = lattice_hash(to_int(x), to_int(z), seed);
        let kind = lattice_hash(to_int(x), to_int(z), !seed);
        let east = (point.x - x) - (low_share(place) - 0.5);
        let south = (point.z - z) - (high_share(place) - 0.5);
        let radius = (low_share(kind) * low_share(kind)) * 0.35 + 0.12;
        let radii = root(east * east + south * south) * inverse(radius);
        let bowl = (radii * radii + -0.72).min(0.28);
        let apron = (2.0 - radii).clamp(0.0, 1.0);
        // A crater sinks in as the slider passes its threshold, rather than appearing whole.
        let presence = ((field.craters * 1.1 - high_share(kind)) * 10.0).clamp(0.0, 1.0);
        sum += (bowl * (apron * apron)) * (radius * presence);
    }
    sum * field.crater_depth
}
