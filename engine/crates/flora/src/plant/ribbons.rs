//! Long, bent cards: a palm's fronds, and strands that hang.

use glam::{FloatExt, Vec2, Vec3};

use super::levels::Level;
use super::parts::{STRANDS, card_uv_m, leaf_slot, leaf_tint, strand_uv_m};
use super::sheets::{Corner, Sheets};
use super::skeleton::Order;
use super::{Plant, Stream};

/// The legs of a frond and of a strand at each level.
const FROND_LEGS: [usize; 3] = [8, 4, 2];
const STRAND_LEGS: [usize; 3] = [3, 2, 1];

/// Makes each bough a frond, whose two rows of leaflets hang from its midrib.
pub fn fronds(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let (sprays, legs) = (&plant.species.sprays, FROND_LEGS[level.number]);
    let uv_m = card_uv_m(plant, level);
    let mut random = Stream::Leaves.of(&plant.random);
    let mut corners = Vec::new();
    for (limb, clump) in plant.skeleton.bearers().zip(plant.clumps()) {
        if limb.order == Order::Trunk {
            continue;
        }
        let heading = (limb.tip_m() - limb.path_m[0]).normalize_or(Vec3::X);
        let level_side = heading.cross(Vec3::Y).normalize_or(Vec3::X);
        let twist = 0.5 * random.signed();
        // The lowest are the oldest, and have begun to brown.
        let age = ((-heading.y - 0.25) * 3.0).clamp(0.0, 1.0) * random.unit();
        corners.clear();
        for leg in 0..=legs {
            let share = leg as f32 / legs as f32;
            let [behind_m, middle_m, ahead_m] =
                [-0.1, 0.0, 0.1].map(|step| limb.at((share + step).clamp(0.0, 1.0)).0);
            if leg < legs {
                let [half_m, next_m] = [0.5, 1.0].map(|step| limb.at(share + step / legs as f32).0);
                sheets.error_m = sheets.error_m.max(half_m.distance(middle_m.midpoint(next_m)));
            }
            let top = level_side.cross(ahead_m - behind_m).normalize_or(Vec3::Y);
            let side = (level_side + top * twist * share).normalize();
            for across in [-1.0_f32, 0.0, 1.0] {
                let hang = across.abs() * sprays.droop * (0.6 + 1.4 * share);
                let wing = (side * across - top * hang).normalize_or_zero();
                let green = leaf_tint(clump.warmth + 0.6 * heading.y + 0.9 * share - 0.3);
                corners.push(Corner {
                    position_m: middle_m + wing * 0.5 * uv_m.x,
                    normal: top + 0.35 * side * across + 0.4 * Vec3::Y + 0.3 * heading,
                    uv_m: Vec2::new(0.5 + 0.5 * across, share) * uv_m,
                    tint: green.lerp(Vec3::new(1.0, 0.5, 0.5), age),
                    openness: (0.45 + 1.3 * share).min(1.0),
                });
            }
        }
        sheets.grid(leaf_slot(level), &corners, 3);
    }
}

/// Hangs shoots round the outside of the clumps, or creepers from the boughs.
pub fn strands(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let (strands, clumps) = (&plant.species.strands, plant.clumps());
    let bearers: Vec<_> = plant.skeleton.bearers().collect();
    // Creepers hang straight.
    let legs = if strands.creepers && level.number > 0 { 1 } else { STRAND_LEGS[level.number] };
    let uv_m = strand_uv_m(plant);
    // A curtain must stay closed with fewer strands, but creepers may thin out.
    let spread = (strands.count as f32 / level.strands as f32).sqrt();
    let half_width_m = 0.5 * uv_m.x * if strands.creepers { spread.sqrt() } else { spread };
    let mut corners = Vec::new();
    for strand in 0..level.strands {
        let mut random = Stream::Strands.of(&plant.random).fork(strand);
        // The first few, which are all that a coarse level keeps, lie all round the crown.
        let bearer = (((strand + 1) as f32 * 0.618_034).fract() * clumps.len() as f32) as usize;
        let clump = &clumps[bearer];
        let crownward = plant.outline.normal_at(clump.centre_m).with_y(0.0);
        let crownward = if strands.creepers { Vec3::ZERO } else { crownward };
        let out = (random.direction().with_y(0.0) + 0.7 * crownward).normalize_or(Vec3::X);
        let (top_m, bulge_m) = match strands.creepers {
            true => (bearers[bearer].at(random.between(0.45, 1.0)).0, 0.0),
            false => {
                let offset = out * random.between(0.3, 0.7) + Vec3::Y * random.between(0.0, 0.5);
                (clump.centre_m + offset * clump.radius_m, 0.45 * clump.radius_m)
            }
        };
        // Some creepers cling to the trunk.
        let trunk = (strands.creepers && strand % 8 == 3).then_some(bearers[0]);
        let clinging_m = plant.species.trunk.clear * plant.height_m * random.between(0.6, 1.1);
        let top_m = if trunk.is_some() { Vec3::Y * clinging_m } else { top_m };
        let length_m = strands.length * plant.height_m * random.between(0.55, 1.35);
        let length_m = length_m.min(top_m.y * random.between(0.8, 0.95));
        if length_m < 0.35 * uv_m.y {
            continue;
        }
        let askew = if trunk.is_some() { 0.0 } else { 0.6 * random.signed() };
        let side = (out.cross(Vec3::Y) + askew * out).normalize();
        let side = side * random.signed().signum();
        let warmth = 0.7 * clump.warmth + 0.8 * plant.species.sprays.variety * random.signed();
        let openness = random.between(0.6, 1.25).min(1.0);
        corners.clear();
        for leg in 0..=legs {
            let share = leg as f32 / legs as f32;
            let rest = 1.0 - share;
            let middle_m =
                top_m + out * bulge_m * (1.0 - rest * rest * rest) - Vec3::Y * length_m * share;
            let on_bark = trunk.map(|trunk| trunk.at_height(middle_m.y));
            let middle_m = on_bark.map_or(middle_m, |(at_m, radius_m)| at_m + 1.1 * radius_m * out);
            let crown = plant.outline.normal_at(middle_m);
            corners.extend([-1.0, 1.0].map(|across: f32| Corner {
                position_m: middle_m + side * across * half_width_m,
                normal: 0.55 * out + 0.6 * crown.with_y(0.0) + Vec3::Y * 0.75.lerp(0.25, share),
                uv_m: Vec2::new(0.5 + 0.5 * across, rest) * uv_m,
                tint: leaf_tint(warmth + 0.35 - 0.6 * share),
                openness: openness * (1.0 - 0.25 * share),
            }));
        }
        sheets.grid(STRANDS, &corners, 2);
    }
}
