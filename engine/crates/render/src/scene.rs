//! What a frame shows.

use landloom_recipe::{Recipe, Render, Sky};
use landloom_world::World;

use crate::{Camera, Overlay};

/// What a frame shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The world, whole or partial.
    pub world: &'a World,
    /// Where it is seen from.
    pub camera: Camera,
    /// The sun and the air.
    pub sky: &'a Sky,
    /// How much work the frame may take.
    pub render: &'a Render,
    /// The data painted over the ground.
    pub overlay: Overlay,
    /// Whether to load tiles of fine detail and carving. Turn it off for ground that is about to
    /// be replaced.
    pub streams: bool,
    /// For the values of the parameters that shaders declare.
    pub(crate) recipe: &'a Recipe,
}

impl<'a> Scene<'a> {
    /// A world under its recipe's sky, with no overlay.
    pub fn new(world: &'a World, recipe: &'a Recipe, camera: Camera) -> Self {
        Self {
            world,
            camera,
            sky: &recipe.sky,
            render: &recipe.render,
            overlay: Overlay::None,
            streams: true,
            recipe,
        }
    }
}
