//! Draws caves, mines and sewers. `docs/underground.md` gives the distances and the limits.
//!
//! Their tiles are made on other threads, with their bounced light baked in. The nearest lights
//! also join the frame's lamps, which give the rock its relief and light whatever a game brings.

mod below;
mod tiles;

use glam::Vec4;
use landloom_caves::CaveVertex;
use landloom_gpu::Gpu;
use wgpu::{BufferUsages, RenderPass, VertexBufferLayout};

pub use below::{Below, MOST_HOLES};
use tiles::{Tile, TileId, Tiles, distance_m};

use crate::camera::Frustum;
use crate::objects::Mirror;
use crate::plumbing::job::{Job, Output};
use crate::plumbing::passes::Passes;
use crate::shadows::{self, Cascade, Caster, Casting};
use crate::sight::Sight;
use crate::{Lamp, Overlay, Scene};

/// Trifles are drawn within the first of these, and water and specks within the second.
const REACHES_M: [f64; 2] = [45.0, 90.0];
/// The sun reaches no rock that is further than this from a portal.
const SUNLIT_M: f64 = 30.0;
/// A halo or a mote reaches this far beyond its vertices.
const DRIFT_M: f64 = 6.0;

/// Each corner, and then each tile's origin from the camera and its kind.
const BUFFERS: &[Option<VertexBufferLayout>] = &[
    Some(VertexBufferLayout {
        array_stride: size_of::<CaveVertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Uint8x4, 5 => Float32x4
        ],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<Vec4>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![6 => Float32x4],
    }),
];

static SOLID: Job = Job {
    buffers: BUFFERS,
    cull: Some(wgpu::Face::Back),
    writes_depth: true,
    ..Job::scene("render/caves/shade.wgsl", "place_cave", "shade_cave")
};
static CLEAR: Job = Job {
    buffers: BUFFERS,
    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    ..Job::scene("render/caves/shade.wgsl", "place_clear", "shade_clear")
};
static CAST: Job =
    Job { buffers: BUFFERS, ..shadows::casting("render/caves/corner.wgsl", "cast_cave", "") };
static TURF: Job = Job {
    shader: "render/caves/turf.wgsl",
    vertex: "place_turf",
    fragment: "lay_turf",
    output: Output::SceneDepth,
    ..SOLID
};
pub static JOBS: &[&Job] = &[&SOLID, &CLEAR, &CAST, &TURF];

/// A tile that this frame may draw. Its place in the list is its instance.
struct Listed {
    id: TileId,
    away_m: f64,
    is_seen: bool,
    is_sunlit: bool,
}

pub struct Caves {
    tiles: Tiles,
    listed: Vec<Listed>,
    placings: Mirror,
    content: u64,
}

impl Caves {
    pub fn new(gpu: &Gpu) -> Self {
        let placings = Mirror::new(gpu, BufferUsages::VERTEX);
        Self { tiles: Tiles::new(), listed: Vec::new(), placings, content: 0 }
    }

    pub fn is_settled(&self) -> bool {
        self.tiles.is_settled()
    }

    /// Brings the tiles up to date, before any pass. A picture waits for them.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        frustum: Option<Frustum>,
        is_picture: bool,
    ) -> Below {
        let eye = scene.camera.position;
        self.listed.clear();
        // Ground that does not stream lacks the detail that a mouth was fitted to.
        if scene.overlay != Overlay::None || !scene.streams || !eye.is_finite() {
            self.tiles.rest();
            return Below::default();
        }
        let spot = scene.world.cave_at(eye);
        self.tiles.follow(gpu, scene.world, eye, spot.map(|spot| spot.cave), is_picture);
        let below = Below::new(scene, &self.tiles, spot, frustum);

        let mut placings = Vec::new();
        for (id, tile) in self.tiles.shown() {
            let (cave, [low, high]) = (&self.tiles.caves[&id.0], tile.bounds_m);
            let hollow = cave.interior.hollow();
            let is_seen = frustum.is_none_or(|it| it.may_see(low - DRIFT_M, high + DRIFT_M));
            let is_sunlit = distance_m(tile.bounds_m, hollow.mouth.portal.floor_m) < SUNLIT_M;
            self.listed.push(Listed {
                id,
                away_m: distance_m(tile.bounds_m, eye),
                is_seen,
                is_sunlit,
            });
            let offset_kind = (tile.origin - eye).as_vec3().extend(f32::from(hollow.kind as u8));
            placings.push(offset_kind);
        }
        self.placings.set(gpu, bytemuck::cast_slice(&placings));
        self.content = shadows::hash(scene.world.underground.as_ref().map(|it| it.key()));
        below
    }

    /// Its share of the frame's lamps.
    pub fn lamps(&self, sight: &Sight) -> Vec<Lamp> {
        sight.below.lamps(&self.tiles, sight.scene.camera.position, sight.state.clock_s)
    }

    /// Adds to the ground's depth, so that the ground's own shader paints the rock round a mouth.
    pub fn draw_turf(&self, passes: &mut Passes, pass: &mut RenderPass) {
        if self.listed.iter().any(|it| it.is_seen && it.is_sunlit) {
            self.draw(passes, pass, &TURF, |listed, tile| {
                listed.is_seen.then(|| tile.layers[3].clone())
            });
        }
    }

    /// Where nothing outside can be seen, this is the first thing in the scene.
    pub fn draw_opaque(&self, passes: &mut Passes, sight: &Sight) {
        let mut pass = match sight.below.is_sealed {
            true => sight.targets.begin_cleared(passes),
            false if self.listed.iter().any(|it| it.is_seen) => sight.targets.begin_opaque(passes),
            false => return,
        };
        self.draw(passes, &mut pass, &SOLID, |listed, tile| {
            let last = usize::from(listed.away_m < REACHES_M[0]);
            listed.is_seen.then_some(0..tile.layers[last].end)
        });
    }

    /// Whether there is water to mirror the scene's copy.
    pub fn reads_scene(&self, sight: &Sight) -> bool {
        let near = self.listed.iter().filter(|it| it.is_seen && it.away_m < REACHES_M[1]);
        sight.budget.fine && near.filter_map(|it| self.tiles.get(&it.id)).any(|tile| tile.has_water)
    }

    /// Whether [`Caves::draw_clear`] draws, and so reads the depth map.
    pub fn has_clear(&self) -> bool {
        self.listed.iter().any(|it| it.is_seen && it.away_m < REACHES_M[1])
    }

    /// Water, halos and motes.
    pub fn draw_clear(&self, passes: &mut Passes, sight: &Sight) {
        if self.has_clear() {
            let mut pass = sight.targets.begin_over(passes);
            self.draw(passes, &mut pass, &CLEAR, |listed, tile| {
                (listed.is_seen && listed.away_m < REACHES_M[1]).then(|| tile.layers[2].clone())
            });
        }
    }

    fn draw(
        &self,
        passes: &mut Passes,
        pass: &mut RenderPass,
        job: &'static Job,
        indices: impl Fn(&Listed, &Tile) -> Option<std::ops::Range<u32>>,
    ) {
        passes.set(pass, job, &[]);
        pass.set_vertex_buffer(1, self.placings.buffer.slice(..));
        let mut all: Vec<_> = (0..).zip(&self.listed).collect();
        if job.blend.is_some() {
            all.reverse();
        }
        for (instance, listed) in all {
            let Some(tile) = self.tiles.get(&listed.id) else { continue };
            let Some(indices) = indices(listed, tile).filter(|it| !it.is_empty()) else { continue };
            pass.set_vertex_buffer(0, tile.buffer.slice(..tile.vertex_bytes));
            pass.set_index_buffer(
                tile.buffer.slice(tile.vertex_bytes..),
                wgpu::IndexFormat::Uint32,
            );
            passes.draw_calls += 1;
            passes.triangles += indices.len() as u64 / 3;
            pass.draw_indexed(indices, 0, instance..instance + 1);
        }
    }
}

fn casts(listed: &Listed, tile: &Tile, cascade: &Cascade) -> bool {
    listed.is_sunlit && cascade.may_cast(tile.bounds_m[0], tile.bounds_m[1])
}

impl Caster for Caves {
    fn casting(&self, _: &Sight, cascade: &Cascade) -> Casting {
        let is_caster =
            |it: &&Listed| self.tiles.get(&it.id).is_some_and(|tile| casts(it, tile, cascade));
        let mut ids: Vec<_> = self.listed.iter().filter(is_caster).map(|it| it.id).collect();
        ids.sort_unstable();
        if ids.is_empty() {
            Casting::Nothing
        } else {
            Casting::Still(shadows::hash((self.content, ids)))
        }
    }

    fn cast(
        &mut self,
        passes: &mut Passes,
        pass: &mut RenderPass<'static>,
        _: &Sight,
        cascade: &Cascade,
    ) {
        self.draw(passes, pass, &CAST, |listed, tile| {
            casts(listed, tile, cascade).then(|| tile.layers[0].clone())
        });
    }
}

#[cfg(test)]
mod tests {
    use landloom_caves::{MOST_GLOW, Stuff};

    #[test]
    fn the_shaders_count_stuffs_and_scale_light_as_the_crate_does() {
        let shader = include_str!("../../../../../shaders/render/caves/corner.wgsl");
        let stuffs =
            Stuff::ALL.map(|it| format!("{} = {}u;", format!("{it:?}").to_uppercase(), it as u8));
        let scales =
            [format!("MOST_GLOW = {MOST_GLOW:?};"), format!("DIM = {:?};", super::below::DIM)];
        for constant in stuffs.iter().chain(&scales) {
            assert!(shader.contains(&format!("const {constant}")), "{constant}");
        }
    }
}
