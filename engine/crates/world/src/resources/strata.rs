//! The layers under a place.
//!
//! Each band is a stack of beds, and each bed is shared among the band's materials by weight and
//! by noise. Every share is continuous, so a layer thins out to nothing and never stops at a wall.

use glam::DVec2;
use landloom_base::scramble;

use super::noise::swell;
use super::site::{Blend, Depths};
use super::{Band, Layer};

/// For the three bands of rock: a bed's mean thickness, how closely it follows the ground, and its
/// share of the folding. Young rock drapes the hills, and old rock is cut by them.
const BEDS: [[f64; 3]; 3] = [[17.0, 0.88, 0.3], [52.0, 0.45, 1.0], [85.0, 0.2, 1.5]];
/// From one fold's crest to its trough.
const FOLD_M: f32 = 620.0;
/// How far a bed runs before its materials change: in soil, and in rock.
const FACIES_M: [f32; 2] = [260.0, 1500.0];
/// A material with less than this share of the strongest one's claim has no part in a bed.
const LEAST_CLAIM: [f64; 2] = [0.2, 0.45];
/// How much denser a metre of depth makes a layer.
const COMPACTION_PER_M: f64 = 1e-4;

impl<'a> Depths<'a> {
    /// The layers from the surface, which is at `ground_m`, down to the floor.
    pub fn layers(self, blend: &Blend, place_m: DVec2, ground_m: f64) -> Vec<Layer<'a>> {
        let rules = &self.resources.rules;
        let fold_m = f64::from(rules.folding_m) * 2.0 * (swell(rules.seed, place_m, FOLD_M) - 0.5);
        let (mut layers, mut top_m, mut claims) = (Vec::with_capacity(20), 0.0, Vec::new());
        for (band, bottom_m) in Band::ALL.into_iter().zip(self.bottoms_m(blend, place_m)) {
            let kinds = self.resources.bedded[band as usize].iter();
            let weights: Vec<_> = (kinds.map(|&kind| (kind, blend.weight(self.resources, kind))))
                .filter(|(_, weight)| *weight > 0.0)
                .collect();
            let mut fill = |bed: i32, [from_m, to_m]: [f64; 2]| {
                self.claim(&mut claims, &weights, band, bed, place_m);
                let (total, mut at_m) = (claims.iter().map(|(_, it)| it).sum::<f64>(), from_m);
                for (index, &(kind, claim)) in claims.iter().enumerate() {
                    let is_last = index + 1 == claims.len();
                    let next_m =
                        if is_last { to_m } else { at_m + (to_m - from_m) * claim / total };
                    self.lay(&mut layers, band, kind, [at_m.max(top_m), next_m.min(bottom_m)]);
                    at_m = next_m;
                }
            };
            if let Some(&[thickness_m, drape, folded]) = BEDS.get((band as usize).wrapping_sub(2)) {
                // The depth of the top of bed 0.
                let datum_m = ground_m * (1.0 - drape) + fold_m * folded;
                let bed_at = |depth_m: f64| ((depth_m - datum_m) / thickness_m).floor() as i32;
                let depth_m = |bed: i32| datum_m + f64::from(bed) * thickness_m;
                for bed in bed_at(top_m).saturating_sub(1)..=bed_at(bottom_m).saturating_add(1) {
                    let span_m = [depth_m(bed), depth_m(bed.saturating_add(1))];
                    if span_m[1] > top_m && span_m[0] < bottom_m {
                        fill(bed, span_m);
                    }
                }
            } else {
                fill(0, [top_m, bottom_m]);
            }
            top_m = bottom_m;
        }
        for layer in &mut layers {
            let middle_m = (layer.top_m + layer.bottom_m) / 2.0;
            layer.density_kg_per_m3 *= 1.0 + COMPACTION_PER_M * middle_m;
        }
        layers
    }

    /// The depth at which each band ends.
    fn bottoms_m(self, blend: &Blend, place_m: DVec2) -> [f64; 5] {
        let rules = &self.resources.rules;
        let uneven = |lane: u32, size_m| 0.5 + swell(rules.seed ^ lane, place_m, size_m);
        let thickness_m = |band: Band| band.usual_depth_m()[1] - band.usual_depth_m()[0];
        // Soil creeps off a slope: at 45 degrees, a third is left.
        let slope = self.rise(place_m).length_squared();
        let soil = blend.mean(|it| it.soil) * uneven(3, 170.0) * 1.15 / (1.0 + 2.5 * slope);
        let topsoil_m = thickness_m(Band::Topsoil) * soil.clamp(0.03, 6.0);
        let subsoil_m = topsoil_m + thickness_m(Band::Subsoil) * soil.clamp(0.05, 6.0);
        let soft_rock = (blend.mean(|it| it.soft_rock) * uneven(4, 520.0)).clamp(0.05, 4.5);
        let soft_m = subsoil_m + thickness_m(Band::SoftRock) * soft_rock;
        let hard_m = Band::HardRock.usual_depth_m()[1] * (0.65 + 0.35 * uneven(5, 800.0));
        [topsoil_m, subsoil_m, soft_m, hard_m, rules.floor_m.into()]
    }

    /// The ground's rise per metre along x and z.
    pub fn rise(self, place_m: DVec2) -> DVec2 {
        const SPAN_M: f64 = 8.0;
        let along = |axis: DVec2| self.ground_m(place_m + axis) - self.ground_m(place_m - axis);
        DVec2::new(along(DVec2::X * SPAN_M), along(DVec2::Y * SPAN_M)) / (2.0 * SPAN_M)
    }

    /// Replaces `claims` with the materials of one bed, and their parts in it. There is at least one.
    fn claim(
        self,
        claims: &mut Vec<(usize, f64)>,
        weights: &[(usize, f64)],
        band: Band,
        bed: i32,
        place_m: DVec2,
    ) {
        let is_rock = usize::from(band >= Band::SoftRock);
        let salt = scramble((bed as u32).wrapping_mul(5).wrapping_add(band as u32));
        claims.clear();
        claims.extend(weights.iter().map(|&(kind, weight)| {
            let seed = self.resources.kinds[kind].rule.seed ^ salt;
            let luck = 0.1 + swell(seed, place_m, FACIES_M[is_rock]);
            (kind, weight * if is_rock == 1 { luck * luck * luck } else { luck })
        }));
        let least = LEAST_CLAIM[is_rock] * claims.iter().map(|(_, it)| *it).fold(0.0, f64::max);
        claims.retain_mut(|(_, claim)| {
            *claim -= least;
            *claim > 0.0
        });
        if claims.is_empty() {
            // Digging finds something even where the tables allow nothing.
            let mut bands = self.resources.bedded[band as usize..].iter();
            claims.push((bands.find_map(|kinds| kinds.last().copied()).unwrap_or(0), 1.0));
        }
    }

    /// Adds a layer, or thickens the last if it is the same.
    fn lay(self, layers: &mut Vec<Layer<'a>>, band: Band, kind: usize, span_m: [f64; 2]) {
        let (material, [top_m, bottom_m]) = (&self.resources.kinds[kind], span_m);
        match layers.last_mut() {
            _ if bottom_m <= top_m => {}
            Some(last) if last.band == band && std::ptr::eq(last.material, material) => {
                last.bottom_m = bottom_m;
            }
            _ => layers.push(Layer {
                band,
                top_m,
                bottom_m,
                material,
                density_kg_per_m3: material.density_kg_per_m3.into(),
                rarity: material.rarity,
            }),
        }
    }
}
