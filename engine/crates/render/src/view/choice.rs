//! The choice among cameras that see the land well, by the plants and rocks before them.

use glam::DVec3;
use landloom_world::World;

use super::scenery::{Shapes, Thing};
use super::sketch::Sketch;
use crate::Camera;

/// Nothing further off than this is counted as hiding a view.
pub const REACH_M: f64 = 110.0;

/// A camera and its merit.
pub type Rated = (f64, Camera);

pub fn best(rated: impl IntoIterator<Item = Rated>) -> Option<Rated> {
    rated.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The best camera at each of the `most` best places, best first.
pub fn shortlist(mut rated: Vec<Rated>, most: usize) -> Vec<Rated> {
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut kept = Vec::<Rated>::new();
    for (merit, camera) in rated {
        if kept.len() < most && kept.iter().all(|it| it.1.position != camera.position) {
            kept.push((merit, camera));
        }
    }
    kept
}

/// The judge of what plants and rocks do for pictures of open country.
pub struct Critic<'a> {
    world: &'a World,
    shapes: Shapes,
    aspect: f64,
}

impl<'a> Critic<'a> {
    pub fn new(world: &'a World, aspect: f64) -> Self {
        Self { world, shapes: Shapes::of(world), aspect }
    }

    /// All that matters to an eye within `roam_m` of a place.
    pub fn things(&self, place: DVec3, roam_m: f64) -> Vec<Thing> {
        self.shapes.things(self.world, place, REACH_M, roam_m)
    }

    /// A reward for something to look at, less what is hidden or in the way.
    pub fn merit(&self, things: &[Thing], camera: &Camera) -> f64 {
        let sketch = Sketch::of(self.world, things, camera, self.aspect);
        let over = |share: f64, allowed: f64| (share - allowed).max(0.0);
        1.1 * sketch.subjects + 0.05 * sketch.kinds.min(4) as f64
            - 3.5 * over(sketch.hidden(), 0.08)
            - 6.0 * over(sketch.largest, 0.08)
            - 4.0 * over(sketch.covered(30.0), 0.12)
            - 8.0 * sketch.covered(7.0)
            - 2.0 * sketch.crowding
    }

    /// From 0 to 1: how well small plants and stones furnish the ground just before a camera.
    pub fn foreground(&self, camera: &Camera) -> f64 {
        self.shapes.foreground(self.world, camera)
    }

    /// The best of the cameras as they stand.
    pub fn pick(&self, rated: Vec<Rated>) -> Option<Camera> {
        let judged = shortlist(rated, 32).into_iter().map(|(merit, camera)| {
            (merit + self.merit(&self.things(camera.position, 0.0), &camera), camera)
        });
        best(judged).map(|(_, camera)| camera)
    }
}
