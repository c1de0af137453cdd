//! Founds settlements one at a time, from the highest rank down, each with its road.
//!
//! A site is kept only once its road is built, so every one on a landmass is joined to the rest.

mod ground;
mod names;
mod ranks;
mod score;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::smoothstep;
use landloom_recipe::Recipe;
use landloom_world::{PlaceId, RoadRank, Settlement, SettlementKind, nearest_on};

pub use ground::style;
use names::Landmark;
use ranks::Rank;
use score::Candidate;
pub use score::Prospects;

use crate::Builder;
use crate::curve::{self, BEAMS};
use crate::network::Site;
use crate::route::Start;

/// The open country between two settlements is at least this wide.
const GAP_M: f64 = 110.0;
/// A castle is best with a village within this, across a river.
const DEMESNE_M: f64 = 900.0;
const DEMESNE_WORTH: f64 = 2.5;
/// A rank is given up after this many roads to its sites have failed, and this many more a site.
const FAILURES: [usize; 2] = [6, 1];

/// A candidate, and how much of its score the settlements round it leave.
struct Choice {
    candidate: Candidate,
    room: f64,
    /// The castle whose village it could be.
    lord: Option<usize>,
}

pub fn found_all(builder: &mut Builder, prospects: &Prospects) {
    use SettlementKind::{Castle, City, Town, Village};
    let settings = &builder.recipe.settlements;
    let count = |kind, factor: f32, least: f64| {
        let natural = Rank::of(kind).count_on(prospects.area_m2).max(least);
        (natural * f64::from(factor)).round() as usize
    };
    let mut villages = count(Village, settings.villages, 1.0);
    // A city that finds no ground is tried as a town, and a town as a village.
    let left = found(builder, prospects, City, count(City, settings.cities, 0.0));
    let left = left * usize::from(settings.towns > 0.0);
    let left = found(builder, prospects, Town, count(Town, settings.towns, 0.0) + left);
    villages += left * usize::from(settings.villages > 0.0);
    if builder.network.sites.is_empty() && villages > 0 {
        villages += found(builder, prospects, Village, 1);
        villages -= 1;
    }
    found(builder, prospects, Castle, count(Castle, settings.castles, 0.0));
    found(builder, prospects, Village, villages);
}

fn radius_m(recipe: &Recipe, kind: SettlementKind, scale: f64) -> f64 {
    let usual_m = f64::from(Rank::of(kind).radius_m);
    match kind {
        SettlementKind::Castle => usual_m * scale.max(0.75),
        _ => usual_m * scale * f64::from(recipe.settlements.size),
    }
}

/// Founds up to `count` of one kind, and returns how many found no site.
fn found(
    builder: &mut Builder,
    prospects: &Prospects,
    kind: SettlementKind,
    count: usize,
) -> usize {
    if count == 0 {
        return 0;
    }
    let (rank, radius_m) = (Rank::of(kind), radius_m(builder.recipe, kind, builder.scale));
    let seed = builder.id.child(ranks::label(kind), 0).seed();
    let candidates = prospects.best(seed, |node| prospects.score(node, kind, rank, radius_m));
    let mut choices: Vec<_> = candidates
        .into_iter()
        .map(|candidate| Choice { candidate, room: 1.0, lord: None })
        .collect();
    let remote = f64::from(rank.remoteness) * rank.spacing_m(prospects.area_m2);
    let (mut left, mut failures, mut known) = (count, 0, 0);
    while left > 0
        && failures < FAILURES[0] + FAILURES[1] * (count - left)
        && !builder.is_cancelled()
    {
        for site in known..builder.network.sites.len() {
            make_room(builder, prospects, (kind, radius_m), site, &mut choices);
        }
        known = builder.network.sites.len();
        let mut settled: Vec<_> = builder.network.sites.iter().map(|site| site.landmass).collect();
        settled.sort_unstable();
        settled.dedup();
        let worth = |choice: &Choice| {
            let node = choice.candidate.node;
            let cost = match settled.binary_search(&builder.land.spots[node].landmass) {
                Ok(_) => builder.guide.from(node) / remote,
                // No road may start from a castle, so one is first only where it will be alone.
                Err(_)
                    if kind == SettlementKind::Castle
                        && builder.recipe.settlements.villages > 0.0 =>
                {
                    f64::INFINITY
                }
                Err(_) => 0.5,
            };
            let favour = if choice.lord.is_some() { DEMESNE_WORTH } else { 1.0 };
            choice.candidate.score * choice.room * favour / (1.0 + cost * cost)
        };
        let mut ranked: Vec<_> = (0..).zip(&choices).map(|(at, it)| (worth(it), at)).collect();
        ranked.retain(|&(worth, _)| worth > 0.0);
        let mut ranked: std::collections::BinaryHeap<(u64, usize)> =
            ranked.into_iter().map(|(worth, at)| (worth.to_bits(), at)).collect();
        let chosen = std::iter::from_fn(|| ranked.pop()).find_map(|(_, at)| {
            choices[at].room = 0.0;
            Some((at, propose(builder, kind, radius_m, choices[at].candidate.place_m)?))
        });
        let Some((at, proposal)) = chosen else { break };
        let (place_m, lord) = (choices[at].candidate.place_m, choices[at].lord);
        if establish(builder, prospects, kind, choices[at].candidate.node, proposal) {
            left -= 1;
            choices.iter_mut().filter(|it| it.lord == lord).for_each(|it| it.lord = None);
        } else {
            failures += 1;
            let shunned_m = 4.0 * builder.land.lattice.cell_m() + radius_m;
            choices.retain(|it| it.candidate.place_m.distance(place_m) > shunned_m);
        }
    }
    left
}

/// Lowers the choices round a site: far round one of their own rank, less round another's.
fn make_room(
    builder: &Builder,
    prospects: &Prospects,
    (kind, radius_m): (SettlementKind, f64),
    number: usize,
    choices: &mut Vec<Choice>,
) {
    let site = &builder.network.sites[number];
    let spacing_m = Rank::of(kind).spacing_m(prospects.area_m2);
    let least_m = 1.15 * radius_m + site.radius_m() + GAP_M * builder.scale;
    let is_demesne = site.is_castle() && kind == SettlementKind::Village;
    let easy_m = least_m
        + match kind {
            _ if kind == site.settlement.kind => spacing_m,
            SettlementKind::Castle => 2.0 * GAP_M,
            _ if is_demesne => GAP_M,
            _ => 0.75 * spacing_m,
        };
    let reaches = &builder.land.banks.reaches;
    let demesne_m = DEMESNE_M * builder.scale.max(builder.land.lattice.cell_m() / 120.0);
    let is_near = |ends_m| nearest_on(ends_m, site.place_m()).1.length() < demesne_m;
    let rivers: Vec<_> =
        reaches.iter().filter(|it| is_demesne && it.is_wet && is_near(it.ends_m)).collect();
    choices.retain_mut(|choice| {
        let place_m = choice.candidate.place_m;
        let away_m = place_m.distance(site.place_m());
        choice.room = choice.room.min(smoothstep(least_m, easy_m, away_m));
        let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
            ((b - a).perp_dot(c - a) > 0.0) != ((b - a).perp_dot(d - a) > 0.0)
        };
        let line_m = [place_m, site.place_m()];
        let crossed =
            rivers.iter().filter(|it| parts(line_m, it.ends_m) && parts(it.ends_m, line_m));
        if away_m < demesne_m && crossed.count() % 2 == 1 {
            choice.lord = Some(number);
        }
        choice.room > 0.0
    });
}

/// A site that suits, before it has a road.
struct Proposal {
    id: PlaceId,
    position_m: DVec3,
    radius_m: f64,
    /// The post at its middle, if it stands on a road that is already there.
    post: Option<usize>,
}

fn propose(
    builder: &Builder,
    kind: SettlementKind,
    usual_m: f64,
    node_m: DVec2,
) -> Option<Proposal> {
    let (land, network, is_castle) =
        (builder.land, &builder.network, kind == SettlementKind::Castle);
    let id = crate::id_at(builder.id, ranks::label(kind), node_m);
    let radius_m = (usual_m * (0.85 + 0.3 * f64::from(id.seed()) / f64::from(u32::MAX))).round();
    let mut position_m = ground::settle(land, node_m, radius_m, is_castle)?;
    let berth_m = radius_m + if is_castle { 40.0 } else { GAP_M * builder.scale };
    let away_m = |post: usize| network.posts[post].place_m().distance(position_m.xz());
    let mut passing: Vec<_> = network.posts_within(position_m.xz(), berth_m).collect();
    let mut post = None;
    if !passing.is_empty() {
        // A village beside a road is built along it, where that runs straight through.
        passing
            .retain(|&post| kind == SettlementKind::Village && network.posts[post].toll.is_some());
        passing.sort_by(|&a, &b| away_m(a).total_cmp(&away_m(b)).then(a.cmp(&b)));
        passing.dedup();
        let suits = |&post: &usize| {
            let (place_m, along_m) =
                (network.posts[post].place_m(), network.distances_m(post, 2.0 * radius_m));
            network.posts_within(place_m, radius_m + 10.0).all(|other| {
                f64::from(along_m[other])
                    < 1.2 * network.posts[other].place_m().distance(place_m) + 1.0
            }) && ground::inspect(land, place_m, radius_m, false).is_some()
        };
        post = Some(passing.into_iter().step_by(3).take(6).find(suits)?);
        position_m = network.posts[post?].position_m;
    }
    let is_apart = |site: &Site| {
        site.place_m().distance(position_m.xz())
            > site.radius_m() + radius_m + GAP_M * builder.scale / 2.0
    };
    network.sites.iter().all(is_apart).then_some(Proposal { id, position_m, radius_m, post })
}

/// Builds a site's road and adds both, or neither.
fn establish(
    builder: &mut Builder,
    prospects: &Prospects,
    kind: SettlementKind,
    node: usize,
    Proposal { id, position_m, radius_m, post }: Proposal,
) -> bool {
    let (land, landmass) = (builder.land, builder.land.spots[node].landmass);
    let rank = if kind <= SettlementKind::Town { RoadRank::Road } else { RoadRank::Track };
    let mut road = None;
    if post.is_none() && builder.network.sites.iter().any(|site| site.landmass == landmass) {
        let start = Start { position_m, site: Some((kind, radius_m)) };
        let Some(built) = builder.errand(rank, start, |errand| curve::build(errand, &BEAMS)) else {
            return false;
        };
        road = Some(built);
    }

    let mut settlement = Settlement::default();
    (settlement.id, settlement.kind) = (id, kind);
    (settlement.position_m, settlement.radius_m) = (position_m, radius_m as f32);
    settlement.style = style(land, builder.recipe.settlements.architecture, position_m.xz());
    if kind != SettlementKind::Castle {
        settlement.harbour_m = ground::harbour_m(land, position_m, radius_m);
    }
    let river_m = land.waters.distances.river_m.cells()[land.samples.nearest(position_m.xz())];
    let landmark = match kind {
        SettlementKind::Castle => Landmark::Castle,
        _ if settlement.harbour_m.is_some() => Landmark::Harbour,
        _ if f64::from(river_m) < 1.2 * radius_m => Landmark::River,
        _ if prospects.prominence_m(node) > 4.0 => Landmark::Hill,
        _ => Landmark::Plain,
    };
    let taken: Vec<_> =
        builder.network.sites.iter().map(|it| it.settlement.name.as_str()).collect();
    settlement.name = names::name(id, settlement.style, landmark, &taken);

    let first_new = builder.network.posts.len();
    let half_width_m = land.rules.width_m(rank) / 2.0;
    let middle = post.unwrap_or_else(|| builder.network.add_post(position_m, half_width_m));
    builder.network.add_site(Site { settlement, post: middle, landmass });
    if let Some(road) = road {
        builder.network.add_way(
            land,
            (id.child("road", 0), rank),
            [middle, road.end],
            &road.points,
        );
    }
    builder.guide_to(post.into_iter().chain(first_new..builder.network.posts.len()));
    true
}
