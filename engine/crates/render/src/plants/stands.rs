//! The pool of plants on the GPU, and the stands that fill it.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;
use landloom_base::Key;
use landloom_gpu::Gpu;
use landloom_world::{Scatter, World};
use wgpu::BufferUsages;

use super::Plant;
use super::blocks::{PAGE_PLANTS, Planted};
use super::catalogue::Catalogue;
use super::listing::{Listing, Stand};
use super::reach::{self, Plot, Wanted};
use super::sowing::{Presence, Sown};
use super::workers::{Task, Workers};
use crate::plumbing::upload;
use crate::shadows::Cascade;
use crate::sight::Sight;

/// A million plants, in 32 MiB.
pub const POOL_PAGES: usize = 16_384;
/// A live frame takes in no more stands than this, of up to 100 KiB each.
const STANDS_A_FRAME: usize = 24;
/// A stand that has not been wanted for this many frames is let go.
const FRAMES_KEPT: u64 = 2000;
/// How long plants take to grow in, or to go.
const FADE_S: f32 = 0.35;

pub struct Stands {
    pub pool: wgpu::Buffer,
    /// From 0, while the world has no plants on show, to 1.
    pub shown: f32,
    /// Count the changes to the world's plants, and to a game's.
    pub version: u64,
    pub added_version: u64,
    pub is_settled: bool,
    capacity: usize,
    free: Vec<u16>,
    held: HashMap<Plot, Stand>,
    /// A game's plants, and the box round their feet.
    added: Option<(Vec<Plant>, Stand, [DVec3; 2])>,
    /// The ground that all of them stand on.
    surface: Option<Key>,
    workers: Workers<(Plot, Key), Sown>,
    frame: u64,
}

impl Stands {
    pub fn new(gpu: &Gpu, capacity: usize) -> Self {
        let bytes = capacity * PAGE_PLANTS * size_of::<Planted>();
        Self {
            pool: upload::buffer(gpu, "plants", bytes, BufferUsages::STORAGE),
            shown: 0.0,
            version: 0,
            added_version: 0,
            is_settled: true,
            capacity,
            free: (0..capacity as u16).rev().collect(),
            held: HashMap::new(),
            added: None,
            surface: None,
            workers: Workers::new(),
            frame: 0,
        }
    }

    /// Streams what is in range, and lists what may be drawn. Only a picture waits.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        sight: &Sight,
        cascades: &[Cascade],
        catalogue: &Catalogue,
        elapsed_s: f32,
    ) -> Listing {
        let (scene, waits) = (sight.scene, sight.is_picture);
        let step = if waits { 1.0 } else { elapsed_s / FADE_S };
        let scatter = super::scatter_of(scene);
        self.frame += 1;
        let surface = Some(scene.world.surface_key());
        if std::mem::replace(&mut self.surface, surface) != surface {
            self.shown = 0.0;
            self.free.extend(self.added.take().into_iter().flat_map(|(_, stand, _)| stand.pages));
            self.release(|_| true);
        }
        self.shown = (self.shown + if scatter.is_some() { step } else { -step }).clamp(0.0, 1.0);
        let (frame, is_gone) = (self.frame, scatter.is_none() && self.shown == 0.0);
        self.release(|stand| is_gone || stand.last_wanted + FRAMES_KEPT < frame);

        let looks_around = !gpu.is_software() && !waits;
        let mut wanted =
            if is_gone { vec![] } else { reach::wanted(sight, cascades, looks_around) };
        self.add(gpu, scene.world, scene.plants, catalogue);
        self.keep_what_fits(&mut wanted);
        self.order(scene.world, scatter, &wanted, catalogue);
        if waits {
            self.workers.finish();
        }
        let mut made = self.workers.collect(if waits { usize::MAX } else { STANDS_A_FRAME });
        made.retain(|&((_, key), _)| scatter.is_some_and(|scatter| scatter.key == key));
        // If they do not all fit, the same ones are left out every time.
        made.sort_by_cached_key(|((plot, _), _)| wanted.iter().position(|it| it.plot == *plot));
        for ((plot, source), sown) in made {
            let old = self.held.remove(&plot);
            let shown = old.as_ref().filter(|old| old.is_held()).map_or(0.0, |old| old.shown);
            self.free.extend(old.into_iter().flat_map(|old| old.pages));
            let stand = Stand { source: Some(source), shown, ..self.store(gpu, sown) };
            self.held.insert(plot, stand);
            self.version += 1;
        }

        let showings = vec![Default::default(); catalogue.names.len()];
        let mut listing = Listing { pages: Vec::new(), showings };
        if let Some((_, stand, [low, high])) = &self.added {
            // No plant stands further than this out of the box round their feet.
            const OVERHANG_M: f64 = 200.0;
            let (views, distance_m) =
                reach::views_of(sight, cascades, low - OVERHANG_M, high + OVERHANG_M);
            listing.add(stand, views, distance_m, 1.0);
        }
        self.is_settled = self.shown == f32::from(u8::from(scatter.is_some()));
        wanted.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        for Wanted { plot, distance_m, views } in wanted {
            let Some(stand) = self.held.get_mut(&plot).filter(|stand| stand.is_held()) else {
                self.is_settled &= views == 0 || waits;
                continue;
            };
            stand.shown = (stand.shown + step).min(1.0);
            if views != 0 {
                self.is_settled &= stand.shown == 1.0 && stand.source == scatter.map(|it| it.key);
                listing.add(stand, views, distance_m, stand.shown * self.shown);
            }
        }
        listing
    }

    /// The species among a game's plants.
    pub fn added(&self) -> &[Presence] {
        self.added.as_ref().map_or(&[], |(_, stand, _)| &stand.present)
    }

    fn release(&mut self, goes: impl Fn(&Stand) -> bool) {
        let gone = self.held.extract_if(|_, stand| goes(stand));
        self.free.extend(gone.flat_map(|(_, stand)| stand.pages));
    }

    /// Cuts the list where the pool would overflow, and marks the rest as wanted.
    fn keep_what_fits(&mut self, wanted: &mut Vec<Wanted>) {
        let mut room = self.capacity - self.added.as_ref().map_or(0, |added| added.1.pages.len());
        let mut fitting = 0;
        for Wanted { plot, .. } in &*wanted {
            if let Some(stand) = self.held.get_mut(plot) {
                let Some(left) = room.checked_sub(stand.pages_needed()) else { break };
                (room, stand.last_wanted) = (left, self.frame);
            }
            fitting += 1;
        }
        wanted.truncate(fitting);
    }

    fn order(
        &mut self,
        world: &World,
        scatter: Option<&Scatter>,
        wanted: &[Wanted],
        catalogue: &Catalogue,
    ) {
        let Some(scatter) = scatter else { return self.workers.order(Vec::new()) };
        let is_fresh = |stand: &Stand| stand.is_held() && stand.source == Some(scatter.key);
        let (mut shared, variants) = (None, catalogue.variants);
        let missing = wanted.iter().filter(|it| !self.held.get(&it.plot).is_some_and(is_fresh));
        let tasks = missing.map(|&Wanted { plot, .. }| {
            let shared = Arc::clone(shared.get_or_insert_with(|| {
                let species = scatter.kinds.iter().map(|kind| catalogue.place_of(&kind.species));
                Arc::new((world.clone(), species.collect::<Vec<_>>()))
            }));
            let task = move || Sown::of_plot(&shared.0, plot, &shared.1, variants);
            ((plot, scatter.key), Box::new(task) as Task<Sown>)
        });
        let tasks = tasks.collect();
        self.workers.order(tasks);
    }

    /// Stores a game's plants, if they have changed. They may take half of the pool.
    fn add(&mut self, gpu: &Gpu, world: &World, plants: &[Plant], catalogue: &Catalogue) {
        let sound = plants.iter().filter(|plant| plant.is_sound());
        let sound = sound.take(self.capacity * PAGE_PLANTS / 2);
        if sound.clone().eq(self.added.iter().flat_map(|(held, ..)| held)) {
            return;
        }
        self.free.extend(self.added.take().into_iter().flat_map(|(_, stand, _)| stand.pages));
        let plants: Vec<_> = sound.cloned().collect();
        let bounds = plants.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], plant| {
            [low.min(plant.position), high.max(plant.position)]
        });
        let sown = Sown::of_plants(world, &plants, &catalogue.names, catalogue.variants);
        self.added = Some((plants, self.store(gpu, sown), bounds));
        self.added_version += 1;
    }

    /// Makes room by letting go of the stands that were wanted longest ago.
    fn store(&mut self, gpu: &Gpu, Sown { plants, present }: Sown) -> Stand {
        let needed = plants.len().div_ceil(PAGE_PLANTS);
        while self.free.len() < needed {
            let filled = self.held.values().filter(|stand| !stand.pages.is_empty());
            let oldest = filled.map(|stand| stand.last_wanted).min().filter(|&at| at < self.frame);
            let Some(oldest) = oldest else { break };
            self.release(|stand| stand.last_wanted == oldest && !stand.pages.is_empty());
        }
        let first = self.free.len().checked_sub(needed).unwrap_or(self.free.len());
        let mut pages = self.free.split_off(first);
        pages.sort_unstable();
        let mut rest = plants.as_slice();
        for run in pages.chunk_by(|a, b| a + 1 == *b) {
            let (these, later) = rest.split_at(rest.len().min(run.len() * PAGE_PLANTS));
            let offset = usize::from(run[0]) * PAGE_PLANTS * size_of::<Planted>();
            upload::write(gpu, &self.pool, offset as u64, bytemuck::cast_slice(these));
            rest = later;
        }
        let count = plants.len();
        Stand { source: None, count, pages, present, shown: 1.0, last_wanted: self.frame }
    }
}
