//! Where streets start: main streets from the centre, and lanes from every street in turn.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};
use landloom_world::SettlementKind;

use crate::growth::{Aim, Shoot};
use crate::shape::bearing;
use crate::site::{Site, dice};
use crate::way::Way;

/// The distance between lanes in the densest quarter, and in the loosest.
const BLOCK_M: [f64; 2] = [36.0, 62.0];
/// How much further on a lane is tried where one could not start.
const RETRY_M: f64 = 7.0;
/// A lane's turn from square with its street, in radians. Sharper forks are for hillsides.
const FORKS: [f64; 5] = [0.0, 0.45, -0.45, 0.85, -0.85];
/// A farm lane's half width, and the least and the most that it runs on for.
const FARM_LANE_HALF_M: f64 = 1.25;
const FARM_LANE_M: [f64; 2] = [70.0, 240.0];
/// How many bearings from the centre a main street is tried on.
const BEARINGS: u32 = 24;
/// The cosine of the least angle between two main streets.
const CLOSEST_MAINS: f64 = 0.55;

/// Adds streets from the centre, in the widest gaps between roads, until there are enough.
pub fn add_mains(site: &mut Site) {
    // How many are wanted, their half width, their length in radii, and their level start.
    let (wanted, half_m, radii, apron_m) = match site.settlement.kind {
        SettlementKind::City => (5, 2.5, 1.15, 18.0),
        SettlementKind::Town => (3 + usize::from(site.gathering() > 0.4), 2.2, 1.05, 12.0),
        SettlementKind::Castle => (1, 1.8, 1.5, 10.0),
        _ => (2 + usize::from(site.gathering() > 0.35), 1.6, 1.2, 4.0),
    };
    let (id, centre_m, out_m) = (site.settlement.id, site.centre_m, 0.45 * site.radius_m);
    let start = dice(id).between(0.0, TAU);
    let mut untried: Vec<_> = (0..BEARINGS)
        .map(|at| (at, bearing(start + TAU * f64::from(at) / f64::from(BEARINGS))))
        .collect();
    loop {
        let stretches = site.stretches.near(centre_m, out_m).map(|stretch| stretch.line_m());
        let leaving: Vec<DVec2> = stretches
            .filter(|[a, b]| (a.distance(centre_m) < out_m) != (b.distance(centre_m) < out_m))
            .map(|[a, _]| (a - centre_m).normalize_or_zero())
            .collect();
        let closeness = |way: DVec2| leaving.iter().fold(-1.0, |most, at| at.dot(way).max(most));
        untried.retain(|&(_, way)| closeness(way) < CLOSEST_MAINS);
        untried.sort_by(|a, b| closeness(b.1).total_cmp(&closeness(a.1)));
        let Some((number, heading)) = untried.pop().filter(|_| leaving.len() < wanted) else {
            return;
        };
        let id = id.child("main street", number.into());
        let heading = bearing(dice(id).between(-0.2, 0.2)).rotate(heading);
        let shoot = Shoot {
            id,
            from_m: site.settlement.position_m,
            heading,
            aim: Aim::Toward(centre_m + heading * 2.0 * radii * site.radius_m),
            parent: None,
            turnings: 0,
            half_m,
            apron_m,
            longest_m: radii * site.radius_m,
            spacing_m: 0.6 * BLOCK_M[0],
        };
        if let Some(grown) = shoot.grow(site, |place_m| site.land.is_dry_at(place_m)) {
            site.add_street(grown);
        }
    }
}

/// Branches lanes off every way, and more off those, until the settlement is full.
pub fn add_lanes(site: &mut Site) {
    let mut parent = 0;
    while let Some(way) = site.ways.get(parent).cloned() {
        let mut next_m = [0.4, 0.55].map(|share| share * BLOCK_M[0]);
        // The two sides take turns, so that neither crowds the other out.
        while let side = usize::from(next_m[1] < next_m[0])
            && next_m[side] < way.length_m() - RETRY_M
        {
            next_m[side] += branch(site, parent, &way, next_m[side], side).unwrap_or(RETRY_M);
        }
        parent += 1;
    }
}

/// Carries the dead ends at the settlement's edge on into the fields.
pub fn add_farm_lanes(site: &mut Site) {
    for parent in site.dead_ends.clone() {
        let way = &site.ways[parent];
        let (from_m, heading) = (way.at(way.length_m()), way.heading(way.length_m(), RETRY_M));
        let out = (from_m.xz() - site.centre_m).normalize_or_zero();
        if !site.dead_ends.contains(&parent)
            || site.is_walled_in(from_m.xz())
            || site.radii(from_m.xz()) < 0.5
            || heading.dot(out) < 0.2
        {
            continue;
        }
        let id = way.id.child("farm lane", 0);
        let longest_m = dice(id).between(FARM_LANE_M[0], FARM_LANE_M[1]);
        let shoot = Shoot {
            id,
            from_m,
            heading,
            aim: Aim::Toward(from_m.xz() + (heading + out) * longest_m),
            parent: Some(parent),
            turnings: way.turnings + 1,
            half_m: FARM_LANE_HALF_M,
            apron_m: 0.0,
            longest_m,
            spacing_m: BLOCK_M[0],
        };
        let land = site.land;
        let is_farmed = |at_m| land.is_dry_at(at_m) && land.rise(at_m, RETRY_M).length() < 0.25;
        if let Some(grown) = shoot.grow(site, is_farmed) {
            site.dead_ends.retain(|&dead_end| dead_end != parent);
            site.add_street(grown);
        }
    }
}

/// Whether lanes run this far out.
fn is_built_up(site: &Site, place_m: DVec2) -> bool {
    let radii = site.radii(place_m);
    if radii > 1.0
        || !site.land.is_dry_at(place_m)
        || site.land.rise(place_m, 6.0).length() > 1.2 * site.steepest_plot
    {
        return false;
    }
    match site.ring {
        Some(_) => site.is_walled_in(place_m),
        None => {
            let is_village = site.settlement.kind == SettlementKind::Village;
            let spread = if is_village { 0.25 + 0.65 * site.gathering() } else { 0.82 };
            radii < spread + 0.3 * site.pattern("outline", 0.9 * site.radius_m, place_m)
        }
    }
}

/// Grows a lane from one side of a way, and says how far on the next should be.
fn branch(site: &mut Site, parent: usize, way: &Way, along_m: f64, side: usize) -> Option<f64> {
    let from_m = way.at(along_m);
    if !is_built_up(site, from_m.xz()) {
        return None;
    }
    let id = way.id.child(["left lane", "right lane"][side], along_m as u64);
    let (mut dice, urbanity) = (dice(id), site.urbanity(from_m.xz()));
    let block_m = BLOCK_M[1] + (BLOCK_M[0] - BLOCK_M[1]) * urbanity;
    let square = way.heading(along_m, RETRY_M).perp() * [1.0, -1.0][side];
    let skew = 0.4 * f64::from(site.rules.winding) * dice.between(-1.0, 1.0);
    let rise = site.land.rise(from_m.xz(), RETRY_M);
    let forks = FORKS.into_iter().map(|fork| bearing(fork + skew).rotate(square));
    let heading = forks.into_iter().find(|heading| heading.dot(rise).abs() < 1.3 * site.grade)?;
    let turnings = way.turnings + 1;
    let shoot = Shoot {
        id,
        from_m,
        heading,
        aim: Aim::Pattern,
        parent: Some(parent),
        turnings,
        half_m: dice.between(1.25, 1.5) + urbanity * 0.9 / f64::from(turnings),
        apron_m: way.half_m,
        longest_m: dice.between(2.5, 5.0) * block_m,
        spacing_m: 0.68 * block_m,
    };
    let grown = shoot.grow(site, |place_m| is_built_up(site, place_m))?;
    site.add_street(grown);
    Some(block_m * dice.between(0.9, 1.25))
}
