//! The waters stage: rivers, lakes and the shoreline. `docs/water.md` explains it.

mod confluence;
mod course;
mod distance;
mod lakes;
mod network;
mod profile;
mod series;
mod site;

use std::sync::Arc;

use landloom_base::Key;
use landloom_base::param::Params;
use landloom_world::{Climate, Drainage, Ground, Waters};

use crate::machine::Machine;
use crate::stages::{Order, WATERS};
use crate::worker::{Work, Worker};
use confluence::Rivers;
pub use lakes::Lakes;
use site::Site;
pub use site::is_buried;

pub fn make<M: Machine>(
    worker: &mut Worker<M>,
    order: Order,
    ground: &Ground,
    drainage: &Drainage,
    climate: &Climate,
) -> Work<Arc<Waters>> {
    let recipe = order.recipe;
    let key = Key::builder(WATERS).key(drainage.key).key(climate.key).key(recipe.water.key());
    let key = key.number(recipe.seed.into()).finish();
    worker.cached(key, |worker| {
        worker.observer.progress(WATERS, 0.0);
        let waters = worker.timed(WATERS, |worker| {
            worker.proceed()?;
            let site = Site::new(order, ground, drainage, climate);
            let mut rivers = Rivers::new(&site);
            for reach in network::trace(&site) {
                worker.proceed()?;
                rivers.add(reach);
            }
            let (rivers, lakes) = (rivers.finish(), site.lakes.describe(ground, drainage));
            worker.proceed()?;
            let distances = distance::measure(ground, drainage, &rivers);
            let limit_m =
                if recipe.water.carve { profile::carve_limit_m(ground, &rivers) } else { 0.0 };
            Ok(Waters::new(key, ground.layout, rivers, lakes, distances, limit_m))
        })?;
        let bytes = waters.bytes();
        Ok((Arc::new(waters), bytes))
    })
}
