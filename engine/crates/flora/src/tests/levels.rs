use glam::{Vec2, Vec3Swizzles};
use landloom_recipe::Flora;

use super::{built_in, species_names, triangles};
use crate::{Specimen, grow, textures};

#[test]
fn every_level_of_every_variant_is_valid_and_within_its_budget() {
    let flora = Flora::default();
    for name in species_names() {
        for variant in 0..8 {
            let specimen = grow(&flora, &name, variant).unwrap();
            assert_eq!(specimen.model.levels().len(), 3);
            for (level, most) in specimen.model.levels().iter().zip([6000, 1500, 450]) {
                let report = level.validate();
                assert!(
                    report.is_valid() && report.triangles <= most,
                    "{name} {variant}: {report}"
                );
            }
        }
    }
}

pub const SIDE: usize = 96;

/// Which pixels a level covers, seen from the side with its cut-outs applied.
pub fn silhouette(specimen: &Specimen, level: usize, pixel_m: f32) -> Vec<bool> {
    let mut covered = vec![false; SIDE * SIDE];
    for (part, corners) in triangles(specimen, &specimen.model.levels()[level]) {
        let [a, b, c] = corners.map(|v| v.position_m.xy() / pixel_m + Vec2::X * 0.5 * SIDE as f32);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        for y in low.y as usize..(high.y as usize + 1).min(SIDE) {
            for x in low.x as usize..(high.x as usize + 1).min(SIDE) {
                let at = Vec2::new(x as f32, y as f32) + 0.5;
                let weights = [(b, c), (c, a), (a, b)]
                    .map(|(p, q)| (p - at).perp_dot(q - at) / (b - a).perp_dot(c - a));
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let uv_m: Vec2 = corners.iter().zip(weights).map(|(v, w)| v.uv_m * w).sum();
                    let texel = ((uv_m * part.tiles_per_m * 256.0).as_uvec2() % 256).as_usizevec2();
                    let index = (part.layer as usize * 256 + texel.y) * 256 + texel.x;
                    covered[y * SIDE + x] |= textures().mips[0][index][3] >= 128;
                }
            }
        }
    }
    covered
}

/// The distance, in pixels, from each pixel that only `from` covers to the nearest that `to` does.
fn gaps(from: &[bool], to: &[bool]) -> Vec<f32> {
    let place = |index: usize| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32);
    let targets: Vec<Vec2> = (0..to.len()).filter(|&index| to[index]).map(place).collect();
    let gap = |at: Vec2| targets.iter().map(|target| target.distance(at)).fold(f32::MAX, f32::min);
    (0..from.len()).filter(|&index| from[index] && !to[index]).map(place).map(gap).collect()
}

#[test]
fn coarse_levels_cover_as_much_as_the_finest_and_stray_as_little_as_they_state() {
    let mut faults = Vec::new();
    for name in species_names() {
        let specimen = built_in(&name);
        let pixel_m = 1.1 * specimen.height_m.max(2.0 * specimen.crown_radius_m) / SIDE as f32;
        let count = |pixels: &[bool]| pixels.iter().filter(|&&covered| covered).count() as f32;
        let finest = silhouette(&specimen, 0, pixel_m);
        for level in [1, 2] {
            let coarse = silhouette(&specimen, level, pixel_m);
            let ratio = count(&coarse) / count(&finest);
            let allowed = specimen.model.levels()[level].error_m / pixel_m + 1.0;
            let gaps = [gaps(&finest, &coarse), gaps(&coarse, &finest)].concat();
            let strays = gaps.iter().filter(|&&gap| gap > allowed).count() as f32 / count(&finest);
            if !(0.8..1.25).contains(&ratio) || strays > 0.05 {
                faults.push(format!("{name} {level}: covers {ratio}, and {strays} strays"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
