//! The minerals, crystals and water round the halls of natural caves.

use glam::{DVec2, Vec3Swizzles};
use landloom_base::maths::mulberry32;

use super::Vein;
use super::rules::LINED;
use super::site::Depths;

/// A node this wide is in a hall.
const HALL_M: f32 = 10.0;
/// A vein's radius over its hall's width.
const REACH: f64 = 1.3;

impl<'a> Depths<'a> {
    /// The veins round the halls that lie near a rectangle.
    pub fn linings(self, [low_m, high_m]: [DVec2; 2]) -> Vec<Vein<'a>> {
        let mut veins = Vec::new();
        for cave in self.world.underground.iter().flat_map(|underground| underground.caves()) {
            let Some(row) = LINED.iter().position(|(kind, _)| *kind == cave.kind) else { continue };
            let weights = &self.resources.rules.linings[row];
            for (number, node) in (0..).zip(&cave.nodes).filter(|(_, it)| it.width_m >= HALL_M) {
                let (place_m, radius_m) = (node.floor_m.xz(), REACH * f64::from(node.width_m));
                if place_m.distance(place_m.max(low_m).min(high_m)) > radius_m {
                    continue;
                }
                let id = cave.id.child("lining", number);
                let mut dice = mulberry32(id.seed());
                let mut left = dice.next_f64() as f32 * weights.iter().sum::<f32>();
                let picked = weights.iter().position(|weight| {
                    left -= weight;
                    left < 0.0
                });
                veins.extend(picked.map(|kind| {
                    let (resource, lie) = (&self.resources.kinds[kind], self.grain(place_m));
                    Vein::new(id, resource, (node.floor_m, radius_m), [lie, DVec2::ZERO], &mut dice)
                }));
            }
        }
        veins
    }
}
