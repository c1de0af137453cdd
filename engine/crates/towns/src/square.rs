//! The square or the green where the roads meet, with its well and its stalls.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{PlaceId, PlotUse, SettlementKind, StructureKind};

use crate::claims::Holder;

use crate::land::CLOSE_M;
use crate::lot::{Floor, Lot, Sizes, furnish};
use crate::shape::{Quad, bearing, sides};
use crate::site::{Site, dice, lifted, plot};
use crate::way::Way;

const STALL: Sizes = Sizes([2.6..3.4, 2.1..2.3, 2.0..2.4]);
const WELL_M: f64 = 2.2;
/// A square is levelled if no road on it strays further than the first from the centre's height,
/// and the ground no further than the second.
const LEVELLED_WITHIN_M: [f64; 2] = [0.9, 4.0];
/// The distance between stalls along a row, and between rows.
const PITCH_M: DVec2 = DVec2::new(4.4, 6.0);

/// Opens the square, and gives its sides, each with the square on its `perp` side.
pub fn open(site: &mut Site) -> Vec<Way> {
    let id = site.settlement.id.child("square", 0);
    // Its length in radii, and how many stalls it has.
    let (used_as, radii, stalls) = match site.settlement.kind {
        SettlementKind::City => (PlotUse::Square, 0.24, 16),
        SettlementKind::Town => (PlotUse::Square, 0.28, 6),
        _ => (PlotUse::Pasture, 0.48, 0),
    };
    let Some(quad) = outline(site, (radii * site.radius_m).min(60.0)) else {
        add_well(site, id, site.centre_m);
        return Vec::new();
    };
    let centre_m = site.settlement.position_m.y;
    let is_level = |level_m: f64| (level_m - centre_m).abs() <= LEVELLED_WITHIN_M[0];
    let level_m = (used_as == PlotUse::Square
        && site.claims.on(&quad.0).filter_map(|claim| claim.level_m).all(is_level)
        && site.land.relief(quad, CLOSE_M).earthworks_m(centre_m) <= LEVELLED_WITHIN_M[1])
        .then_some(centre_m);
    site.claims.add(quad, Holder::Common, level_m);
    site.add_plot(plot(id, used_as, quad, level_m));
    add_well(site, id, quad.middle_m());
    add_stalls(site, quad, stalls);

    let side = |([from_m, to_m], number): ([DVec2; 2], u64)| {
        let places_m = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| from_m.lerp(to_m, share));
        let lift = |place_m| lifted(place_m, level_m.unwrap_or_else(|| site.land.broad_m(place_m)));
        Way::new(id.child("side", number), 0.0, 0, places_m.map(lift).to_vec())
    };
    sides(&quad.0).zip(0..).map(side).collect()
}

/// The largest piece of free ground round the centre, with uneven sides.
fn outline(site: &Site, length_m: f64) -> Option<Quad> {
    let mut dice = dice(site.settlement.id.child("square", 0));
    let rise = site.land.rise(site.centre_m, length_m / 2.0);
    let busiest = site.ways.iter().find(|way| way.at(0.0).xz().distance(site.centre_m) < 1.0);
    // Its length lies along the slope, or else along the first road.
    let along_road = busiest.map_or(DVec2::X, |way| way.heading(0.0, length_m));
    let ahead = if rise.length() > 0.04 { rise.normalize() } else { along_road.perp() };
    (0..24).find_map(|attempt| {
        let size_m = DVec2::new(1.0, 0.7) * length_m * (1.0 - 0.025 * f64::from(attempt));
        let middle_m = site.centre_m + bearing(dice.between(0.0, TAU)) * 0.2 * size_m.y;
        let jog = |corner_m| corner_m + bearing(dice.between(0.0, TAU)) * 0.11 * size_m.y;
        let quad = Quad(Quad::facing(middle_m, ahead, size_m).0.map(jog));
        let is_free = quad.is_convex() && site.claims.is_free(quad, &[Holder::Road]);
        (is_free && site.land.is_firm(quad, CLOSE_M)).then_some(quad)
    })
}

/// Sinks a well as near to a place as the roads allow.
pub fn add_well(site: &mut Site, place: PlaceId, near_m: DVec2) {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let (id, size_m) = (place.child("well", 0), DVec3::splat(WELL_M));
    (0..120).map(f64::from).any(|attempt| {
        let ahead = bearing(attempt * GOLDEN_ANGLE);
        let middle_m = near_m - ahead * 1.5 * attempt.sqrt();
        let kind = StructureKind::Well;
        furnish(site, Lot { id, kind, middle_m, ahead, size_m, floor: Floor::Ground }, 1.0)
    });
}

/// Sets out stalls in rough rows that face each other, from one end of the square.
fn add_stalls(site: &mut Site, square: Quad, mut wanted: u32) {
    let market = square.grown(-4.0);
    if !market.is_convex() {
        return;
    }
    let [along_m, across_m] = [1, 3].map(|corner| market.0[corner] - market.0[0]);
    let counts =
        (DVec2::new(along_m.length(), across_m.length()) / PITCH_M).floor().max(DVec2::ONE);
    let pitches = (0..=counts.x as u32).flat_map(|x| (0..=counts.y as u32).map(move |y| (x, y)));
    for (column, row) in pitches {
        let id = site.settlement.id.child("stalls", row.into()).child("stall", column.into());
        let mut dice = dice(id.child("design", 0));
        let facing = along_m.normalize_or(DVec2::X).perp() * if row % 2 == 0 { 1.0 } else { -1.0 };
        let lot = Lot {
            id,
            kind: StructureKind::Stall,
            middle_m: market.at(f64::from(column) / counts.x, f64::from(row) / counts.y),
            ahead: bearing(dice.between(-0.15, 0.15)).rotate(facing),
            size_m: STALL.pick(&mut dice),
            floor: Floor::Ground,
        };
        if wanted > 0 && dice.next_f64() < 0.8 && furnish(site, lot, 0.7) {
            wanted -= 1;
        }
    }
}
