//! Roads are cobbled where they run through a city, a town or a castle.

use glam::Vec3Swizzles;
use landloom_world::{Paving, Road, RoadPoint, RoadRank, Settlement, SettlementKind, Works};

/// How far from its centre a settlement's roads are cobbled, in radii.
fn cobbled_radii(kind: SettlementKind) -> f64 {
    match kind {
        SettlementKind::City => 0.95,
        SettlementKind::Castle => 1.0,
        SettlementKind::Town => 0.6,
        _ => 0.0,
    }
}

/// Parts each road where the cobbles start. Its longest part keeps its id.
pub fn lay(works: &mut Works) {
    let mut roads = Vec::with_capacity(works.roads.len());
    for road in std::mem::take(&mut works.roads) {
        let parts = parts(&works.settlements, &road);
        for bridge in works.bridges.iter_mut().filter(|bridge| bridge.road == road.id) {
            let middle_m = bridge.ends_m[0].midpoint(bridge.ends_m[1]);
            let away = |part: &&Road| {
                let spans = part.points.windows(2).filter(|pair| pair[0].is_bridged);
                let middles_m = spans.map(|pair| pair[0].position_m.midpoint(pair[1].position_m));
                middles_m.map(|span_m| span_m.distance_squared(middle_m)).fold(f64::MAX, f64::min)
            };
            let carried = parts.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
            bridge.road = carried.map_or(road.id, |part| part.id);
        }
        roads.extend(parts);
    }
    works.roads = roads;
}

/// A road in parts, of which those within settlements are cobbled.
pub fn parts(settlements: &[Settlement], road: &Road) -> Vec<Road> {
    if road.rank == RoadRank::Trail || road.points.len() < 2 {
        return vec![road.clone()];
    }
    let host = |point: &RoadPoint| {
        let holds = |settlement: &&Settlement| {
            let reach_m = cobbled_radii(settlement.kind) * f64::from(settlement.radius_m);
            settlement.position_m.xz().distance_squared(point.position_m.xz()) < reach_m * reach_m
        };
        settlements.iter().find(holds).map(|settlement| settlement.id)
    };
    let mut parts: Vec<Road> = Vec::new();
    let (mut is_on_bridge, mut paver) = (false, None);
    for pair in road.points.windows(2) {
        let host = host(&pair[0]);
        match parts.last_mut() {
            Some(part) if is_on_bridge || host == paver => part.points.push(pair[1]),
            _ => {
                let mut part = Road::default();
                part.id = road.id.child("part", parts.len() as u64);
                part.paving = if host.is_some() { Paving::Cobble } else { road.paving };
                (part.rank, part.width_m) = (road.rank, road.width_m);
                (part.settlement, paver) = (host.or(road.settlement), host);
                part.points = pair.to_vec();
                parts.push(part);
            }
        }
        is_on_bridge = pair[0].is_bridged || pair[1].is_bridged;
    }
    if let Some(longest) = parts.iter_mut().max_by_key(|part| part.points.len()) {
        longest.id = road.id;
    }
    parts
}
