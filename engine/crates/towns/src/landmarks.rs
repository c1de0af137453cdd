//! Temples, halls, and the small courts of the outer quarters.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};
use landloom_world::{PlaceId, PlotUse, SettlementKind, StructureKind};

use crate::claims::Holder;
use crate::houses::{BARN, Design, Frontage};
use crate::land::CLOSE_M;
use crate::lot::{Floor, Lot, Sizes};
use crate::shape::bearing;
use crate::site::{Site, dice, plot};
use crate::square::add_well;
use crate::way::Way;

const CATHEDRAL: Sizes = Sizes([13.0..15.0, 12.0..14.0, 31.0..37.0]);
const CHURCH: Sizes = Sizes([8.5..10.5, 7.5..8.8, 19.0..24.0]);
pub const CHAPEL: Sizes = Sizes([6.0..7.0, 4.4..5.2, 12.0..15.0]);
const TOWN_HALL: Sizes = Sizes([15.0..20.0, 8.2..8.5, 10.0..12.0]);
const TITHE_BARN: Sizes = Sizes([13.0..16.0, 4.0..5.0, 7.5..9.0]);
const INN: Sizes = Sizes([11.5..14.0, 5.8..6.2, 7.5..9.0]);
/// A court beside a street, and the deepest that it is cut or filled.
const COURT: Sizes = Sizes([11.0..16.0, 0.0..0.0, 8.0..11.0]);
const COURT_EARTHWORKS_M: f64 = 1.5;

/// Gives the temple and the hall the best places that there are: on the square, or else near it.
/// A village gets a great barn too.
pub fn add_chief(site: &mut Site, square: &[Way]) {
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
    if is_village {
        let near_m = centre_m + bearing(dice.between(0.0, TAU)) * 0.3 * site.radius_m;
        add_landmark(site, &frontages, (StructureKind::Barn, 0), &[TITHE_BARN, BARN], near_m);
    }
}

/// Gives each outer quarter of a town a court with a well, and of a city a church or an inn too.
pub fn add_parishes(site: &mut Site) {
    let (parishes, is_city) = match site.settlement.kind {
        SettlementKind::City => (6_u32, true),
        SettlementKind::Town => (2, false),
        _ => return,
    };
    let ways = site.ways.clone();
    let frontages: Vec<_> = both_sides(&ways).collect();
    let mut dice = dice(site.settlement.id.child("parishes", 0));
    for number in 1..=parishes {
        let turns = (f64::from(number) + dice.between(0.0, 0.6)) / f64::from(parishes);
        let near_m = site.centre_m + bearing(TAU * turns) * site.radius_m * dice.between(0.4, 0.6);
        let (kind, sizes) = match number % 3 {
            0 => (StructureKind::Temple, [CHURCH]),
            1 => (StructureKind::Hall, [INN]),
            _ => (StructureKind::Temple, [CHAPEL]),
        };
        if is_city {
            add_landmark(site, &frontages, (kind, number.into()), &sizes, near_m);
        }
        add_court(site, &frontages, site.settlement.id.child("court", number.into()), near_m);
    }
}

fn add_court(site: &mut Site, frontages: &[Frontage], id: PlaceId, near_m: DVec2) {
    let size_m = COURT.pick(&mut dice(id));
    let design = Design { id, kind: StructureKind::Well, size_m, setback_m: 0.0 };
    let found = lots_near(site, frontages, design, near_m).into_iter().find_map(|lot| {
        let Floor::Street { level_m, .. } = lot.floor else { return None };
        let quad = lot.walls();
        let fits = site.claims.is_free(quad, &[Holder::Road])
            && site.claims.is_free(quad.grown(-1.0), &[])
            && site.land.is_firm(quad, CLOSE_M)
            && site.land.relief(quad, CLOSE_M).earthworks_m(level_m) < COURT_EARTHWORKS_M;
        fits.then_some((quad, level_m))
    });
    if let Some((quad, level_m)) = found {
        site.claims.add(quad, Holder::Common, Some(level_m));
        site.add_plot(plot(id, PlotUse::Square, quad, Some(level_m)));
        add_well(site, id, quad.middle_m());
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
        lots_near(site, frontages, design, near_m).iter().any(|lot| lot.build(site))
    });
}

/// The lots that a design could take near a place, the best first.
fn lots_near(site: &Site, frontages: &[Frontage], design: Design, near_m: DVec2) -> Vec<Lot> {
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
    lots.into_iter().map(|(_, lot)| lot).collect()
}
