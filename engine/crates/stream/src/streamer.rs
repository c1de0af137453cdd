//! A frame of streaming.

use crate::cache::{Cache, Entry, Place};
use crate::hex::Hex;
use crate::plan::{Need, Plan, Viewpoint, Want};
use crate::tile::{MOST_BASE_M, Texel, Tile};
use crate::workers::{Job, Workers};

/// A ring's pages wrap round a square this many hexes wide, which is wider than the ring.
pub const PAGES_A_SIDE: usize = 64;
/// The slot that holds the roughness map. No tile has it, so a page of zero means no tile.
const ROUGHNESS_SLOT: usize = 0;
/// A page has 14 bits for its slot.
const MOST_SLOTS: usize = 1 << 14;
/// The tiles that one live frame may store.
pub const TILES_A_FRAME: usize = 16;
const FADE_S: f32 = 0.35;
/// However slow the frames, a fade takes this many.
const FEWEST_FADE_FRAMES: f32 = 6.0;
/// An unwanted tile is evicted once the camera has moved this share of its ring's range.
pub const EVICTION_SHARE: f64 = 0.5;

/// How a frame treats tiles that are not there yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// Stores a few of those that are ready, and fades them in.
    Live {
        /// The time since the last frame.
        seconds: f32,
    },
    /// Stores all that are ready, and shows them at once.
    Ready,
    /// Waits for all that the picture shows, so that it depends on nothing that came before.
    Complete,
}

/// The state of the tiles after a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StreamStats {
    /// The tiles that the picture shows.
    pub in_view: usize,
    /// Those of them that are still being made. A coarser ring stands in.
    pub waiting: usize,
    /// Those of them that are fading in.
    pub fading: usize,
    /// The tiles in the cache.
    pub cached: usize,
    /// The most that its budget allows.
    pub capacity: usize,
    /// The tiles that this frame stored.
    pub stored: usize,
}

impl StreamStats {
    /// Whether drawing the same scene again would give the same picture.
    pub fn is_settled(&self) -> bool {
        self.waiting + self.fading == 0
    }
}

/// Keeps the tiles round a camera in a fixed number of slots.
pub struct Streamer {
    cache: Cache,
    workers: Workers,
    plan: Option<Plan>,
    pages: Vec<u32>,
    frame: u64,
}

impl Streamer {
    /// A streamer with nothing loaded.
    pub fn new(slots: usize) -> Self {
        let cache = Cache::new(ROUGHNESS_SLOT + 1..slots.min(MOST_SLOTS));
        Self { cache, workers: Workers::default(), plan: None, pages: Vec::new(), frame: 0 }
    }

    /// For each ring, a square of pages by `r` and then `q`. From its lowest bit a page holds the
    /// slot (14 bits), how far the tile has faded in (6), and its base in metres plus 2047 (12).
    /// Only tiles in view have one.
    pub fn pages(&self) -> &[u32] {
        &self.pages
    }

    /// Drops the work that has not been begun.
    pub fn rest(&mut self) {
        self.workers.cancel();
    }

    /// Brings the tiles up to date for a frame. `store` is given each slot that changes, and its
    /// new texels.
    pub fn update(
        &mut self,
        view: &Viewpoint,
        pace: Pace,
        store: &mut dyn FnMut(usize, &[Texel]),
    ) -> StreamStats {
        self.frame += 1;
        let mut wants = self.plan_for(view, store).wants(view);
        wants.retain(|want| pace != Pace::Complete || want.need == Need::Now);
        wants.truncate(self.cache.capacity());

        let (mut jobs, mut stored) = (self.claim(view, &wants), 0);
        self.cache.evict_left_behind(view.eye);
        loop {
            let most = if matches!(pace, Pace::Live { .. }) { TILES_A_FRAME } else { usize::MAX };
            stored += self.receive(view, &mut jobs, most, store);
            self.workers.order(view.world, jobs.iter().map(|&(job, _)| job).collect());
            if pace != Pace::Complete || jobs.is_empty() {
                break;
            }
            self.workers.help();
        }
        StreamStats { stored, ..self.show(view, &wants, pace) }
    }

    fn plan_for(&mut self, view: &Viewpoint, store: &mut dyn FnMut(usize, &[Texel])) -> &mut Plan {
        self.plan.take_if(|plan| plan.ground != view.world.ground.key);
        self.plan.get_or_insert_with(|| {
            let plan = Plan::new(&view.world.ground);
            store(ROUGHNESS_SLOT, &plan.roughness.texels());
            plan
        })
    }

    /// Marks the tiles that are there as wanted, and lists those that are not.
    fn claim(&mut self, view: &Viewpoint, wants: &[Want]) -> Vec<(Job, Need)> {
        let (surface, mut jobs) = (view.world.surface_key(), Vec::new());
        for want in wants {
            let place = place_of(view, want);
            let entry = self.cache.entries.get_mut(&place);
            let made_for = entry.map(|entry| {
                entry.wanted = (self.frame, view.eye);
                entry.kept_within_m = EVICTION_SHARE * view.rings.get(want.ring).range_m;
                entry.surface
            });
            if made_for != Some(surface) {
                let step_cells = view.rings.step_cells(want.ring);
                jobs.push((Job { place, surface, step_cells }, want.need));
            }
        }
        jobs
    }

    /// Stores up to `most` finished tiles, strikes them off `jobs`, and counts them.
    fn receive(
        &mut self,
        view: &Viewpoint,
        jobs: &mut Vec<(Job, Need)>,
        most: usize,
        store: &mut dyn FnMut(usize, &[Texel]),
    ) -> usize {
        let ranks = jobs.iter().enumerate().map(|(rank, (job, _))| (job.place, rank)).collect();
        let made = self.workers.collect(most, &ranks);
        self.cache.make_room(made.len(), self.frame);
        let mut done = vec![false; jobs.len()];
        for (index, Job { place, surface, .. }, Tile { base_m, texels }) in &made {
            let (wanted, need) = jobs[*index];
            let old = self.cache.entries.get(place).map(|old| (old.slot, old.shown));
            // What arrives before it is seen has no need to fade.
            let new = || Some((self.cache.take_slot()?, if need == Need::Now { 0.0 } else { 1.0 }));
            let Some((slot, shown)) = old.or_else(new) else { continue };
            store(slot, texels);
            let entry = Entry {
                slot,
                surface: *surface,
                base_m: *base_m,
                shown,
                wanted: (self.frame, view.eye),
                kept_within_m: EVICTION_SHARE * view.rings.get(place.ring).range_m,
            };
            self.cache.entries.insert(*place, entry);
            done[*index] = *surface == wanted.surface;
        }
        let mut done = done.into_iter();
        jobs.retain(|_| done.next() != Some(true));
        made.len()
    }

    /// Advances the fades, and writes the pages.
    fn show(&mut self, view: &Viewpoint, wants: &[Want], pace: Pace) -> StreamStats {
        let fade = match pace {
            Pace::Live { seconds } => (seconds / FADE_S).min(1.0 / FEWEST_FADE_FRAMES),
            Pace::Ready | Pace::Complete => 1.0,
        };
        self.pages.clear();
        self.pages.resize(view.rings.count * PAGES_A_SIDE * PAGES_A_SIDE, 0);
        let (cached, capacity) = (self.cache.entries.len(), self.cache.capacity());
        let mut stats = StreamStats { cached, capacity, ..StreamStats::default() };
        let surface = view.world.surface_key();
        for want in wants.iter().take_while(|want| want.need == Need::Now) {
            stats.in_view += 1;
            let Some(entry) = self.cache.entries.get_mut(&place_of(view, want)) else {
                stats.waiting += 1;
                continue;
            };
            entry.shown = (entry.shown + fade).min(1.0);
            stats.waiting += usize::from(entry.surface != surface);
            stats.fading += usize::from(entry.shown < 1.0);
            let (shown, base) = ((entry.shown * 63.0) as u32, (entry.base_m + MOST_BASE_M) as u32);
            self.pages[page_index(want.ring, want.hex)] =
                entry.slot as u32 | (shown << 14) | (base << 20);
        }
        stats
    }
}

fn place_of(view: &Viewpoint, want: &Want) -> Place {
    Place { ground: view.world.ground.key, ring: want.ring, hex: want.hex }
}

pub fn page_index(ring: usize, hex: Hex) -> usize {
    let wrapped = |along: i32| along.rem_euclid(PAGES_A_SIDE as i32) as usize;
    (ring * PAGES_A_SIDE + wrapped(hex.r)) * PAGES_A_SIDE + wrapped(hex.q)
}
