//! The pieces that one view or one cascade draws.

use std::ops::Range;

use landloom_gpu::Gpu;
use wgpu::{BufferUsages, RenderPass};

use super::geometry::{BLANK, Geometries};
use super::piece::Posed;
use crate::objects::Mirror;
use crate::plumbing::passes::Passes;
use crate::shadows::{self, Cascade};
use crate::sight::Sight;

/// Each instance is a piece's slot.
pub const SLOTS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<u32>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![7 => Uint32],
};

/// A piece whose reach is under this many pixels, or texels of a cascade, is left out.
const LEAST_PX: f64 = 0.4;

/// When a piece is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Solid,
    /// Before the water, which has to cover it.
    FadingUnderWater,
    Fading,
}

struct Batch {
    turn: Turn,
    geometry: u64,
    instances: Range<u32>,
}

pub struct List {
    batches: Vec<Batch>,
    pub slots: Mirror,
    /// For a cascade: changes with anything that it draws.
    pub content: u64,
}

impl List {
    pub fn new(gpu: &Gpu) -> Self {
        Self { batches: Vec::new(), slots: Mirror::new(gpu, BufferUsages::VERTEX), content: 0 }
    }

    pub fn has(&self, turn: Turn) -> bool {
        self.batches.iter().any(|batch| batch.turn == turn)
    }

    /// Chooses for a cascade, or with none for the view.
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        sight: &Sight,
        (pieces, geometries): (&[Posed], &mut Geometries),
        cascade: Option<&Cascade>,
    ) {
        let camera = &sight.scene.camera;
        let pixel_radians = camera.focal_length_px(sight.size.y).recip();
        let mut chosen: Vec<_> = ((0_u32..).zip(pieces))
            .filter_map(|(slot, &Posed { template, piece, position, reach_m })| {
                let (low, high) = (position - reach_m, position + reach_m);
                let distance_m = position.distance(camera.position);
                let is_wanted = match cascade {
                    Some(it) => reach_m > LEAST_PX * it.texel_m && it.may_cast(low, high),
                    None => {
                        reach_m > LEAST_PX * pixel_radians * distance_m && sight.may_see(low, high)
                    }
                };
                is_wanted.then(|| {
                    geometries.hold(gpu, template);
                    let water = || sight.scene.world.water_sample_at(position.x, position.z);
                    let is_sunk = || water().is_some_and(|water| position.y < water.level_m);
                    // What is blended goes from the furthest to the nearest.
                    let (turn, nearness) = match cascade {
                        _ if piece.opacity >= 1.0 => (Turn::Solid, 0),
                        Some(_) => (Turn::Fading, 0),
                        None if is_sunk() => (Turn::FadingUnderWater, !distance_m.to_bits()),
                        None => (Turn::Fading, !distance_m.to_bits()),
                    };
                    (turn, nearness, template.geometry_id(), slot)
                })
            })
            .collect();
        chosen.sort_unstable();
        self.batches.clear();
        for same in chosen.chunk_by(|one, other| (one.0, one.2) == (other.0, other.2)) {
            let first = self.batches.last().map_or(0, |batch| batch.instances.end);
            let (turn, _, geometry, _) = same[0];
            self.batches.push(Batch {
                turn,
                geometry,
                instances: first..first + same.len() as u32,
            });
        }
        if sight.scene.is_warm_up {
            let blank = |turn| Batch { turn, geometry: BLANK, instances: 0..1 };
            self.batches.extend([Turn::Solid, Turn::Fading].map(blank));
        }
        let slots: Vec<u32> = chosen.iter().map(|&(.., slot)| slot).collect();
        self.slots.set(gpu, bytemuck::cast_slice(&slots));
        if cascade.is_some() {
            let drawn = |&(.., geometry, slot): &(_, _, u64, u32)| {
                shadows::hash((geometry, bytemuck::bytes_of(&pieces[slot as usize].piece)))
            };
            self.content = shadows::hash(chosen.iter().map(drawn).collect::<Vec<_>>());
        }
    }

    pub fn draw(&self, passes: &mut Passes, pass: &mut RenderPass, all: &Geometries, turn: Turn) {
        pass.set_vertex_buffer(1, self.slots.buffer.slice(..));
        for batch in self.batches.iter().filter(|batch| batch.turn == turn) {
            let Some(indices) = all.bind(pass, batch.geometry) else { continue };
            pass.draw_indexed(0..indices, 0, batch.instances.clone());
            passes.draw_calls += 1;
            passes.triangles += u64::from(indices / 3) * batch.instances.len() as u64;
        }
    }
}
