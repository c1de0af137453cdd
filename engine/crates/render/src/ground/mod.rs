//! Draws the ground.

pub mod mesh;
pub mod patches;
mod skyline;

use landloom_gpu::Gpu;
use landloom_stream::Rings;
use wgpu::BindGroup;

use crate::land::MAPS;
use crate::look::{LOOK, LookGroups};
use crate::plumbing::groups::{INPUT, Layout};
use crate::plumbing::job::{Job, Needed, Output};
use crate::plumbing::passes::{CLEAR, Depth, Passes, onto};
use crate::sight::Sight;
use crate::targets::LIGHT_FORMAT;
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

/// The ground at low quality. Finer ground takes the four that follow.
static PLAIN: Job =
    Job { needed: Needed::Plain, ..on_patches("render/terrain.wgsl", "shade_terrain") };
static DEPTH: Job = Job {
    needed: Needed::Fine,
    output: Output::SceneDepth,
    ..on_patches("render/spread.wgsl", "")
};
static CLOSE_LIGHT: Job = Job {
    groups: LAYOUTS,
    needed: Needed::Fine,
    ..Job::fill("render/terrain.wgsl", "shade_from_depth", &[LIGHT_FORMAT])
};
static FAR_LIGHT: Job = Job { constants: &[("CLOSE", 0.0)], ..CLOSE_LIGHT };
static SPREAD: Job = Job {
    groups: &[&INPUT, &LOOK, &TILES],
    needed: Needed::Fine,
    compare: wgpu::CompareFunction::Less,
    ..Job::scene("render/spread.wgsl", "cover_screen", "spread_ground")
};
static OVERLAY: Job = on_patches("render/overlay.wgsl", "shade_overlay");
pub static JOBS: &[&Job] = &[&PLAIN, &DEPTH, &CLOSE_LIGHT, &FAR_LIGHT, &SPREAD, &OVERLAY];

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

    /// The first thing in the scene: it clears the light and the depth.
    pub fn draw(&mut self, passes: &mut Passes, sight: &Sight, groups: &GroundGroups) {
        self.mesh.place(passes.gpu, selection(sight).patches());
        let (targets, overlay) = (sight.targets, sight.scene.overlay != Overlay::None);
        let Some(with_depth) = groups.look.with_depth.as_ref().filter(|_| !overlay) else {
            let mut pass = targets.begin_first(passes, Depth::Cleared(&targets.depth));
            passes.set(&mut pass, if overlay { &OVERLAY } else { &PLAIN }, &groups.all());
            return self.mesh.draw(passes, &mut pass);
        };
        let mut pass = passes.begin(&[], Depth::Cleared(&targets.depth));
        passes.set(&mut pass, &DEPTH, &groups.all());
        self.mesh.draw(passes, &mut pass);
        drop(pass);

        // Shades each pixel once, from the ground's depth. See `seen.wgsl`.
        let shading = [&groups.maps, with_depth, &groups.tiles];
        let mut pass = passes.begin(&[onto(&targets.copy, CLEAR)], Depth::None);
        passes.cover(&mut pass, &FAR_LIGHT, &shading);
        if groups.look.any_close {
            passes.cover(&mut pass, &CLOSE_LIGHT, &shading);
        }
        drop(pass);

        let shaded = passes.group(&INPUT, &[(&targets.copy).into()]);
        let mut pass = targets.begin_first(passes, Depth::Read(&targets.depth));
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
    }
}
