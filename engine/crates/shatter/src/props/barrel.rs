//! Staves in iron hoops, with a head of boards at each end.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3};

use super::Plan;
use crate::{Coat, Solid, Substance};

const STAVES: u32 = 14;
/// The shares of the height at which a stave bends. A hoop lies flat between two of them.
const BENDS: [f64; 8] = [0.0, 0.125, 0.225, 0.41, 0.59, 0.775, 0.875, 1.0];
const HOOPS: [[f64; 2]; 4] = [[0.035, 0.105], [0.255, 0.32], [0.68, 0.745], [0.895, 0.965]];
/// The shares of a stave's place in the ring at which it has an edge.
const RIBS: [f64; 5] = [0.008, 0.07, 0.5, 0.93, 0.992];
const BOARDS_A_HEAD: u32 = 4;

pub fn build(plan: &mut Plan) -> Option<Vec<Solid>> {
    let (height_m, size_m) = (plan.height_m, plan.height_m.min(2.0 * plan.radius_m));
    let (wall_m, iron_m, belly_m) = (0.036 * size_m, 0.011 * size_m, plan.radius_m);
    let curve_m = |up: f64| belly_m * (0.985 - 0.2 * (2.0 * up - 1.0) * (2.0 * up - 1.0));
    let radius_m = |up: f64| {
        let above = BENDS.partition_point(|&bend| bend < up).clamp(1, BENDS.len() - 1);
        let (low, high) = (BENDS[above - 1], BENDS[above]);
        curve_m(low) + (curve_m(high) - curve_m(low)) * (up - low) / (high - low)
    };
    let at = |up: f64, out_m: f64| DVec2::new(radius_m(up) + out_m, up * height_m);
    let mut parts = Vec::new();

    for stave in 0..STAVES {
        let mut bends = BENDS;
        bends[BENDS.len() - 1] -= plan.random.between(0.0, 0.01) * f64::from(stave.min(1));
        let outside = bends.iter().map(|&up| at(up, 0.0));
        let outline: Vec<_> =
            outside.chain(bends.iter().rev().map(|&up| at(up, -wall_m))).collect();
        let radians = RIBS.map(|share| TAU * (f64::from(stave) + share) / f64::from(STAVES));
        let board = Solid::turned(&outline, &radians, false)?.shaded(|place, normal| {
            let share = (libm::atan2(place.z, place.x) / TAU * f64::from(STAVES)).rem_euclid(1.0);
            let outward = normal.dot(place.with_y(0.0).normalize());
            let is_seam = outward > 0.5 && (share - 0.5).abs() > 0.46;
            let tone = if is_seam { 0.3 } else { 0.8 + 0.2 * normal.y.max(0.0) };
            (tone, if outward < -0.5 { 0.65 } else { (0.7 + place.y / height_m).min(1.0) })
        });
        parts.push(plan.wooden(board, plan.kind.color, DVec3::Y, 0.0));
    }

    for [low, high] in [[0.03, 0.055], [0.925, 0.95]] {
        let reach_m = radius_m(low).min(radius_m(high)) - 1.15 * wall_m;
        for board in 0..BOARDS_A_HEAD {
            let edge_m = |at: u32| reach_m * (2.0 * f64::from(at) / f64::from(BOARDS_A_HEAD) - 1.0);
            let from = DVec3::new(-1.1 * reach_m, low * height_m, edge_m(board) + 0.04 * wall_m);
            let to = DVec3::new(1.1 * reach_m, high * height_m, edge_m(board + 1) - 0.04 * wall_m);
            let round = (0..2 * STAVES).fold(Solid::cuboid(from, to), |board, side| {
                let turn = (f64::from(side) + 0.5) / f64::from(2 * STAVES);
                let (sine, cosine) = libm::sincos(TAU * turn);
                let outward = DVec3::new(cosine, 0.0, sine);
                board.trimmed(outward, outward * reach_m)
            });
            let lighter = plan.kind.color.map(|part| 1.25 * part);
            parts.push(plan.wooden(round.bevelled(0.15 * wall_m, 0.72), lighter, DVec3::X, 0.0));
        }
    }

    for [low, high] in HOOPS {
        // Its flat sides must clear the staves' ribs.
        let clear_m = 0.0065 * belly_m;
        let (inner_m, outer_m) = (clear_m, clear_m + iron_m);
        let outline = [at(low, inner_m), at(low, outer_m), at(high, outer_m), at(high, inner_m)];
        let hoop = Solid::ring(&outline, 2 * STAVES as usize)?
            .shaded(|_, normal| (if normal.y > 0.7 { 1.0 } else { 0.7 }, 1.0));
        let middle_m = Vec3::Y * ((low + high) / 2.0 * height_m) as f32;
        let iron = Coat { middle_m, ..plan.coat(Substance::Iron, plan.kind.accent_color) };
        parts.push(hoop.coated(iron, iron));
    }
    Some(parts)
}
