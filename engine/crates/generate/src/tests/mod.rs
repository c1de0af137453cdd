//! The stages, end to end.

mod caching;
mod climate;
mod controls;
mod cover;
mod delving;
mod field;
mod land;
mod landforms;
mod resources;
mod roads;
mod scatter;
mod terraces;
mod towns;
mod twins;
mod waters;

use landloom_base::{Grid, Key, Layout};
use landloom_recipe::Recipe;
use landloom_world::{Elevation, Ground, World};

use crate::{Order, Pipeline};

/// The default recipe at a small resolution, changed by settings such as `seed=3 world.edge=open`.
fn recipe(settings: &str) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.world.resolution = 257;
    for setting in settings.split_whitespace() {
        let (path, text) = setting.split_once('=').unwrap();
        recipe.set_text(path, text).unwrap();
    }
    recipe
}

/// For tests of the land alone, which take a fraction of the time without settlements and caves.
mod wild {
    use super::*;

    pub fn recipe(settings: &str) -> Recipe {
        super::recipe(&format!("settlements.enabled=false underground.enabled=false {settings}"))
    }

    pub fn build(settings: &str) -> World {
        build_with(&mut Pipeline::default(), &recipe(settings), None)
    }
}

fn build_with(pipeline: &mut Pipeline, recipe: &Recipe, elevation: Option<&Elevation>) -> World {
    pipeline.build(Order { recipe, elevation }, &mut ()).unwrap_or_else(|e| panic!("{e}")).world
}

fn build(settings: &str) -> World {
    build_with(&mut Pipeline::default(), &recipe(settings), None)
}

/// Imported hills on a slope, upsampled four times, with cells that are not square.
fn hills(width: usize, height: usize) -> Elevation {
    let height_m = Grid::from_fn(width, height, |column, row| {
        let (x, z) = (column as f32, row as f32);
        let waves = libm::sinf(x * 0.11) * libm::cosf(z * 0.13) + libm::sinf(x * 0.03 + z * 0.05);
        200.0 + 90.0 * waves + x
    });
    Elevation {
        key: Key::builder("hills").floats(height_m.cells()).finish(),
        layout: Layout::new(width, height, [20.0, 25.0]),
        height_m,
        source_spacing_m: 100.0,
        lift: 1.0,
        georeference: None,
        notices: Vec::new(),
    }
}

/// The nearest samples to a lattice that is the same at every resolution.
fn probe(ground: &Ground) -> Vec<f32> {
    const STEPS: usize = 128;
    let Layout { width, height, .. } = ground.layout;
    let nearest = |step: usize, side: usize| (step * (side - 1) + STEPS / 2) / STEPS;
    let at = |x, z| ground.height_m[(nearest(x, width), nearest(z, height))];
    Grid::from_fn(STEPS + 1, STEPS + 1, at).into_vec()
}

/// The difference between two grounds that `share` of their samples stay within.
fn difference_m(a: &[f32], b: &[f32], share: f32) -> f32 {
    percentile(a.iter().zip(b).map(|(a, b)| (a - b).abs()).collect(), share)
}

fn percentile(mut values: Vec<f32>, share: f32) -> f32 {
    let index = ((values.len() - 1) as f32 * share) as usize;
    *values.select_nth_unstable_by(index, f32::total_cmp).1
}

/// The slope of every dry sample, in degrees.
fn slopes_degrees(world: &World) -> Vec<f32> {
    let (ground, water_m) = (&world.ground, &world.drainage.as_ref().unwrap().water_m);
    let [x_m, z_m] = ground.layout.spacing_m.map(|spacing_m| spacing_m as f32);
    let slopes = Grid::from_fn(ground.layout.width, ground.layout.height, |column, row| {
        let at =
            |east, south| ground.height_m.clamped(column as isize + east, row as isize + south);
        let slope = ((at(1, 0) - at(-1, 0)) / x_m).hypot((at(0, 1) - at(0, -1)) / z_m) / 2.0;
        water_m[(column, row)].is_nan().then(|| slope.atan().to_degrees())
    });
    slopes.into_vec().into_iter().flatten().collect()
}
