//! The frame.

use std::time::{Duration, Instant};

use glam::{DVec2, DVec3};
use landloom_gpu::{Gpu, ShaderError, Shaders};
use landloom_stream::{Pace, Ring, Rings, StreamStats, Viewpoint};

use crate::bindings::{Bindings, anisotropy};
use crate::budget::Budget;
use crate::camera::Frustum;
use crate::daylight::Daylight;
use crate::land::profile::Profile;
use crate::land::{Identity, Resident};
use crate::look::Materials;
use crate::mesh::Mesh;
use crate::passes::Passes;
use crate::patches::{Selection, clearance_m, fine_range_quads};
use crate::pipelines::{ParamSlots, Pipelines};
use crate::targets::Targets;
use crate::tiles::{self, Tiles};
use crate::water::Surfaces;
use crate::{Overlay, Scene, uniforms};

/// What a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The ground's triangles.
    pub triangles: u64,
    /// Draw calls, with those that baked maps for new ground or a moved sun.
    pub draw_calls: u32,
    /// Pipelines made since [`Renderer::new`]. Only reloading shaders makes any.
    pub pipelines_created_after_warmup: u32,
    /// The tiles of fine ground. Until they are settled, draw again.
    pub tiles: StreamStats,
    /// What choosing, storing and waiting for tiles took on the calling thread.
    pub streaming: Duration,
}

/// Draws worlds. It keeps the last one on the GPU, so give each viewport its own.
pub struct Renderer {
    pub(crate) gpu: Gpu,
    bindings: Bindings,
    pipelines: Pipelines,
    pipelines_at_warmup: u32,
    params: Option<ParamSlots>,
    mesh: Mesh,
    rivers: Surfaces,
    pub(crate) materials: Materials,
    land: Option<Resident>,
    targets: Option<Targets>,
    tiles: Option<Tiles>,
}

impl Renderer {
    /// The format of the target. It holds gamma-encoded values.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Makes every pipeline that any frame can need.
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Result<Self, ShaderError> {
        let bindings = Bindings::new(gpu);
        let mut pipelines = Pipelines::default();
        pipelines.update(gpu, &bindings, shaders)?;
        Ok(Self {
            gpu: gpu.clone(),
            bindings,
            pipelines_at_warmup: pipelines.created,
            pipelines,
            params: None,
            mesh: Mesh::new(gpu),
            rivers: Surfaces::default(),
            materials: Materials::new(gpu),
            land: None,
            targets: None,
            tiles: None,
        })
    }

    /// Remakes the pipelines whose shaders differ in `shaders`, and counts them. On an error every
    /// pipeline stays as it was.
    pub fn reload_shaders(&mut self, shaders: &Shaders) -> Result<usize, ShaderError> {
        self.pipelines.update(&self.gpu, &self.bindings, shaders)
    }

    /// The rings that a picture of `size` streams `scene` in, nearest first.
    pub fn rings(scene: &Scene, size: [u32; 2]) -> Vec<Ring> {
        rings(scene, size).iter().collect()
    }

    /// Asks for the tiles that a frame would show, and takes in those that are ready, without
    /// drawing. Once they are settled, the next frame is complete and nothing fades.
    pub fn preload(&mut self, scene: &Scene, size: [u32; 2]) -> StreamStats {
        self.stream(scene, size.map(|side| side.max(1)), Some(Pace::Ready)).0
    }

    /// Draws a frame into `target`, which has [`Renderer::FORMAT`] and `size`, and submits it.
    /// It never waits for a tile: those that are late fade in over later frames.
    pub fn draw(
        &mut self,
        scene: &Scene,
        target: &wgpu::TextureView,
        size: [u32; 2],
    ) -> FrameStats {
        self.draw_at(None, scene, target, size)
    }

    /// Makes the world resident, and brings its tiles up to date. With no pace, the frame is live.
    fn stream(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
        pace: Option<Pace>,
    ) -> (StreamStats, Duration) {
        let Self { gpu, bindings, .. } = self;
        let budget = Budget::of(scene.render.quality);
        self.land.take_if(|land| land.identity != Identity::of(scene.world, budget));
        let land =
            self.land.get_or_insert_with(|| Resident::upload(gpu, bindings, scene.world, budget));
        let slots = tiles::slots(scene.render.tile_memory_mib);
        self.tiles.take_if(|tiles| tiles.slots != slots);
        let tiles =
            self.tiles.get_or_insert_with(|| Tiles::new(gpu, &bindings.tiles_layout, slots));
        let overlay = scene.overlay == Overlay::Rings;
        if relief_m(scene) == 0.0 {
            tiles.switch_off(gpu, overlay);
            return Default::default();
        }

        let start = Instant::now();
        let frustum = Frustum::new(&scene.camera, f64::from(size[0]) / f64::from(size[1]));
        let view = Viewpoint {
            world: scene.world,
            bounds: &land.bounds,
            rings: rings(scene, size),
            eye: scene.camera.position,
            may_see: &|low, high| frustum.may_see(low, high),
            // A software adapter needs the cores for itself.
            looks_around: !gpu.is_software(),
        };
        let mesh_reach = fine_range_quads(range_quads(scene, f64::from(size[1]), budget));
        let pace = pace.unwrap_or_else(|| tiles.live_pace());
        let stats = tiles.update(gpu, &view, pace, mesh_reach, overlay);
        (stats, start.elapsed())
    }

    pub(crate) fn draw_at(
        &mut self,
        pace: Option<Pace>,
        scene: &Scene,
        target: &wgpu::TextureView,
        size: [u32; 2],
    ) -> FrameStats {
        let size = size.map(|side| side.max(1));
        let (tile_stats, streaming) = self.stream(scene, size, pace);
        let Self { gpu, bindings, pipelines, mesh, land: Some(land), tiles: Some(tiles), .. } =
            self
        else {
            unreachable!("streaming makes the world and its tiles resident");
        };
        let budget = Budget::of(scene.render.quality);
        let daylight = Daylight::at(scene.sky.hour);

        self.targets.take_if(|targets| (targets.size, targets.fine) != (size, budget.fine));
        let targets =
            self.targets.get_or_insert_with(|| Targets::new(gpu, bindings, size, budget.fine));
        let overlay_shown = land.show(gpu, bindings, scene.world, scene.overlay);
        let params = pipelines.param_slots(|param| scene.recipe.shader_value(param));
        if self.params.replace(params) != Some(params) {
            gpu.queue.write_buffer(&bindings.params, 0, bytemuck::bytes_of(&params));
        }
        let bake_inputs = pipelines.bake_inputs(&params);
        let new_ground = land.ground_baked.replace(bake_inputs) != Some(bake_inputs);
        let new_sun =
            land.shadows_baked.replace(daylight.key_direction) != Some(daylight.key_direction);

        let size = DVec2::from(size.map(f64::from));
        let selection = selection(scene, size, budget, land);
        let frame = uniforms::Frame {
            clearance_m: selection.clearance_m as f32,
            overlay_shown: f32::from(u8::from(overlay_shown || scene.overlay == Overlay::Rings)),
            sharpening: if anisotropy(gpu, budget.fine) > 1 { 0.0 } else { 0.55 },
            ..frame_block(scene, size, budget, &daylight, &land.profile)
        };
        gpu.queue.write_buffer(&bindings.frame, 0, bytemuck::bytes_of(&frame));
        mesh.place(gpu, selection.patches());
        self.rivers.update(gpu, scene.world, &scene.camera, size);
        let rivers = &self.rivers;

        let encoder = gpu.device.create_command_encoder(&Default::default());
        let mut passes = Passes { gpu, bindings, pipelines, land, rivers, encoder, draw_calls: 0 };
        if new_ground {
            passes.bake_ground();
        }
        if new_ground || new_sun {
            passes.bake_shadows();
        }
        let look = self.materials.prepare(&mut passes, scene, targets);
        passes.scene(targets, mesh, tiles, &look, scene.overlay != Overlay::None);
        passes.finish(targets, target);
        gpu.queue.submit([passes.encoder.finish()]);

        FrameStats {
            triangles: mesh.triangles(),
            draw_calls: passes.draw_calls,
            pipelines_created_after_warmup: pipelines.created - self.pipelines_at_warmup,
            tiles: tile_stats,
            streaming,
        }
    }
}

/// The furthest that tiles move the ground from the spline: zero if there are none.
fn relief_m(scene: &Scene) -> f64 {
    if scene.streams { scene.world.surface_reach_m() } else { 0.0 }
}

fn rings(scene: &Scene, size: [u32; 2]) -> Rings {
    Rings::new(
        &scene.world.ground.layout,
        scene.camera.focal_length_px(f64::from(size[1])),
        Budget::of(scene.render.quality).tile_step_px,
        tiles::slots(scene.render.tile_memory_mib),
    )
}

fn range_quads(scene: &Scene, height_px: f64, budget: Budget) -> f64 {
    // Bounds the triangles of a long lens or a poster-sized picture.
    const LONGEST: f64 = 1200.0;
    (scene.camera.focal_length_px(height_px) / budget.triangle_px).min(LONGEST)
}

fn selection<'a>(
    scene: &'a Scene,
    size: DVec2,
    budget: Budget,
    land: &'a Resident,
) -> Selection<'a> {
    let eye = scene.camera.position;
    Selection {
        ground: &scene.world.ground,
        profile: &land.profile,
        bounds: &land.bounds,
        camera: &scene.camera,
        frustum: Frustum::new(&scene.camera, size.x / size.y),
        is_above_ground: eye.y > scene.world.height_at(eye.x, eye.z),
        range_quads: range_quads(scene, size.y, budget),
        clearance_m: clearance_m(&scene.camera, scene.world, land),
        near_cells: rings(scene, [size.x as u32, size.y as u32]).near_cells,
        relief_m: relief_m(scene),
    }
}

fn frame_block(
    scene: &Scene,
    size: DVec2,
    budget: Budget,
    daylight: &Daylight,
    profile: &Profile,
) -> uniforms::Frame {
    /// The optical depth of the lowest air, from one side of the world to the other.
    const HAZE_ACROSS_WORLD: f32 = 0.3;
    /// As in `bindings.wgsl`.
    const WRAP_M: f64 = 1024.0;
    let camera = &scene.camera;
    let half = camera.half_extent(size.x / size.y);
    let place = scene.world.ground.layout.grid_from_world([camera.position.x, camera.position.z]);
    let place = DVec2::from(place);
    // The horizon is drawn nearer than the Earth's, so that from the air the land stands against
    // the sky and not against a wall of sea.
    let above_m = (camera.position.y as f32 - profile.base_m).max(0.0);
    let horizon_m = (profile.surround_reach_m + profile.size_m).max(1.7 * profile.size_m)
        + camera.position.with_y(0.0).length() as f32;
    let horizon_m = horizon_m.max(4.0 * above_m);
    uniforms::Frame {
        clip_from_offset: camera.clip_from_offset(size.x / size.y),
        camera: camera.position.as_vec3(),
        pixel_radians: camera.focal_length_px(size.y).recip() as f32,
        right: (camera.right() * half.x).as_vec3(),
        up: (camera.up() * half.y).as_vec3(),
        forward: camera.forward().as_vec3(),
        haze_per_m: scene.sky.haze * HAZE_ACROSS_WORLD / profile.size_m,
        night: daylight.night,
        sun: daylight.sun,
        shadow_step_growth: budget.shadow_step_growth,
        key_direction: daylight.key_direction,
        contour_m: scene.overlay.contour_m(scene.world),
        key: daylight.key,
        ambient: daylight.ambient,
        zenith: daylight.zenith,
        horizon: daylight.horizon,
        glow: daylight.glow,
        horizon_m,
        horizon_dip: above_m / horizon_m.hypot(above_m),
        camera_cell: place.floor().as_vec2(),
        camera_in_cell: (place - place.floor()).as_vec2(),
        camera_wrapped: camera.position.rem_euclid(DVec3::splat(WRAP_M)).as_vec3(),
        ..bytemuck::Zeroable::zeroed()
    }
}
