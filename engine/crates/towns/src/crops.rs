//! What one field holds: its crop, its ditch, its fence and its haystacks. And the mill.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use landloom_base::maths::smoothstep;
use landloom_world::{PlaceId, PlotUse, StructureKind};

use crate::claims::Holder;
use crate::fences;
use crate::land::WIDE_M;
use crate::lot::{Floor, Lot, Sizes};
use crate::shape::{Quad, area_m2, bearing, sides};
use crate::site::{Site, dice, lifted, plot, structure};

/// The steepest ground that is ploughed, and that is grazed.
const STEEPEST: [f64; 2] = [0.2, 0.3];
/// The narrowest field.
const NARROWEST_M: f64 = 7.0;
/// Nothing is sown below the first heat, and nothing grazed below the second.
const COLDEST: [f64; 2] = [0.33, 0.24];
/// A ditch's width, and the verge between it and the crop.
const DITCH_M: [f64; 2] = [1.6, 0.6];
/// A ditch falls no more steeply than this.
const STEEPEST_DITCH: f64 = 0.05;
/// Pastures are fenced for this far beyond the houses.
const FENCED_WITHIN_M: f64 = 130.0;
const HAYSTACK: Sizes = Sizes([2.6..3.8, 2.6..3.4, 2.6..3.8]);
const MILL: Sizes = Sizes([5.6..6.8, 8.0..10.0, 5.6..6.8]);

/// Makes a field of a free, convex piece of a furlong, if it suits, and gives its area.
pub fn sow(
    site: &mut Site,
    id: PlaceId,
    furlong: PlaceId,
    corners_m: &[DVec2],
    grain: DVec2,
) -> Option<f64> {
    let mut quad = four_sided(corners_m, grain)?;
    let (middle_m, sown_m2) = (quad.middle_m(), area_m2(&quad.0));
    let [heat, moisture] = site.land.climate(middle_m);
    let slopes = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]
        .map(|[along, across]| site.land.rise(quad.at(along, across), WIDE_M).length());
    let slope = slopes.into_iter().fold(0.0, f64::max);
    if slope > STEEPEST[1]
        || heat < COLDEST[1]
        || site.is_walled_in(middle_m)
        || site.urbanity(middle_m) > 0.45
        || !site.land.is_firm(quad.grown(WIDE_M / 3.0), WIDE_M / 2.0)
    {
        return None;
    }

    let mut dice = dice(id.child("crop", 0));
    // A furlong's fields tend to share a crop.
    let custom = crate::site::dice(furlong.child("crop", 0)).next_f64();
    let used_as = match if dice.next_f64() < 0.3 { custom } else { dice.next_f64() } {
        _ if slope > STEEPEST[0] || heat < COLDEST[0] => PlotUse::Pasture,
        ..0.38 => PlotUse::Grain,
        ..0.6 => PlotUse::Greens,
        ..0.78 => PlotUse::Ploughed,
        _ => PlotUse::Pasture,
    };
    let [a, b, c, d] = quad.0;
    let fall = (site.land.broad_m(a) - site.land.broad_m(b)).abs() / a.distance(b);
    // Dry land is watered, and wet land drained.
    let need = 0.25 + 0.5 * smoothstep(0.1, 0.35, (moisture - 0.5).abs());
    let depths_m = [d, c].map(|far_m| (b - a).normalize().perp_dot(far_m - a));
    if used_as != PlotUse::Pasture
        && fall < STEEPEST_DITCH
        && depths_m.iter().all(|&depth_m| depth_m > NARROWEST_M)
        && dice.next_f64() < need
    {
        let line = |in_m: f64| [a.lerp(d, in_m / depths_m[0]), b.lerp(c, in_m / depths_m[1])];
        let ([left, right], [from, to]) = (line(DITCH_M[0]), line(DITCH_M[0] + DITCH_M[1]));
        site.add_plot(plot(id.child("ditch", 0), PlotUse::Ditch, Quad([a, b, right, left]), None));
        quad = Quad([from, to, c, d]);
    }
    site.add_plot(plot(id, used_as, quad, None));
    site.claims.add(quad, Holder::Crop, None);
    if used_as == PlotUse::Pasture {
        let is_near = middle_m.distance(site.centre_m) < site.radius_m + FENCED_WITHIN_M;
        if is_near && dice.next_f64() < 0.6 {
            fences::enclose(site, id, quad, &[0, 1, 2, 3]);
        } else if slope < STEEPEST[0] && dice.next_f64() < 0.3 {
            add_haystacks(site, id, quad);
        }
    }
    Some(sown_m2)
}

/// The quad that fills most of a polygon, with its first side along the grain.
fn four_sided(corners_m: &[DVec2], grain: DVec2) -> Option<Quad> {
    let mut corners_m = corners_m.to_vec();
    let whole_m2 = area_m2(&corners_m);
    if let [a, b, c] = corners_m[..] {
        // A gore loses its sharpest point.
        let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
        let [a, b, tip] =
            turns.min_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1])))?;
        corners_m = vec![a, b, b.lerp(tip, 0.8), a.lerp(tip, 0.8)];
    }
    let mut quad = Quad::within(&corners_m)?;
    let runs_m = sides(&quad.0).map(|[from_m, to_m]| (to_m - from_m).dot(grain).abs());
    let first = runs_m.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?.0;
    quad.0.rotate_left(first);
    let longest_m = sides(&quad.0).map(|[from_m, to_m]| from_m.distance(to_m)).fold(0.0, f64::max);
    let kept_m2 = area_m2(&quad.0);
    (kept_m2 > 0.8 * whole_m2 && kept_m2 > NARROWEST_M * longest_m).then_some(quad)
}

/// A rough row of them, down the middle of a meadow.
fn add_haystacks(site: &mut Site, field: PlaceId, quad: Quad) {
    const APART_M: f64 = 11.0;
    let stacks = (quad.at(0.0, 0.5).distance(quad.at(1.0, 0.5)) / APART_M).floor();
    for number in 1..(stacks as u32).min(6) {
        let id = field.child("haystack", number.into());
        let mut dice = dice(id.child("design", 0));
        let middle_m = quad.at(f64::from(number) / stacks, dice.between(0.35, 0.65));
        let (ahead, DVec3 { x, y, .. }) =
            (bearing(dice.between(0.0, TAU)), HAYSTACK.pick(&mut dice));
        if Quad::around(middle_m, x).0.iter().all(|&corner_m| quad.holds(corner_m)) {
            let position_m = lifted(middle_m, site.land.height_m(middle_m));
            let size_m = DVec3::new(x, y, x);
            site.add_structure(structure(id, StructureKind::Haystack, position_m, ahead, size_m));
        }
    }
}

/// Puts a windmill on the highest open ground at the settlement's edge, facing it.
pub fn add_mill(site: &mut Site) {
    const BEARINGS: u32 = 32;
    const BEYOND_M: [f64; 3] = [5.0, 25.0, 45.0];
    let id = site.settlement.id.child("mill", 0);
    let DVec3 { x, y, .. } = MILL.pick(&mut dice(id.child("design", 0)));
    let mut places_m = Vec::new();
    for at in 0..BEARINGS {
        let out = bearing(TAU * f64::from(at) / f64::from(BEARINGS));
        for beyond_m in BEYOND_M {
            let place_m = site.centre_m + out * (site.radius_m + beyond_m);
            places_m.push((site.land.broad_m(place_m) - 0.02 * beyond_m, place_m, -out));
        }
    }
    places_m.sort_by(|a, b| b.0.total_cmp(&a.0));
    places_m.into_iter().any(|(_, middle_m, ahead)| {
        let (size_m, floor) = (DVec3::new(x, y, x), Floor::Ground);
        // Its sails need more room than its walls.
        let sweep = Quad::facing(middle_m + ahead, ahead, DVec2::new(1.7 * y, x + 4.0));
        let is_built = site.claims.is_free(sweep, &[])
            && Lot { id, kind: StructureKind::Mill, middle_m, ahead, size_m, floor }.build(site);
        if is_built {
            site.claims.add(sweep, Holder::Building, None);
        }
        is_built
    });
}
