//! Walks along the roads of generated worlds.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec3Swizzles;
use landloom_world::{Settlement, SettlementKind, StructureKind, Works};

use super::*;

/// A walker turns to a road's next point once it is this close to the last.
const REACHED_M: f64 = 0.5;
/// It has left a road if it is this far under it.
const FALLEN_M: f64 = 1.0;

#[derive(Debug, Default)]
struct Journey {
    metres: f64,
    /// On a bridge's deck.
    bridged_m: f64,
    /// Under a gatehouse's arch.
    gated_m: f64,
}

/// Runs from point to point with no jumping, or says what stopped it.
fn follow(colliders: &Colliders, points: &[DVec3]) -> Result<Journey, String> {
    let structures = &works(colliders).structures;
    let is_gate =
        |tag| structures.iter().any(|it| it.id.0 == tag && it.kind == StructureKind::Gatehouse);
    let (mut walker, mut journey) = (Walker::new(points[0] + DVec3::Y * 0.1), Journey::default());
    for &goal in &points[1..] {
        let from = walker.position();
        let mut ticks = ((2.0 + from.distance(goal) / 2.0) / Walker::TICK_S) as u32;
        while let way = (goal - walker.position()).xz()
            && way.length() > REACHED_M
        {
            if ticks == 0 || walker.is_swimming() {
                let (at, ahead) = (walker.position(), DVec3::new(way.x, 0.0, way.y));
                let met = colliders.ray_cast(at + DVec3::Y * 0.6, ahead, 1.5);
                let built = met.and_then(|hit| structures.iter().find(|it| it.id.0 == hit.tag));
                let what = (met.map(|hit| hit.kind), built.map(|it| it.kind));
                return Err(format!("stopped at {at:.1} on the way to {goal:.1} by {what:?}"));
            }
            walker.step(
                Walker::TICK_S,
                WalkerInput::toward(way.normalize()).running(true),
                colliders,
            );
            ticks -= 1;
        }
        let at = walker.position();
        if at.y < goal.y - FALLEN_M {
            return Err(format!("fell to {at:.1} under {goal:.1}"));
        }
        let (metres, waist) = (at.distance(from), at + DVec3::Y);
        let met = |way, most_m| colliders.ray_cast(waist, way, most_m);
        journey.metres += metres;
        if met(DVec3::NEG_Y, 1.3).is_some_and(|hit| hit.kind == ProxyKind::Bridge) {
            journey.bridged_m += metres;
        }
        if met(DVec3::Y, 8.0).is_some_and(|hit| is_gate(hit.tag)) {
            journey.gated_m += metres;
        }
    }
    Ok(journey)
}

fn works(colliders: &Colliders) -> &Works {
    colliders.world().places.as_ref().unwrap().works()
}

/// The roads' points from each village to a castle, the nearest village first.
fn routes_to<'a>(works: &'a Works, castle: &Settlement) -> Vec<(&'a Settlement, Vec<DVec3>)> {
    let key = |point: DVec3| (point.xz() * 10.0).round().as_i64vec2().to_array();
    let mut neighbours: BTreeMap<_, Vec<DVec3>> = BTreeMap::new();
    for pair in works.roads.iter().flat_map(|road| road.points.windows(2)) {
        let [a, b] = [pair[0].position_m, pair[1].position_m];
        neighbours.entry(key(a)).or_default().push(b);
        neighbours.entry(key(b)).or_default().push(a);
    }
    let (mut next, mut seen) = (BTreeMap::new(), BTreeSet::from([key(castle.position_m)]));
    let mut open = VecDeque::from([castle.position_m]);
    while let Some(at) = open.pop_front() {
        for &other in neighbours[&key(at)].iter().filter(|&&it| seen.insert(key(it))) {
            next.insert(key(other), at);
            open.push_back(other);
        }
    }
    let villages = works.settlements.iter().filter(|it| it.kind == SettlementKind::Village);
    let route = |start| std::iter::successors(Some(start), |&at| next.get(&key(at)).copied());
    let mut routes: Vec<(_, Vec<_>)> =
        villages.map(|it| (it, route(it.position_m).collect())).collect();
    routes.retain(|(_, route)| route.len() > 1);
    routes.sort_by_key(|(_, route)| route.len());
    routes
}

/// The same points, with more between them so that none is over a metre from the next.
fn paced(points: &[DVec3]) -> Vec<DVec3> {
    let between = |pair: &[DVec3]| {
        let (from, to, steps) = (pair[0], pair[1], pair[0].distance(pair[1]).ceil());
        (1..=steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
    };
    points[..1].iter().copied().chain(points.windows(2).flat_map(between)).collect()
}

pub(super) fn default_world() -> &'static Colliders {
    static WORLD: LazyLock<Colliders> = LazyLock::new(|| {
        let recipe = Recipe::default();
        let order = Order { recipe: &recipe, elevation: None };
        let Ok(built) = Pipeline::default().build(order, &mut ()) else { panic!("it failed") };
        Colliders::new(&built.world, &recipe)
    });
    &WORLD
}

#[test]
fn a_walker_passes_the_bridges_and_gates_of_a_small_world() {
    let colliders = &HIGHLANDS.0;
    let works = works(colliders);
    let passed = works
        .structures
        .iter()
        .filter(|it| matches!(it.kind, StructureKind::Bridge | StructureKind::Gatehouse));
    let mut covered_m = 0.0;
    for structure in passed.take(8) {
        let reach_m = f64::from(structure.size_m.max_element()) / 2.0 + 8.0;
        for road in &works.roads {
            let points: Vec<_> = road.points.iter().map(|point| point.position_m).collect();
            let is_far = |at: &DVec3| at.xz().distance(structure.position_m.xz()) > reach_m;
            for near in points.split(is_far).filter(|near| near.len() > 1) {
                let journey = follow(colliders, &paced(near)).unwrap();
                covered_m += journey.bridged_m + journey.gated_m;
            }
        }
    }
    assert!(covered_m > 5.0, "the world has no bridge and no gate");
}

#[test]
#[ignore = "builds the default world"]
fn a_walker_goes_from_a_village_over_a_bridge_into_each_castle() {
    let (colliders, works) = (default_world(), works(default_world()));
    let is_bridged = |route: &[DVec3]| {
        works
            .bridges
            .iter()
            .any(|bridge| route.iter().any(|at| at.distance(bridge.ends_m[0]) < 1.0))
    };
    let castles: Vec<_> =
        works.settlements.iter().filter(|it| it.kind == SettlementKind::Castle).collect();
    assert!(!castles.is_empty());
    for castle in castles {
        let (village, route) =
            routes_to(works, castle).into_iter().find(|it| is_bridged(&it.1)).unwrap();
        let journey = follow(colliders, &paced(&route)).unwrap();
        let names = [&village.name, &castle.name];
        assert!(journey.bridged_m > 3.0 && journey.gated_m > 3.0, "{names:?}: {journey:.0?}");
    }
}

#[test]
#[ignore = "a slow sweep"]
fn sweep_a_walker_gets_along_every_road_and_street() {
    let (mut faults, mut metres) = (Vec::new(), 0.0);
    for road in &works(default_world()).roads {
        let points: Vec<_> = road.points.iter().map(|point| point.position_m).collect();
        match follow(default_world(), &paced(&points)) {
            Ok(journey) => metres += journey.metres,
            Err(fault) => faults.push(format!("{:?} {fault}", road.rank)),
        }
    }
    assert!(faults.is_empty() && metres > 5e4, "{metres:.0} m\n{}", faults.join("\n"));
}
