//! Fences round gardens and fields.

use glam::{DVec2, DVec3};
use landloom_world::{PlaceId, StructureKind};

use crate::claims::Holder;
use crate::shape::Quad;
use crate::site::{Site, lifted, structure};

const HEIGHT_M: f64 = 1.1;
const THICKNESS_M: f64 = 0.3;
/// The shortest and the longest straight piece.
const PIECE_M: [f64; 2] = [3.0, 20.0];
/// A piece is halved if the ground strays further than this from its line.
const SAG_M: f64 = 0.22;
/// A side longer than this has a gateway this wide, if it is the first.
const GATEWAY_M: [f64; 2] = [25.0, 3.0];

/// A neighbour's fence serves for both if it is this close.
const SHARED_M: f64 = 3.0;

/// Fences some sides of a plot, just inside its edge.
pub fn enclose(site: &mut Site, id: PlaceId, plot: Quad, sides: &[usize]) {
    let corners_m = plot.grown(-THICKNESS_M).0;
    for &side in sides {
        let (mut from_m, to_m) = (corners_m[side], corners_m[(side + 1) % 4]);
        let length_m = from_m.distance(to_m);
        if side == sides[0] && length_m > GATEWAY_M[0] {
            from_m = from_m.lerp(to_m, GATEWAY_M[1] / length_m);
        }
        let pieces = (length_m / PIECE_M[1]).ceil();
        let outward = (from_m - to_m).normalize_or_zero().perp();
        for piece in 0..pieces as u32 {
            let ends_m = [0, 1].map(|end| from_m.lerp(to_m, f64::from(piece + end) / pieces));
            let is_shared = |share: f64| {
                let at_m =
                    ends_m[0].lerp(ends_m[1], share) + outward * (SHARED_M / 2.0 + THICKNESS_M);
                let beside = Quad::facing(at_m, outward, DVec2::new(THICKNESS_M, SHARED_M));
                site.claims.on(&beside.0).any(|claim| claim.holder == Holder::Fence)
            };
            if !(is_shared(0.1) && is_shared(0.9)) {
                site.claims.add(Quad::along(ends_m, THICKNESS_M / 2.0), Holder::Fence, None);
                run(site, id.child("side", side as u64).child("fence", piece.into()), ends_m);
            }
        }
    }
}

fn run(site: &mut Site, id: PlaceId, [from_m, to_m]: [DVec2; 2]) {
    let heights_m = [0.0, 0.25, 0.5, 0.75, 1.0].map(|at| site.land.height_m(from_m.lerp(to_m, at)));
    let line_m = |at: usize| heights_m[0] + (heights_m[4] - heights_m[0]) * at as f64 / 4.0;
    let (middle_m, length_m) = (from_m.midpoint(to_m), from_m.distance(to_m));
    if length_m > 2.0 * PIECE_M[0] && (1..4).any(|at| (heights_m[at] - line_m(at)).abs() > SAG_M) {
        run(site, id.child("half", 0), [from_m, middle_m]);
        run(site, id.child("half", 1), [middle_m, to_m]);
    } else if length_m > PIECE_M[0] / 2.0 {
        let (ahead, position_m) = ((from_m - to_m).perp() / length_m, lifted(middle_m, line_m(2)));
        let size_m = DVec3::new(length_m, HEIGHT_M, THICKNESS_M);
        site.add_structure(structure(id, StructureKind::Fence, position_m, ahead, size_m));
    }
}
