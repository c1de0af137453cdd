//! Needles in flat, drooping sprays all along every bough.

use glam::{FloatExt, Vec3};

use super::levels::{Level, deal};
use super::parts::{card_uv_m, leaf_slot, leaf_tint};
use super::sheets::{Kite, Sheets};
use super::skeleton::{Limb, Order};
use super::{GOLDEN_ANGLE, Plant, Stream, compass};
use crate::random::Random;

/// The trunk's claim on the cards, as a share of all the boughs'.
const TRUNK_SHARE: [f32; 3] = [0.1, 0.25, 3.0];

/// The cards that make the spire.
const SPIRE_CARDS: u32 = 2;

/// The shortest card, as a share of the level's.
const SHORTEST: f32 = 0.33;

/// Where one spray lies.
struct Spray {
    base_m: Vec3,
    along: Vec3,
    side: Vec3,
    length_m: f32,
    /// Half its width, as a share of its length.
    spread: f32,
}

pub fn along_boughs(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let sprays = &plant.species.sprays;
    let (slot, uv_m) = (leaf_slot(level), card_uv_m(plant, level));
    let boughs = plant.skeleton.bearers().filter(|limb| limb.order == Order::Bough);
    let trunk_weight = TRUNK_SHARE[level.number] * boughs.map(Limb::length_m).sum::<f32>()
        / plant.species.trunk.stems as f32;
    let weight =
        |limb: &Limb| if limb.order == Order::Trunk { trunk_weight } else { limb.length_m() };
    let weights: Vec<f32> = plant.skeleton.bearers().map(weight).collect();
    let bearers = plant.skeleton.bearers().zip(plant.clumps()).zip(deal(level.cards, &weights));
    let mut random = Stream::Leaves.of(&plant.random);
    for ((limb, clump), cards) in bearers {
        for card in 0..cards {
            let Spray { base_m, along, side, length_m, spread } = match limb.order {
                Order::Trunk => on_trunk(plant, level, limb, [card, cards], &mut random),
                _ => on_bough(plant, level, limb, [card, cards], &mut random),
            };
            let side = side.reject_from_normalized(along).normalize_or(Vec3::X);
            let (top, half_width_m) = (side.cross(along), length_m * spread);
            let fold_m = -top * half_width_m * (0.3 + 0.8 * sprays.droop);
            let kite =
                Kite { base_m, stalk_m: along * length_m, wing_m: side * half_width_m, fold_m };
            let warmth = 0.7 * clump.warmth + 0.3 * sprays.variety * random.signed();
            sheets.kite(slot, uv_m, &kite, |position_m, share| {
                let out_m = position_m - plant.outline.axis_m(position_m.y);
                let reach_m = plant.outline.reach_at_m(position_m.y) + 0.02 * plant.height_m;
                let out = (out_m.length() / reach_m).min(1.0);
                // The ridge of a spray faces the sky, and its wings face out.
                let is_wing = share == 0.5;
                let normal = out_m.normalize_or_zero() * (0.5 + 0.4 * out)
                    + Vec3::Y * if is_wing { 0.35 } else { 0.7 }
                    + 0.15 * top;
                let growth =
                    (-1.2).lerp(0.55, out * out) + if is_wing { -0.15 } else { 0.5 * share };
                (normal, leaf_tint(warmth + growth), if is_wing { 0.85 } else { 1.0 })
            });
        }
    }
}

/// The first spray points along the bough, and the rest fan to either side and hang.
fn on_bough(
    plant: &Plant,
    level: &Level,
    bough: &Limb,
    [card, cards]: [u32; 2],
    random: &mut Random,
) -> Spray {
    let (sprays, bough_m) = (&plant.species.sprays, bough.length_m());
    let reach_m = bough_m + 0.2 * sprays.size * plant.height_m;
    // A lone card stands for the whole bough.
    let longest = if cards == 1 { 1.35 } else { 1.0 };
    let card_m = reach_m.clamp(SHORTEST * level.card_m, longest * level.card_m);
    // The share of the bough that is left for cards to start from.
    let room = ((reach_m - card_m) / bough_m).clamp(0.0, 0.95);
    let inward = card as f32 / cards as f32;
    let base_m = bough.at(room * (1.0 - inward * inward.sqrt()) + 0.12 * inward).0;
    let ahead = (bough.tip_m() - base_m).normalize_or(Vec3::X);
    let side = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
    let fan = if card == 0 { 0.0 } else { random.between(0.35, 1.0) };
    let fan = fan * if card % 2 == 0 { 1.0 } else { -1.0 };
    let swing = fan * (0.45 + room).min(1.05);
    let hang = sprays.droop * (swing.abs() * random.between(0.4, 3.0) + 0.12);
    Spray {
        base_m,
        along: (ahead + side * swing - Vec3::Y * hang).normalize_or(ahead),
        side: side - Vec3::Y * (0.4 * random.signed() + 0.4 * fan),
        length_m: card_m * random.between(0.92, 1.08),
        spread: if cards == 1 { 0.4 } else { 0.35 },
    }
}

/// A spire, and under it skirts that close the gaps between the tiers. They crowd to the top.
fn on_trunk(
    plant: &Plant,
    level: &Level,
    trunk: &Limb,
    [card, cards]: [u32; 2],
    random: &mut Random,
) -> Spray {
    let (finest_m, top_m) = (plant.species.sprays.size * plant.height_m, trunk.tip_m());
    let out = compass(card as f32 * GOLDEN_ANGLE);
    let side = out.cross(Vec3::Y);
    if card < SPIRE_CARDS {
        let length_m = finest_m.max(0.45 * level.card_m);
        let base_m = top_m - Vec3::Y * 0.75 * length_m;
        return Spray { base_m, along: Vec3::Y, side, length_m, spread: 0.17 };
    }
    let down = (card - SPIRE_CARDS) as f32 / (cards - SPIRE_CARDS) as f32;
    let lowest_m = plant.outline.span_m[0].lerp(top_m.y, 0.25);
    let height_m = (top_m.y - 0.2 * finest_m).lerp(lowest_m, down * (0.3 + 0.7 * down));
    let length_m = 0.55 * finest_m + 1.15 * plant.outline.reach_at_m(height_m);
    Spray {
        base_m: trunk.at_height(height_m).0,
        along: (out * random.between(0.55, 0.95) - Vec3::Y).normalize(),
        side,
        length_m: length_m
            .clamp(SHORTEST * level.card_m, [1.7, 1.4, 1.0][level.number] * level.card_m),
        spread: [0.3, 0.34, 0.42][level.number],
    }
}
