//! The field stage: a pure function of place, seed and parameters.

mod continent;
mod kernels;
mod layer;
mod rock;
mod style;
mod uniform;

use std::sync::Arc;

use landloom_base::{Grid, Key, Layout};
use landloom_recipe::Recipe;
use landloom_world::{Elevation, Field, FieldSample};

pub use kernels::ENTRIES;
#[cfg(test)]
pub use layer::Layer;
pub use rock::rock_beds;
pub use uniform::FieldUniform;

use crate::erosion::Site;
use crate::machine::Machine;
use crate::stages::{FIELD, Order};
use crate::worker::{Work, Worker};

/// Traits are broad, so this many samples along the longer side hold them.
const TRAIT_SAMPLES: usize = 257;

/// Larger surveys cost the cache more than they save.
const MOST_CACHED_SAMPLES: usize = 1100 * 1100;

fn key_of<M: Machine>(machine: &M, subject: &str, uniform: &FieldUniform) -> Key {
    let code = machine.code_key::<FieldUniform>();
    Key::builder(subject).bytes(bytemuck::bytes_of(uniform)).key(code).finish()
}

/// The key of a [`survey`].
pub fn key<M: Machine>(machine: &M, recipe: &Recipe, layout: &Layout, reach: f32) -> Key {
    key_of(machine, "survey", &FieldUniform::new(recipe, layout, reach))
}

/// What erosion takes, on a grid that spans `reach` times the world.
pub fn survey<M: Machine>(
    worker: &mut Worker<M>,
    recipe: &Recipe,
    layout: &Layout,
    reach: f32,
) -> Work<Site<M>> {
    let uniform = FieldUniform::new(recipe, layout, reach);
    let make = |worker: &mut Worker<M>| {
        worker.timed(FIELD, |worker| worker.run(&kernels::SURVEY, &uniform, []).map(Site::from))
    };
    if layout.samples() > MOST_CACHED_SAMPLES {
        return make(worker);
    }
    worker.cached(key(worker.machine, recipe, layout, reach), |worker| {
        make(worker).map(|site| (site.clone(), site.base.bytes() * 4))
    })
}

/// The land that the river network first forms on.
pub fn sketch<M: Machine>(worker: &mut Worker<M>, uniform: &FieldUniform) -> Work<Site<M>> {
    worker.run(&kernels::SKETCH, uniform, []).map(Site::from)
}

/// What a world keeps of the field.
pub fn traits<M: Machine>(worker: &mut Worker<M>, order: Order) -> Work<Arc<Field>> {
    let layout = Layout::covering(order.extent_m(), TRAIT_SAMPLES);
    let mut recipe = order.recipe.clone();
    if order.elevation.is_some() {
        let [width_m, depth_m] = order.extent_m();
        (recipe.world.size_m, recipe.world.aspect) = (width_m.max(depth_m), width_m / depth_m);
    }
    let uniform =
        FieldUniform::new(&recipe, &layout, 1.0).with_traits(&recipe, order.elevation.is_none());
    let own_key = key_of(worker.machine, "traits", &uniform);
    let with_file = |file: &Elevation| Key::builder("traits").key(own_key).key(file.key).finish();
    let key = order.elevation.map_or(own_key, with_file);

    let make = |worker: &mut Worker<M>| {
        let mut packed = vec![[0; 4]; layout.samples()];
        for (index, plane) in worker.run(&kernels::TRAITS, &uniform, [])?.iter().enumerate() {
            let values = worker.machine.download(plane)?;
            packed.iter_mut().zip(values).for_each(|(sample, value)| sample[index] = value);
        }
        let unpack = |pairs: [i32; 4]| bytemuck::cast(pairs.map(|p| [p as u16, (p >> 16) as u16]));
        let samples = packed.into_iter().map(unpack).collect();
        let mut samples = Grid::from_vec(layout.width, layout.height, samples);
        if let Some(elevation) = order.elevation {
            take_heights(&mut samples, &elevation.height_m);
        }
        Ok(Arc::new(Field::new(key, layout, samples)))
    };
    worker.cached(key, |worker| {
        worker.timed(FIELD, make).map(|field| (field.clone(), field.samples.bytes()))
    })
}

/// Imported ground has its own height, from its lowest sample to its highest.
fn take_heights(samples: &mut Grid<FieldSample>, height_m: &Grid<f32>) {
    let (width, height) = (samples.width(), samples.height());
    let picked = Grid::from_fn(width, height, |column, row| {
        let column = column * (height_m.width() - 1) / (width - 1);
        height_m[(column, row * (height_m.height() - 1) / (height - 1))]
    });
    let low_m = picked.cells().iter().copied().fold(f32::MAX, f32::min);
    let relief_m = picked.cells().iter().map(|m| m - low_m).fold(f32::MIN_POSITIVE, f32::max);
    for (sample, picked_m) in samples.cells_mut().iter_mut().zip(picked.cells()) {
        sample.height = ((picked_m - low_m) / relief_m * f32::from(u16::MAX)) as u16;
    }
}
