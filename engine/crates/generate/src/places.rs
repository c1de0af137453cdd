//! The places stage: sites, then the roads between them, then their streets and buildings.

use std::sync::Arc;

use landloom_base::Key;
use landloom_base::param::Params;
use landloom_world::{Places, World};

use crate::machine::Machine;
use crate::stages::{Order, PLACES};
use crate::worker::{Work, Worker};

/// What is built on a world that has its drainage, climate and waters.
pub fn make<M: Machine>(
    worker: &mut Worker<M>,
    Order { recipe, .. }: Order,
    world: &World,
) -> Work<Option<Arc<Places>>> {
    let Some(climate) = world.climate.as_ref().filter(|_| recipe.settlements.enabled) else {
        return Ok(None);
    };
    let key = Key::builder(PLACES).key(world.surface_key()).key(climate.key);
    let key = key.key(recipe.settlements.key()).key(recipe.roads.key());
    let key = key.number(recipe.seed.into()).finish();
    worker.cached(key, |worker| {
        let places = worker.timed(PLACES, |worker| {
            let mut works = landloom_roads::plan(world, recipe, &|| worker.observer.cancelled());
            worker.proceed()?;
            worker.observer.progress(PLACES, 0.6);
            landloom_towns::lay_out(world, recipe, &mut works);
            worker.proceed()?;
            Ok(Places::new(key, world, works))
        })?;
        let bytes = places.bytes();
        Ok((Some(Arc::new(places)), bytes))
    })
}
