//! Draws terraced land from its mesh, since patches cannot stand upright.
//!
//! Caps join the ground's own passes, and walls have one of their own. The patches sink under the
//! mesh, and show only the deep seabed and what lies beyond the world's edge.

mod chunks;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use glam::Vec3Swizzles;
use landloom_base::{Grid, Key};
use landloom_gpu::Gpu;
use landloom_world::{Ground, World};
use wgpu::{RenderPass, TextureFormat, TextureView};

use crate::ground::{GroundGroups, LAYOUTS};
use crate::plumbing::job::{Job, Output};
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::shadows::{self, Cascade, Caster, Casting, casting};
use crate::sight::Sight;
use crate::{Overlay, Scene};
use chunks::{Chunk, Corner, Part, Staged};

/// A frame waits for the mesh of so small a grid, such as a preview's.
const PROMPT_SAMPLES: usize = 300 * 300;
const CUT: &str = "render/caves/cut.wgsl";
const PLACE: &str = "render/terraces/place.wgsl";

const fn on_chunks(shader: &'static str, vertex: &'static str, fragment: &'static str) -> Job {
    Job {
        groups: LAYOUTS,
        buffers: const { &[Some(Corner::LAYOUT)] },
        cull: Some(wgpu::Face::Back),
        writes_depth: true,
        ..Job::scene(shader, vertex, fragment)
    }
}

static CAPS_DEPTH: Job = Job { output: Output::SceneDepth, ..on_chunks(PLACE, "place_cap", "") };
static CUT_DEPTH: Job = Job { shader: CUT, fragment: "cut_depth", ..CAPS_DEPTH };
static WALLS: Job = on_chunks("render/terraces/walls.wgsl", "place_wall", "shade_wall");
static CAST: Job = Job { buffers: &[Some(Corner::LAYOUT)], ..casting(PLACE, "cast_terrace", "") };
pub static JOBS: &[&Job] = &[&CAPS_DEPTH, &CUT_DEPTH, &WALLS, &CAST];

/// The ground's heights. Terraced ground has the source's beside them: see `steps.wgsl`.
pub fn upload_heights(gpu: &Gpu, ground: &Ground) -> TextureView {
    let Some(land) = &ground.terraces else {
        return texture::upload(gpu, "heights", TextureFormat::R32Float, &ground.height_m);
    };
    let source_m = &land.source.height_m;
    let pairs_m = source_m.cells().iter().map(|&m| [land.stepped_m(m), m]).collect();
    let pairs_m = Grid::from_vec(source_m.width(), source_m.height(), pairs_m);
    texture::upload(gpu, "heights", TextureFormat::Rg32Float, &pairs_m)
}

/// A mesh that is being made. Dropping it stops the work.
struct Meshing {
    thread: Option<JoinHandle<Vec<Staged>>>,
    is_unwanted: Arc<AtomicBool>,
}

impl Meshing {
    fn start(world: &World) -> Self {
        let is_unwanted = Arc::new(AtomicBool::new(false));
        let (world, flag) = (world.clone(), is_unwanted.clone());
        Self { thread: Some(std::thread::spawn(move || Staged::all(&world, &flag))), is_unwanted }
    }
}

impl Drop for Meshing {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Terraces {
    surface: Option<Key>,
    meshing: Option<Meshing>,
    chunks: Vec<Chunk>,
    /// While the mesh is shown, the height that the patches keep under.
    pub underlay_m: Option<f64>,
}

impl Terraces {
    /// Follows the scene's world. Until its mesh is ready, and under an overlay, patches stand in.
    pub fn update(&mut self, gpu: &Gpu, scene: &Scene, waits: bool) {
        let (world, land) = (scene.world, scene.world.ground.terraces.as_ref());
        let surface = land.map(|_| world.surface_key());
        if self.surface != surface {
            *self =
                Self { surface, meshing: land.map(|_| Meshing::start(world)), ..Self::default() };
        }
        let waits = waits || world.ground.layout.samples() <= PROMPT_SAMPLES;
        let thread = self.meshing.as_mut().map(|meshing| &mut meshing.thread);
        if let Some(thread) = thread.and_then(|it| it.take_if(|it| waits || it.is_finished())) {
            let staged = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.chunks = staged.iter().map(|staged| Chunk::upload(gpu, staged)).collect();
            self.meshing = None;
        }
        let is_shown = !self.chunks.is_empty() && scene.overlay == Overlay::None;
        self.underlay_m = land.filter(|_| is_shown).map(|land| match world.ground.sea_level_m {
            Some(sea_m) => f64::from(sea_m - land.beach.seabed_depth_m),
            None => f64::from(land.floor_m()) - world.surface_reach_m() - 1.0,
        });
    }

    pub fn is_settled(&self) -> bool {
        self.meshing.is_none()
    }

    /// Draws into the ground's depth.
    pub fn draw_caps(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        sight: &Sight,
        groups: &GroundGroups,
    ) {
        let is_cut = |chunk: &&Chunk| sight.below.cuts(chunk.bounds.map(|corner| corner.xz()));
        let seen = self.seen(sight).filter(|_| self.underlay_m.is_some());
        let (cut, whole): (Vec<_>, Vec<_>) = seen.partition(is_cut);
        for (chunks, job) in [(whole, &CAPS_DEPTH), (cut, &CUT_DEPTH)] {
            if !chunks.is_empty() {
                passes.set(pass, job, &groups.all());
                chunks.iter().for_each(|chunk| chunk.draw(passes, pass, Part::Caps));
            }
        }
    }

    pub fn draw_walls(&self, passes: &mut Passes, sight: &Sight, groups: &GroundGroups) {
        if self.underlay_m.is_some() {
            let mut pass = sight.targets.begin_opaque(passes);
            passes.set(&mut pass, &WALLS, &groups.all());
            self.seen(sight).for_each(|chunk| chunk.draw(passes, &mut pass, Part::Walls));
        }
    }

    fn seen(&self, sight: &Sight) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().filter(|chunk| sight.may_see(chunk.bounds[0], chunk.bounds[1]))
    }

    fn casters(&self, cascade: &Cascade) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().filter(|chunk| cascade.may_cast(chunk.bounds[0], chunk.bounds[1]))
    }
}

impl Caster for Terraces {
    fn casting(&self, _: &Sight, cascade: &Cascade) -> Casting {
        let first = self.casters(cascade).next();
        first.map_or(Casting::Nothing, |_| Casting::Still(shadows::hash(self.surface)))
    }

    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        _: &Sight,
        cascade: &Cascade,
    ) {
        passes.set(pass, &CAST, &[]);
        self.casters(cascade).for_each(|chunk| chunk.draw(passes, pass, Part::Whole));
    }
}
