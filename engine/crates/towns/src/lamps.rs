//! Lanterns along the streets.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{SettlementKind, StructureKind};

use crate::lot::{Floor, Lot, furnish};
use crate::site::Site;
use crate::way::Way;

const SIZE_M: DVec3 = DVec3::new(0.3, 3.0, 0.3);
/// The distance between lamps on a main street, and in a lane.
const APART_M: [f64; 2] = [24.0, 42.0];
/// From the street's edge to a lamp's post.
const KERB_M: f64 = 0.3;
/// Main streets are lit where it is this urban, and lanes where it is as urban as the second.
const LIT_FROM: [f64; 2] = [0.3, 0.55];

/// Lights the square's sides, and then the streets.
pub fn add(site: &mut Site, square: &[Way]) {
    let mut lit_m: Vec<DVec2> = Vec::new();
    let is_castle = site.settlement.kind == SettlementKind::Castle;
    for way in square.iter().chain(&site.ways.clone()) {
        let (rank, is_square) = (usize::from(way.turnings > 0), way.half_m == 0.0);
        let (mut along_m, mut side) = (APART_M[rank] / 4.0, 1.0);
        while along_m < way.length_m() {
            let place_m = way.at(along_m).xz();
            let out = way.heading(along_m, 2.0).perp() * if is_square { 1.0 } else { side };
            let lot = Lot {
                id: way.id.child("lamp", along_m as u64),
                kind: StructureKind::Lamp,
                middle_m: place_m + out * (way.half_m + KERB_M),
                ahead: if is_square { out } else { -out },
                size_m: SIZE_M,
                floor: Floor::Ground,
            };
            let is_wanted = (is_square
                || site.radii(place_m) < 1.0
                    && (is_castle || site.urbanity(place_m) >= LIT_FROM[rank]))
                && lit_m.iter().all(|lamp_m| lamp_m.distance(place_m) > 0.6 * APART_M[rank]);
            if is_wanted && furnish(site, lot, 0.1) {
                lit_m.push(lot.middle_m);
                (along_m, side) = (along_m + APART_M[rank], -side);
            } else {
                along_m += 3.0;
            }
        }
    }
}
