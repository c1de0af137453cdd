//! Setting one building on the ground.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::Mulberry32;
use landloom_world::{PlaceId, PlotUse, StructureKind};

use crate::claims::Holder;
use crate::land::CLOSE_M;
use crate::shape::Quad;
use crate::site::{COBBLED_FROM, Site, lifted, plot, structure};

/// How far eaves, jetties and doorsteps reach beyond the walls.
pub const OVERHANG_M: f64 = 0.9;
/// The gap between the party walls of a row, which absorbs rounding.
pub const PARTY_GAP_M: f64 = 0.02;
/// The deepest that a pad is cut or filled.
const EARTHWORKS_M: f64 = 3.0;
/// A pad may stand this far above or below a road or a pad that is within `NEIGHBOUR_M`.
const STEP_M: f64 = 3.2;
const NEIGHBOUR_M: f64 = 1.5;
/// A road shapes the ground for this far beyond its edge.
const KERB_M: f64 = 0.6;

/// The range of a building's width, height to the eaves and depth.
pub struct Sizes(pub [Range<f64>; 3]);

impl Sizes {
    pub fn pick(&self, dice: &mut Mulberry32) -> DVec3 {
        DVec3::from(self.0.clone().map(|range_m| dice.between(range_m.start, range_m.end)))
    }

    pub fn least_m(&self) -> DVec3 {
        DVec3::from(self.0.clone().map(|range_m| range_m.start))
    }
}

/// What decides the height of a floor.
#[derive(Clone, Copy)]
pub enum Floor {
    /// The ground, on a pad of its own.
    Ground,
    /// The street at its door, on a pad that reaches this far ahead to meet it.
    Street { level_m: f64, setback_m: f64 },
    /// A court that is already level.
    Court(f64),
}

/// A building that may be built.
#[derive(Clone, Copy)]
pub struct Lot {
    pub id: PlaceId,
    pub kind: StructureKind,
    pub middle_m: DVec2,
    /// The way that its door faces.
    pub ahead: DVec2,
    pub size_m: DVec3,
    pub floor: Floor,
}

impl Lot {
    pub fn walls(&self) -> Quad {
        Quad::facing(self.middle_m, self.ahead, self.size_m.xz())
    }

    /// Its walls and eaves, and the ground for `front_m` before its door.
    fn with_front(&self, front_m: f64) -> Quad {
        let is_in_row = self.kind == StructureKind::Townhouse;
        let sides_m = if is_in_row { PARTY_GAP_M } else { 2.0 * OVERHANG_M };
        let middle_m = self.middle_m + self.ahead * (front_m - OVERHANG_M) / 2.0;
        let extra_m = DVec2::new(sides_m, front_m + OVERHANG_M);
        Quad::facing(middle_m, self.ahead, self.size_m.xz() + extra_m)
    }

    /// Builds it, if the ground is free, dry and level enough.
    pub fn build(&self, site: &mut Site) -> bool {
        let eaves = self.with_front(OVERHANG_M);
        let pad = match self.floor {
            Floor::Street { setback_m, .. } => self.with_front(setback_m.max(OVERHANG_M)),
            _ => eaves,
        };
        if !site.claims.is_free(eaves, &[])
            || site.claims.on(&self.walls().grown(KERB_M).0).any(|it| it.holder == Holder::Road)
            || !site.claims.is_free(pad, &[Holder::Road])
            || !site.land.is_firm(pad, CLOSE_M)
        {
            return false;
        }
        let Some(level_m) = self.level_m(site, pad) else { return false };
        let position_m = lifted(self.middle_m, level_m);
        site.add_structure(structure(self.id, self.kind, position_m, self.ahead, self.size_m));
        site.claims.add(self.walls(), Holder::Building, None);
        site.claims.add(pad, Holder::Yard, Some(level_m));
        if !matches!(self.floor, Floor::Court(_)) {
            let is_cobbled = site.urbanity(self.middle_m) >= COBBLED_FROM;
            let used_as = if is_cobbled { PlotUse::Square } else { PlotUse::Yard };
            site.add_plot(plot(self.id.child("pad", 0), used_as, pad, Some(level_m)));
        }
        true
    }

    fn level_m(&self, site: &Site, pad: Quad) -> Option<f64> {
        let (street_m, slack_m) = match self.floor {
            Floor::Court(level_m) => return Some(level_m),
            // A path climbs to a door that stands back from the street.
            Floor::Street { level_m, setback_m } => (level_m, 0.12 * (setback_m - OVERHANG_M)),
            Floor::Ground => (0.0, f64::INFINITY),
        };
        let relief = site.land.relief(pad, CLOSE_M);
        let level_m = relief.mean_m.min(street_m + slack_m).max(street_m - slack_m);
        let half_span_m = self.size_m.xz().max_element() / 2.0;
        let around = pad.grown(NEIGHBOUR_M);
        let mut neighbours_m = site.claims.on(&around.0).filter_map(|claim| claim.level_m);
        let fits = site.land.rise(self.middle_m, half_span_m).length() <= site.steepest_plot
            && relief.earthworks_m(level_m) <= EARTHWORKS_M
            && pad.0.iter().all(|&corner_m| level_m >= site.land.lowest_floor_m(corner_m))
            && neighbours_m.all(|other_m| (other_m - level_m).abs() <= STEP_M);
        fits.then_some(level_m)
    }
}

/// Stands a well, a stall or a lamp on the ground as it is, if `room_m` round it is free of all
/// but squares and yards.
pub fn furnish(site: &mut Site, lot: Lot, room_m: f64) -> bool {
    let room = lot.walls().grown(room_m);
    let fits = site.claims.is_free(room, &[Holder::Common, Holder::Yard])
        && site.land.is_firm(room, CLOSE_M);
    if fits {
        let position_m = lifted(lot.middle_m, site.land.height_m(lot.middle_m));
        site.add_structure(structure(lot.id, lot.kind, position_m, lot.ahead, lot.size_m));
        site.claims.add(lot.walls(), Holder::Building, None);
    }
    fits
}
