//! The near ground as a caster, so that banks and fine relief throw shadows.
//!
//! The ground on screen changes with the camera and has tiles only where it is seen, so its shadows
//! would crawl and pop. These patches are sampled from the surface on a lattice fixed to the world,
//! a few a frame, and kept. They lie just under the true ground, which so never shades itself.

use std::collections::HashMap;

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use landloom_base::Key;
use landloom_gpu::Gpu;
use landloom_world::World;
use wgpu::{BindGroup, BufferUsages, RenderPass};

use super::{Cascade, Caster, Casting, MOST_CASCADES, casting, hash};
use crate::ground::patches::{self, QUADS, clearance_m};
use crate::plumbing::groups::{Layout, WORDS};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::upload;
use crate::sight::Sight;

/// The vertices along a patch's side.
pub const CORNERS: usize = QUADS as usize + 1;
const SLOTS: usize = 768;
const MOST_A_CASCADE: usize = SLOTS / MOST_CASCADES;
/// The patches that a live frame may sample. Each is 1,369 queries.
const MADE_A_FRAME: usize = 4;
/// A cascade's side has between this many quads and half as many.
const QUADS_A_CASCADE: f64 = 96.0;
/// How far outside the last cascade the ground still casts. The baked shadows cover the rest.
const REACH_M: f64 = 40.0;

/// How far the ground is dropped in a hole: under any floor that the sun reaches.
const HOLE_M: f64 = 12.0;

static HEIGHTS: Layout = Layout { label: "banks", runs: &[(0, &[WORDS])] };
pub static CAST: Job = Job {
    groups: &[&HEIGHTS],
    buffers: &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    })],
    ..casting("render/shadows/banks.wgsl", "cast_bank", "")
};

/// The x and z of a patch's north-west corner, a quad's side, and its slot.
type Instance = [f32; 4];

/// A node of the quadtree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    /// A quad's side is two to this power, in metres.
    power: i32,
    place: I64Vec2,
}

impl Square {
    fn step_m(self) -> f64 {
        2_f64.powi(self.power)
    }

    fn corners_m(self) -> [DVec2; 2] {
        [self.place, self.place + 1].map(|at| at.as_dvec2() * self.step_m() * f64::from(QUADS))
    }

    fn is_within(self, radius_m: f64, of: DVec3) -> bool {
        let [low, high] = self.corners_m();
        of.xz().clamp(low, high).distance(of.xz()) < radius_m
    }

    fn may_cast(self, sight: &Sight, cascade: &Cascade) -> bool {
        let (world, [low, high]) = (sight.scene.world, self.corners_m());
        let half_m = DVec2::from(world.ground.layout.size_m()) / 2.0;
        if low.cmpge(half_m).any() || high.cmple(-half_m).any() {
            return false;
        }
        let [first, last] = [low, high].map(|at| {
            DVec2::from(world.ground.layout.grid_from_world(at.clamp(-half_m, half_m).into()))
        });
        let [floor_m, top_m] = sight.land.bounds.between(first, last).map(f64::from);
        let reach_m = world.surface_reach_m();
        cascade.may_cast(low.extend(floor_m - reach_m).xzy(), high.extend(top_m + reach_m).xzy())
    }

    fn heights_m(self, world: &World) -> Vec<f32> {
        let half_m = DVec2::from(world.ground.layout.size_m()) / 2.0;
        self.under(|place_m| {
            let on_world = place_m.clamp(-half_m, half_m);
            let height_m = world.surface_at(on_world.x, on_world.y, self.step_m() / 2.0);
            // A cave's mouth casts for itself.
            let is_open =
                world.underground.as_ref().is_some_and(|it| it.is_hole_at(place_m.x, place_m.y));
            height_m - 2.0 * place_m.distance(on_world) - if is_open { HOLE_M } else { 0.0 }
        })
    }

    /// Vertices whose triangles pass under a surface.
    fn under(self, surface_m: impl Fn(DVec2) -> f64) -> Vec<f32> {
        // At half the step, with a quad's border, so that neighbours agree.
        const SIDE: usize = 2 * CORNERS + 3;
        let (step_m, [corner_m, _]) = (self.step_m(), self.corners_m());
        let sample = |index: usize| {
            let steps = DVec2::new((index % SIDE) as f64, (index / SIDE) as f64) / 2.0 - 1.0;
            surface_m(corner_m + steps * step_m)
        };
        let fine: Vec<f64> = (0..SIDE * SIDE).map(sample).collect();
        let corner = |index: usize| {
            let at = (index / CORNERS * 2 + 2) * SIDE + index % CORNERS * 2 + 2;
            let bulge_m = |middle: usize, by: usize| {
                fine[middle] - (fine[middle - by] + fine[middle + by]) / 2.0
            };
            // An edge must not bridge a hollow, and the mesh on screen shaves a little off a crest.
            let sunk_m = [1, SIDE, SIDE + 1]
                .map(|by| {
                    (-bulge_m(at - by, by)).max(-bulge_m(at + by, by)).max(bulge_m(at, by) / 2.0)
                })
                .into_iter()
                .fold(0.0, f64::max);
            (fine[at] - sunk_m - 0.02 * step_m) as f32
        };
        (0..CORNERS * CORNERS).map(corner).collect()
    }
}

pub struct Banks {
    indices: wgpu::Buffer,
    heights: wgpu::Buffer,
    instances: wgpu::Buffer,
    group: Option<BindGroup>,
    surface: Option<Key>,
    /// Each patch's slot, and the frame that last wanted it.
    kept: HashMap<Square, (usize, u64)>,
    frame: u64,
    /// What each cascade draws, and what `instances` holds for it.
    chosen: [Vec<Instance>; MOST_CASCADES],
    /// How many more patches this frame may make.
    allowance: usize,
    is_waiting: bool,
}

impl Banks {
    pub fn new(gpu: &Gpu) -> Self {
        let heights_bytes = SLOTS * CORNERS * CORNERS * size_of::<f32>();
        let instances_bytes = SLOTS * size_of::<Instance>();
        Self {
            indices: upload::filled(gpu, "bank", &patches::indices(), BufferUsages::INDEX),
            heights: upload::buffer(gpu, "bank heights", heights_bytes, BufferUsages::STORAGE),
            instances: upload::buffer(gpu, "banks", instances_bytes, BufferUsages::VERTEX),
            group: None,
            surface: None,
            kept: HashMap::new(),
            frame: 0,
            chosen: Default::default(),
            allowance: 0,
            is_waiting: false,
        }
    }

    pub fn is_settled(&self) -> bool {
        !self.is_waiting
    }

    /// Chooses the patches for `cascades`, and makes those that are new.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight, cascades: &[Cascade]) {
        let (scene, world) = (sight.scene, sight.scene.world);
        let surface = Key::builder("banks").key(world.surface_key());
        let surface =
            Some(world.underground.iter().fold(surface, |key, it| key.key(it.key())).finish());
        if std::mem::replace(&mut self.surface, surface) != surface {
            self.kept.clear();
        }
        self.group = Some(passes.group(&HEIGHTS, &[(&self.heights).into()]));
        // On a software adapter, each further frame costs more than all of the patches.
        let at_once = sight.is_picture || (sight.history_is_void && passes.gpu.is_software());
        self.allowance = if at_once { usize::MAX } else { MADE_A_FRAME };
        (self.frame, self.is_waiting) = (self.frame + 1, false);
        // Without tiles the ground on screen is not the surface.
        // Terraces cast from their own mesh.
        let is_cast = scene.streams && scene.world.ground.terraces.is_none();
        let cascades = if is_cast { cascades } else { &[] };
        let clearance_m = clearance_m(&scene.camera, scene.world, sight.land);
        for index in (0..MOST_CASCADES).rev() {
            let mut found = Vec::new();
            if let Some(cascade) = cascades.get(index).filter(|near| clearance_m < near.end_m) {
                // All start from the same squares, so that they agree on what casts.
                for square in roots(&cascades[cascades.len() - 1]) {
                    self.visit(passes.gpu, sight, cascade, square, &mut found);
                }
            }
            found.truncate(MOST_A_CASCADE);
            if found != self.chosen[index] {
                let offset = index * MOST_A_CASCADE * size_of::<Instance>();
                let bytes = bytemuck::cast_slice(&found);
                upload::write(passes.gpu, &self.instances, offset as u64, bytes);
                self.chosen[index] = found;
            }
        }
    }

    /// Adds a square or its children, and says whether all that is needed of it is ready.
    fn visit(
        &mut self,
        gpu: &Gpu,
        sight: &Sight,
        cascade: &Cascade,
        square: Square,
        found: &mut Vec<Instance>,
    ) -> bool {
        if !square.may_cast(sight, cascade) {
            return true;
        }
        let Some(slot) = self.slot_of(gpu, sight.scene.world, square) else { return false };
        if square.power > finest_power(cascade) && square.is_within(cascade.half_m, cascade.centre)
        {
            let before = found.len();
            let are_ready = [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().all(|quarter| {
                let place = square.place * 2 + I64Vec2::from(quarter);
                self.visit(gpu, sight, cascade, Square { power: square.power - 1, place }, found)
            });
            if are_ready {
                return true;
            }
            found.truncate(before);
        }
        let [corner_m, _] = square.corners_m();
        found.push([corner_m.x, corner_m.y, square.step_m(), slot as f64].map(|part| part as f32));
        true
    }

    fn slot_of(&mut self, gpu: &Gpu, world: &World, square: Square) -> Option<usize> {
        if let Some((slot, wanted_at)) = self.kept.get_mut(&square) {
            *wanted_at = self.frame;
            return Some(*slot);
        }
        if self.allowance == 0 {
            self.is_waiting = true;
            return None;
        }
        let mut slot = self.kept.len();
        if slot == SLOTS {
            let unused = self.kept.iter().filter(|(_, (_, wanted_at))| *wanted_at < self.frame);
            let (&oldest, _) = unused.min_by_key(|(_, (slot, wanted_at))| (*wanted_at, *slot))?;
            slot = self.kept.remove(&oldest)?.0;
        }
        self.allowance -= 1;
        let heights_m = square.heights_m(world);
        let bytes: &[u8] = bytemuck::cast_slice(&heights_m);
        upload::write(gpu, &self.heights, (slot * bytes.len()) as u64, bytes);
        self.kept.insert(square, (slot, self.frame));
        Some(slot)
    }
}

impl Caster for Banks {
    fn casting(&self, _: &Sight, cascade: &Cascade) -> Casting {
        let chosen: &[u32] = bytemuck::cast_slice(&self.chosen[cascade.index]);
        match chosen {
            [] => Casting::Nothing,
            _ => Casting::Still(hash((chosen, self.surface))),
        }
    }

    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        _: &Sight,
        cascade: &Cascade,
    ) {
        const TRIANGLES: u32 = 2 * QUADS as u32 * QUADS as u32;
        let first = (cascade.index * MOST_A_CASCADE) as u32;
        let count = self.chosen[cascade.index].len() as u32;
        passes.set(pass, &CAST, self.group.as_ref().as_slice());
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw_indexed(0..3 * TRIANGLES, 0, first..first + count);
        passes.draw_calls += 1;
        passes.triangles += u64::from(count * TRIANGLES);
    }
}

fn finest_power(cascade: &Cascade) -> i32 {
    (2.0 * cascade.half_m / QUADS_A_CASCADE).log2().ceil() as i32
}

/// The coarsest squares that may cast.
fn roots(last: &Cascade) -> impl Iterator<Item = Square> {
    let (power, radius_m, centre) = (finest_power(last), last.half_m + REACH_M, last.centre);
    let side_m = 2_f64.powi(power) * f64::from(QUADS);
    let middle = (centre.xz() / side_m).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
    let reach = if centre.is_finite() { (radius_m / side_m).ceil() as i64 } else { -1 };
    (-reach..=reach)
        .flat_map(move |row| (-reach..=reach).map(move |column| I64Vec2::new(column, row)))
        .map(move |away| Square { power, place: middle.as_i64vec2() + away })
        .filter(move |square| square.is_within(radius_m, centre))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_clears_a_ditch_between_its_vertices_and_keeps_a_banks_height() {
        let ditch_m = |x_m: f64| (1.0 - (x_m - 5.0).abs()).max(0.0);
        let surface_m = |at: DVec2| 0.1 * at.y + (at.x - 18.0).clamp(0.0, 2.0) - ditch_m(at.x);
        let heights_m = Square { power: 1, place: I64Vec2::ZERO }.under(surface_m);
        let row = &heights_m[3 * CORNERS..4 * CORNERS];
        let gap_m = |x_m: f64| {
            let (column, share) = (x_m as usize / 2, (x_m / 2.0).fract());
            let [west_m, east_m] = [row[column], row[column + 1]].map(f64::from);
            surface_m(DVec2::new(x_m, 6.0)) - (west_m + (east_m - west_m) * share)
        };
        assert!((0..320).all(|decimetres| gap_m(f64::from(decimetres) / 10.0) > 0.0));
        assert!(gap_m(20.0) < 0.3 && gap_m(26.0) < 0.05);
    }
}
