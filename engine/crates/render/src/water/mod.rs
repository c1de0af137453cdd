//! The sea, lakes, ponds and rivers on the GPU, in one pass over the opaque scene.
//!
//! A sheet over the whole picture finds level water and far rivers from the scene's depth, so
//! nothing floats over coarse ground. Close up it gives way to meshes: a disc of waves round the
//! camera, and each river's own surface. All are lit by `shaders/render/water/shine.wgsl`.

mod block;
mod bodies;
mod channels;
mod extent;
mod noise;
mod pond;
mod surfaces;
mod swell;

use landloom_gpu::Gpu;
use wgpu::{BindingType, TextureView};

use block::WaterBlock;
use bodies::Bodies;
pub use channels::channels;
use extent::Extent;
pub use pond::Pond;
use surfaces::{Surfaces, Vertex};

use crate::Overlay;
use crate::ground::{self, GroundGroups};
use crate::plumbing::groups::{FILTERED, Resource, block};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[FILTERED, block::<WaterBlock>()];

const fn over_scene(shader: &'static str, vertex: &'static str, fragment: &'static str) -> Job {
    Job {
        groups: ground::LAYOUTS,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..Job::scene(shader, vertex, fragment)
    }
}

static SHEET: Job = over_scene("render/water/sheet.wgsl", "cover_screen", "shade_sheet");
static BODY: Job = Job {
    buffers: &[Some(bodies::LAYOUT)],
    cull: Some(wgpu::Face::Back),
    ..over_scene("render/water/bodies.wgsl", "place_body", "shade_body")
};
static RIVER: Job = Job {
    buffers: &[Some(Vertex::LAYOUT)],
    ..over_scene("render/river_mesh.wgsl", "place_river", "shade_river")
};
static BENEATH: Job = Job {
    compare: wgpu::CompareFunction::Always,
    ..over_scene("render/water/beneath.wgsl", "cover_screen", "shade_beneath")
};
pub static JOBS: &[&Job] = &[&SHEET, &BODY, &RIVER, &BENEATH];

/// What a frame shows of the water.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Nothing,
    Ponds,
    /// The world's water, and any ponds.
    All,
    /// The camera is in it.
    Beneath,
}

pub struct Water {
    noise: TextureView,
    block: Uniform<WaterBlock>,
    extent: Option<Extent>,
    rivers: Surfaces,
    bodies: Bodies,
    shown: Shown,
}

impl Water {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            noise: texture::upload_mipped(gpu, "water noise", noise::bake()),
            block: Uniform::new(gpu, "water"),
            extent: None,
            rivers: Surfaces::default(),
            bodies: Bodies::new(gpu),
            shown: Shown::Nothing,
        }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        vec![(&self.noise).into(), (&self.block).into()]
    }

    /// Finds the water in view. It runs before the ground is drawn.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight) {
        let (gpu, scene) = (passes.gpu, sight.scene);
        self.extent.take_if(|extent| extent.identity != sight.land.identity);
        let extent = self.extent.get_or_insert_with(|| Extent::of(scene.world, sight.land));
        let (swell_level_m, sunk_m) = (extent.swell_level_m(sight), sunk_m(sight));
        self.block.write(gpu, &WaterBlock::of(sight, swell_level_m, sunk_m));
        self.rivers.update(gpu, sight);
        self.bodies.update(gpu, sight, swell_level_m);
        self.shown = match sunk_m {
            _ if scene.overlay != Overlay::None => Shown::Nothing,
            Some(_) => Shown::Beneath,
            None if extent.is_in(sight) => Shown::All,
            None if self.bodies.is_empty() => Shown::Nothing,
            None => Shown::Ponds,
        };
    }

    /// Whether [`Water::draw`] reads the scene's copy.
    pub fn reads_scene(&self, sight: &Sight) -> bool {
        self.shown == Shown::Beneath || self.shown != Shown::Nothing && block::refracts(sight)
    }

    /// Whether it reads the scene's depth map.
    pub fn reads_depth(&self, _sight: &Sight) -> bool {
        self.shown != Shown::Nothing
    }

    pub fn draw(&mut self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups) {
        if self.shown == Shown::Nothing {
            return;
        }
        let mut pass = sight.targets.begin_over(passes);
        if self.shown == Shown::Beneath {
            return passes.cover(&mut pass, &BENEATH, &ground.all());
        }
        if self.shown == Shown::All {
            passes.cover(&mut pass, &SHEET, &ground.all());
        }
        passes.set(&mut pass, &BODY, &ground.all());
        self.bodies.draw(passes, &mut pass, sight.budget.fine);
        passes.set(&mut pass, &RIVER, &ground.all());
        self.rivers.draw(passes, &mut pass);
    }
}

/// How far the camera is under water, if it is in any.
pub fn sunk_m(sight: &Sight) -> Option<f32> {
    let (world, eye) = (sight.scene.world, sight.scene.camera.position);
    let usual_m = sight.scene.recipe.water_look.foam.pond_radius_m;
    let ponds = sight.scene.ponds.iter().filter(|pond| pond.covers(eye, usual_m));
    let own_m = match world.ground.layout.contains([eye.x, eye.z]) {
        _ if sight.below.is_within => None,
        true => world.water_at(eye.x, eye.z),
        false => world.ground.sea_level_m.map(f64::from),
    };
    let level_m = ponds.map(|pond| pond.centre_m.y).chain(own_m).reduce(f64::max)?;
    (eye.y < level_m).then_some((level_m - eye.y) as f32)
}
