//! What the viewport is asked to draw.

use std::sync::Arc;

use landloom_engine::recipe::Quality;
use landloom_engine::{Camera, Moment, Overlay, Recipe, Scene, World};

use crate::session::{output_keys, same_showing};

/// The most that the fast preview draws.
const FAST_PIXELS: f32 = 600_000.0;

/// Everything that decides the picture.
#[derive(Clone)]
pub struct Subject {
    pub world: World,
    pub recipe: Recipe,
    pub moment: Moment,
    pub camera: Camera,
    pub overlay: Overlay,
    /// Whether the world is a preview, which is gone before its tiles could be made.
    pub is_preview: bool,
    /// In physical pixels.
    pub size: [u32; 2],
}

impl Subject {
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::at(self.moment, &self.world, &self.recipe, self.camera);
        (scene.overlay, scene.streams) = (self.overlay, !self.is_preview);
        scene
    }

    /// Lowers the quality and the scale of this copy of the recipe.
    pub fn make_fast(&mut self) {
        let pixels = self.size.iter().map(|&side| side as f32).product::<f32>();
        let render = &mut self.recipe.render;
        render.quality = Quality::Low;
        render.scale = (FAST_PIXELS / pixels).sqrt().min(render.scale).clamp(0.25, 1.0);
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.world.ground, &other.world.ground)
            && output_keys(&self.world) == output_keys(&other.world)
            && (self.is_preview, self.moment.current) == (other.is_preview, other.moment.current)
            && (self.camera, self.overlay, self.size) == (other.camera, other.overlay, other.size)
            && same_showing(&self.recipe, &other.recipe)
    }
}
