//! The patchwork of fields. The land is parted into furlongs, and each furlong is cut again and
//! again: along roads and rivers, along the contours, and round whatever is built.

use std::f64::consts::PI;

use glam::{DVec2, IVec2};
use landloom_base::maths::smoothstep;
use landloom_world::{PlaceId, Settlement, SettlementKind};

use crate::claims::Holder;
use crate::crops;
use crate::shape::{Half, Quad, area_m2, bearing, middle_m, sides};
use crate::site::{Site, dice};

/// A furlong's width, in lengths of a field.
const FURLONG: f64 = 2.3;
/// The grass between two fields.
const BAULK_M: f64 = 1.8;
/// The grass between a field and a road, a river or a garden.
const HEADLAND_M: f64 = 1.5;
/// The smallest field, as a share of the square of a field's length.
const SMALLEST: f64 = 0.07;
/// Fields follow the contours of ground that is steeper than this.
const CONTOURED_FROM: f64 = 0.035;
const MOST_CUTS: u32 = 14;

/// The area that a settlement farms.
fn farmed_m2(settlement: &Settlement) -> f64 {
    let discs = match settlement.kind {
        SettlementKind::City => 3.0,
        SettlementKind::Town => 5.0,
        SettlementKind::Village => 12.0,
        _ => 0.0,
    };
    discs * PI * f64::from(settlement.radius_m * settlement.radius_m)
}

/// How far from its centre a settlement's fields may lie.
pub fn reach_m(settlement: &Settlement) -> f64 {
    1.6 * f64::from(settlement.radius_m) + 1.2 * farmed_m2(settlement).sqrt()
}

/// A piece of land that is still to be cut.
struct Parcel {
    id: PlaceId,
    corners_m: Vec<DVec2>,
    /// The way that its furrows would run.
    grain: DVec2,
    cuts: u32,
}

/// One furlong's way of farming.
struct Furlong {
    id: PlaceId,
    /// The length and the width of its fields.
    field_m: DVec2,
    smallest_m2: f64,
    /// The share of its fields that lie wild.
    waste: f64,
    farmed_m2: f64,
}

/// Farms the best furlongs first, until the settlement has enough.
pub fn add(site: &mut Site) {
    let wanted_m2 = farmed_m2(site.settlement) * f64::from(site.rules.farmland);
    // A hamlet on a small world has small fields.
    let length_m = f64::from(site.rules.field_length_m).min(3.0 * site.radius_m).max(10.0);
    let mut farmed_m2 = 0.0;
    for parcel in furlongs(site, FURLONG * length_m) {
        if farmed_m2 >= wanted_m2 {
            break;
        }
        let mut dice = dice(parcel.id.child("custom", 0));
        let mut furlong = Furlong {
            id: parcel.id,
            field_m: DVec2::new(dice.between(0.85, 1.4), dice.between(0.25, 0.62)) * length_m,
            smallest_m2: SMALLEST * length_m * length_m,
            waste: 0.03 + 0.3 * smoothstep(1.5, 5.0, site.radii(middle_m(&parcel.corners_m))),
            farmed_m2: 0.0,
        };
        furlong.divide(site, parcel);
        farmed_m2 += furlong.farmed_m2;
    }
}

/// The Voronoi cells of a shaken lattice: the nearest and the most level first.
fn furlongs(site: &Site, width_m: f64) -> Vec<Parcel> {
    let id =
        |at: IVec2| site.settlement.id.child("furlongs", at.y as u64).child("furlong", at.x as u64);
    let turn = bearing(dice(site.settlement.id.child("furlongs", 0)).between(0.0, PI));
    let seed_m = |at: IVec2| {
        let mut dice = dice(id(at));
        let shake = DVec2::new(dice.between(-0.33, 0.33), dice.between(-0.33, 0.33));
        site.centre_m + turn.rotate(at.as_dvec2() + shake) * width_m
    };
    let reach_m = reach_m(site.settlement);
    let square = |half: i32| (-half..=half).flat_map(move |z| (-half..=half).map(move |x| (x, z)));
    let mut found = Vec::new();
    for at in square((reach_m / width_m) as i32 + 1).map(IVec2::from) {
        let place_m = seed_m(at);
        if place_m.distance(site.centre_m) > reach_m - width_m / 2.0 && at != IVec2::ZERO {
            continue;
        }
        let others_m = square(1).filter(|&step| step != (0, 0)).chain(square(2).skip(1).step_by(2));
        let borders = others_m.map(|step| seed_m(at + IVec2::from(step))).map(|other_m| Half {
            through_m: place_m.midpoint(other_m),
            inward: (place_m - other_m).normalize_or_zero(),
        });
        let mut corners_m = Quad::around(place_m, 2.0 * width_m).0.to_vec();
        for half in borders.chain(site.claims.limits.iter().copied()) {
            corners_m = half.clip(&corners_m);
        }
        let longest = sides(&corners_m).map(|[from_m, to_m]| to_m - from_m);
        let Some(side_m) = longest.max_by(|a, b| a.length().total_cmp(&b.length())) else {
            continue;
        };
        let slope = site.land.rise(place_m, width_m / 3.0).length();
        let climb_m = (site.land.broad_m(place_m) - site.settlement.position_m.y).abs();
        let toil_m = (place_m.distance(site.centre_m) * (1.0 + 5.0 * slope) + 3.0 * climb_m)
            * dice(id(at).child("favour", 0)).between(0.8, 1.25);
        let grain = side_m.normalize_or(DVec2::X);
        found.push((toil_m, Parcel { id: id(at), corners_m, grain, cuts: 0 }));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, parcel)| parcel).collect()
}

impl Furlong {
    fn divide(&mut self, site: &mut Site, mut parcel: Parcel) {
        if parcel.cuts > MOST_CUTS || area_m2(&parcel.corners_m) < self.smallest_m2 {
            return;
        }
        let Some(cut) = self.cut(site, &mut parcel) else { return };
        for (half, number) in [cut, cut.other()].into_iter().zip(0..) {
            let (id, corners_m) = (parcel.id.child("part", number), half.clip(&parcel.corners_m));
            self.divide(site, Parcel { id, corners_m, grain: parcel.grain, cuts: parcel.cuts + 1 });
        }
    }

    /// Where a parcel is to be cut in two, unless it is now a field or is given up.
    fn cut(&mut self, site: &mut Site, parcel: &mut Parcel) -> Option<Half> {
        let (middle_m, mut dice) = (middle_m(&parcel.corners_m), dice(parcel.id.child("cut", 0)));
        let span_m = area_m2(&parcel.corners_m).sqrt();
        if span_m > 0.9 * self.field_m.x {
            let near = Quad::around(middle_m, 0.3 * span_m);
            let lines = site.claims.on(&near.0);
            let lines = lines.filter(|claim| matches!(claim.holder, Holder::Road | Holder::River));
            if let Some(line) = nearest(lines.map(|claim| claim.quad), middle_m)
                && parcel.cuts < 2
            {
                parcel.grain = (line.0[1] - line.0[0]).normalize_or(DVec2::X).perp();
                return Some(Half { through_m: line.middle_m(), inward: parcel.grain });
            }
            let rise = site.land.rise(middle_m, span_m / 3.0);
            if rise.length() > CONTOURED_FROM && parcel.cuts < 2 {
                parcel.grain = rise.normalize().perp();
            }
        }
        let ways = [parcel.grain, parcel.grain.perp()];
        let extents_m = ways.map(|way| {
            let along_m = parcel.corners_m.iter().map(|corner_m| (corner_m - middle_m).dot(way));
            along_m.fold([0.0_f64; 2], |[low_m, high_m], m| [low_m.min(m), high_m.max(m)])
        });
        let size_m = DVec2::from(extents_m.map(|[low_m, high_m]| high_m - low_m));
        let (share, skew) = (dice.between(0.38, 0.62), dice.between(-1.0, 1.0));
        let across = |axis: usize| {
            let through_m = middle_m + ways[axis] * (extents_m[axis][0] + share * size_m[axis]);
            Some(Half { through_m, inward: bearing([0.14, 0.04][axis] * skew).rotate(ways[axis]) })
        };
        if let Some(axis) = (0..2).find(|&axis| size_m[axis] > 1.45 * self.field_m[axis]) {
            return across(axis);
        }

        let inner_m = sides(&parcel.corners_m).fold(parcel.corners_m.clone(), |corners_m, side| {
            Half::inside(side).inset(BAULK_M / 2.0).clip(&corners_m)
        });
        if area_m2(&inner_m) < 0.8 * self.smallest_m2 {
            return None;
        }
        if let Some(held) = nearest(site.claims.on(&inner_m).map(|claim| claim.quad), middle_m) {
            let beyond = sides(&held.0).map(|side| Half::inside(side).other().inset(HEADLAND_M));
            let kept = beyond.map(|half| (area_m2(&half.clip(&parcel.corners_m)), half));
            let (kept_m2, half) = kept.max_by(|a, b| a.0.total_cmp(&b.0))?;
            return (kept_m2 >= self.smallest_m2).then_some(half);
        }
        if dice.next_f64() < self.waste {
            return None;
        }
        match crops::sow(site, parcel.id, self.id, &inner_m, parcel.grain) {
            Some(sown_m2) => {
                self.farmed_m2 += sown_m2;
                None
            }
            // A part of it may yet do.
            None => across(usize::from(size_m.y > size_m.x)),
        }
    }
}

fn nearest(quads: impl Iterator<Item = Quad>, place_m: DVec2) -> Option<Quad> {
    let away = |quad: &Quad| quad.middle_m().distance_squared(place_m);
    quads.min_by(|a, b| away(a).total_cmp(&away(b)))
}
