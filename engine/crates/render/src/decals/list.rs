//! The decals in view, in the order that they are drawn.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3, Vec4};
use landloom_base::Key;
use landloom_decals::{Decal, DecalBlend, DecalId, DecalKind, Decals};
use landloom_gpu::Gpu;
use landloom_world::World;
use wgpu::{Buffer, BufferUsages, RenderPass};

use super::images::Images;
use super::lie::{Footing, HOVERING_M, Lie};
use super::pressing::CLEARING_M;
use crate::Overlay;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload;
use crate::shadows::hash;
use crate::sight::Sight;

/// Over these widths a distant decal fades out.
const FADING_PX: Range<f64> = 0.5..1.5;
/// The drawn ground lies within this many pixels of the true one.
const MESH_ERROR_PX: f64 = 8.0;

/// Its twin, which documents each field, is in `shaders/render/decals/decal.wgsl`.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    place: Vec4,
    right: Vec4,
    top: Vec4,
    normal: Vec4,
    colour: Vec4,
    finish: Vec4,
    traits: Vec4,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
            5 => Float32x4, 6 => Float32x4,
        ],
    };

    /// None if it cannot be seen. Its layer is still to be set.
    fn of(
        sight: &Sight,
        decal: &Decal,
        kind: &DecalKind,
        footing: &Footing,
    ) -> Option<(Lie, Self)> {
        let (scene, lie, lift_m) = (sight.scene, footing.lie(decal, kind), f64::from(kind.lift_m));
        let away_m = decal.position.distance(scene.camera.position);
        let pixel_m = away_m / scene.camera.focal_length_px(sight.size.y);
        let width_px = decal.size_m.max_element() / pixel_m;
        let shown = ((width_px - FADING_PX.start) / (FADING_PX.end - FADING_PX.start)).min(1.0);
        let (middle, normal, reach_m) = if lie == Lie::Draped {
            let unstreamed_m = if scene.streams { 0.0 } else { scene.world.surface_reach_m() };
            let reach_m = footing.reach_m(decal) + MESH_ERROR_PX * pixel_m + unstreamed_m;
            (decal.position, decal.normal * footing.facing(decal).signum(), reach_m)
        } else {
            (decal.position + decal.normal * lift_m, decal.normal, 0.0)
        };
        let half_m: DVec2 = decal.size_m / 2.0;
        // With room for the grass that it presses.
        let bounds_m = DVec3::splat(half_m.length() + 1.0) + normal.abs() * reach_m;
        let alpha = decal.alpha * shown as f32;
        let is_seen = alpha > 0.0 && half_m.min_element() > 1e-6 && away_m < 1e9;
        let with = |vector: DVec3, last: f64| vector.extend(last).as_vec4();
        let flag = |is_set: bool| f32::from(u8::from(is_set));
        let instance = Self {
            place: with(middle - scene.camera.position, reach_m),
            right: with(decal.right, half_m.x),
            top: with(decal.top, half_m.y),
            normal: with(normal, lift_m),
            colour: Vec3::from(decal.color).extend(alpha),
            finish: Vec4::new(kind.opacity, kind.glow, kind.relief, kind.gloss),
            traits: Vec4::new(
                0.0,
                flag(kind.blend == DecalBlend::Additive),
                kind.flattens_grass,
                flag(kind.lift_m < HOVERING_M),
            ),
        };
        (is_seen && sight.may_see(middle - bounds_m, middle + bounds_m)).then_some((lie, instance))
    }
}

#[derive(Default)]
pub struct List {
    /// The surface and the edition of the decals that `kept` was laid for.
    laid_for: Option<(Key, u64)>,
    kept: Vec<(Decal, Footing)>,
    /// Those of the ring, in its order.
    footings: Vec<(DecalId, Footing)>,
    /// What the buffer holds, and where each [`Lie`]'s part of that ends.
    held: Vec<Instance>,
    ends: [u32; 3],
    buffer: Option<Buffer>,
    /// A hash of those in view that clear small plants.
    pub clearings: u64,
}

impl List {
    pub fn update(&mut self, gpu: &Gpu, sight: &Sight, images: &mut Images) {
        let scene = sight.scene;
        (self.ends, self.clearings) = ([0; 3], 0);
        // An overlay's colours are data.
        let Some(decals) = scene.decals.filter(|_| scene.overlay == Overlay::None) else { return };
        self.find_footings(decals, scene.world);
        if self.kept.is_empty() && decals.is_empty() && !scene.is_warm_up {
            return;
        }

        let kinds: Vec<_> = decals.kinds().collect();
        let mut layers = images.for_frame(gpu, scene.files, &kinds);
        let mut lists = [const { Vec::new() }; 3];
        let passing =
            decals.iter().zip(&self.footings).map(|((_, it), (_, footing))| (it, *footing));
        for (decal, footing) in self.kept.iter().copied().chain(passing) {
            if let Some((lie, mut instance)) =
                Instance::of(sight, &decal, kinds[decal.kind].1, &footing)
            {
                instance.traits.x = layers.of(decal.kind) as f32;
                lists[lie as usize].push(instance);
                if decal.size_m.min_element() >= CLEARING_M {
                    let shape =
                        [decal.position, decal.top, decal.size_m.extend(decal.alpha.into())];
                    let bits = shape.map(|vector| vector.to_array().map(f64::to_bits));
                    self.clearings =
                        hash((self.clearings, bits, instance.traits.to_array().map(f32::to_bits)));
                }
            }
        }
        if scene.is_warm_up {
            layers.load_all();
            // One of no size makes a driver finish each pipeline.
            lists.iter_mut().for_each(|list| list.push(bytemuck::Zeroable::zeroed()));
        }
        self.ends =
            [1, 2, 3].map(|count| lists[..count].iter().map(Vec::len).sum::<usize>() as u32);
        self.store(gpu, &lists.concat());
    }

    pub fn range(&self, lie: Lie) -> Range<u32> {
        (lie as usize).checked_sub(1).map_or(0, |last| self.ends[last])..self.ends[lie as usize]
    }

    pub fn draw(&self, passes: &mut Passes, pass: &mut RenderPass, lie: Lie, vertices: u32) {
        let Some(buffer) = &self.buffer else { return };
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..vertices, self.range(lie));
        passes.draw_calls += 1;
        passes.triangles += u64::from(vertices / 3) * self.range(lie).len() as u64;
    }

    fn find_footings(&mut self, decals: &Decals, world: &World) {
        let (surface, edition) = (world.surface_key(), decals.edition());
        if self.laid_for.replace((surface, edition)) != Some((surface, edition)) {
            let laid = decals.kept(world).map(|(_, it)| (it, Footing::at(world, it.position)));
            self.kept = laid.collect();
            self.footings.clear();
        }
        // Both lists are in the order of their ids, so one walk finds those that are known.
        let mut known = std::mem::take(&mut self.footings).into_iter().peekable();
        let footing = |(id, decal): (DecalId, Decal)| {
            while known.next_if(|(other, _)| *other < id).is_some() {}
            let found = known.next_if(|(other, footing)| *other == id && footing.is_of(&decal));
            found.unwrap_or_else(|| (id, Footing::at(world, decal.position)))
        };
        self.footings = decals.iter().map(footing).collect();
    }

    fn store(&mut self, gpu: &Gpu, instances: &[Instance]) {
        const FEWEST: usize = 128;
        if instances.is_empty() || instances == self.held {
            return;
        }
        self.buffer.take_if(|buffer| buffer.size() < size_of_val(instances) as u64);
        let bytes = instances.len().next_power_of_two().max(FEWEST) * size_of::<Instance>();
        let create = || upload::buffer(gpu, "decals", bytes, BufferUsages::VERTEX);
        upload::write(
            gpu,
            self.buffer.get_or_insert_with(create),
            0,
            bytemuck::cast_slice(instances),
        );
        instances.clone_into(&mut self.held);
    }

    #[cfg(test)]
    pub fn held_bytes(&self) -> usize {
        self.buffer.as_ref().map_or(0, |buffer| buffer.size() as usize)
            + self.held.capacity() * size_of::<Instance>()
            + self.kept.capacity() * size_of::<(Decal, Footing)>()
            + self.footings.capacity() * size_of::<(DecalId, Footing)>()
    }
}
