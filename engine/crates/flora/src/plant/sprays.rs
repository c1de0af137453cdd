//! Needles in flat, drooping sprays all along every bough.

use glam::{FloatExt, Vec3};

use super::levels::{Level, deal};
use super::parts::{card_uv_m, leaf_slot, leaf_tint};
use super::sheets::{Kite, Sheets};
use super::skeleton::{Limb, Order};
use super::{GOLDEN_ANGLE, Plant, Stream, compass};

/// The share of a trunk's knots that its leading shoot takes.
const LEADER: f32 = 0.07;

pub fn along_boughs(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let sprays = &plant.species.sprays;
    let (slot, uv_m) = (leaf_slot(level), card_uv_m(plant, level));
    let finest_m = sprays.size * plant.height_m;
    let clothed_m = |limb: &Limb| match limb.order {
        Order::Trunk => LEADER * limb.length_m(),
        _ => limb.length_m(),
    };
    let weights: Vec<f32> = plant.skeleton.bearers().map(clothed_m).collect();
    let bearers = plant.skeleton.bearers().zip(plant.clumps()).zip(deal(level.cards, &weights));
    let mut random = Stream::Leaves.of(&plant.random);
    for ((limb, clump), cards) in bearers {
        let is_leader = limb.order == Order::Trunk;
        let (cards, bough_m) = (if is_leader { cards.max(2) } else { cards }, clothed_m(limb));
        let reach_m = bough_m + 0.2 * finest_m;
        // A lone card stands for the whole bough.
        let longest_m = if cards == 1 { 1.4 } else { 1.0 } * level.card_m;
        let card_m = reach_m.clamp(0.27 * level.card_m, longest_m);
        // The share of the bough that is left for cards to start from.
        let room = ((reach_m - card_m) / bough_m).max(0.0);
        for card in 0..cards {
            let inward = card as f32 / cards as f32;
            let share = (room * (1.0 - inward * inward.sqrt()) + 0.12 * inward).min(0.95);
            let base_m = limb.at(if is_leader { 1.0 - LEADER * (1.0 - share) } else { share }).0;
            let ahead = (limb.tip_m() - base_m).normalize_or(Vec3::Y);
            let level_side = match is_leader {
                true => compass(card as f32 * GOLDEN_ANGLE),
                false => ahead.cross(Vec3::Y).normalize_or(Vec3::X),
            };
            // The first points along the bough, and the rest fan to either side and hang.
            let fan = if card == 0 { 0.0 } else { random.between(0.35, 1.0) };
            let hand = if card % 2 == 0 { 1.0 } else { -1.0 };
            let swing = fan * (0.3 + room).min(0.9) * if is_leader { 0.3 } else { 1.0 };
            let hang = sprays.droop * swing * random.between(0.4, 1.8);
            let along = (ahead + level_side * hand * swing - Vec3::Y * hang).normalize_or(ahead);
            let side = level_side.reject_from_normalized(along).normalize_or(Vec3::X);
            let top = side.cross(along);
            let roll = 0.45 * random.signed() + 0.4 * hand * fan;
            let (side, top) = ((side - top * roll).normalize(), (top + side * roll).normalize());
            let length_m = card_m * random.between(0.92, 1.08);
            let half_width_m = length_m * if is_leader { 0.2 } else { 0.36 };
            let kite = Kite {
                base_m,
                stalk_m: along * length_m,
                wing_m: side * half_width_m,
                fold_m: -top * half_width_m * (0.3 + 0.8 * sprays.droop),
            };
            let warmth = 0.7 * clump.warmth + 0.3 * sprays.variety * random.signed();
            sheets.kite(slot, uv_m, &kite, |position_m, _| {
                let out_m = position_m - plant.outline.axis_m(position_m.y);
                let out = (out_m.length() / reach_m).min(1.0);
                // How far over its bough's middle line a place is.
                let over = (position_m - base_m).reject_from_normalized(ahead).y / half_width_m;
                let normal = out_m.normalize_or_zero() * (0.45 + 0.4 * out)
                    + Vec3::Y * (0.62 + 0.3 * over.clamp(-1.0, 0.5))
                    + 0.15 * top;
                [normal, leaf_tint(warmth + (-1.2).lerp(0.95, out * out) + 0.2 * over)]
            });
        }
    }
}
