//! Roots that show: buttresses, and a mangrove's stilts.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use landloom_recipe::Species;

use super::boughs::cubic;
use super::levels::Level;
use super::parts::{BARK, wood_tint};
use super::sheets::{Corner, Sheets};
use super::skeleton::{Limb, Order, depth_m};
use super::{GOLDEN_ANGLE, Plant, Stream, compass};
use crate::random::Random;

const STILT_LEGS: usize = 6;

/// The legs of a buttress's ridge at each level.
const RIDGE_LEGS: [usize; 3] = [5, 2, 2];

/// Arches stilts from the trunks into the ground. The higher one starts, the farther it reaches.
pub fn add_stilts(limbs: &mut Vec<Limb>, species: &Species, height_m: f32, mut random: Random) {
    let roots = &species.roots;
    let start = TAU * random.unit();
    for number in (0..roots.count).filter(|_| roots.stilts) {
        let size = 1.0 - 0.65 * number as f32 / roots.count as f32;
        let trunk = &limbs[(number % species.trunk.stems) as usize];
        let (from_m, trunk_m) = trunk.at_height(roots.height * height_m * size);
        let angle = start + number as f32 * GOLDEN_ANGLE;
        let reach_m = roots.reach * height_m * size * random.between(0.75, 1.2) + trunk_m;
        let out_m = compass(angle) * reach_m;
        let foot_m = from_m + compass(angle + 0.4 * random.signed()) * reach_m;
        let foot_m = foot_m.with_y(-depth_m(species, height_m) - 0.2 * reach_m);
        let knee_m = (from_m + 0.85 * out_m).with_y(from_m.y * random.between(0.55, 0.9));
        let controls_m = [from_m, from_m + 0.5 * out_m, knee_m, foot_m];
        let stout_m = (trunk_m * random.between(0.35, 0.55)).min(0.1 * reach_m);
        let stilt = stilt_along(controls_m, stout_m);
        // Most put down a second foot, from the top of their arch.
        let (fork_m, radius_m) = (stilt.path_m[2], 0.7 * stilt.radii_m[2]);
        limbs.push(stilt);
        if size > 0.55 {
            let aside_m = compass(angle + 0.9 * random.signed().signum()) * 0.45 * reach_m;
            let controls_m = [
                fork_m,
                fork_m + 0.5 * aside_m,
                (fork_m + aside_m).with_y(0.6 * fork_m.y),
                (fork_m + 1.2 * aside_m).with_y(foot_m.y),
            ];
            limbs.push(stilt_along(controls_m, radius_m));
        }
    }
}

fn stilt_along(controls_m: [Vec3; 4], radius_m: f32) -> Limb {
    let shares = (0..=STILT_LEGS).map(|knot| knot as f32 / STILT_LEGS as f32);
    Limb {
        order: Order::Stilt,
        parent: None,
        path_m: shares.clone().map(|share| cubic(controls_m, share)).collect(),
        radii_m: shares.map(|share| radius_m * (1.0 - 0.35 * share)).collect(),
    }
}

/// Adds fins that curve from the first trunk down into the ground.
pub fn buttresses(plant: &Plant, level: &Level, sheets: &mut Sheets) {
    let (roots, trunk) = (&plant.species.roots, &plant.skeleton.limbs[0]);
    if roots.stilts || (level.number > 0 && roots.reach * plant.height_m < 2.0 * level.tolerance_m)
    {
        return;
    }
    let mut random = Stream::Roots.of(&plant.random);
    let (start, legs) = (TAU * random.unit(), RIDGE_LEGS[level.number]);
    let (foot_m, stout_m) = trunk.at_height(0.0);
    let under_m = depth_m(plant.species, plant.height_m);
    for number in 0..roots.count {
        let out =
            compass(start + TAU * (number as f32 + 0.3 * random.signed()) / roots.count as f32);
        let aside = out.cross(Vec3::Y);
        let (top_m, slim_m) =
            trunk.at_height(roots.height * plant.height_m * random.between(0.7, 1.25));
        let reach_m = roots.reach * plant.height_m * random.between(0.7, 1.25);
        // A low root is round, and a tall one is a plank.
        let half_m = stout_m * (0.36 - 0.04 * top_m.y / stout_m).max(0.17);
        let snake_m = 0.14 * reach_m * random.signed();
        let corner_m = foot_m + out * stout_m;
        let controls_m = [
            top_m + out * 0.7 * slim_m,
            corner_m.with_y(0.22 * top_m.y) - out * 0.05 * reach_m,
            corner_m.with_y(0.25 * top_m.y) + out * 0.65 * reach_m,
            corner_m.with_y(-0.7 * under_m) + out * 1.3 * reach_m,
        ];
        for hand in [-1.0, 1.0] {
            let corner = |flat_m: Vec3, thickness_m: f32, normal: Vec3| {
                let out_m = (flat_m - foot_m).dot(out);
                let beyond = ((out_m - stout_m) / reach_m).max(0.0);
                let across_m =
                    hand * thickness_m + snake_m * libm::sinf(4.0 * beyond) * beyond.min(1.0);
                let position_m = flat_m + aside * across_m;
                let uv_m = Vec2::new(out_m + number as f32, flat_m.y);
                Corner {
                    position_m,
                    normal,
                    uv_m,
                    tint: wood_tint(plant, position_m, stout_m),
                    openness: 1.0,
                }
            };
            // The ridge and its shoulder, and then a hub that the flank fans out from.
            let mut corners = Vec::with_capacity(2 * legs + 3);
            for share in (0..=legs).map(|leg| leg as f32 / legs as f32) {
                let [behind_m, ridge_m, ahead_m] =
                    [-0.01, 0.0, 0.01].map(|step| cubic(controls_m, share + step));
                let up = aside.cross(ahead_m - behind_m).normalize_or(Vec3::Y);
                let thickness_m = half_m * (1.2 - 0.7 * share);
                corners.push(corner(ridge_m, 0.0, up));
                corners.push(corner(
                    ridge_m - up * 0.7 * thickness_m,
                    thickness_m,
                    aside * hand + 0.9 * up,
                ));
            }
            corners.push(corner(
                foot_m - Vec3::Y * 1.2 * under_m,
                0.75 * stout_m,
                aside * hand + 0.6 * out,
            ));
            let hub = corners.len() - 1;
            let leg = |a: usize| [[a, a + 1, a + 3], [a, a + 3, a + 2], [a + 1, hub, a + 3]];
            sheets.add(BARK, &corners, &(0..legs).flat_map(|k| leg(2 * k)).collect::<Vec<_>>());
        }
    }
}
