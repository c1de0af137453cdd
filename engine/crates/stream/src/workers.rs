//! Makes tiles in the background.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use glam::DVec2;
use landloom_base::Key;
use landloom_world::World;

use crate::cache::Place;
use crate::tile::Tile;

const MOST_THREADS: usize = 8;
/// Making stops while this many tiles wait to be collected, which bounds the memory they take.
const MOST_UNCOLLECTED: usize = 256;

/// A tile to make.
#[derive(Clone, Copy)]
pub struct Job {
    pub place: Place,
    pub surface: Key,
    pub step_cells: DVec2,
}

#[derive(Default)]
struct State {
    world: Option<World>,
    /// Most urgent last.
    queue: Vec<Job>,
    /// The places being made, or made and not yet collected.
    begun: HashSet<Place>,
    made: Vec<(Job, thread::Result<Tile>)>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    ordered: Condvar,
    finished: Condvar,
}

type Guard<'a> = MutexGuard<'a, State>;

impl Shared {
    fn lock(&self) -> Guard<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the most urgent tile, or else waits for `idle`.
    fn work<'a>(&'a self, mut state: Guard<'a>, idle: &Condvar) -> Guard<'a> {
        let job = if state.made.len() < MOST_UNCOLLECTED { state.queue.pop() } else { None };
        let Some((job, world)) = job.zip(state.world.clone()) else {
            return idle.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        // Workers wake each other, so that the thread that draws pays for only one.
        if !state.queue.is_empty() {
            self.ordered.notify_one();
        }
        state.begun.insert(job.place);
        drop(state);
        // A panic is handed to whoever collects the tile, who would otherwise wait for ever.
        let make = || Tile::make(&world, job.step_cells, job.place.hex);
        let tile = catch_unwind(AssertUnwindSafe(make));
        let mut state = self.lock();
        state.made.push((job, tile));
        self.finished.notify_one();
        state
    }
}

/// The threads start with the first job, and end when this is dropped.
#[derive(Default)]
pub struct Workers {
    shared: Arc<Shared>,
    started: bool,
}

impl Workers {
    /// Replaces whatever has not been begun with `jobs`, most urgent first.
    pub fn order(&mut self, world: &World, mut jobs: Vec<Job>) {
        let has_work = !jobs.is_empty();
        let mut state = self.shared.lock();
        jobs.retain(|job| !state.begun.contains(&job.place));
        jobs.reverse();
        (state.world, state.queue) = (has_work.then(|| world.clone()), jobs);
        drop(state);
        if has_work {
            self.start();
            self.shared.ordered.notify_one();
        }
    }

    fn start(&mut self) {
        if std::mem::replace(&mut self.started, true) {
            return;
        }
        // One core is left for the thread that draws.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..(cores - 1).clamp(1, MOST_THREADS) {
            let shared = Arc::clone(&self.shared);
            thread::spawn(move || {
                let mut state = shared.lock();
                while !state.closed {
                    state = shared.work(state, &shared.ordered);
                }
            });
        }
    }

    pub fn cancel(&self) {
        let mut state = self.shared.lock();
        (state.world, state.queue) = (None, Vec::new());
    }

    /// Up to `most` finished tiles, each with its rank, lowest first. Those with none are dropped.
    pub fn collect(&self, most: usize, ranks: &HashMap<Place, usize>) -> Vec<(usize, Job, Tile)> {
        let mut state = self.shared.lock();
        let rank = |job: &Job| ranks.get(&job.place).copied();
        state.made.sort_by_cached_key(|(job, _)| rank(job));
        let unwanted = state.made.partition_point(|(job, _)| rank(job).is_none());
        let count = unwanted.saturating_add(most).min(state.made.len());
        let made: Vec<_> = state.made.drain(..count).collect();
        for (job, _) in &made {
            state.begun.remove(&job.place);
        }
        drop(state);
        let unwound =
            |tile: thread::Result<Tile>| tile.unwrap_or_else(|panic| resume_unwind(panic));
        made.into_iter().filter_map(|(job, tile)| Some((rank(&job)?, job, unwound(tile)))).collect()
    }

    /// Makes tiles on this thread too, until all are made or no more can wait to be collected.
    pub fn help(&self) {
        let mut state = self.shared.lock();
        while state.made.len() < MOST_UNCOLLECTED
            && (!state.queue.is_empty() || state.begun.len() > state.made.len())
        {
            state = self.shared.work(state, &self.shared.finished);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.ordered.notify_all();
    }
}
