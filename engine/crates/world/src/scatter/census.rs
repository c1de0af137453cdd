//! Counts trees and large rocks, only when someone asks.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::SizeLayer;
use super::chance::hash;
use crate::World;

/// A world of more tiles than this, about 23 km across, is counted on a sample of them.
const MOST_TILES: u64 = 1 << 15;
const SAMPLED_TILES: u64 = 1 << 13;

/// How many trees and large rocks a world holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The trees.
    pub trees: u64,
    /// The large rocks.
    pub large_rocks: u64,
    /// Whether they were counted on a sample of the tiles, as in a world over 23 km across.
    pub is_estimate: bool,
}

impl Census {
    /// Whether a world is small enough to be counted in full. Asking counts nothing.
    pub fn is_exact_for(world: &World) -> bool {
        tiles_of(world) <= MOST_TILES
    }

    /// Trees and large rocks together.
    pub fn total(&self) -> u64 {
        self.trees + self.large_rocks
    }
}

impl World {
    /// Counts the large layer on every core, which takes a second or two. It is then remembered.
    pub fn census(&self) -> Census {
        let Some(scatter) = &self.scatter else { return Census::default() };
        *scatter.census.get_or_init(|| {
            let [first, last] = self.tiles(SizeLayer::Large);
            let one_in =
                if Census::is_exact_for(self) { 1 } else { tiles_of(self) / SAMPLED_TILES };
            let next_row = AtomicUsize::new(0);
            let count = || {
                let mut counts = [0_u64; 2];
                while let row = first.y + next_row.fetch_add(1, Ordering::Relaxed) as i32
                    && row <= last.y
                {
                    let start = first.x + (u64::from(hash(1, 0, row)) % one_in) as i32;
                    for column in (start..=last.x).step_by(one_in as usize) {
                        for found in
                            self.instances_in_tile(SizeLayer::Large, [column, row].into(), 1.0)
                        {
                            let class = scatter.kinds[usize::from(found.kind)].class;
                            counts[usize::from(class != super::InstanceClass::Tree)] += one_in;
                        }
                    }
                }
                counts
            };
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let [trees, large_rocks] = std::thread::scope(|scope| {
                // The calling thread does it all if no other can be started.
                let start = |_| std::thread::Builder::new().spawn_scoped(scope, count).ok();
                let others: Vec<_> = (1..cores).filter_map(start).collect();
                others.into_iter().fold(count(), |[a, b], other| {
                    let [c, d] = other.join().unwrap_or_else(|why| std::panic::resume_unwind(why));
                    [a + c, b + d]
                })
            });
            Census { trees, large_rocks, is_estimate: one_in > 1 }
        })
    }
}

fn tiles_of(world: &World) -> u64 {
    let [first, last] = world.tiles(SizeLayer::Large);
    (last - first + 1).as_u64vec2().element_product()
}
