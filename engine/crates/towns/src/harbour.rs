//! A harbour: a quay along the shore, jetties with boats, and a street into town.

use glam::{DVec2, DVec3};
use landloom_world::{PlaceId, PlotUse, StructureKind};

use crate::claims::Holder;
use crate::growth::{Aim, End, Shoot};
use crate::houses::{BARN, Design, Frontage, HOUSE};
use crate::land::CLOSE_M;
use crate::lot::Sizes;
use crate::shape::{Quad, bearing};
use crate::site::{Site, dice, lifted, plot, structure};

use crate::way::Way;

/// How far a harbour reaches from the shore that it was given.
pub const REACH_M: f64 = 140.0;
/// One berth's length of quay, and the quay's width.
const BERTH_M: f64 = 15.0;
const QUAY_M: f64 = 9.0;
/// The quay stands between these heights above the water.
const QUAY_HEIGHT_M: [f64; 2] = [1.0, 2.2];
/// The highest ground that is cut away for it.
const EARTHWORKS_M: f64 = 6.0;
/// A jetty's shortest and longest length. It is as long as it takes to reach deep water.
const JETTY_M: [f64; 2] = [12.0, 30.0];
const DEEP_M: f64 = 1.2;
const BOAT: Sizes = Sizes([1.7..3.2, 0.6..1.0, 4.5..10.5]);
/// The least depth that a boat floats in.
const DRAUGHT_M: f64 = 0.3;

/// A point of the water's edge.
#[derive(Clone, Copy)]
struct Edge {
    place_m: DVec2,
    inland: DVec2,
}

/// Builds it, and gives the quay's landward sides, each with the quay on its `perp` side.
pub fn open(site: &mut Site, shore_m: DVec2) -> Vec<Way> {
    let berths = (site.radius_m / 30.0).clamp(2.0, 8.0) as usize;
    let Some((water_m, edges)) = shoreline(site, shore_m, berths + 3) else { return Vec::new() };
    let quay = |pair: &[Edge]| {
        let [from, to] = [pair[0], pair[1]];
        let back_m = |edge: Edge| edge.place_m + edge.inland * QUAY_M;
        Quad([from.place_m, to.place_m, back_m(to), back_m(from)])
    };
    let is_sound = |quad: &Quad| {
        quad.is_convex()
            && site.claims.is_free(*quad, &[Holder::Road])
            && site.land.relief(*quad, CLOSE_M).high_m < water_m + EARTHWORKS_M
            && site.claims.on(&quad.0).all(|road| road.level_m < Some(water_m + 3.0))
    };
    let mut quays: Vec<_> = edges.windows(2).map(quay).filter(is_sound).collect();
    quays.sort_by(|a, b| a.middle_m().distance(shore_m).total_cmp(&b.middle_m().distance(shore_m)));
    quays.truncate(berths);
    let ground_m = quays.iter().map(|quad| site.land.height_m(quad.at(0.5, 1.0))).sum::<f64>();
    let height_m = ground_m / quays.len().max(1) as f64 - water_m;
    let level_m = water_m + height_m.clamp(QUAY_HEIGHT_M[0], QUAY_HEIGHT_M[1]);

    let id = site.settlement.id.child("harbour", 0);
    for (&quad, number) in quays.iter().zip(0..) {
        site.claims.add(quad, Holder::Common, Some(level_m));
        site.add_plot(plot(id.child("quay", number), PlotUse::Square, quad, Some(level_m)));
    }
    for (&quad, number) in quays.iter().zip(0..) {
        add_jetty(site, id.child("jetty", number), quad, water_m, level_m);
    }
    add_street(site, id.child("street", 0), &quays, level_m);
    let side = |(quad, number): (&Quad, u64)| {
        let ends_m = [quad.0[2], quad.0[3]].map(|end_m| lifted(end_m, level_m));
        Way::new(id.child("side", number), 0.0, 0, ends_m.to_vec())
    };
    quays.iter().zip(0..).map(side).collect()
}

/// The water's level, and its edge at every berth for this many each way, with the land on the
/// `perp` side.
fn shoreline(site: &Site, shore_m: DVec2, each_way: usize) -> Option<(f64, Vec<Edge>)> {
    let land = site.land;
    let spiral = (0..600).map(|at| shore_m + bearing(f64::from(at)) * 0.1 * f64::from(at));
    let (wet_m, water_m) = spiral.into_iter().find_map(|place_m| {
        Some((place_m, land.still_m(place_m).filter(|&level_m| land.height_m(place_m) < level_m)?))
    })?;
    let edge_near = |near_m: DVec2| {
        let inland = land.rise(near_m, BERTH_M).try_normalize()?;
        let is_wet = |along_m: f64| land.height_m(near_m + inland * along_m) < water_m;
        let step_m = if is_wet(0.0) { 0.5 } else { -0.5 };
        let mut steps_m = (1..4 * BERTH_M as u32).map(|step| f64::from(step) * step_m);
        let along_m = steps_m.find(|&along_m| is_wet(along_m) != is_wet(0.0))?;
        Some(Edge { place_m: near_m + inland * along_m, inland })
    };
    let first = edge_near(wet_m)?;
    let walk = |way: f64| {
        let next = move |edge: &Edge| {
            let next = edge_near(edge.place_m - edge.inland.perp() * way * BERTH_M)?;
            let is_smooth = next.place_m.distance(edge.place_m) < 1.6 * BERTH_M;
            (is_smooth && next.inland.dot(first.inland) > 0.0).then_some(next)
        };
        std::iter::successors(Some(first), next).skip(1).take(each_way)
    };
    let mut edges: Vec<_> = walk(-1.0).collect();
    edges.reverse();
    edges.extend(std::iter::once(first).chain(walk(1.0)));
    straighten(&mut edges);
    Some((water_m, edges))
}

/// Masons build straighter than the sea does.
fn straighten(edges: &mut [Edge]) {
    const PASSES: usize = 4;
    for _ in 0..PASSES {
        let before = edges.to_vec();
        for (at, trio) in before.windows(3).enumerate() {
            edges[at + 1].place_m = trio.iter().map(|edge| edge.place_m).sum::<DVec2>() / 3.0;
        }
    }
    for at in 0..edges.len() {
        let along_m = edges[(at + 1).min(edges.len() - 1)].place_m - edges[at.max(1) - 1].place_m;
        edges[at].inland = along_m.perp().normalize_or(edges[at].inland);
    }
}

/// Puts a warehouse or a house on each landward side of the quay.
pub fn add_warehouses(site: &mut Site, sides: &[Way]) {
    for way in sides {
        let id = way.id.child("warehouse", 0);
        let mut dice = dice(id.child("design", 0));
        let (kind, sizes) = match dice.next_f64() {
            ..0.6 => (StructureKind::Barn, BARN),
            _ => (StructureKind::House, HOUSE),
        };
        [sizes.pick(&mut dice), sizes.least_m()].into_iter().any(|size_m| {
            let design = Design { id, kind, size_m, setback_m: 1.2 };
            let lots = [0.5, 0.15, 0.85].map(|share| {
                Frontage { way, side: -1.0 }.lot(share * (way.length_m() - size_m.x), design)
            });
            lots.into_iter().flatten().any(|lot| lot.build(site))
        });
    }
}

fn add_jetty(site: &mut Site, id: PlaceId, quay: Quad, water_m: f64, level_m: f64) {
    let mut dice = dice(id.child("design", 0));
    let seaward = (quay.0[0] - quay.0[1]).normalize_or(DVec2::X).perp();
    let (land, root_m) = (site.land, quay.at(dice.between(0.42, 0.58), 0.0) - seaward * 0.6);
    let depth_m = move |place_m: DVec2| {
        land.0.water_at(place_m.x, place_m.y).map_or(0.0, |top_m| top_m - land.height_m(place_m))
    };
    let mut length_m = JETTY_M[0] + dice.between(0.0, 9.0);
    while length_m < JETTY_M[1] && depth_m(root_m + seaward * (length_m - 6.0)) < DEEP_M {
        length_m += 1.0;
    }
    let size_m = DVec3::new(dice.between(2.5, 3.2), 1.0, length_m);
    let deck = Quad::along([root_m, root_m + seaward * length_m], size_m.x / 2.0);
    if depth_m(root_m + seaward * length_m) <= 0.0
        || land.relief(deck, CLOSE_M).high_m > level_m
        || !site.claims.is_free(deck, &[Holder::Common])
    {
        return;
    }
    let position_m = lifted(deck.middle_m(), level_m);
    site.add_structure(structure(id, StructureKind::Dock, position_m, seaward, size_m));
    site.claims.add(deck, Holder::Building, None);
    for (side, number) in [1.0, -1.0].into_iter().zip(0..) {
        let boat_m = BOAT.least_m().lerp(BOAT.pick(&mut dice), 0.3) * dice.between(1.0, 1.6);
        let ahead = bearing(dice.between(-0.06, 0.06)).rotate(seaward);
        let middle_m = root_m
            + seaward * (length_m - boat_m.z * dice.between(0.3, 0.6))
            + seaward.perp() * side * ((size_m.x + boat_m.x) / 2.0 + 0.6);
        let hull = Quad::facing(middle_m, ahead, DVec2::new(boat_m.x, boat_m.z));
        if dice.next_f64() < 0.8
            && site.claims.is_free(hull, &[])
            && hull.samples(CLOSE_M).all(|place_m| depth_m(place_m) > DRAUGHT_M)
        {
            let (id, position_m) = (id.child("boat", number), lifted(middle_m, water_m));
            site.add_structure(structure(id, StructureKind::Boat, position_m, ahead, boat_m));
            site.claims.add(hull, Holder::Building, None);
        }
    }
}

/// Makes the shortest street that it can from the quay to any other.
fn add_street(site: &mut Site, id: PlaceId, quays: &[Quad], level_m: f64) {
    let shoots = quays.iter().flat_map(|quay| {
        let inland = (quay.0[1] - quay.0[0]).normalize_or(DVec2::X).perp();
        [0.0, 0.5, -0.5, 1.0, -1.0].map(|turn| Shoot {
            id,
            from_m: lifted(quay.at(0.5, 0.9), level_m),
            heading: bearing(turn).rotate(inland),
            aim: Aim::Toward(site.centre_m),
            parent: None,
            turnings: 0,
            half_m: 2.0,
            apron_m: 2.0,
            longest_m: 2.0 * quay.middle_m().distance(site.centre_m),
            spacing_m: 0.0,
        })
    });
    let joined =
        shoots.filter_map(|shoot| shoot.grow(site, |_| true).filter(|it| it.end != End::Dead));
    if let Some(grown) = joined.min_by(|a, b| a.way.length_m().total_cmp(&b.way.length_m())) {
        site.add_street(grown);
    }
}
