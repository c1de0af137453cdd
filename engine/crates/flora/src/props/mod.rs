//! Rocks, dead wood, ice, coral and small plants.

use glam::{Vec2, Vec3};
use landloom_mesh::{MeshError, Model, Rock};
use landloom_recipe::Prop;

use crate::textures::{Canvas, FIRST_PROP_LAYER, Painter, noise};
use crate::{Part, Specimen};

/// The props' texture layers, from [`FIRST_PROP_LAYER`] on.
pub const LAYERS: &[Painter] =
    &[|| Canvas::filled(|place| Vec3::splat(1.0 + noise(place, [8, 8], 1)))];

/// Grows a prop whose fields are all in range.
pub fn grow(prop: &Prop, seed: u32) -> Result<Specimen, MeshError> {
    let model = Model::build(&[0.02, 0.06, 0.15].map(|share| share * prop.size_m), |writer| {
        writer.add(Rock::new(Vec3::splat(prop.size_m), seed));
    })?;
    let stone = Part::solid(FIRST_PROP_LAYER, Vec2::ONE, prop.color.into());
    Ok(Specimen::new(model, vec![stone], 0.5 * prop.size_m))
}
