//! Planks in a braced frame.

use glam::DVec3;

use super::Plan;
use crate::Solid;

const PLANKS_A_SIDE: u32 = 4;

/// Measured in beams: how deep the planks lie in the frame, their thickness, the gap between two,
/// a brace's half width, and a bevel.
const RECESS: f64 = 0.3;
const PLANK: f64 = 0.24;
const GAP: f64 = 0.035;
const BRACE: f64 = 0.48;
const BEVEL: f64 = 0.06;

pub fn build(plan: &mut Plan) -> Vec<Solid> {
    let half_m = DVec3::new(plan.radius_m, plan.height_m / 2.0, plan.radius_m);
    let beam_m = 0.23 * half_m.min_element();
    let (middle, within_m) = (DVec3::Y * half_m.y, half_m - beam_m);
    let block = |a: DVec3, b: DVec3| Solid::cuboid(middle + a.min(b), middle + a.max(b));
    let bevelled = |board: Solid| board.bevelled(BEVEL * beam_m, 0.72);
    let (planks, frame) = (plan.kind.color, plan.kind.accent_color);
    let mut boards = Vec::new();

    // Each side is its outward axis, the way that its planks run, and the way that they are stacked.
    for [out, along, across] in [[0, 2, 1], [2, 0, 1], [1, 0, 2]] {
        let [out, along, across] = [out, along, across].map(|axis| DVec3::AXES[axis]);
        for out in [out, -out] {
            let depth = |beams: f64| out * (half_m - beams * beam_m);
            for plank in 0..PLANKS_A_SIDE {
                let edge = |edge: u32, gap: f64| {
                    let share = 2.0 * f64::from(edge) / f64::from(PLANKS_A_SIDE) - 1.0;
                    across * (within_m * share + gap * beam_m / 2.0)
                };
                let sunk = RECESS + plan.random.between(0.0, 0.05);
                let from = depth(sunk) - along * within_m + edge(plank, GAP);
                let to = depth(sunk + PLANK) + along * within_m + edge(plank + 1, -GAP);
                let nailed_m = within_m.dot(along) - 0.4 * beam_m;
                // Dirt in the seams sets each plank off from the next.
                let tone = |normal: DVec3| if normal.dot(across).abs() > 0.7 { 0.25 } else { 1.0 };
                let board = bevelled(block(from, to)).shaded(|_, normal| (tone(normal), 1.0));
                boards.push((board, planks, along, nailed_m));
            }
            if out.y == 0.0 {
                let corner = (along * out.element_sum() + across) * within_m;
                let aside = out.cross(corner).normalize();
                let brace = block(depth(0.05) - corner, depth(RECESS) + corner)
                    .trimmed(aside, middle + aside * BRACE * beam_m)
                    .trimmed(-aside, middle - aside * BRACE * beam_m);
                let nailed_m = corner.length() - beam_m;
                boards.push((bevelled(brace), frame, corner.normalize(), nailed_m));
            }
        }
    }
    // Posts stand the whole height, and rails lie between them.
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|step| DVec3::AXES[(axis + step) % 3]);
        let reach = along * if axis == 1 { half_m } else { within_m };
        for edge in [u + v, u - v, v - u, -u - v] {
            let beam = block(edge * within_m - reach, edge * half_m + reach);
            boards.push((bevelled(beam), frame, along, reach.length() - 0.5 * beam_m));
        }
    }

    let finish = |(board, colour, grain, nailed_m): (Solid, _, _, _)| {
        let board = board.shaded(|place, normal| {
            let faces_in = normal.dot((place - middle) / half_m) < -0.5;
            (1.0, if faces_in { 0.65 } else { (0.7 + place.y / plan.height_m).min(1.0) })
        });
        plan.wooden(board, colour, grain, nailed_m)
    };
    boards.into_iter().map(finish).collect()
}
