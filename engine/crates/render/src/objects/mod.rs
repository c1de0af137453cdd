//! What a game adds to the scene: meshes, lamps and passes of its own.
//!
//! A [`SceneHandle`] owns geometry and materials, which every view shares. [`Objects`] is one view's
//! choice among them.

mod custom;
mod error;
mod geometry;
mod handle;
mod image;
mod include;
mod lamps;
mod list;
mod material;
mod mirror;
mod placement;
mod pool;

use bytemuck::Zeroable;
use glam::DVec2;
use landloom_gpu::Gpu;
use wgpu::{BindGroup, BindingType, BufferUsages, RenderPass};

use crate::Camera;
use crate::camera::Frustum;
use crate::plumbing::groups::{Layout, Resource, WORDS, block};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload::{self, Uniform};
use crate::shadows::{self, Cascade, Caster, Casting, MOST_CASCADES};
use crate::sight::Sight;
use api::*;
use lamps::Lamps;
use list::List;
pub use mirror::Mirror;
use placement::Instance;

/// What a game sees of this module.
pub mod api {
    pub use super::custom::{CustomPasses, PassKind, PassLayout, PassView};
    pub use super::error::SceneError;
    pub use super::handle::{LampId, ModelId, ObjectId, SceneHandle};
    pub use super::image::Image;
    pub use super::lamps::Lamp;
    pub use super::material::Material;
    pub use super::placement::Placement;
}

/// Its run of group 0.
pub const SLOTS: &[BindingType] = &[block::<Lamps>()];

static INSTANCES: Layout = Layout { label: "objects", runs: &[(0, &[WORDS])] };
static GROUPS: &[&Layout] = &[&INSTANCES, &material::COAT];
const BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[Some(geometry::VERTICES), Some(list::SLOTS)];

static SOLID: Job = Job {
    groups: GROUPS,
    buffers: BUFFERS,
    cull: Some(wgpu::Face::Back),
    writes_depth: true,
    ..Job::scene("render/objects/shade.wgsl", "place_object", "shade_solid")
};
/// Whatever has holes or two sides.
static SHEET: Job = Job { fragment: "shade_sheet", cull: None, alpha_to_coverage: true, ..SOLID };
static CAST_SOLID: Job = Job {
    groups: GROUPS,
    buffers: BUFFERS,
    ..shadows::casting("render/objects/cast.wgsl", "cast_object", "")
};
static CAST_SHEET: Job = Job { fragment: "cut_holes", ..CAST_SOLID };
pub static JOBS: &[&Job] = &[&SOLID, &SHEET, &CAST_SOLID, &CAST_SHEET];

/// All that the lists depend on.
#[derive(PartialEq)]
struct Chosen {
    stamp: u64,
    view: (Camera, Option<Frustum>, DVec2, u32),
    cascades: Vec<Cascade>,
}

pub struct Objects {
    lamps: Uniform<Lamps>,
    /// By the object's slot.
    instances: Mirror,
    group: Option<BindGroup>,
    seen: List,
    casters: [List; MOST_CASCADES],
    chosen: Option<Chosen>,
    /// A handle's identity, and how many of its bytes frames have counted.
    counted: (u64, usize),
}

impl Objects {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            lamps: Uniform::new(gpu, "lamps"),
            instances: Mirror::new(gpu, BufferUsages::STORAGE),
            group: None,
            seen: List::new(gpu),
            casters: std::array::from_fn(|_| List::new(gpu)),
            chosen: None,
            counted: (0, 0),
        }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        vec![(&self.lamps).into()]
    }

    /// `lanterns` take what a game leaves of the pool of lamps.
    pub fn prepare(
        &mut self,
        passes: &mut Passes,
        sight: &Sight,
        cascades: &[Cascade],
        lanterns: &[Lamp],
    ) {
        let (gpu, handle) = (passes.gpu, sight.scene.handle);
        let lamps = handle.iter().flat_map(|handle| handle.lamps.iter());
        self.lamps.write(gpu, &Lamps::in_view(sight, lamps.chain(lanterns)));
        match handle {
            Some(handle) => self.choose(gpu, sight, handle, cascades),
            None => {
                self.casters.iter_mut().chain([&mut self.seen]).for_each(List::clear);
                self.chosen = None;
            }
        }
        self.group = Some(passes.group(&INSTANCES, &[(&self.instances.buffer).into()]));
    }

    fn choose(&mut self, gpu: &Gpu, sight: &Sight, handle: &SceneHandle, cascades: &[Cascade]) {
        // A handle uploads between frames, and the next one reports it.
        let now = (handle.identity, handle.uploaded_bytes);
        let (identity, bytes) = std::mem::replace(&mut self.counted, now);
        upload::count(handle.uploaded_bytes - if identity == handle.identity { bytes } else { 0 });

        let view = (sight.scene.camera, sight.frustum, sight.size, sight.budget.level);
        let chosen = Chosen { stamp: handle.stamp, view, cascades: cascades.to_vec() };
        let before = self.chosen.replace(chosen);
        if before == self.chosen {
            return;
        }
        if before.is_none_or(|before| before.stamp != handle.stamp) {
            let poses = handle.objects.slots().map(|object| object?.pose);
            let instances: Vec<_> =
                poses.map(|pose| pose.map_or(Instance::zeroed(), |pose| pose.instance)).collect();
            self.instances.set(gpu, bytemuck::cast_slice(&instances));
        }
        self.seen.choose(gpu, sight, handle, None);
        for (list, cascade) in self.casters.iter_mut().zip(cascades) {
            list.choose(gpu, sight, handle, Some(cascade));
        }
    }

    /// Whether [`Objects::draw_transparent`] reads the scene's depth map.
    pub fn reads_depth(&self, sight: &Sight) -> bool {
        custom(sight, PassKind::Transparent).is_some()
    }

    pub fn draw_opaque(&mut self, passes: &mut Passes, sight: &Sight) {
        if !self.seen.is_empty() || custom(sight, PassKind::Opaque).is_some() {
            let mut pass = sight.targets.begin_opaque(passes);
            self.draw(passes, &mut pass, sight, &self.seen, [&SOLID, &SHEET]);
            record(&mut pass, sight, PassKind::Opaque, sight.frustum);
        }
    }

    pub fn draw_transparent(&mut self, passes: &mut Passes, sight: &Sight) {
        if custom(sight, PassKind::Transparent).is_some() {
            let mut pass = sight.targets.begin_over(passes);
            record(&mut pass, sight, PassKind::Transparent, sight.frustum);
        }
    }

    fn draw(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        sight: &Sight,
        list: &List,
        jobs: [&'static Job; 2],
    ) {
        if let (Some(handle), Some(group)) = (sight.scene.handle, &self.group) {
            list.draw(passes, pass, handle, group, jobs);
        }
    }
}

impl Caster for Objects {
    fn casting(&self, sight: &Sight, cascade: &Cascade) -> Casting {
        match &self.casters[cascade.index] {
            _ if custom(sight, PassKind::Shadow).is_some() => Casting::Moving,
            list if list.is_empty() => Casting::Nothing,
            list => Casting::Still(list.content),
        }
    }

    /// A game may leave any state behind, so this is a cascade's last caster.
    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        sight: &Sight,
        cascade: &Cascade,
    ) {
        self.draw(passes, pass, sight, &self.casters[cascade.index], [&CAST_SOLID, &CAST_SHEET]);
        record(pass, sight, PassKind::Shadow, Some(cascade.frustum));
    }
}

/// The game's passes, if they draw in this one.
fn custom<'a>(sight: &Sight<'a>, kind: PassKind) -> Option<&'a dyn CustomPasses> {
    sight.scene.passes.filter(|passes| passes.draws(kind))
}

fn record(pass: &mut RenderPass, sight: &Sight, kind: PassKind, frustum: Option<Frustum>) {
    if let Some(passes) = custom(sight, kind) {
        let (quality, camera) = (sight.scene.render.quality, sight.scene.camera);
        passes.record(pass, &PassView { kind, quality, camera, frustum });
    }
}

#[cfg(test)]
mod tests {
    use super::lamps::LampShine;
    use super::material::Coating;
    use super::*;

    #[test]
    fn blocks_are_laid_out_as_naga_lays_out_their_twins() {
        for (name, fields, size) in [
            ("Instance", Instance::FIELDS, size_of::<Instance>()),
            ("Coating", Coating::FIELDS, size_of::<Coating>()),
            ("LampShine", LampShine::FIELDS, size_of::<LampShine>()),
            ("Lamps", Lamps::FIELDS, size_of::<Lamps>()),
        ] {
            crate::uniforms::assert_twins(SOLID.shader, name, fields, size);
        }
    }
}
