//! Decals: draped over the drawn ground by projection onto its depth, or flat where they lie on none.
//!
//! `docs/decals.md` gives the rules and the limits. With none in view, nothing here runs.

mod images;
mod lie;
mod list;
mod pressing;
mod reading;

use wgpu::{BindGroup, BlendState, CompareFunction};

use crate::ground::GroundGroups;
use crate::land::MAPS;
use crate::plumbing::groups::{LAYERS, Layout, Resource};
use crate::plumbing::job::{Job, Needed};
use crate::plumbing::passes::Passes;
use crate::profiler::Phase;
use crate::sight::Sight;
use crate::targets::DEPTH_SAMPLES;
use crate::tiles::TILES;
use images::Images;
pub use lie::Lie;
use list::{Instance, List};
pub use pressing::Pressed;
use pressing::Pressing;

pub static JOBS: &[&Job] = &[&DRAPED, &DRAPED_SAMPLES, &SHEETS, &pressing::PRESS];

/// The depth's slot is that of `seen.wgsl`.
static IMAGES: Layout =
    Layout { label: "decal images", runs: &[(0, &[LAYERS, LAYERS]), (4, &[DEPTH_SAMPLES])] };

static SHEETS: Job = Job {
    groups: &[&MAPS, &IMAGES, &TILES],
    buffers: &[Some(Instance::LAYOUT)],
    blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    // Corners snap to a grid, which tilts a slanted sheet against the wall that it lies on.
    depth_bias: wgpu::DepthBiasState { constant: 0, slope_scale: 0.5, clamp: 0.0 },
    ..Job::scene("render/decals/shade.wgsl", "place_sheet", "shade_sheet")
};
static DRAPED: Job = Job {
    groups: SHEETS.groups,
    buffers: SHEETS.buffers,
    blend: SHEETS.blend,
    needed: Needed::Plain,
    cull: Some(wgpu::Face::Front),
    compare: CompareFunction::Less,
    ..Job::scene("render/decals/shade.wgsl", "place_box", "shade_draped")
};
static DRAPED_SAMPLES: Job =
    Job { needed: Needed::Fine, fragment: "shade_draped_samples", ..DRAPED };

#[derive(Default)]
pub struct Decals {
    images: Images,
    list: List,
    pressing: Pressing,
}

impl Decals {
    /// Lists those in view, loads their images, and finds what they press down.
    pub fn prepare(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        ground: &GroundGroups,
    ) -> Pressed {
        self.list.update(passes.gpu, sight, &mut self.images);
        if self.list.range(Lie::Draped).is_empty() || !pressing::anything_grows(sight, ground) {
            return Pressed { map: Resource::Blank, clearings: 0 };
        }
        let images = self.images(passes, Resource::Blank);
        self.pressing.draw(passes, &[&ground.maps, &images], &self.list)
    }

    /// Straight after the ground, so that they mark nothing that stands on it.
    pub fn drape(&self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups) {
        if self.list.range(Lie::Draped).is_empty() {
            return;
        }
        let targets = sight.targets;
        // Relief relights the bare ground, whose light is still in the scene's copy.
        let (job, depth) = match targets.fine {
            true => (&DRAPED_SAMPLES, (&targets.depth).into()),
            false => (&DRAPED, Resource::Blank),
        };
        let images = self.images(passes, depth);
        let mut pass = targets.begin_over(passes);
        passes.set(&mut pass, job, &[&ground.maps, &images, &ground.tiles]);
        self.list.draw(passes, &mut pass, Lie::Draped, 36);
    }

    /// The flat ones under water, before it is drawn; or the rest, after it.
    pub fn draw_sheets(&self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups, lie: Lie) {
        if !self.list.range(lie).is_empty() {
            passes.phase(Phase::Decals);
            let images = self.images(passes, Resource::Blank);
            let mut pass = sight.targets.begin_over(passes);
            passes.set(&mut pass, &SHEETS, &[&ground.maps, &images, &ground.tiles]);
            self.list.draw(passes, &mut pass, lie, 6);
        }
    }

    fn images(&self, passes: &mut Passes, depth: Resource) -> BindGroup {
        let [colours, shapes] = self.images.resources();
        passes.group(&IMAGES, &[colours, shapes, depth])
    }

    /// What it holds on the GPU and here.
    #[cfg(test)]
    pub fn held_bytes(&self) -> usize {
        self.list.held_bytes() + self.images.held_bytes()
    }
}
