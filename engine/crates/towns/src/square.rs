//! The square or the green where the roads meet, and the buildings that face it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_world::{PlotUse, SettlementKind, StructureKind};

use crate::claims::Holder;
use crate::houses::{Design, Frontage};
use crate::land::CLOSE_M;
use crate::lot::{Floor, Lot, Sizes, furnish};
use crate::shape::{Quad, bearing, sides};
use crate::site::{Site, dice, lifted, plot};
use crate::way::Way;

const CATHEDRAL: Sizes = Sizes([10.0..12.0, 8.0..9.5, 24.0..28.0]);
const CHURCH: Sizes = Sizes([8.0..9.5, 6.2..7.2, 18.0..22.0]);
pub const CHAPEL: Sizes = Sizes([6.0..7.0, 4.4..5.2, 12.0..15.0]);
const TOWN_HALL: Sizes = Sizes([15.0..20.0, 8.2..8.5, 10.0..12.0]);
const INN: Sizes = Sizes([11.5..14.0, 5.8..6.2, 7.5..9.0]);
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
        add_well(site, site.centre_m);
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
    add_well(site, quad.middle_m());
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
pub fn add_well(site: &mut Site, near_m: DVec2) {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let (id, size_m) = (site.settlement.id.child("well", 0), DVec3::splat(WELL_M));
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

/// Gives the temple and the hall the best places that there are: on the square, or else near it.
pub fn add_landmarks(site: &mut Site, square: &[Way]) {
    let (temples, halls): (&[Sizes], &[Sizes]) = match site.settlement.kind {
        SettlementKind::City => (&[CATHEDRAL, CHURCH, CHAPEL], &[TOWN_HALL, INN]),
        SettlementKind::Town => (&[CHURCH, CHAPEL], &[INN]),
        _ => (&[CHAPEL], &[INN]),
    };
    let (ways, centre_m) = (site.ways.clone(), site.centre_m);
    let on_square = square.iter().map(|way| Frontage { way, side: -1.0 });
    let frontages: Vec<_> = on_square.chain(both_sides(&ways)).collect();
    let is_village = site.settlement.kind == SettlementKind::Village;
    let mut dice = dice(site.settlement.id.child("landmarks", 0));
    for (kind, sizes) in [(StructureKind::Temple, temples), (StructureKind::Hall, halls)] {
        if !is_village || dice.next_f64() < 0.65 {
            add_landmark(site, &frontages, (kind, 0), sizes, centre_m);
        }
    }
}

/// Gives a city's outer quarters a church or an inn each.
pub fn add_parishes(site: &mut Site) {
    const PARISHES: u32 = 6;
    let ways = site.ways.clone();
    let frontages: Vec<_> = both_sides(&ways).collect();
    let mut dice = dice(site.settlement.id.child("parishes", 0));
    for number in 1..=PARISHES {
        let turns = (f64::from(number) + dice.between(0.0, 0.6)) / f64::from(PARISHES);
        let near_m = site.centre_m + bearing(TAU * turns) * site.radius_m * dice.between(0.4, 0.6);
        let (kind, sizes) = match number % 3 {
            0 => (StructureKind::Temple, [CHURCH]),
            1 => (StructureKind::Hall, [INN]),
            _ => (StructureKind::Temple, [CHAPEL]),
        };
        add_landmark(site, &frontages, (kind, number.into()), &sizes, near_m);
    }
}

fn both_sides(ways: &[Way]) -> impl Iterator<Item = Frontage<'_>> {
    ways.iter().flat_map(|way| [1.0, -1.0].map(|side| Frontage { way, side }))
}

/// Builds the first of some sizes that fits, with its door as near to a place as can be.
fn add_landmark(
    site: &mut Site,
    frontages: &[Frontage],
    (kind, number): (StructureKind, u64),
    sizes: &[Sizes],
    near_m: DVec2,
) {
    let id = site.settlement.id.child(kind.name(), number);
    sizes.iter().any(|sizes| {
        let size_m = sizes.pick(&mut dice(id.child("design", 0)));
        let design = Design { id, kind, size_m, setback_m: 2.0 };
        let mut lots = Vec::new();
        for frontage in frontages {
            let (way, reach_m) = (frontage.way, 0.45 * site.radius_m);
            // A side of the square, which has no width, is better than any street.
            let penalty_m = site.radius_m * f64::from(way.half_m > 0.0);
            let mut along_m = 0.0;
            while along_m < way.length_m() {
                let beyond_m = way.at(along_m).xz().distance(near_m) - reach_m;
                if let Some(lot) = frontage.lot(along_m, design).filter(|_| beyond_m < 0.0) {
                    lots.push((lot.middle_m.distance(near_m) + penalty_m, lot));
                }
                along_m += beyond_m.max(2.0);
            }
        }
        lots.sort_by(|a, b| a.0.total_cmp(&b.0));
        lots.iter().any(|(_, lot)| lot.build(site))
    });
}
