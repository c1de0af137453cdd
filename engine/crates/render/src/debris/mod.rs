//! Draws breakable props and their shards.
//!
//! Copies of a template are instances of one draw. Shards that fade are blended from the furthest
//! to the nearest, write no depth, and thin their shadows by dithering.

mod geometry;
mod list;
mod piece;

use glam::DVec2;
use landloom_gpu::Gpu;
use wgpu::{BindGroup, BufferUsages, RenderPass};

use self::geometry::Geometries;
use self::list::{List, Turn};
use crate::Camera;
use crate::camera::Frustum;
use crate::objects::Mirror;
use crate::plumbing::groups::{Layout, WORDS};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::shadows::{self, Cascade, Caster, Casting, MOST_CASCADES};
use crate::sight::Sight;

static PIECES: Layout = Layout { label: "debris", runs: &[(0, &[WORDS])] };
static GROUPS: &[&Layout] = &[&PIECES];
const BUFFERS: &[Option<wgpu::VertexBufferLayout>] = &[Some(geometry::CORNERS), Some(list::SLOTS)];

static SOLID: Job = Job {
    groups: GROUPS,
    buffers: BUFFERS,
    cull: Some(wgpu::Face::Back),
    writes_depth: true,
    ..Job::scene("render/debris/shade.wgsl", "place_piece", "shade_piece")
};
static FADING: Job = Job {
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    writes_depth: false,
    ..SOLID
};
static CAST_SOLID: Job = Job {
    groups: GROUPS,
    buffers: BUFFERS,
    ..shadows::casting("render/debris/cast.wgsl", "cast_piece", "")
};
static CAST_FADING: Job = Job { fragment: "thin_shadow", ..CAST_SOLID };
pub static JOBS: &[&Job] = &[&SOLID, &FADING, &CAST_SOLID, &CAST_FADING];

/// All that the lists depend on.
#[derive(PartialEq)]
struct Chosen {
    revisions: [Option<u64>; 2],
    view: (Camera, Option<Frustum>, DVec2, bool),
    cascades: Vec<Cascade>,
}

pub struct Shards {
    geometries: Geometries,
    pieces: Mirror,
    group: Option<BindGroup>,
    seen: List,
    casters: [List; MOST_CASCADES],
    chosen: Option<Chosen>,
}

impl Shards {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            geometries: Geometries::new(gpu),
            pieces: Mirror::new(gpu, BufferUsages::STORAGE),
            group: None,
            seen: List::new(gpu),
            casters: std::array::from_fn(|_| List::new(gpu)),
            chosen: None,
        }
    }

    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight, cascades: &[Cascade]) {
        let (gpu, scene) = (passes.gpu, sight.scene);
        let revisions =
            [scene.breakables.map(|it| it.revision()), scene.debris.map(|it| it.revision())];
        let view = (scene.camera, sight.frustum, sight.size, scene.is_warm_up);
        let before = self.chosen.replace(Chosen { revisions, view, cascades: cascades.to_vec() });
        if before != self.chosen {
            let all = piece::all(scene);
            if before.is_none_or(|before| before.revisions != revisions) {
                self.geometries.free_unheld();
                let pieces: Vec<_> = all.iter().map(|posed| posed.piece).collect();
                self.pieces.set(gpu, bytemuck::cast_slice(&pieces));
            }
            self.seen.choose(gpu, sight, (&all, &mut self.geometries), None);
            for (list, cascade) in self.casters.iter_mut().zip(cascades) {
                list.choose(gpu, sight, (&all, &mut self.geometries), Some(cascade));
            }
        }
        self.group = Some(passes.group(&PIECES, &[(&self.pieces.buffer).into()]));
    }

    /// All that the water may cover.
    pub fn draw_opaque(&self, passes: &mut Passes, sight: &Sight) {
        if self.seen.has(Turn::Solid) || self.seen.has(Turn::FadingUnderWater) {
            let mut pass = sight.targets.begin_opaque(passes);
            self.draw(passes, &mut pass, &self.seen, Turn::Solid, &SOLID);
            self.draw(passes, &mut pass, &self.seen, Turn::FadingUnderWater, &FADING);
        }
    }

    pub fn draw_fading(&self, passes: &mut Passes, sight: &Sight) {
        if self.seen.has(Turn::Fading) {
            let mut pass = sight.targets.begin_over(passes);
            self.draw(passes, &mut pass, &self.seen, Turn::Fading, &FADING);
        }
    }

    fn draw(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        list: &List,
        turn: Turn,
        job: &'static Job,
    ) {
        if let Some(group) = self.group.as_ref().filter(|_| list.has(turn)) {
            passes.set(pass, job, &[group]);
            list.draw(passes, pass, &self.geometries, turn);
        }
    }

    /// Every buffer that it holds.
    #[cfg(test)]
    pub fn buffers(&self) -> Vec<wgpu::Buffer> {
        let slots = self.casters.iter().chain([&self.seen]).map(|list| &list.slots.buffer);
        self.geometries.buffers().chain(slots).chain([&self.pieces.buffer]).cloned().collect()
    }
}

impl Caster for Shards {
    fn casting(&self, _: &Sight, cascade: &Cascade) -> Casting {
        let list = &self.casters[cascade.index];
        let has_any = list.has(Turn::Solid) || list.has(Turn::Fading);
        if has_any { Casting::Still(list.content) } else { Casting::Nothing }
    }

    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        _: &Sight,
        cascade: &Cascade,
    ) {
        let list = &self.casters[cascade.index];
        self.draw(passes, pass, list, Turn::Solid, &CAST_SOLID);
        self.draw(passes, pass, list, Turn::Fading, &CAST_FADING);
    }
}

#[cfg(test)]
mod tests {
    use super::piece::Piece;
    use super::*;

    #[test]
    fn a_piece_is_laid_out_as_naga_lays_out_its_twin() {
        crate::uniforms::assert_twins(SOLID.shader, "Piece", Piece::FIELDS, size_of::<Piece>());
    }
}
