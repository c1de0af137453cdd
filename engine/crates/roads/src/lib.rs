//! Sites for Landloom's settlements, and the roads between them.
//!
//! [`plan`] is all of it. `docs/roads.md` explains how it works.

mod banks;
mod curve;
mod guide;
mod land;
mod landmass;
mod lattice;
mod loops;
mod network;
mod profile;
mod route;
mod rules;
mod sites;
mod trails;
mod works;

use glam::DVec2;
use landloom_recipe::Recipe;
use landloom_world::{PlaceId, RoadRank, Works, World};

use guide::Guide;
use land::Land;
use network::Network;
use route::{Errand, Start};
use sites::Prospects;

/// Settlements have their full size in a world of this side, and no less than this share of it.
const FULL_SIZE_M: f64 = 4000.0;
const LEAST_SCALE: f64 = 0.5;

/// Chooses a world's settlements, and builds the roads and bridges between them.
///
/// The world needs its drainage and its waters, or nothing is built. Once `is_cancelled` says so,
/// it stops early, and what it returns is incomplete.
pub fn plan(world: &World, recipe: &Recipe, is_cancelled: &dyn Fn() -> bool) -> Works {
    let Some(land) = Land::survey(world, recipe) else { return Works::default() };
    let side_m = DVec2::from(world.ground.layout.size_m()).element_product().sqrt();
    let scale = (side_m / FULL_SIZE_M).sqrt().clamp(LEAST_SCALE, 1.0);
    let prospects = Prospects::new(&land, &recipe.settlements, scale);
    let mut builder = Builder {
        recipe,
        land: &land,
        id: PlaceId(recipe.seed.into()).child("settlements", recipe.settlements.seed.into()),
        scale,
        network: Network::new(&land),
        guide: Guide::new(&land),
        is_cancelled,
    };
    sites::found_all(&mut builder, &prospects);
    if recipe.roads.enabled {
        loops::add(&mut builder, false, recipe.roads.loops.into());
        loops::add(&mut builder, true, recipe.roads.trails.into());
        trails::add(&mut builder, &prospects, recipe.roads.trails.into());
    }
    works::gather(&builder)
}

/// The work in hand.
struct Builder<'a> {
    recipe: &'a Recipe,
    land: &'a Land<'a>,
    /// What every id descends from.
    id: PlaceId,
    /// Lengths shrink by this in a small world.
    scale: f64,
    network: Network,
    /// It leads to the network.
    guide: Guide,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Builder<'_> {
    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    /// Hands `run` the errand of joining a start to the network, wherever that is cheapest.
    fn errand<T>(&self, rank: RoadRank, start: Start, run: impl FnOnce(Errand) -> T) -> T {
        let Self { land, network, guide, .. } = self;
        let toll = &|post: usize| network.posts[post].toll;
        run(Errand { land, network, guide, rank, start, toll, most_cost: f64::INFINITY })
    }

    /// Makes the guide lead to some posts too.
    fn guide_to(&mut self, posts: impl Iterator<Item = usize>) {
        let posts = posts.map(|post| &self.network.posts[post]);
        let goals = posts.filter_map(|post| Some((post.place_m(), post.toll?)));
        self.guide.add_goals(self.land, goals, |_, _| true, |_| 0.0);
    }
}

/// The id of what stands at a place, to the metre.
fn id_at(parent: PlaceId, what: &str, place_m: DVec2) -> PlaceId {
    let at = place_m.round().as_ivec2().as_uvec2();
    parent.child(what, u64::from(at.x) << 32 | u64::from(at.y))
}
