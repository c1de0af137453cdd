//! What a frame shows.

use glam::DVec2;
use landloom_recipe::{Recipe, Render};
use landloom_sim::{Moment, Simulation};
use landloom_world::World;

use crate::budget::Budget;
use crate::{Camera, CustomPasses, Frustum, Overlay, Plant, Pond, SceneHandle};

/// What a frame shows. Nothing in it changes while the frame is drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The world, whole or partial.
    pub world: &'a World,
    /// Where it is seen from.
    pub camera: Camera,
    /// The sky, the weather and the wind, from a [`Simulation`].
    pub moment: Moment,
    /// How much work the frame may take.
    pub render: &'a Render,
    /// The data painted over the ground.
    pub overlay: Overlay,
    /// Whether to load tiles of fine detail and carving. Turn it off for ground that is about to
    /// be replaced.
    pub streams: bool,
    /// Whether the frame has a frustum. With none, nothing is culled.
    pub culls: bool,
    /// A game's meshes and lamps.
    pub handle: Option<&'a SceneHandle>,
    /// A game's own passes.
    pub passes: Option<&'a dyn CustomPasses>,
    /// Still water that a game adds.
    pub ponds: &'a [Pond],
    /// Plants and rocks that a game adds to those of the world.
    pub plants: &'a [Plant],
    /// For how things look, and the values of the parameters that shaders declare.
    pub(crate) recipe: &'a Recipe,
    /// Whether to make now whatever a later frame could need.
    pub(crate) is_warm_up: bool,
}

impl<'a> Scene<'a> {
    /// A world as it opens, under its recipe's sky and settled weather, with no overlay.
    pub fn new(world: &'a World, recipe: &'a Recipe, camera: Camera) -> Self {
        Self::at(Simulation::new(recipe, world).moment(), world, recipe, camera)
    }

    /// A world at a moment of its simulation.
    pub fn at(moment: Moment, world: &'a World, recipe: &'a Recipe, camera: Camera) -> Self {
        Self {
            world,
            camera,
            moment,
            render: &recipe.render,
            overlay: Overlay::None,
            streams: true,
            culls: true,
            handle: None,
            passes: None,
            ponds: &[],
            plants: &[],
            recipe,
            is_warm_up: false,
        }
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::of(self.render.quality)
    }

    /// The heading that the wind swings about.
    pub(crate) fn prevailing_radians(&self) -> f32 {
        let Recipe { wind, climate, .. } = self.recipe;
        wind.heading_degrees.unwrap_or(climate.wind_heading_degrees).to_radians()
    }

    pub(crate) fn frustum(&self, size: DVec2) -> Option<Frustum> {
        self.culls.then(|| self.camera.frustum(size))
    }
}
