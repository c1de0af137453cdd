//! Finds the places round the camera that give off one kind of particle.

use std::collections::HashMap;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use landloom_base::{Key, scramble};
use landloom_recipe::{ParticleKind, ParticleSite};
use landloom_world::World;

use super::blocks::Source;
use super::conditions::suits_place;

/// The cells from the camera to a kind's reach.
const REACH_CELLS: i32 = 8;
/// The sources that one kind can have. The furthest are left out.
pub const MOST_SOURCES: usize = 256;
/// A river that falls this far in a metre throws up some spray, and this far all that it can.
const FALLS: [f32; 2] = [0.2, 0.6];

pub fn cell_m(kind: &ParticleKind) -> f64 {
    f64::from(kind.reach_m.max(1.0)) / f64::from(REACH_CELLS)
}

pub fn seed_of(cell: IVec2, salt: u32) -> u32 {
    scramble(cell.x.cast_unsigned() ^ scramble(cell.y.cast_unsigned() ^ scramble(salt)))
}

/// The sources of one kind, in square cells that are fixed to the world.
pub struct Sources {
    pub kind: ParticleKind,
    /// Nearest first.
    pub near: Vec<Source>,
    /// The camera's cell, once `near` is complete for it.
    pub centre: Option<IVec2>,
    cells: HashMap<IVec2, Vec<Source>>,
    salt: u32,
    /// Every steep point of the rivers, if the kind belongs to falls.
    falls: Vec<Source>,
}

/// What sources depend on, beside their kind.
pub fn world_key(world: &World) -> Key {
    let stages = [
        world.cover.as_ref().map(|cover| cover.key),
        world.waters.as_ref().map(|waters| waters.key),
        world.scatter.as_ref().map(|scatter| scatter.key),
    ];
    let key = Key::builder("sources").key(world.surface_key());
    stages.into_iter().flatten().fold(key, |key, stage| key.key(stage)).finish()
}

pub fn salt_of(name: &str) -> u32 {
    name.bytes().fold(0, |hash, byte| scramble(hash ^ u32::from(byte)))
}

impl Sources {
    pub fn new(name: &str, kind: &ParticleKind, world: &World) -> Self {
        let mut falls = Vec::new();
        let waters = world.waters.iter().filter(|_| kind.site == ParticleSite::Falls);
        for river in waters.flat_map(|waters| &waters.rivers) {
            for (index, point) in river.points.iter().enumerate() {
                let steep = (river.drop_at(index) - FALLS[0]) / (FALLS[1] - FALLS[0]);
                let presence = steep.min(1.0) * (0.4 * point.wet_width_m()).min(1.0);
                if presence > 0.0 {
                    let [x, z] = point.place_m.as_vec2().into();
                    let (place_m, seed) = ([x, point.level_m, z].into(), falls.len() as u32);
                    falls.push(Source { place_m, presence, seed: scramble(seed), slot: 0 });
                }
            }
        }
        let (kind, salt) = (kind.clone(), salt_of(name));
        Self { kind, near: Vec::new(), centre: None, cells: HashMap::new(), salt, falls }
    }

    /// Brings [`Sources::near`] up to date. Unless it `waits`, slow cells take several frames.
    pub fn follow(&mut self, world: &World, eye_m: DVec2, waits: bool) {
        const SOWN_CELLS_A_FRAME: usize = 4;
        let centre = (eye_m / cell_m(&self.kind)).floor().clamp_length_max(1e9).as_ivec2();
        if self.centre == Some(centre) {
            return;
        }
        let is_near = |step: IVec2| step.as_dvec2().length() <= f64::from(REACH_CELLS) + 0.5;
        self.cells.retain(|&cell, _| is_near(cell - centre));
        let span = -REACH_CELLS..=REACH_CELLS;
        let steps = span.clone().flat_map(|x| span.clone().map(move |z| IVec2::new(x, z)));
        let mut steps: Vec<_> = steps.filter(|&step| is_near(step)).collect();
        steps.sort_by_key(|step| step.length_squared());

        let is_slow = self.kind.site == ParticleSite::Species && !waits;
        let mut left = if is_slow { SOWN_CELLS_A_FRAME } else { usize::MAX };
        self.near.clear();
        self.centre = Some(centre);
        for cell in steps.into_iter().map(|step| centre + step) {
            if !self.cells.contains_key(&cell) {
                let presence = self.presence_in(world, cell);
                if presence > 0.0 && left == 0 {
                    self.centre = None;
                    continue;
                }
                left -= usize::from(presence > 0.0);
                let found = (presence > 0.0).then(|| self.in_cell(world, cell, presence));
                self.cells.insert(cell, found.unwrap_or_default());
            }
            self.near.extend(&self.cells[&cell]);
        }
        self.near.truncate(MOST_SOURCES);
    }

    /// A shore is judged by the water off it, which tells the sea from a lake. A stream has none.
    fn presence_in(&self, world: &World, cell: IVec2) -> f32 {
        let mut place_m = (cell.as_dvec2() + 0.5) * cell_m(&self.kind);
        if self.kind.site == ParticleSite::Shore {
            let Some(shore) = world.shore_at(place_m.x, place_m.y) else { return 0.0 };
            let offing_m = 2.0 * world.ground.layout.spacing_m[0];
            place_m -= shore.inland * (shore.distance_m + offing_m);
            if world.water_at(place_m.x, place_m.y).is_none() {
                return 0.0;
            }
        }
        suits_place(&self.kind, world, place_m)
    }

    fn in_cell(&self, world: &World, cell: IVec2, presence: f32) -> Vec<Source> {
        let cell_m = cell_m(&self.kind);
        let (middle_m, seed) = ((cell.as_dvec2() + 0.5) * cell_m, seed_of(cell, self.salt));
        let is_inside = |place_m: DVec2| (place_m / cell_m).floor().as_ivec2() == cell;
        let source =
            |place_m: DVec3, seed| Source { place_m: place_m.as_vec3(), presence, seed, slot: 0 };
        let on_top = |at: DVec2| source(DVec3::new(at.x, world.top_at(at.x, at.y), at.y), seed);
        match self.kind.site {
            ParticleSite::Shore => {
                let shore = world.shore_at(middle_m.x, middle_m.y);
                let shore = shore.filter(|shore| shore.distance_m.abs() < 0.5 * cell_m);
                Vec::from_iter(shore.map(|it| on_top(middle_m - it.inland * (it.distance_m + 1.0))))
            }
            ParticleSite::Falls => (self.falls.iter())
                .filter(|fall| is_inside(fall.place_m.xz().as_dvec2()))
                .map(|&fall| Source { presence: fall.presence * presence, ..fall })
                .collect(),
            ParticleSite::Species => {
                let kinds = world.scatter.as_ref().map_or(&[][..], |scatter| &scatter.kinds);
                let is_it = |index: usize| kinds[index].species == self.kind.species;
                let Some(first) = (0..kinds.len()).find(|&it| is_it(it)) else { return Vec::new() };
                let layer = kinds[first].class.layer();
                // A small species is not searched for over more than a few of its tiles.
                let radius_m = (0.71 * cell_m).min(layer.tile_m());
                (world.instances_near(layer, middle_m.x, middle_m.y, radius_m).into_iter())
                    .filter(|it| is_it(it.kind.into()) && is_inside(it.position.xz()))
                    .map(|it| source(it.position, it.random))
                    .collect()
            }
            _ if world.water_at(middle_m.x, middle_m.y).is_some() => Vec::new(),
            _ => vec![on_top(middle_m)],
        }
    }
}
