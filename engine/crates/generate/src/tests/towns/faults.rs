//! What every settlement must satisfy, checked without any of the code that laid it out.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use landloom_world::StructureKind::{self, *};
use landloom_world::{
    Plot, PlotUse, Road, RoadRank, Settlement, SettlementKind, Structure, Works, World, nearest_on,
};

type Fault<'a> = &'a mut dyn FnMut(String, DVec2);

/// Shapes that reach no further than this into each other only touch.
const TOUCH_M: f64 = 0.01;

/// Everything that is wrong with the structures, plots and streets of a world.
pub fn faults(world: &World) -> Vec<String> {
    let Some(works) = world.places.as_ref().map(|places| places.works()) else { return Vec::new() };
    let mut faults = Vec::new();
    let mut fault = |what: String, at_m: DVec2| faults.push(format!("{what} at {at_m:.1}"));
    ids(works, &mut fault);
    overlaps(works, &mut fault);
    for structure in works.structures.iter().filter(|structure| structure.kind != Bridge) {
        footing(world, structure, &mut fault);
        address(world, works, structure, &mut fault);
    }
    works.plots.iter().for_each(|plot| land(world, plot, &mut fault));
    junctions(world, works, &mut fault);
    faults
}

fn ids(works: &Works, fault: Fault) {
    let mut ids: Vec<_> = (works.structures.iter().map(|it| (it.id, it.position_m.xz())))
        .chain(works.plots.iter().map(|it| (it.id, it.corners_m[0])))
        .chain(works.roads.iter().map(|it| (it.id, it.points[0].position_m.xz())))
        .collect();
    ids.sort_by_key(|it| it.0);
    for pair in ids.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        fault("an id that is used twice".into(), pair[0].1);
    }
}

#[derive(Clone, Copy, Debug)]
enum Thing {
    Built(StructureKind),
    Land(PlotUse, bool),
    Way(f64),
}

fn edges(corners_m: &[DVec2; 4]) -> [[DVec2; 2]; 4] {
    [0, 1, 2, 3].map(|at| [corners_m[at], corners_m[(at + 1) % 4]])
}

fn holds(corners_m: &[DVec2; 4], place_m: DVec2) -> bool {
    edges(corners_m).iter().all(|&[a, b]| (b - a).perp_dot(place_m - a) > 0.0)
}

/// The distance between two quads, of which one may be flat.
fn gap_m(first: &[DVec2; 4], second: &[DVec2; 4]) -> f64 {
    let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let mut least_m = f64::MAX;
    for (ours, theirs) in edges(first).iter().flat_map(|&a| edges(second).map(|b| (a, b))) {
        if parts(ours, theirs) && parts(theirs, ours) {
            return 0.0;
        }
        least_m = least_m.min(nearest_on(ours, theirs[0]).1.length());
        least_m = least_m.min(nearest_on(theirs, ours[0]).1.length());
    }
    if holds(first, second[0]) || holds(second, first[0]) { 0.0 } else { least_m }
}

/// The ground that a structure stands on. A gatehouse stands on its two piers.
fn bases(structure: &Structure) -> Vec<[DVec2; 4]> {
    let spans: &[[f32; 2]] =
        if structure.kind == Gatehouse { &[[-0.5, -0.2], [0.2, 0.5]] } else { &[[-0.5, 0.5]] };
    let corner =
        |[x, z]: [f32; 2]| structure.world_from_own(Vec3::new(x, 0.0, z) * structure.size_m).xz();
    let base = |&[from, to]: &[f32; 2]| [[from, -0.5], [to, -0.5], [to, 0.5], [from, 0.5]];
    spans.iter().map(|span| base(span).map(corner)).collect()
}

fn may_meet(first: Thing, second: Thing) -> bool {
    use PlotUse::{Pasture, Square, Yard};
    match (first, second) {
        (Thing::Way(_), Thing::Way(_) | Thing::Built(Bridge)) => true,
        (Thing::Way(_), Thing::Land(Square | Yard | Pasture, _)) => true,
        (Thing::Built(Wall), Thing::Built(Wall | Tower | Gatehouse)) => true,
        (Thing::Built(Fence), Thing::Built(Fence)) => true,
        (Thing::Built(Fence | Haystack), Thing::Land(..)) => true,
        (Thing::Built(_), Thing::Land(Square | Yard | Pasture, _)) => true,
        // A pad in a bailey that could not be levelled.
        (Thing::Land(Square, false), Thing::Land(Square | Yard, true)) => true,
        _ => false,
    }
}

/// Compares every structure, plot and piece of road with every other that shares an x with it.
fn overlaps(works: &Works, fault: Fault) {
    let shrunk = |corners_m: [DVec2; 4]| {
        let middle_m = corners_m.iter().sum::<DVec2>() / 4.0;
        corners_m.map(|corner_m| corner_m.move_towards(middle_m, TOUCH_M))
    };
    let mut things = Vec::new();
    for it in &works.structures {
        things.extend(bases(it).into_iter().map(|base| (Thing::Built(it.kind), shrunk(base))));
    }
    for it in &works.plots {
        things.push((Thing::Land(it.used_as, it.level_m.is_some()), shrunk(it.corners_m)));
    }
    for (road, [a, b]) in pieces(works) {
        things.push((Thing::Way(f64::from(road.width_m) / 2.0), [a, b, b, a].map(|m| m.xz())));
    }
    let half_m = |thing| if let Thing::Way(half_m) = thing { half_m - TOUCH_M } else { 0.0 };
    let mut boxed: Vec<_> = (things.into_iter())
        .map(|(thing, corners_m)| {
            let low_m = corners_m.into_iter().fold(DVec2::MAX, DVec2::min) - half_m(thing);
            let high_m = corners_m.into_iter().fold(DVec2::MIN, DVec2::max) + half_m(thing);
            (low_m, high_m, thing, corners_m)
        })
        .collect();
    boxed.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    for (at, (low_m, high_m, first, ours_m)) in boxed.iter().enumerate() {
        for other in boxed[at + 1..].iter().take_while(|other| other.0.x <= high_m.x) {
            let second = other.2;
            if other.0.y <= high_m.y
                && other.1.y >= low_m.y
                && !may_meet(*first, second)
                && !may_meet(second, *first)
                && gap_m(ours_m, &other.3) <= half_m(*first) + half_m(second)
            {
                fault(format!("{first:?} overlapping {second:?}"), ours_m[0]);
            }
        }
    }
}

fn pieces(works: &Works) -> impl Iterator<Item = (&Road, [DVec3; 2])> {
    works.roads.iter().flat_map(|road| {
        road.points.windows(2).map(move |pair| (road, [pair[0].position_m, pair[1].position_m]))
    })
}

/// Places all over a quad, about `step_m` apart.
fn samples([a, b, c, d]: [DVec2; 4], step_m: f64) -> impl Iterator<Item = DVec2> {
    let shares = move |side_m: DVec2| {
        let steps = (side_m.length() / step_m).ceil();
        (0..=steps as u32).map(move |step| 0.001 + 0.998 * f64::from(step) / steps)
    };
    shares(b - a).flat_map(move |x| shares(d - a).map(move |z| a.lerp(b, x).lerp(d.lerp(c, x), z)))
}

/// A structure is out of the water, its footing reaches the ground, and no ground rises through a
/// building's floor.
fn footing(world: &World, structure: &Structure, fault: Fault) {
    let Structure { kind, position_m, size_m, .. } = *structure;
    let is_roofed =
        matches!(kind, Hut | House | Townhouse | Barn | Hall | Temple | Mill | Keep | Ruin | Dock);
    let wrong = bases(structure).into_iter().flat_map(|base| samples(base, 2.3)).find_map(|at_m| {
        let across = (at_m - position_m.xz()).dot(structure.axes()[0]) / f64::from(size_m.x);
        let floor_m = position_m.y + across * f64::from(structure.rise_m);
        let (ground_m, water_m) = (world.height_at(at_m.x, at_m.y), world.water_at(at_m.x, at_m.y));
        match () {
            _ if !world.ground.layout.contains(at_m.into()) => Some("off the world"),
            _ if kind == Boat => (water_m != Some(floor_m)).then_some("aground"),
            _ if kind != Dock && water_m.is_some() => Some("in water"),
            _ if floor_m - f64::from(structure.footing_m) > ground_m => Some("hanging"),
            _ if is_roofed && ground_m > floor_m + 0.25 => Some("buried"),
            _ if is_roofed && kind != Dock && ground_m < floor_m - 0.25 => Some("off its pad"),
            _ => None,
        }
    });
    wrong.into_iter().for_each(|wrong| fault(format!("a {kind:?} {wrong}"), position_m.xz()));
}

/// A house is within its settlement, and its door gives on a street or a square.
fn address(world: &World, works: &Works, structure: &Structure, fault: Fault) {
    let Structure { kind, position_m, size_m, .. } = *structure;
    if !matches!(kind, House | Townhouse) {
        return;
    }
    let home = works.settlements.iter().find(|it| Some(it.id) == structure.settlement);
    let is_home = |it: &Settlement| {
        let reach_m = 1.7 * f64::from(it.radius_m) + 15.0;
        let is_by = |at_m: DVec2, reach_m: f64| at_m.distance(position_m.xz()) < reach_m;
        is_by(it.position_m.xz(), reach_m) || it.harbour_m.is_some_and(|at_m| is_by(at_m, 200.0))
    };
    if !home.is_some_and(is_home) {
        fault(format!("a {kind:?} out of town"), position_m.xz());
    }
    let is_public = |step: u8| {
        let out_m = size_m.z / 2.0 + 1.0 + 0.5 * f32::from(step);
        let DVec3 { x, z, .. } = structure.world_from_own(Vec3::Z * out_m);
        let is_common = |plot: &Plot| matches!(plot.used_as, PlotUse::Square | PlotUse::Pasture);
        let is_own = |plot: &Plot| plot.id == structure.id.child("pad", 0);
        world.road_at(x, z).is_some()
            || world.plot_at(x, z).is_some_and(|plot| is_common(plot) && !is_own(plot))
    };
    // A bailey is not paved where a river runs through it.
    let is_in_castle = home.is_some_and(|it| it.kind == SettlementKind::Castle);
    if !is_in_castle && !(0..14).any(is_public) {
        fault(format!("a {kind:?} that faces no street"), position_m.xz());
    }
}

/// A plot is convex, and dry unless it is a quay.
fn land(world: &World, plot: &Plot, fault: Fault) {
    let (corners_m, used_as) = (plot.corners_m, plot.used_as);
    let turns = |at: usize| {
        let [a, b, c] = [0, 1, 2].map(|next| corners_m[(at + next) % 4]);
        (b - a).perp_dot(c - b) > 0.0
    };
    if !(0..4).all(turns) {
        fault(format!("a {used_as:?} plot that is not convex"), corners_m[0]);
    } else if samples(corners_m, 11.0).any(|at_m| world.water_at(at_m.x, at_m.y).is_some()) {
        fault(format!("a {used_as:?} plot in water"), corners_m[0]);
    }
}

/// Each street has an end on another way, at that way's height, or at its settlement's centre.
fn junctions(world: &World, works: &Works, fault: Fault) {
    let pieces: Vec<_> = pieces(works).collect();
    let lines = (0..).zip(&pieces).map(|(at, it)| (at, it.1.map(|end_m| end_m.xz()), 1.0));
    let buckets = landloom_world::Buckets::new(&world.ground.layout, lines);
    for street in works.roads.iter().filter(|road| road.rank == RoadRank::Street) {
        let is_joined = |end_m: DVec3| {
            let mut near = buckets.near(end_m.xz()).iter().map(|&at| pieces[at as usize]);
            works.settlements.iter().any(|it| it.position_m.distance(end_m) < TOUCH_M)
                || near.any(|(road, [a, b])| {
                    let share = nearest_on([a.xz(), b.xz()], end_m.xz()).0;
                    road.id != street.id && a.lerp(b, share).distance(end_m) < TOUCH_M
                })
        };
        let ends_m = [0, street.points.len() - 1].map(|at| street.points[at].position_m);
        if !ends_m.into_iter().any(is_joined) {
            fault("a street that joins nothing".into(), ends_m[0].xz());
        }
    }
}
