//! Second ways between neighbours that the first roads join only by a detour.

use landloom_world::{RoadRank, SettlementKind};

use crate::Builder;
use crate::curve::{self, BEAMS};
use crate::guide::Guide;
use crate::network::Site;
use crate::route::{Errand, Start};

/// A loop ends within this share of the detour's length from the settlement that it leads to.
const FAR_END: f64 = 0.3;
/// What the guide adds for a node beside a road, in cells, since a new one may not cross it.
const BESIDE_COST: f64 = 4.0;
/// A loop may cost this many times the length of the detour that it saves.
const MOST_COST: f64 = 1.8;

/// Adds ways of a rank where the roads' distance is many times the straight one. `keenness` runs
/// from 0, for none, to 1.
pub fn add(builder: &mut Builder, is_trail: bool, keenness: f64) {
    let mut left =
        (keenness * builder.network.sites.len() as f64 * if is_trail { 0.25 } else { 0.5 }).ceil()
            as usize;
    let least_detour = if is_trail { 2.2 } else { 2.7 } - 1.4 * keenness;
    let mut guide = Guide::new(builder.land);
    let mut pairs = neighbours(&builder.network.sites);
    // Roads between towns come first, and a trail is for villagers.
    let kind = |site: usize| builder.network.sites[site].settlement.kind;
    pairs.retain(|&(_, pair)| !is_trail || kind(pair[0]) == SettlementKind::Village);
    pairs.sort_by(|a, b| kind(a.1[0]).cmp(&kind(b.1[0])).then(a.0.total_cmp(&b.0)));
    for (apart_m, pair) in pairs {
        if left > 0 && !builder.is_cancelled() {
            let is_built = join(builder, &mut guide, pair, least_detour * apart_m, is_trail);
            left -= usize::from(is_built.is_some());
        }
    }
}

/// The pairs with no third settlement between them, the lesser first, and how far apart they are.
fn neighbours(sites: &[Site]) -> Vec<(f64, [usize; 2])> {
    let open: Vec<_> = (0..sites.len()).filter(|&site| !sites[site].is_castle()).collect();
    let mut pairs = Vec::new();
    for (count, &lesser) in open.iter().enumerate() {
        for &greater in &open[..count] {
            let [from_m, to_m] = [lesser, greater].map(|site| sites[site].place_m());
            let is_between = |&site: &usize| {
                (sites[site].place_m() - from_m).dot(sites[site].place_m() - to_m) < 0.0
            };
            if sites[lesser].landmass == sites[greater].landmass && !open.iter().any(is_between) {
                pairs.push((from_m.distance(to_m), [lesser, greater]));
            }
        }
    }
    pairs
}

fn join(
    builder: &mut Builder,
    guide: &mut Guide,
    pair: [usize; 2],
    least_detour_m: f64,
    is_trail: bool,
) -> Option<()> {
    let (land, network) = (builder.land, &builder.network);
    let [from, to] = pair.map(|site| &network.sites[site]);
    let most_m = 4.0 * least_detour_m;
    let distances_m = network.distances_m(to.post, most_m);
    let detour_m = f64::from(distances_m[from.post]).min(most_m);
    if detour_m < least_detour_m {
        return None;
    }
    let toll = |number: usize| {
        let (post, far_m) = (&network.posts[number], f64::from(distances_m[number]));
        let junction = post.toll? - land.rules.shared_rate * post.home_m;
        (far_m < FAR_END * detour_m).then_some(junction + land.rules.shared_rate.max(0.8) * far_m)
    };
    let goals =
        (0..network.posts.len()).filter_map(|at| Some((network.posts[at].place_m(), toll(at)?)));
    let (start_node, mut most) =
        (land.lattice.nearest(from.place_m()), (MOST_COST * detour_m) as f32);
    let cell_m = land.lattice.cell_m();
    let is_wanted = |node, cost: f32| {
        if node == start_node {
            most = most.min(cost + 12.0 * cell_m as f32);
        }
        cost < most
    };
    let surcharge = |node| {
        let mut beside = network.posts_within(land.lattice.place_m(node), 0.9 * cell_m);
        beside.next().map_or(0.0, |_| (BESIDE_COST * cell_m) as f32)
    };
    guide.clear();
    guide.add_goals(land, goals, is_wanted, surcharge);
    let most_cost = MOST_COST * detour_m;
    guide.at(land, from.place_m()).filter(|&cost| cost < most_cost)?;

    let rank = match from.settlement.kind {
        _ if is_trail => RoadRank::Trail,
        SettlementKind::Village => RoadRank::Track,
        _ => RoadRank::Road,
    };
    let site = Some((from.settlement.kind, from.radius_m()));
    let start = Start { position_m: from.settlement.position_m, site };
    let errand = Errand { land, network, guide, rank, start, toll: &toll, most_cost };
    let road = curve::build(errand, &BEAMS[..1])?;
    let length_m: f64 =
        road.points.windows(2).map(|it| it[0].position_m.distance(it[1].position_m)).sum();
    if length_m + f64::from(distances_m[road.end]) > 0.8 * detour_m {
        return None;
    }
    let (id, ends) = (from.settlement.id.child("loop", to.settlement.id.0), [from.post, road.end]);
    let first_new = network.posts.len();
    builder.network.add_way(land, (id.child("rank", rank as u64), rank), ends, &road.points);
    builder.guide_to(first_new..builder.network.posts.len());
    Some(())
}
