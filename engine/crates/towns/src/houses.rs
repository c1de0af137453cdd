//! The houses along each side of a street: rows in the core, thinning to cottages.

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::{Mulberry32, smoothstep};
use landloom_world::{PlaceId, SettlementKind, StructureKind};

use crate::lot::{Floor, Lot, OVERHANG_M, PARTY_GAP_M, Sizes};
use crate::shape::Quad;
use crate::site::{Site, dice};
use crate::way::Way;

pub const HUT: Sizes = Sizes([4.6..7.0, 2.3..2.8, 3.8..5.4]);
pub const BARN: Sizes = Sizes([8.0..13.0, 3.2..4.8, 6.0..8.0]);
pub const HOUSE: Sizes = Sizes([6.0..10.5, 2.8..3.2, 5.0..7.5]);
const TOWNHOUSE: Sizes = Sizes([4.5..8.0, 5.5..6.2, 7.0..11.0]);
const STOREY_M: f64 = 2.75;
/// Houses stand in rows where it is this urban.
const ROWS_FROM: f64 = 0.52;
/// How much more urban a main street is than the lanes behind it.
const MAIN_STREET: f64 = 0.08;
/// A row stands this far back from its street, and bends when it would be further than the second.
const ROW_SETBACK_M: [f64; 2] = [OVERHANG_M + 0.15, 2.0];
/// How much further on a house is tried where one did not fit.
const RETRY_M: f64 = 0.5;
/// A place that every house covers: this far along the way from its start, and back from the edge.
const HEARTH_M: DVec2 = DVec2::new(2.0, 4.6);

/// One side of a way.
#[derive(Clone, Copy)]
pub struct Frontage<'a> {
    pub way: &'a Way,
    /// 1 for the `perp` side of its heading, and -1 for the other.
    pub side: f64,
}

/// A building, before it has a place.
#[derive(Clone, Copy)]
pub struct Design {
    pub id: PlaceId,
    pub kind: StructureKind,
    pub size_m: DVec3,
    pub setback_m: f64,
}

impl Frontage<'_> {
    /// Whether the way runs on past most of a house that starts here.
    fn has_room(self, along_m: f64, width_m: f64) -> bool {
        along_m + 0.8 * width_m <= self.way.length_m()
    }

    /// The lot that faces the way, starting this far along it.
    pub fn lot(self, along_m: f64, design: Design) -> Option<Lot> {
        let Design { id, kind, size_m, setback_m } = design;
        let [from_m, door_m, to_m] = [0.0, 0.5, 1.0].map(|at| self.way.at(along_m + at * size_m.x));
        let chord_m = from_m.xz().midpoint(to_m.xz());
        let out = (to_m - from_m).xz().try_normalize()?.perp() * self.side;
        let bulge_m = (door_m.xz() - chord_m).dot(out).max(0.0);
        let middle_m = chord_m + out * (self.way.half_m + bulge_m + setback_m + size_m.z / 2.0);
        let floor = Floor::Street { level_m: door_m.y, setback_m };
        let is_on_way = self.has_room(along_m, size_m.x);
        is_on_way.then_some(Lot { id, kind, middle_m, ahead: -out, size_m, floor })
    }

    /// The lot that shares a wall with the one before, unless the way has bent too far from them.
    fn next_in_row(self, along_m: f64, design: Design, before: &Lot) -> Option<Lot> {
        let Design { id, kind, size_m, .. } = design;
        let (ahead, onward) = (before.ahead, before.ahead.perp() * self.side);
        let front_m = before.middle_m
            + ahead * before.size_m.z / 2.0
            + onward * ((before.size_m.x + size_m.x) / 2.0 + PARTY_GAP_M);
        let door_m = self.way.at(along_m + size_m.x / 2.0);
        let setback_m = (door_m.xz() - front_m).dot(ahead) - self.way.half_m;
        let (middle_m, level_m) = (front_m - ahead * size_m.z / 2.0, door_m.y);
        let floor = Floor::Street { level_m, setback_m };
        let is_on_way = self.has_room(along_m, size_m.x);
        (is_on_way && (OVERHANG_M..ROW_SETBACK_M[1]).contains(&setback_m)).then_some(Lot {
            id,
            kind,
            middle_m,
            ahead,
            size_m,
            floor,
        })
    }

    /// Builds all along it, and lists what was built.
    pub fn line(self, site: &mut Site, built: &mut Vec<Lot>) {
        let (mut along_m, mut row) = (0.0, None);
        let furthest = if self.way.turnings == 0 { straggle(site) } else { 1.0 };
        let name = if self.side > 0.0 { "left house" } else { "right house" };
        while along_m < self.way.length_m() {
            let place_m = self.way.at(along_m).xz();
            if site.radii(place_m) > furthest {
                along_m += 8.0 * RETRY_M;
                continue;
            }
            // A quick look where any house would stand saves trying each in full.
            let out = self.way.heading(along_m + HEARTH_M.x, 2.0).perp() * self.side;
            let hearth_m = place_m - out.perp() * self.side * HEARTH_M.x
                + out * (self.way.half_m + HEARTH_M.y);
            if !site.claims.is_free(Quad::around(hearth_m, 0.3), &[]) {
                (along_m, row) = (along_m + RETRY_M, None);
                continue;
            }
            let id = self.way.id.child(name, (along_m / RETRY_M) as u64);
            let mut dice = dice(id.child("design", 0));
            let urbanity = site.urbanity(place_m) + MAIN_STREET * f64::from(self.way.turnings == 0);
            let (design, least_m) = design(id, urbanity, &mut dice);
            let is_in_row = design.kind == StructureKind::Townhouse;
            let before: Option<Lot> = row.take().filter(|_| is_in_row);
            // What does not fit is tried shallower, and then narrower too.
            let shallow_m = design.size_m.with_z(least_m.z);
            let sizes_m = [design.size_m, shallow_m, shallow_m.with_x(least_m.x)];
            let designs = sizes_m.map(|size_m| Design { size_m, ..design });
            let joined = designs.map(|design| self.next_in_row(along_m, design, before.as_ref()?));
            let apart = designs.into_iter().map(|design| self.lot(along_m, design));
            let Some(lot) = joined.into_iter().chain(apart).flatten().find(|lot| lot.build(site))
            else {
                // Out of town, a miss matters less.
                along_m += RETRY_M * if is_in_row { 1.0 } else { 3.0 };
                continue;
            };
            built.push(lot);
            // On a bend a house covers more or less of the way than its own width.
            let onward = lot.ahead.perp() * self.side;
            let far_m = lot.middle_m + onward * lot.size_m.x / 2.0;
            let short_m = (far_m - self.way.at(along_m + lot.size_m.x).xz()).dot(onward);
            along_m += lot.size_m.x + short_m.clamp(-2.0, 2.0) + 2.0 * PARTY_GAP_M;
            if is_in_row && dice.next_f64() < 0.6 + 0.4 * urbanity {
                row = Some(lot);
            } else {
                along_m += gap_m(site, place_m, urbanity, &mut dice);
            }
        }
    }
}

/// How far out houses straggle along the main streets, in radii.
fn straggle(site: &Site) -> f64 {
    match site.settlement.kind {
        SettlementKind::Village => 1.7 - 0.4 * site.gathering(),
        _ => 1.3,
    }
}

/// The gap after a house: an alley in the core, and a croft or two at the edge.
fn gap_m(site: &Site, place_m: DVec2, urbanity: f64, dice: &mut Mulberry32) -> f64 {
    let loose = 1.0 - smoothstep(0.1, ROWS_FROM, urbanity);
    let straggling = smoothstep(0.7, 1.4, site.radii(place_m));
    let luck = dice.next_f64();
    2.0 * OVERHANG_M + loose * (3.0 + luck * luck * 15.0 + straggling * (4.0 + luck * 45.0))
}

/// A house that suits a place, and the least size of its kind.
fn design(id: PlaceId, urbanity: f64, dice: &mut Mulberry32) -> (Design, DVec3) {
    let (urbanity, luck) = (urbanity + dice.between(-0.05, 0.05), dice.next_f64());
    let (kind, sizes, upper_storeys) = match luck {
        _ if urbanity >= ROWS_FROM => {
            let height = smoothstep(ROWS_FROM, 1.05, urbanity) * 1.3 + dice.between(0.0, 1.1);
            (StructureKind::Townhouse, TOWNHOUSE, height.floor())
        }
        _ if luck < 0.15 + 1.5 * urbanity => {
            (StructureKind::House, HOUSE, f64::from(dice.next_f64() < 0.1 + 1.5 * urbanity))
        }
        ..0.86 => (StructureKind::Hut, HUT, 0.0),
        _ => (StructureKind::Barn, BARN, 0.0),
    };
    let mut size_m = sizes.pick(dice) + DVec3::Y * upper_storeys * STOREY_M;
    let mut setback_m = ROW_SETBACK_M[0] + dice.between(0.0, 0.3);
    if kind != StructureKind::Townhouse {
        setback_m += (1.0 - smoothstep(0.1, ROWS_FROM, urbanity)) * dice.between(0.3, 3.0);
        // Some turn a gable to the street.
        if dice.next_f64() < 0.3 {
            size_m = size_m.zyx();
        }
    }
    (Design { id, kind, size_m, setback_m }, sizes.least_m().min(size_m))
}

/// Lines every way, the main ones first, and lists what was built.
pub fn line_ways(site: &mut Site, built: &mut Vec<Lot>) {
    let mut ways = site.ways.clone();
    ways.sort_by_key(|way| way.turnings);
    for way in &ways {
        [1.0, -1.0].into_iter().for_each(|side| Frontage { way, side }.line(site, built));
    }
}
