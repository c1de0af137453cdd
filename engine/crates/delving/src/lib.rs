//! Where Landloom's caves, mines and sewers run.
//!
//! Each row of `underground.networks` picks its places, finds a mouth at each, and grows a network
//! from it one passage at a time. `docs/resources.md` gives the rules.

mod digger;
mod hillsides;
mod loops;
mod mouth;
mod names;
mod network;
mod ore;
mod plan;
mod rock;
mod sewers;

use glam::{DVec2, DVec3, Vec3Swizzles};
use landloom_base::maths::mulberry32;
use landloom_recipe::Recipe;
use landloom_world::{Cave, CaveKind, PlaceId, SettlementKind, World};

use digger::Digger;
use hillsides::Hillside;
use mouth::Mouth;
use network::Network;
use plan::Plan;
use rock::Rock;

/// Mouths keep this share of the world's side apart, and at least this far.
const MOUTHS_APART: f64 = 0.035;
const MOUTHS_APART_M: f64 = 60.0;
/// The places that are tried for each cave that is wanted.
const TRIES: usize = 14;
/// A network that gets less than this share of its length is given up.
const LEAST_LENGTH: f64 = 0.5;

/// The caves of a world that has its finished surface, and its resources if it is to have mines.
pub fn delve(world: &World, recipe: &Recipe) -> Vec<Cave> {
    let settings = &recipe.underground;
    let root = PlaceId(recipe.seed.into()).child("underground", settings.seed.into());
    let side_m = DVec2::from(world.ground.layout.size_m()).element_product().sqrt();
    let apart_m = (MOUTHS_APART * side_m / f64::from(settings.amount).max(1.0)).max(MOUTHS_APART_M);
    let mut delver = Delver { rock: Rock(world), apart_m, caves: Vec::new() };
    let mut hillsides = None;
    for (name, row) in settings.networks.iter() {
        let plan = Plan::new(settings, row, root.child(name, 0), side_m);
        match plan.kind {
            _ if plan.count == 0 => {}
            CaveKind::Sewers => delver.sewers(&plan),
            CaveKind::MineShafts => delver.mines(&plan),
            _ => delver
                .natural(&plan, hillsides.get_or_insert_with(|| hillsides::survey(world, root))),
        }
    }
    delver.caves
}

struct Delver<'a> {
    rock: Rock<'a>,
    apart_m: f64,
    caves: Vec<Cave>,
}

impl Delver<'_> {
    fn sewers(&mut self, plan: &Plan) {
        let all = self.rock.0.places.iter().flat_map(|places| &places.works().settlements);
        for city in all.filter(|it| it.kind == SettlementKind::City).take(plan.count) {
            let id = plan.id.child("city", city.id.0);
            let network =
                sewers::dig(self.rock, &self.caves, plan, city, &mut mulberry32(id.seed()));
            let cave = network.map(|it| self.finish(plan, id, it, Some(&city.name), None));
            self.caves.extend(cave);
        }
    }

    fn mines(&mut self, plan: &Plan) {
        let (before, mut veins) = (self.caves.len(), ore::roadside(self.rock.0, plan));
        for _ in 0..2 * TRIES * plan.count {
            let mines = &self.caves[before..];
            veins.retain(|vein| self.has_room(vein.centre_m.xz()));
            // The best vein of whichever resource has the fewest mines.
            let worked = |index: &usize| {
                let name = &veins[*index].resource.name;
                mines.iter().filter(|mine| mine.resource.as_ref() == Some(name)).count()
            };
            let Some(best) =
                (0..veins.len()).min_by_key(worked).filter(|_| mines.len() < plan.count)
            else {
                return;
            };
            let vein = veins.remove(best);
            let id = plan.id.child("vein", vein.id.0);
            let mine = ore::adit(self.rock, plan, &vein).and_then(|mouth| {
                let mut digger = self.digger(plan, id, &mouth)?;
                digger.drive_to(vein.centre_m - DVec3::Y, mouth.heading())?;
                let stope_m = digger.network.nodes.last()?.floor_m;
                (vein.grade_at(stope_m + DVec3::Y) > 0.0).then_some(())?;
                Some(self.finish(plan, id, grow(digger)?, None, Some(&vein.resource.name)))
            });
            self.caves.extend(mine);
        }
    }

    fn natural(&mut self, plan: &Plan, hillsides: &[Hillside]) {
        /// How far from a hillside's place its mouth is looked for.
        const SEARCH_M: f64 = 45.0;
        let mut ranked: Vec<_> =
            hillsides.iter().filter_map(|it| Some((it.fitness(plan)?, it))).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (enough, mut tries) = (self.caves.len() + plan.count, TRIES * plan.count);
        for (_, hillside) in ranked {
            if self.caves.len() == enough || tries == 0 {
                return;
            }
            if !self.has_room(hillside.place_m) {
                continue;
            }
            tries -= 1;
            let id = plan.id.child("hillside", hillside.number);
            let mut dice = mulberry32(!id.seed());
            let mut aside_m = || dice.between(-SEARCH_M, SEARCH_M);
            let places_m = (0..24).map(|_| hillside.place_m + DVec2::new(aside_m(), aside_m()));
            let mouth = Mouth::in_hillside(self.rock, places_m, plan.mouth_m(), [0.14, 0.32]);
            let network = mouth.and_then(|mouth| grow(self.digger(plan, id, &mouth)?));
            let cave = network.map(|network| self.finish(plan, id, network, None, None));
            self.caves.extend(cave);
        }
    }

    fn has_room(&self, place_m: DVec2) -> bool {
        self.caves.iter().all(|cave| cave.nodes[0].floor_m.xz().distance(place_m) >= self.apart_m)
    }

    fn digger<'a>(&'a self, plan: &'a Plan, id: PlaceId, mouth: &Mouth) -> Option<Digger<'a>> {
        let network = Network::new(self.rock, &self.caves, mouth)?;
        Some(Digger { network, plan, dice: mulberry32(id.seed()) })
    }

    fn finish(
        &self,
        plan: &Plan,
        id: PlaceId,
        network: Network,
        owner: Option<&str>,
        resource: Option<&str>,
    ) -> Cave {
        let mut cave = Cave::default();
        (cave.id, cave.kind) = (id, plan.kind);
        cave.name = names::name(plan.row, id, owner, resource, &self.caves);
        cave.resource = resource.map(str::to_owned);
        (cave.nodes, cave.passages) = (network.nodes, network.passages);
        cave
    }
}

/// The whole network, unless the hill has too little room for it.
fn grow(mut digger: Digger) -> Option<Network> {
    let length_m = digger.plan.length_m;
    let loops_m = f64::from(digger.plan.row.loops) * length_m;
    digger.trunk();
    (digger.network.length_m() >= 0.2 * length_m).then_some(())?;
    digger.branch(length_m - loops_m);
    digger.close_loops(loops_m);
    digger.branch(length_m);
    Some(digger.network).filter(|network| network.length_m() >= LEAST_LENGTH * length_m)
}
