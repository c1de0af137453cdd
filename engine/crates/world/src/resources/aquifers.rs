//! The water table under a place, and the aquifers under that.

use glam::DVec2;
use landloom_base::maths::smoothstep;

use super::noise::{district, swell};
use super::rules::Form;
use super::site::{Blend, Depths};
use super::{Aquifer, Layer};
use crate::climate::bilinear;

/// A river, a lake or the sea lifts the water table out to this distance.
const LIFTED_M: f64 = 220.0;
/// The size of a sheet of water, and the distance between channels.
const SHEET_M: f32 = 900.0;
const CHANNELS_APART_M: f32 = 1100.0;
/// The share of a noise's range that a channel takes on each side, at a weight of 1.
const CHANNEL_SHARE: f64 = 0.035;

impl<'a> Depths<'a> {
    pub fn water_table_m(self, blend: &Blend, place_m: DVec2) -> f64 {
        // Blending roots keeps a desert's deep table from swamping an oasis's shallow one.
        let root = blend.mean(|it| it.water_table_m.sqrt());
        let uneven = 0.6 + 0.8 * swell(self.resources.rules.seed ^ 6, place_m, 430.0);
        let far_m = root * root * uneven * (1.0 - 0.4 * blend.moisture());
        let from_water_m = self.world.waters.as_ref().map_or(f32::MAX, |waters| {
            let at = |grid: &landloom_base::Grid<f32>| {
                bilinear(&self.world.ground.layout, place_m.into(), |sample| grid[sample])
            };
            at(&waters.distances.shore_m).min(at(&waters.distances.river_m))
        });
        let near = (f64::from(from_water_m) / LIFTED_M).clamp(0.0, 1.0);
        (far_m * near * (2.0 - near)).min(0.7 * self.resources.floor_m())
    }

    /// From the highest down.
    pub fn aquifers(
        self,
        blend: &Blend,
        place_m: DVec2,
        water_table_m: f64,
        layers: &[Layer],
    ) -> Vec<Aquifer<'a>> {
        let kinds = self.resources.kinds.iter().enumerate().filter(|(_, it)| it.is_aquifer());
        let found = kinds.filter_map(|(kind, water)| {
            let (rule, weight) = (&water.rule, blend.weight(self.resources, kind));
            let presence = if rule.form == Form::Channel {
                let off = (swell(rule.seed, place_m, CHANNELS_APART_M) - 0.5).abs();
                let across = off / (CHANNEL_SHARE * weight.sqrt().min(2.0)).max(1e-9);
                (1.0 - across * across) * (8.0 * weight).min(1.0)
            } else {
                let luck = district(rule.seed, place_m, SHEET_M);
                smoothstep(0.0, 1.0, 1.6 * weight - luck) * (1.2 - 0.4 * luck)
            };
            let [from_m, to_m] = rule.depth_m.map(f64::from);
            let depth_m = water_table_m + from_m;
            let thickness_m = ((to_m - from_m) * presence).min(self.resources.floor_m() - depth_m);
            (presence > 0.0 && thickness_m > 0.0).then(|| {
                let pores = if rule.form == Form::Channel {
                    1.0
                } else {
                    porosity(layers, [depth_m, depth_m + thickness_m])
                };
                let wetness = blend.mean(|it| it.saturation) * (0.85 + 0.25 * blend.moisture());
                let saturation = (wetness * (0.35 + 0.65 * pores)).clamp(0.0, 1.0) as f32;
                Aquifer { water, depth_m, thickness_m, saturation }
            })
        });
        let mut aquifers: Vec<_> = found.collect();
        aquifers.sort_by(|a, b| a.depth_m.total_cmp(&b.depth_m));
        aquifers
    }
}

/// The mean porosity between two depths.
fn porosity(layers: &[Layer], [top_m, bottom_m]: [f64; 2]) -> f64 {
    let held_m = layers.iter().map(|layer| {
        let within_m = (layer.bottom_m.min(bottom_m) - layer.top_m.max(top_m)).max(0.0);
        within_m * f64::from(layer.material.rule.porosity)
    });
    held_m.sum::<f64>() / (bottom_m - top_m).max(1e-9)
}
