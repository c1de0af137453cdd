//! The drainage stage.

use std::sync::Arc;

use landloom_base::Key;
use landloom_hydro::{DrainageRules, Drained};
use landloom_world::{Drainage, Ground};

use crate::machine::Machine;
use crate::stages::{DRAINAGE, Order};
use crate::worker::{Work, Worker};

/// The least lake is a square this share of the world's side across.
const LEAST_LAKE_WIDTH: f64 = 1.0 / 200.0;
/// The least lake's depth, as a share of the land's relief. Real files have a deeper one: their
/// errors dam every canyon.
const LEAST_LAKE_DEPTH: f32 = 0.0005;
const LEAST_IMPORTED_LAKE_DEPTH: f32 = 0.015;

/// Drains `ground`, and caches the result if it is to be kept.
pub fn drain<M: Machine>(
    worker: &mut Worker<M>,
    order: Order,
    ground: &Ground,
    keep: bool,
) -> Work<Arc<Drainage>> {
    let key = Key::builder(DRAINAGE).key(ground.key).key(worker.machine.flow_key()).finish();
    let make = |worker: &mut Worker<M>| {
        let rules = rules(order, ground);
        let Drained { filled_m, direction, flow, water_m, lakes } =
            worker.proceed()?.drain(&ground.height_m, &rules)?;
        Ok(Arc::new(Drainage::new(key, filled_m, direction, flow, water_m, lakes)))
    };
    if !keep {
        return make(worker);
    }
    worker.cached(key, |worker| {
        worker.observer.progress(DRAINAGE, 0.0);
        let made = worker.timed(DRAINAGE, make)?;
        let bytes = made.filled_m.bytes() * 3 + made.direction.bytes();
        Ok((made, bytes))
    })
}

fn rules(order: Order, ground: &Ground) -> DrainageRules {
    let relief_m = ground.max_m - ground.sea_level_m.unwrap_or(f32::MIN).max(ground.min_m);
    let depth = order.elevation.map_or(LEAST_LAKE_DEPTH, |_| LEAST_IMPORTED_LAKE_DEPTH);
    let samples = ground.layout.samples() as f64 * LEAST_LAKE_WIDTH * LEAST_LAKE_WIDTH;
    DrainageRules {
        spacing_m: ground.layout.spacing_m,
        sea_level_m: ground.sea_level_m,
        min_lake_depth_m: (relief_m * depth).max(f32::MIN_POSITIVE),
        min_lake_samples: (samples as u32).max(2),
    }
}
