//! The meshes that one view holds of one world's structures. Workers make them.

use std::sync::Arc;

use glam::DVec3;
use landloom_base::Key;
use landloom_gpu::Gpu;
use landloom_world::Places;
use wgpu::BufferUsages;

use super::LEVELS;
use super::geometry::{Geometry, Packed};
use super::list::Reach;
use super::survey::Survey;
use crate::plants::workers::{Task, Workers};
use crate::plumbing::upload;

/// A level is made this far beyond its reach, so that it is ready in time, and kept this far.
const MADE_WITHIN: f64 = 1.2;
const KEPT_WITHIN: f64 = 1.6;
/// A live frame stops uploading once it is past this.
const BYTES_A_FRAME: usize = 2 << 20;
/// More orders than this would only be replaced before they were begun.
const MOST_ORDERS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Survey,
    Bundle { level: usize, index: usize },
}

enum Made {
    Survey(Survey),
    Bundle(Packed),
}

pub struct Store {
    /// That of the places that it shows.
    pub key: Key,
    /// Empty until a worker has made it.
    pub survey: Arc<Survey>,
    /// The survey's sites and its sparks.
    pub buffers: Option<[wgpu::Buffer; 2]>,
    /// By level and bundle.
    pub held: [Vec<Option<Geometry>>; LEVELS],
    /// A bit for each stuff whose texture it has needed. The last level needs none.
    pub stuffs: u32,
    /// Changes whenever a mesh comes or goes.
    pub version: u64,
    /// Whether it holds all that it wants.
    pub is_settled: bool,
    workers: Workers<Order, Made>,
}

impl Store {
    pub fn new(places: &Arc<Places>) -> Self {
        let (mut workers, surveyed) = (Workers::new(), Arc::clone(places));
        let task = move || Made::Survey(Survey::of(&surveyed.works().structures));
        workers.order(vec![(Order::Survey, Box::new(task) as Task<Made>)]);
        Self {
            key: places.key(),
            survey: Arc::default(),
            buffers: None,
            held: Default::default(),
            stuffs: 0,
            version: 0,
            is_settled: false,
            workers,
        }
    }

    /// Whether every structure can be drawn, at least coarsely.
    pub fn is_whole(&self) -> bool {
        self.buffers.is_some() && self.held[LEVELS - 1].iter().all(Option::is_some)
    }

    /// Takes in what is ready, and orders what an eye lacks. With `waits`, until it lacks nothing.
    pub fn update(&mut self, gpu: &Gpu, eye: DVec3, reach: &Reach, waits: bool) {
        self.collect(gpu, BYTES_A_FRAME);
        loop {
            self.is_settled = self.buffers.is_some() && self.order(eye, reach);
            if self.is_settled || !waits {
                return;
            }
            self.workers.finish();
            self.collect(gpu, usize::MAX);
        }
    }

    fn collect(&mut self, gpu: &Gpu, most_bytes: usize) {
        let mut bytes = 0;
        while bytes < most_bytes
            && let Some(made) = self.workers.collect(1).pop()
        {
            self.version += 1;
            match made {
                (Order::Bundle { level, index }, Made::Bundle(packed)) => {
                    bytes += packed.bytes();
                    self.stuffs |= if level < LEVELS - 1 { packed.stuffs } else { 0 };
                    self.held[level][index] = Some(Geometry::upload(gpu, packed));
                }
                (_, Made::Survey(survey)) => {
                    self.buffers = Some(buffers_of(gpu, &survey));
                    self.held =
                        survey.bundles.each_ref().map(|it| it.iter().map(|_| None).collect());
                    self.survey = Arc::new(survey);
                }
                (Order::Survey, Made::Bundle(_)) => unreachable!("a survey's task gives a survey"),
            }
        }
    }

    /// Drops what is far behind, and says whether nothing had to be ordered.
    fn order(&mut self, eye: DVec3, reach: &Reach) -> bool {
        let mut lacking = Vec::new();
        for (level, (bundles, held)) in self.survey.bundles.iter().zip(&mut self.held).enumerate() {
            for (index, (bundle, held)) in bundles.iter().zip(held).enumerate() {
                // The last level has no end, so it is wanted everywhere, and first.
                let way = bundle.distance_m(eye).max(0.0) / reach.end_m(level);
                if way < MADE_WITHIN && held.is_none() {
                    lacking.push((way, level, index));
                } else if way > KEPT_WITHIN && held.take().is_some() {
                    self.version += 1;
                }
            }
        }
        lacking.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        let tasks = lacking.iter().take(MOST_ORDERS).map(|&(_, level, index)| {
            let survey = Arc::clone(&self.survey);
            let task = move || Made::Bundle(Packed::of(&survey, level, index));
            (Order::Bundle { level, index }, Box::new(task) as Task<Made>)
        });
        self.workers.order(tasks.collect());
        lacking.is_empty()
    }
}

/// Each has a spare item, since an empty buffer cannot be bound.
pub fn buffers_of(gpu: &Gpu, survey: &Survey) -> [wgpu::Buffer; 2] {
    fn padded<T: bytemuck::Pod>(gpu: &Gpu, label: &str, items: &[T]) -> wgpu::Buffer {
        upload::filled(gpu, label, &[items, &[T::zeroed()]].concat(), BufferUsages::STORAGE)
    }
    [padded(gpu, "sites", &survey.sites), padded(gpu, "sparks", &survey.sparks)]
}
