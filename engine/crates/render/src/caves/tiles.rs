//! The tiles of caves that are on the GPU, and which are wanted there.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec3, IVec2};
use landloom_base::Key;
use landloom_caves::{Dressed, Interior, Light, Stuff};
use landloom_gpu::Gpu;
use landloom_world::{Hollow, World};
use wgpu::BufferUsages;

use crate::plants::workers::{Task, Workers};
use crate::plumbing::upload;

/// From outside, a cave is drawn for each of these distances in from its portal, while the camera
/// is within the distance beside it.
const SHOWN_M: [[f64; 2]; 3] = [[80.0, 70.0], [40.0, 220.0], [20.0, 700.0]];
/// From inside, it is drawn this far from the camera. Its haze hides the rest.
const WITHIN_M: f64 = 170.0;
/// What is no longer wanted stays until the camera has gone this much further.
const SLACK_M: f64 = 60.0;
const MOST_UPLOADS_A_FRAME: usize = 3;

/// A cave's number, and a tile's column and row.
pub type TileId = (usize, [i32; 2]);

pub struct Tile {
    /// Its vertices, and then its indices.
    pub buffer: wgpu::Buffer,
    pub vertex_bytes: u64,
    /// The indices of each of [`Dressed::layers`].
    pub layers: [Range<u32>; 4],
    pub origin: DVec3,
    pub bounds_m: [DVec3; 2],
    pub lights: Vec<Light>,
    pub has_water: bool,
}

/// A cave that the camera is in or near.
pub struct Near {
    pub interior: Arc<Interior>,

    /// Whether all of the rock round its mouth is on the GPU, so that the ground can be cut.
    pub has_mouth: bool,
    /// The box round that rock.
    mouth_m: [DVec3; 2],
    boxes: Vec<(IVec2, [DVec3; 2])>,
}

pub struct Tiles {
    key: Option<Key>,
    pub caves: BTreeMap<usize, Near>,
    /// `None` for one that turned out to be empty.
    held: BTreeMap<TileId, Option<Tile>>,
    /// This frame's, nearest first.
    wanted: Vec<TileId>,
    workers: Workers<(Key, TileId), Dressed>,
}

impl Tiles {
    pub fn new() -> Self {
        let (caves, held, wanted) = Default::default();
        Self { key: None, caves, held, wanted, workers: Workers::new() }
    }

    /// Those that are wanted and ready, nearest first.
    pub fn shown(&self) -> impl Iterator<Item = (TileId, &Tile)> {
        self.wanted.iter().filter_map(|id| Some((*id, self.get(id)?)))
    }

    pub fn get(&self, id: &TileId) -> Option<&Tile> {
        self.held.get(id)?.as_ref()
    }

    pub fn is_settled(&self) -> bool {
        self.wanted.iter().all(|id| self.held.contains_key(id))
    }

    /// Wants nothing, and keeps what it has.
    pub fn rest(&mut self) {
        self.wanted.clear();
        self.caves.values_mut().for_each(|cave| cave.has_mouth = false);
    }

    /// Orders what the eye needs, which is in the cave `within`, and takes in what is ready.
    pub fn follow(
        &mut self,
        gpu: &Gpu,
        world: &World,
        eye: DVec3,
        within: Option<usize>,
        waits: bool,
    ) {
        let key = world.underground.as_ref().map(|underground| underground.key());
        if std::mem::replace(&mut self.key, key) != key {
            (self.caves, self.held) = Default::default();
        }
        let (mut wanted, mut kept) = (Vec::new(), Vec::new());
        for (number, hollow) in world.underground.iter().flat_map(|it| it.hollows()) {
            let portal = hollow.mouth.portal.floor_m;
            let is_within = within == Some(number);
            if !is_within && eye.distance(portal) > SHOWN_M[2][1] + SLACK_M {
                self.caves.remove(&number);
                continue;
            }
            let cave = self.caves.entry(number).or_insert_with(|| Near::new(hollow));
            for &(tile, bounds_m) in &cave.boxes {
                let (id, away_m) = ((number, tile.to_array()), distance_m(bounds_m, eye));
                let in_m = if touches(bounds_m, cave.mouth_m) {
                    0.0
                } else {
                    distance_m(bounds_m, portal)
                };
                let is_needed = |slack_m: f64| {
                    let shows = |&[deep_m, far_m]: &[f64; 2]| {
                        in_m < deep_m && eye.distance(portal) < far_m + slack_m
                    };
                    SHOWN_M.iter().any(shows) || (is_within && away_m < WITHIN_M + slack_m)
                };
                wanted.extend(is_needed(0.0).then_some((away_m, id)));
                kept.extend(is_needed(SLACK_M).then_some(id));
            }
        }
        wanted.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.wanted = wanted.into_iter().map(|(_, id)| id).collect();
        kept.sort_unstable();
        self.held.retain(|id, _| kept.binary_search(id).is_ok());
        let Some(key) = key else { return };

        let task = |&(cave, tile): &TileId| {
            let interior = Arc::clone(&self.caves[&cave].interior);
            let task: Task<Dressed> = Box::new(move || interior.dressed(tile.into()));
            ((key, (cave, tile)), task)
        };
        let missing = self.wanted.iter().filter(|id| !self.held.contains_key(id));
        self.workers.order(missing.map(task).collect());
        if waits {
            self.workers.finish();
        }
        let most = if waits { usize::MAX } else { MOST_UPLOADS_A_FRAME };
        for ((_, id), dressed) in self.workers.collect(most).into_iter().filter(|it| it.0.0 == key)
        {
            self.held.insert(id, Tile::new(gpu, dressed));
        }
        for (&number, cave) in &mut self.caves {
            let mouth_m = cave.mouth_m;
            let mut round_it =
                cave.boxes.iter().filter(|(_, bounds_m)| touches(*bounds_m, mouth_m));
            cave.has_mouth = round_it.all(|(tile, _)| {
                let id = (number, tile.to_array());
                self.held.contains_key(&id) && self.wanted.contains(&id)
            });
        }
    }
}

impl Near {
    fn new(hollow: &Arc<Hollow>) -> Self {
        let interior = Interior::new(hollow);
        Self {
            boxes: interior.tiles(),
            interior: Arc::new(interior),
            has_mouth: false,
            mouth_m: hollow.mouth.bounds_m(),
        }
    }
}

impl Tile {
    fn new(gpu: &Gpu, dressed: Dressed) -> Option<Self> {
        let Dressed { origin, vertices, layers, lights, .. } = dressed;
        let points = vertices.iter().map(|vertex| origin + vertex.position_m.as_dvec3());
        let bounds_m = points.map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let (mut bytes, mut end) = (bytemuck::cast_slice::<_, u8>(&vertices).to_vec(), 0);
        let vertex_bytes = bytes.len() as u64;
        let layers = layers.map(|indices| {
            bytes.extend_from_slice(bytemuck::cast_slice(&indices));
            end += indices.len() as u32;
            end - indices.len() as u32..end
        });
        let buffer = (end > 0).then(|| {
            upload::filled(gpu, "cave", &bytes, BufferUsages::VERTEX | BufferUsages::INDEX)
        })?;
        let has_water = vertices.iter().any(|vertex| vertex.traits[0] == Stuff::Water as u8);
        Some(Self { buffer, vertex_bytes, layers, origin, bounds_m, lights, has_water })
    }
}

pub fn distance_m([low, high]: [DVec3; 2], point: DVec3) -> f64 {
    point.distance(point.clamp(low, high))
}

fn touches(a: [DVec3; 2], b: [DVec3; 2]) -> bool {
    (a[0].cmple(b[1]) & a[1].cmpge(b[0])).all()
}
