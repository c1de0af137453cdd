//! Merging the triangles of a solid that its centre sees all of into large facets.
//!
//! A point slides on to a neighbour wherever the triangles that result stay near the true surface.
//! Points on ridges are the last that can, so facets come to meet along them.

use glam::Vec3;

use crate::writer::held_bytes;

/// The shares of the tolerance that each round may use. Flat ground goes first.
const ROUNDS: [f32; 10] = [0.25, 0.25, 0.4, 0.4, 0.55, 0.7, 0.85, 1.0, 1.0, 1.0];

/// A facet's height is at least this share of its longest side.
const THINNEST: f32 = 0.12;

/// A small, steep facet can be near the surface and still show as a nick. So none may tilt from its
/// surroundings by more than the angle with this cosine, or than one there already does.
const TILT_COSINE: f32 = 0.95;

/// Merges `triangles` of `points_m` in place, and returns the working memory that it took.
///
/// `error_m` measures a triangle, and may stop once it has passed its second argument.
pub fn merge(
    points_m: &[Vec3],
    triangles: &mut Vec<[u32; 3]>,
    tolerance_m: f32,
    error_m: impl Fn([Vec3; 3], f32) -> f32,
) -> usize {
    let mut fans = vec![Vec::new(); points_m.len()];
    for (number, triangle) in triangles.iter().enumerate() {
        triangle.iter().for_each(|&point| fans[point as usize].push(number));
    }
    let mut has_changed = vec![false; points_m.len()];
    for share in ROUNDS {
        has_changed.fill(false);
        for from in 0..points_m.len() as u32 {
            // A point waits a round after a neighbour has gone, which keeps facets even.
            if has_changed[from as usize] {
                continue;
            }
            let fan = || fans[from as usize].iter().map(|&number: &usize| triangles[number]);
            let moved = |triangle: [u32; 3], to| triangle.map(|k| if k == from { to } else { k });
            let after = |t: [u32; 3]| t.iter().position(|&k| k == from).map(|at| t[(at + 1) % 3]);
            let old = || fan().map(|triangle| facing(triangle.map(|k| points_m[k as usize])));
            let mean = old().sum::<Vec3>().normalize_or_zero();
            let upright = |facing: Vec3| facing.normalize_or_zero().dot(mean);
            let least = old().map(upright).fold(TILT_COSINE, f32::min);
            let (mut best, mut best_m) = (None, share * tolerance_m);
            for to in fan().filter_map(after) {
                let facets = || {
                    let kept = fan().filter(move |triangle| !triangle.contains(&to));
                    kept.map(move |triangle| moved(triangle, to).map(|k| points_m[k as usize]))
                };
                let within = |worst_m: f32, facet| {
                    Some(worst_m.max(error_m(facet, best_m))).filter(|&m| m < best_m)
                };
                if facets().all(|facet| is_sound(facet) && upright(facing(facet)) >= least)
                    && let Some(worst_m) = facets().try_fold(0.0, within)
                {
                    (best, best_m) = (Some(to), worst_m);
                }
            }
            let Some(to) = best else { continue };
            for number in std::mem::take(&mut fans[from as usize]) {
                let triangle = triangles[number];
                triangle.iter().for_each(|&point| has_changed[point as usize] = true);
                if triangle.contains(&to) {
                    triangle
                        .iter()
                        .for_each(|&k| fans[k as usize].retain(|&other| other != number));
                } else {
                    fans[to as usize].push(number);
                }
                triangles[number] = moved(triangle, to);
            }
        }
    }
    let lists = held_bytes(triangles) + held_bytes(&fans) + held_bytes(&has_changed);
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    lists + fans.iter().map(held_bytes).sum::<usize>()
}

/// Whether a facet is no sliver and faces away from the centre, which also keeps the solid manifold.
fn is_sound([a, b, c]: [Vec3; 3]) -> bool {
    let longest = [b - a, c - b, a - c].map(Vec3::length_squared).into_iter().fold(0.0, f32::max);
    let facing = facing([a, b, c]);
    facing.length() > THINNEST * longest && facing.dot(a) > 0.02 * facing.length() * a.length()
}

fn facing([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
