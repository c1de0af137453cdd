//! Draws the ground.

pub mod mesh;
pub mod patches;
mod skyline;

use landloom_gpu::Gpu;
use landloom_stream::Rings;
use wgpu::{BindGroup, LoadOp};

use crate::caves::Caves;
use crate::land::MAPS;
use crate::look::{LOOK, LookGroups};
use crate::plumbing::groups::{INPUT, Layout};
use crate::plumbing::job::{Job, Needed, Output};
use crate::plumbing::passes::{Depth, Passes, onto};
use crate::sight::Sight;
use crate::targets::LIGHT_FORMAT;
use crate::terraces::Terraces;
use crate::tiles::{self, TILES};
use crate::{Overlay, Scene};
use mesh::Mesh;
use patches::{Patch, Selection, clearance_m};

/// Groups 1 to 3 of whatever reads the ground's maps, materials or tiles.
pub static LAYOUTS: &[&Layout] = &[&MAPS, &LOOK, &TILES];

/// A job that draws the patches.
pub const fn on_patches(shader: &'static str, fragment: &'static str) -> Job {
    Job {
        groups: LAYOUTS,
        buffers: const { &[Some(Patch::LAYOUT)] },
        cull: Some(wgpu::Face::Back),
        writes_depth: true,
        ..Job::scene(shader, "place_patch", fragment)
    }
}

static DEPTH: Job = Job { output: Output::SceneDepth, ..on_patches("render/spread.wgsl", "") };
static CLOSE_LIGHT: Job = Job {
    groups: LAYOUTS,
    needed: Needed::Both,
    ..Job::fill("render/terrain.wgsl", "shade_from_depth", &[LIGHT_FORMAT])
};
static FAR_LIGHT: Job = Job { constants: &[("CLOSE", 0.0)], ..CLOSE_LIGHT };
static SPREAD: Job = Job {
    groups: &[&INPUT, &LOOK, &TILES],
    compare: wgpu::CompareFunction::Less,
    ..Job::scene("render/spread.wgsl", "cover_screen", "spread_ground")
};
/// For the patches that a cave opens in, in place of [`DEPTH`].
static CUT_DEPTH: Job = Job { shader: "render/caves/cut.wgsl", fragment: "cut_depth", ..DEPTH };
static OVERLAY: Job = on_patches("render/overlay.wgsl", "shade_overlay");
pub static JOBS: &[&Job] = &[&DEPTH, &CUT_DEPTH, &CLOSE_LIGHT, &FAR_LIGHT, &SPREAD, &OVERLAY];

/// This frame's groups for [`LAYOUTS`].
pub struct GroundGroups {
    pub maps: BindGroup,
    pub look: LookGroups,
    pub tiles: BindGroup,
}

impl GroundGroups {
    pub fn all(&self) -> [&BindGroup; 3] {
        [&self.maps, &self.look.plain, &self.tiles]
    }
}

/// The patches in view.
pub struct Ground {
    mesh: Mesh,
}

impl Ground {
    pub fn new(gpu: &Gpu) -> Self {
        Self { mesh: Mesh::new(gpu) }
    }

    /// The first thing in the scene: it clears the depth. The last frame's light is left, since
    /// the sky fills every sample that nothing else does. An overlay is painted here too.
    pub fn draw_depth(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        groups: &GroundGroups,
        terraces: &Terraces,
        caves: &Caves,
    ) {
        let selection = Selection { underlay_m: terraces.underlay_m, ..selection(sight) };
        let is_cut = |patch: &Patch| sight.below.cuts(patch.corners_m(&selection.ground.layout));
        self.mesh.place(passes.gpu, selection.patches(), is_cut);
        let targets = sight.targets;
        if sight.scene.overlay != Overlay::None {
            let mut pass = targets.begin(passes, Depth::Cleared(&targets.depth));
            passes.set(&mut pass, &OVERLAY, &groups.all());
            return self.mesh.draw(passes, &mut pass);
        }
        let mut pass = passes.begin(&[], Depth::Cleared(&targets.depth));
        terraces.draw_caps(passes, &mut pass, sight, groups);
        passes.set(&mut pass, &DEPTH, &groups.all());
        self.mesh.draw(passes, &mut pass);
        self.mesh.draw_cut(passes, &mut pass, &CUT_DEPTH, groups);
        caves.draw_turf(passes, &mut pass);
    }

    /// Shades a pixel once at most, from the depth. See `seen.wgsl`.
    pub fn shade(&self, passes: &mut Passes, sight: &Sight, groups: &GroundGroups) {
        if sight.scene.overlay != Overlay::None {
            return;
        }
        let (targets, with_depth) = (sight.targets, &groups.look.with_depth);
        let shading = [&groups.maps, with_depth, &groups.tiles];
        let mut pass = passes.begin(&[onto(&targets.copy, LoadOp::Load)], Depth::None);
        if sight.budget.is_chequered() {
            pass.set_scissor_rect(0, 0, targets.size[0].div_ceil(2), targets.size[1]);
        }
        if passes.gpu.is_software() && !sight.budget.fine {
            // It would take seconds to compile a second shader, and gain nothing by it.
            passes.set(&mut pass, &CLOSE_LIGHT, &shading);
            pass.draw(0..3, 1..2);
            passes.draw_calls += 1;
        } else {
            passes.cover(&mut pass, &FAR_LIGHT, &shading);
            if groups.look.any_close {
                passes.cover(&mut pass, &CLOSE_LIGHT, &shading);
            }
        }
        drop(pass);

        let shaded = passes.group(&INPUT, &[(&targets.copy).into()]);
        let mut pass = targets.begin_over(passes);
        passes.cover(&mut pass, &SPREAD, &[&shaded, with_depth, &groups.tiles]);
    }
}

/// The furthest that tiles move the ground from the spline: zero if there are none.
pub fn relief_m(scene: &Scene) -> f64 {
    if scene.streams { scene.world.surface_reach_m() } else { 0.0 }
}

pub fn rings(scene: &Scene, height_px: f64) -> Rings {
    Rings::new(
        &scene.world.ground.layout,
        scene.camera.focal_length_px(height_px),
        scene.budget().tile_step_px,
        tiles::slots(scene.render.tile_memory_mib),
    )
}

pub fn range_quads(scene: &Scene, height_px: f64) -> f64 {
    // Bounds the triangles of a long lens or a poster-sized picture.
    const LONGEST: f64 = 1200.0;
    (scene.camera.focal_length_px(height_px) / scene.budget().triangle_px).min(LONGEST)
}

/// The search for the patches that the camera sees.
pub fn selection<'a>(sight: &Sight<'a>) -> Selection<'a> {
    let Sight { scene, land, frustum, size, .. } = *sight;
    let eye = scene.camera.position;
    Selection {
        ground: &scene.world.ground,
        profile: &land.profile,
        bounds: &land.bounds,
        camera: &scene.camera,
        frustum,
        is_above_ground: frustum.is_some() && eye.y > scene.world.height_at(eye.x, eye.z),
        range_quads: range_quads(scene, size.y),
        clearance_m: clearance_m(&scene.camera, scene.world, land),
        near_cells: rings(scene, size.y).near_cells,
        relief_m: relief_m(scene),
        underlay_m: None,
    }
}
