//! The objects that one view or one cascade draws, gathered by model and detail level.

use std::ops::Range;

use landloom_gpu::Gpu;
use landloom_mesh::GroupKind;
use wgpu::{BindGroup, BufferUsages, RenderPass};

use super::SceneHandle;
use super::mirror::Mirror;
use super::placement::Pose;
use super::pool::Ticket;
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::shadows::{self, Cascade};
use crate::sight::Sight;

/// Each instance is an object's slot.
pub const SLOTS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<u32>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![5 => Uint32],
};

/// How far a detail level may stray on screen, by quality.
const ERROR_PX: [f64; 3] = [2.0, 1.0, 0.5];

struct Batch {
    model: Ticket,
    level: usize,
    instances: Range<u32>,
}

pub struct List {
    batches: Vec<Batch>,
    slots: Mirror,
    /// Changes with anything that it draws.
    pub content: u64,
}

impl List {
    pub fn new(gpu: &Gpu) -> Self {
        Self { batches: Vec::new(), slots: Mirror::new(gpu, BufferUsages::VERTEX), content: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub fn clear(&mut self) {
        self.batches.clear();
    }

    /// Chooses for a cascade, or with none for the view.
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        sight: &Sight,
        handle: &SceneHandle,
        cascade: Option<&Cascade>,
    ) {
        let camera = &sight.scene.camera;
        let radians = ERROR_PX[sight.budget.level as usize] / camera.focal_length_px(sight.size.y);
        let mut chosen: Vec<_> = ((0_u32..).zip(handle.objects.slots()))
            .filter_map(|(slot, object)| {
                let object = object?;
                let Pose { low, high, ref instance } = *object.pose.as_ref()?;
                let is_wanted = match cascade {
                    Some(cascade) => object.placement.casts_shadow && cascade.may_cast(low, high),
                    None => sight.may_see(low, high),
                };
                let model = handle.models.get(object.model).filter(|_| is_wanted)?;
                let distance_m = camera.position.max(low).min(high).distance(camera.position);
                // A caster finer than the object on screen would shade it.
                let error_m = (radians * distance_m).max(cascade.map_or(0.0, |c| c.texel_m));
                let level =
                    model.geometry.level_within(error_m as f32 / instance.scale.max_element());
                Some((object.model, level, slot, [object.stamp, model.stamp]))
            })
            .collect();
        chosen.sort_unstable();
        self.batches.clear();
        for same in chosen.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
            let first = self.batches.last().map_or(0, |batch| batch.instances.end);
            let (model, level, ..) = same[0];
            self.batches.push(Batch { model, level, instances: first..first + same.len() as u32 });
        }
        let slots: Vec<u32> = chosen.iter().map(|&(_, _, slot, _)| slot).collect();
        self.slots.set(gpu, bytemuck::cast_slice(&slots));
        self.content = shadows::hash(chosen);
    }

    /// Draws closed, whole surfaces with the first job, and then the rest with the second.
    pub fn draw(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        handle: &SceneHandle,
        instances: &BindGroup,
        jobs: [&'static Job; 2],
    ) {
        pass.set_vertex_buffer(1, self.slots.buffer.slice(..));
        for (job, wants_solid) in jobs.into_iter().zip([true, false]) {
            let mut is_set = false;
            for batch in &self.batches {
                let Some(model) = handle.models.get(batch.model) else { continue };
                let level = &model.geometry.levels[batch.level];
                for group in &level.groups {
                    let coat = &model.coats[group.slot as usize];
                    if (group.kind == GroupKind::Solid && !coat.is_cut_out) != wants_solid {
                        continue;
                    }
                    if !std::mem::replace(&mut is_set, true) {
                        passes.set(pass, job, &[instances]);
                    }
                    level.bind(pass);
                    pass.set_bind_group(2, &coat.group, &[]);
                    pass.draw_indexed(group.indices.clone(), 0, batch.instances.clone());
                    passes.draw_calls += 1;
                    passes.triangles += (group.indices.len() / 3 * batch.instances.len()) as u64;
                }
            }
        }
    }
}
