//! The draws that a view may need. The GPU finds out which of them have anything in them.

use super::blocks::{
    FADE_RATIO, LEAST_CASTER_TEXELS, LONGEST_SHADOW_M, MESH_LEVELS, SHADOW_BLUR, SHADOW_TEXELS,
    VIEWS,
};
use super::library::Library;
use super::listing::Showing;
use super::species::NEVER_M;
use crate::shadows::Cascade;

#[derive(Default)]
pub struct Draws {
    /// Places among the library's batches: the finest level first, which is the nearest.
    pub batches: Vec<usize>,
    pub has_impostors: bool,
}

impl Draws {
    /// Leaves out the species that a view does not hold, and the levels that it cannot choose.
    /// `allowed_m` is the error that the camera allows for each metre of distance.
    pub fn of(
        library: &Library,
        showings: &[[Option<Showing>; VIEWS]],
        view: usize,
        allowed_m: f32,
        cascade: Option<&Cascade>,
    ) -> Self {
        let variants = library.catalogue.variants as usize;
        let may_choose = |model: usize, level: usize| {
            let species = model / variants;
            let held = library.species[species].as_ref();
            let variant = held.and_then(|held| held.variants.get(model % variants));
            let Some((variant, showing)) = variant.zip(showings[species][view]) else {
                return false;
            };
            let Showing { nearest_m, scales: [least, most] } = showing;
            let [low_m, high_m] =
                cascade.map_or([allowed_m * nearest_m / FADE_RATIO, NEVER_M], |it| {
                    let near_m = SHADOW_TEXELS * it.texel_m as f32;
                    let far_m = SHADOW_BLUR * (it.end_m + LONGEST_SHADOW_M) as f32;
                    [near_m / most, near_m.max(far_m) / least]
                });
            // A thinned tree spreads, but never to twice its size.
            let radius_m = 2.0 * most * variant.kind.bound_m;
            if cascade.is_some_and(|it| radius_m < LEAST_CASTER_TEXELS * it.texel_m as f32) {
                return false;
            }
            let errors_m = variant.kind.errors_m.to_array();
            let next_m = errors_m[level + 1..].iter().copied().fold(f32::INFINITY, f32::min);
            // With room for the rounding of a scale.
            let starts_m = if level == 0 { 0.0 } else { errors_m[level] };
            next_m > 0.95 * low_m && starts_m < NEVER_M.min(1.05 * high_m)
        };
        let mesh_of = |batch: usize| library.batches[batch].0.mesh as usize;
        let level_of = |batch: usize| mesh_of(batch) % MESH_LEVELS;
        let mut batches: Vec<_> = (0..library.batches.len()).collect();
        batches.retain(|&batch| may_choose(mesh_of(batch) / MESH_LEVELS, level_of(batch)));
        batches.sort_by_key(|&batch| (level_of(batch), library.batches[batch].0.is_cut_out));
        let mut models = 0..library.catalogue.models();
        Self { batches, has_impostors: models.any(|model| may_choose(model, MESH_LEVELS)) }
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty() && !self.has_impostors
    }
}
