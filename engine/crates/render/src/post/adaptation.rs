//! How far the eye has opened to the shade that it stands in.

use std::ops::Range;

use crate::Scene;

/// The cover's tree densities over which a canopy closes.
const CLOSING: Range<f32> = 0.3..0.75;
/// The heights over which the eye rises out of it.
const CANOPY_M: Range<f32> = 5.0..22.0;

/// From 0 under the open sky to 1 on the floor of a closed wood.
pub fn shade_at_the_eye(scene: &Scene) -> f32 {
    let (world, recipe, eye) = (scene.world, scene.recipe, scene.camera.position);
    let has_trees = world.scatter.is_some() && recipe.foliage.draw_distance > 0.0;
    if !has_trees || !world.ground.layout.contains([eye.x, eye.z]) {
        return 0.0;
    }
    let density = world.cover_at(eye.x, eye.z).map_or(0.0, |cover| cover.trees);
    let above_m = (eye.y - world.height_at(eye.x, eye.z)) as f32;
    shade(density * recipe.vegetation.trees.min(1.0), above_m)
}

/// The eye opens twice as far in a cave as in any wood.
pub fn with_shelter(shade: f32, shelter: f32) -> f32 {
    shade + (2.0 - shade) * shelter
}

fn shade(density: f32, above_m: f32) -> f32 {
    let eased = |value: f32, Range { start, end }| {
        let share: f32 = (value - start) / (end - start);
        if share > 0.0 { share.min(1.0).powi(2) * (3.0 - 2.0 * share.min(1.0)) } else { 0.0 }
    };
    eased(density, CLOSING) * (1.0 - eased(above_m, CANOPY_M))
}
