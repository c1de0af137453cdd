//! What every road network must satisfy, checked without any of the code that made it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_recipe::Recipe;
use landloom_world::{Buckets, Road, RoadRank, StructureKind, Works, World};

/// Everything that is wrong with the roads and streets of a world.
pub fn faults(world: &World, recipe: &Recipe, works: &Works) -> Vec<String> {
    let mut faults = Vec::new();
    let mut fault = |what: &str, at_m: DVec3| faults.push(format!("{what} at {at_m:.1}"));
    grades_and_water(world, recipe, works, &mut fault);
    crossings(world, works, &mut fault);
    bridges(works, &mut fault);
    connections(world, works, &mut fault);
    faults
}

type Fault<'a> = &'a mut dyn FnMut(&str, DVec3);

/// Each straight piece of each road, and whether it is bridged.
fn pieces(works: &Works) -> impl Iterator<Item = (&Road, [DVec3; 2], bool)> {
    works.roads.iter().flat_map(|road| {
        let pairs = road.points.windows(2);
        pairs.map(move |it| (road, [it[0].position_m, it[1].position_m], it[0].is_bridged))
    })
}

fn grades_and_water(world: &World, recipe: &Recipe, works: &Works, fault: Fault) {
    let grade = f64::from(recipe.roads.max_grade_percent) / 100.0;
    for (road, [from_m, to_m], is_bridged) in pieces(works) {
        let (run_m, rank) = ((to_m - from_m).xz(), road.rank);
        if !to_m.is_finite() || (to_m.y - from_m.y).abs() > grade * run_m.length() + 1e-6 {
            fault(&format!("a steep {rank:?}"), from_m);
        }
        let side_m = run_m.normalize_or_zero().perp() * f64::from(road.width_m) / 2.0;
        for (share, side) in
            [0.0, 0.5].into_iter().flat_map(|it| [(it, -1.0), (it, 0.0), (it, 1.0)])
        {
            let at_m = from_m.lerp(to_m, share);
            let DVec2 { x, y: z } = at_m.xz() + side_m * side;
            let Some(level_m) = world.water_at(x, z) else { continue };
            if !is_bridged && (world.places.is_some() || at_m.y < level_m) {
                fault(&format!("a {rank:?} under water"), at_m);
            } else if is_bridged && at_m.y - level_m < recipe.roads.bridge_clearance_m.into() {
                fault("a low bridge", at_m);
            }
        }
        if !world.ground.layout.contains(to_m.xz().into()) {
            fault("a road off the world", to_m);
        }
    }
}

fn do_cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let parts = |a: DVec2, b: DVec2, c: DVec2, d: DVec2| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < -1e-9
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// Rivers are crossed only by bridges that are about square to them, and roads never cross.
fn crossings(world: &World, works: &Works, fault: Fault) {
    let pieces: Vec<_> = pieces(works).collect();
    let flat = |ends_m: [DVec3; 2]| ends_m.map(|end_m| end_m.xz());
    let rivers = world.waters.iter().flat_map(|waters| &waters.rivers);
    let reaches: Vec<_> = rivers.flat_map(|river| river.points.windows(2)).collect();
    let ends_m = |at: u32| [0, 1].map(|end| reaches[at as usize][end].place_m);
    let reach_m = pieces.iter().map(|it| it.1[0].distance(it.1[1])).fold(0.0, f64::max);
    let layout = &world.ground.layout;
    let rivers =
        Buckets::new(layout, (0..reaches.len() as u32).map(|at| (at, ends_m(at), reach_m)));
    let roads = Buckets::new(layout, (0..).zip(&pieces).map(|(at, it)| (at, flat(it.1), reach_m)));
    for &(road, piece_m, is_bridged) in &pieces {
        let line_m = flat(piece_m);
        for &at in rivers.near(line_m[0]).iter().filter(|&&at| do_cross(line_m, ends_m(at))) {
            if !is_bridged && (road.rank != RoadRank::Street || reaches[at as usize][0].wet > 0.0) {
                fault(&format!("a {:?} crossing with no bridge", road.rank), piece_m[0]);
            }
        }
        let mut others = roads.near(line_m[0]).iter().map(|&at| pieces[at as usize]);
        let is_way = |road: &Road| road.rank != RoadRank::Street;
        if is_way(road) && others.any(|it| is_way(it.0) && do_cross(line_m, flat(it.1))) {
            fault("roads that cross", piece_m[0]);
        }
    }
    for bridge in &works.bridges {
        let line_m = flat(bridge.ends_m);
        let is_square = |&at: &u32| {
            let [along, across] = [ends_m(at), line_m].map(|[a, b]| (b - a).normalize());
            // A river may end right under the deck, in a lake.
            let [from_m, to_m] = ends_m(at);
            do_cross(line_m, [from_m - 2.0 * along, to_m + 2.0 * along])
                && along.dot(across).abs() < 0.55
        };
        if !(0..=40).any(|pace| {
            rivers.near(line_m[0].lerp(line_m[1], f64::from(pace) / 40.0)).iter().any(is_square)
        }) {
            fault("a skewed or needless bridge", bridge.ends_m[0]);
        }
    }
}

/// The bridged pieces are exactly those that bridges carry, and each bridge has its structure.
fn bridges(works: &Works, fault: Fault) {
    let mut carried_m = vec![0.0; works.bridges.len()];
    for (road, [from_m, to_m], _) in pieces(works).filter(|piece| piece.2) {
        let carries = |[a, b]: [DVec3; 2]| {
            [from_m, to_m]
                .iter()
                .all(|at_m| at_m.distance(a) + at_m.distance(b) < a.distance(b) + 1e-6)
        };
        match works.bridges.iter().position(|it| it.road == road.id && carries(it.ends_m)) {
            Some(bridge) => carried_m[bridge] += from_m.distance(to_m),
            None => fault("a road in the air", from_m),
        }
    }
    for (bridge, carried_m) in works.bridges.iter().zip(carried_m) {
        let [from_m, to_m] = bridge.ends_m;
        let is_modelled = works.structures.iter().any(|it| {
            let end_m = it.position_m.xz() + it.axes()[0] * f64::from(it.size_m.x) / 2.0;
            (it.id, it.kind) == (bridge.id, StructureKind::Bridge)
                && end_m.distance(to_m.xz()) < 0.01
        });
        if !is_modelled || (carried_m - from_m.distance(to_m)).abs() > 0.01 {
            fault("a bridge that does not fit", from_m);
        }
    }
}

/// A point's bits, by which roads that meet are found.
pub fn bits(at_m: DVec3) -> [u64; 3] {
    at_m.to_array().map(f64::to_bits)
}

/// The distance along the roads from a point to each that can be reached, and whether the way there
/// is over a bridge.
pub fn walks_m(works: &Works, from_m: DVec3) -> BTreeMap<[u64; 3], (f64, bool)> {
    let mut links = BTreeMap::<_, Vec<_>>::new();
    for (_, [a, b], is_bridged) in pieces(works) {
        links.entry(bits(a)).or_default().push((bits(b), a.distance(b), is_bridged));
        links.entry(bits(b)).or_default().push((bits(a), a.distance(b), is_bridged));
    }
    let (mut walks_m, mut open) = (BTreeMap::new(), BTreeMap::from([((0, bits(from_m)), false)]));
    while let Some(((far_m, at), has_bridge)) = open.pop_first() {
        if let std::collections::btree_map::Entry::Vacant(entry) = walks_m.entry(at) {
            let (far_m, _) = *entry.insert((f64::from_bits(far_m), has_bridge));
            for &(next, step_m, is_bridged) in links.get(&at).into_iter().flatten() {
                open.insert(((far_m + step_m).to_bits(), next), has_bridge || is_bridged);
            }
        }
    }
    walks_m
}

/// Floods each settlement's landmass, and looks for the others on it along the roads.
fn connections(world: &World, works: &Works, fault: Fault) {
    let (layout, water_m) = (&world.ground.layout, &world.drainage.as_ref().unwrap().water_m);
    let sample = |at_m: DVec3| {
        let [column, row] = layout.grid_from_world(at_m.xz().into()).map(|at| at.round() as usize);
        row * layout.width + column
    };
    let mut flooded_from = vec![None; layout.samples()];
    for (number, first) in works.settlements.iter().enumerate() {
        if flooded_from[sample(first.position_m)].is_some() {
            continue;
        }
        let mut open = vec![sample(first.position_m)];
        while let Some(at) = open.pop() {
            if water_m.cells()[at].is_nan() && flooded_from[at].is_none() {
                flooded_from[at] = Some(number);
                let span = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
                for row in span(at / layout.width, layout.height) {
                    open.extend(
                        span(at % layout.width, layout.width).map(|x| row * layout.width + x),
                    );
                }
            }
        }
        let reached = walks_m(works, first.position_m);
        for other in works.settlements.iter().map(|other| other.position_m) {
            if flooded_from[sample(other)] == Some(number) && !reached.contains_key(&bits(other)) {
                fault("a settlement that is cut off", other);
            }
        }
    }
}
