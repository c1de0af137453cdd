//! Bakes the maps that depend on the ground alone.

use super::{BAKED_FORMAT, RELIEF_FORMAT, Resident};
use crate::plumbing::groups::INPUT;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;

const SHADER: &str = "render/bake.wgsl";
static SHAPE: Job = Job::fill(SHADER, "bake_shape", &[BAKED_FORMAT]);
/// Fills a mip level of [`BAKED_FORMAT`] from the one before.
pub static HALVE: Job = Job { groups: &[&INPUT], ..Job::fill(SHADER, "halve", &[BAKED_FORMAT]) };
static RELIEF: Job = Job::fill(SHADER, "bake_relief", &[RELIEF_FORMAT]);
static HALVE_RELIEF: Job =
    Job { groups: &[&INPUT], ..Job::fill(SHADER, "halve", &[RELIEF_FORMAT]) };
static OCCLUSION: Job = Job::fill(SHADER, "bake_occlusion", &[BAKED_FORMAT]);
pub static JOBS: &[&Job] = &[&SHAPE, &HALVE, &RELIEF, &HALVE_RELIEF, &OCCLUSION];

impl Resident {
    /// Slopes, curvature and occlusion. It clears the shadows, which share their map.
    pub fn bake(&self, passes: &mut Passes) {
        let maps = [(&SHAPE, &HALVE, &self.shape), (&RELIEF, &HALVE_RELIEF, &self.relief)];
        for (first, halve, map) in maps {
            passes.fill(first, &[], &texture::level(map, 0));
            passes.halve_levels(halve, map);
        }
        passes.fill(&OCCLUSION, &[], &self.light);
        self.baked.set(passes.inputs(&SHAPE));
    }

    /// Whether the ground or the shader has changed since [`Resident::bake`].
    pub fn needs_baking(&self, passes: &Passes) -> bool {
        self.baked.get() != passes.inputs(&SHAPE)
    }
}
