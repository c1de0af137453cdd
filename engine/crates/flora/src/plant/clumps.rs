//! Leaves in a billowing clump at the tip of every bough.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};

use super::levels::{Level, deal};
use super::parts::{card_uv_m, leaf_slot, leaf_tint};
use super::sheets::{Kite, Sheets};
use super::skeleton::Order;
use super::{GOLDEN_ANGLE, Plant, Stream, compass};

/// How far painted leaves reach from a card's middle, as a share of its length.
const PAINTED_REACH: f32 = 0.36;

/// What is the same about a clump at every level.
pub struct Clump {
    pub centre_m: Vec3,
    pub radius_m: f32,
    pub warmth: f32,
    /// The way that its bough was going.
    heading: Vec3,
}

impl Plant<'_> {
    pub(super) fn clumps(&self) -> Vec<Clump> {
        let mut random = Stream::Hues.of(&self.random);
        let clumps = self.skeleton.bearers().map(|limb| Clump {
            centre_m: limb.tip_m(),
            radius_m: self.outline.clump_m * random.between(0.72, 1.34),
            warmth: self.species.sprays.variety * random.signed(),
            heading: limb.at(0.9).1,
        });
        clumps.collect()
    }
}

/// Small, dark clumps part of the way along boughs, so that the crown is not seen to be hollow.
fn inner_clumps(plant: &Plant, level: &Level) -> impl Iterator<Item = Clump> {
    let bearers = plant.skeleton.bearers().step_by(if level.number == 2 { 4 } else { 2 });
    let clumps = bearers.map(|limb| {
        let (centre_m, heading) = limb.at(if limb.order == Order::Trunk { 0.72 } else { 0.5 });
        Clump { centre_m, radius_m: 0.62 * plant.outline.clump_m, warmth: -0.6, heading }
    });
    clumps.filter(|clump| plant.outline.share_at(clump.centre_m.y) > 0.12)
}

pub fn at_tips(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let (sprays, mut clumps) = (&plant.species.sprays, plant.clumps());
    clumps.extend(inner_clumps(plant, level));
    let squash = Vec3::new(1.0, 1.0 - sprays.flatness, 1.0);
    let areas: Vec<f32> = clumps.iter().map(|clump| clump.radius_m * clump.radius_m).collect();
    let (slot, uv_m) = (leaf_slot(level), card_uv_m(plant, level));
    let finest_m = sprays.size * plant.height_m;
    let mut random = Stream::Leaves.of(&plant.random);
    for (clump, cards) in clumps.iter().zip(deal(level.cards, &areas)) {
        // Larger cards sit deeper, so that the clump ends where it did.
        let outer_m = clump.radius_m + 0.08 * finest_m;
        let card_m = level.card_m.min(outer_m * 1.2 / PAINTED_REACH).max(0.5 * level.card_m);
        let shell_m = (outer_m - 0.68 * PAINTED_REACH * card_m).max(0.15 * outer_m);
        // A card as large as its clump must be as flat as it.
        let card_squash = Vec3::ONE.lerp(squash, (0.32 * card_m / outer_m).min(0.8));
        let crownward = plant.outline.normal_at(clump.centre_m);
        let start = TAU * random.unit();
        for card in 0..cards {
            let rise = 1.0 - (2 * card + 1) as f32 / cards as f32;
            let around = compass(start + card as f32 * GOLDEN_ANGLE) * (1.0 - rise * rise).sqrt();
            // Leaves crowd to the light.
            let out = around.with_y(rise + 0.15) + 0.3 * crownward + 0.2 * random.direction();
            let out = out.normalize_or(Vec3::Y);
            let middle_m = clump.centre_m + out * squash * shell_m * random.between(0.7, 1.12);

            let along = 0.3 * out + 0.4 * clump.heading + 0.7 * random.direction();
            let along = (along - Vec3::Y * 1.5 * sprays.droop).normalize_or(out);
            let facing = out + 0.6 * random.direction();
            let side = along.cross(facing).normalize_or(along.any_orthonormal_vector());
            let length_m = card_m * random.between(0.85, 1.15);
            let stalk_m = along * card_squash * length_m;
            let fold_m = along.cross(side) * card_squash * length_m * 0.17;
            let kite = Kite {
                base_m: middle_m - 0.5 * (stalk_m + fold_m),
                stalk_m,
                wing_m: side * card_squash * length_m * 0.47 * random.signed().signum(),
                fold_m,
            };
            let warmth = 0.7 * clump.warmth + 0.35 * sprays.variety * random.signed();
            let quirk = 0.12 * random.direction();
            sheets.kite(slot, uv_m, &kite, |position_m, _| {
                let within = (position_m - clump.centre_m) / (squash * outer_m);
                let within = within.clamp_length_max(1.1);
                let crown = plant.outline.normal_at(position_m);
                let normal = 0.85 * within + 0.5 * crown + 0.25 * Vec3::Y + quirk;
                // New growth, on top and outside, is yellower.
                let sunny = within.y.lerp(within.dot(crown), 0.3);
                let tint = leaf_tint(warmth + 0.95 * sunny + 0.3 * crown.y - 0.15);
                (normal, tint, (0.8 + 0.55 * sunny).clamp(0.42, 1.0))
            });
        }
    }
}
