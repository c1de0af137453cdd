//! The sky, its clouds, and the air between the camera and everything else.
//!
//! The atmosphere follows Hillaire 2020. Its transmittance and multiple-scattering tables come
//! from the simulation; every other table is baked here, and again only when what it shows has
//! changed. Clouds are marched into a view of bounded size, so their cost does not grow with the
//! screen.

pub mod air;
mod billows;
pub mod heavens;

use glam::Vec3;
use landloom_base::{Grid, Key};
use landloom_gpu::Gpu;
use landloom_sim::sky::model::{self, Palette};
use wgpu::{BindingType, TextureFormat, TextureView};

use crate::ground::{self, GroundGroups};
use crate::plumbing::groups::{EXACT, FILTERED, Layout, Resource, block, map};
use crate::plumbing::job::Job;
use crate::plumbing::passes::Passes;
use crate::plumbing::texture;
use crate::plumbing::upload::Uniform;
use crate::sight::Sight;
use crate::targets::LIGHT_FORMAT;
use air::Atmosphere;
use heavens::Heavens;

/// Its run of group 0.
pub const SLOTS: &[BindingType] =
    &[block::<Atmosphere>(), FILTERED, FILTERED, FILTERED, FILTERED, block::<Heavens>(), FILTERED];
const CLOUD_DOME_BINDING: u32 = 24;
const CLOUD_VIEW_BINDING: u32 = 26;

const VOLUME: BindingType =
    map(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D3);
static OF_AIR: Layout = Layout { label: "air", runs: &[(0, &[EXACT, EXACT])] };
static OF_CLOUDS: Layout = Layout { label: "clouds", runs: &[(0, &[FILTERED, VOLUME])] };

const SHADE_FORMAT: TextureFormat = TextureFormat::R8Unorm;
const COVER_FORMAT: TextureFormat = TextureFormat::Rg16Float;
const TABLES: &str = "render/sky/tables.wgsl";
const CLOUDS: &str = "render/sky/clouds.wgsl";
static SKY_VIEW: Job =
    Job { groups: &[&OF_AIR], ..Job::fill(TABLES, "bake_sky_view", &[LIGHT_FORMAT]) };
static AERIAL: Job =
    Job { groups: &[&OF_AIR], ..Job::fill(TABLES, "bake_aerial_perspective", &[LIGHT_FORMAT]) };
static COVER: Job = Job::fill("render/sky/cover.wgsl", "bake_cover", &[COVER_FORMAT]);
static SHADOWS: Job =
    Job { groups: &[&OF_CLOUDS], ..Job::fill(CLOUDS, "bake_cloud_shadows", &[SHADE_FORMAT]) };
static DOME: Job =
    Job { groups: &[&OF_CLOUDS], ..Job::fill(CLOUDS, "march_dome", &[LIGHT_FORMAT]) };
static VIEW: Job =
    Job { groups: &[&OF_CLOUDS], ..Job::fill(CLOUDS, "march_view", &[LIGHT_FORMAT]) };
static SKY: Job =
    Job { groups: ground::LAYOUTS, ..Job::scene("render/sky.wgsl", "cover_screen", "shade_sky") };
pub static JOBS: &[&Job] = &[&SKY_VIEW, &AERIAL, &COVER, &SHADOWS, &DOME, &VIEW, &SKY];

/// The most rows that clouds are marched at, by quality.
const CLOUD_ROWS: [f64; 3] = [300.0, 480.0, 1080.0];
/// The side of the clouds that are kept for reflections.
const DOME_TEXELS: [u32; 3] = [96, 192, 256];

/// A texture that a job fills, and what it was last filled from.
struct Table {
    view: TextureView,
    job: &'static Job,
    inputs: Option<(Option<Key>, Vec<u8>)>,
}

impl Table {
    fn new(gpu: &Gpu, job: &'static Job, size: [u32; 2], format: TextureFormat) -> Self {
        Self { view: texture::drawable(gpu, job.fragment, size, format, false), job, inputs: None }
    }

    /// Replaces it, and its `binding` of group 0, unless it has this size.
    fn resize(&mut self, passes: &mut Passes, size: [u32; 2], binding: u32) {
        let held = self.view.texture();
        if [held.width(), held.height()] != size {
            *self = Self::new(passes.gpu, self.job, size, held.format());
            passes.share(binding, (&self.view).into());
        }
    }

    /// Fills it if its shader or `values` are new, or if `is_void`. Says whether it did.
    fn refresh(
        &mut self,
        passes: &mut Passes,
        resources: &[Resource],
        values: &[&[u8]],
        is_void: bool,
    ) -> bool {
        let inputs = Some((passes.inputs(self.job), values.concat()));
        let is_stale = is_void || inputs != self.inputs;
        if is_stale {
            passes.fill(self.job, resources, &self.view);
            self.inputs = inputs;
        }
        is_stale
    }
}

pub struct Sky {
    atmosphere: Uniform<Atmosphere>,
    heavens: Uniform<Heavens>,
    transmittance: TextureView,
    multiple_scattering: TextureView,
    billows: TextureView,
    sky_view: Table,
    aerial: Table,
    cover: Table,
    shadows: Table,
    dome: Table,
    view: Table,
}

impl Sky {
    pub fn new(gpu: &Gpu) -> Self {
        let earth = model::Atmosphere::earth();
        let upload = |label, table: &Grid<Vec3>| {
            let texels = Grid::from_fn(table.width(), table.height(), |column, row| {
                table[(column, row)].extend(0.0).to_array()
            });
            texture::upload(gpu, label, TextureFormat::Rgba32Float, &texels)
        };
        Self {
            atmosphere: Uniform::new(gpu, "atmosphere"),
            heavens: Uniform::new(gpu, "heavens"),
            transmittance: upload("transmittance", &earth.transmittance),
            multiple_scattering: upload("multiple scattering", &earth.multiple_scattering),
            billows: billows::upload(gpu),
            sky_view: Table::new(gpu, &SKY_VIEW, [96, 96], LIGHT_FORMAT),
            aerial: Table::new(gpu, &AERIAL, [32, 16], LIGHT_FORMAT),
            cover: Table::new(gpu, &COVER, [384, 384], COVER_FORMAT),
            shadows: Table::new(gpu, &SHADOWS, [384, 384], SHADE_FORMAT),
            dome: Table::new(gpu, &DOME, [1, 1], LIGHT_FORMAT),
            view: Table::new(gpu, &VIEW, [1, 1], LIGHT_FORMAT),
        }
    }

    /// What fills [`SLOTS`].
    pub fn resources(&self) -> Vec<Resource> {
        vec![
            (&self.atmosphere).into(),
            (&self.sky_view.view).into(),
            (&self.aerial.view).into(),
            (&self.shadows.view).into(),
            (&self.dome.view).into(),
            (&self.heavens).into(),
            (&self.view.view).into(),
        ]
    }

    /// Brings up to date what other passes read of the air.
    pub fn prepare(&mut self, passes: &mut Passes, sight: &Sight) {
        use bytemuck::bytes_of as of;
        let (gpu, sky, weather) = (passes.gpu, &sight.state.sky, &sight.state.weather);
        let palette = Palette::new(sky.sun_direction, sky.moon_direction, sky.moon_phase, weather);
        let (atmosphere, heavens) = (Atmosphere::of(sight, &palette), Heavens::of(sight, &palette));
        self.atmosphere.write(gpu, &atmosphere);
        self.heavens.write(gpu, &heavens);

        let air = [(&self.transmittance).into(), (&self.multiple_scattering).into()];
        let light = [of(&heavens), of(&sky.sun_direction)];
        let relit = self.sky_view.refresh(passes, &air, &light, false)
            | self.aerial.refresh(passes, &air, &light, false);

        let shapes = [of(&weather.cloudiness), of(&heavens.cloud_seed)];
        let reshaped = self.cover.refresh(passes, &[], &shapes, false);
        let clouds = [(&self.cover.view).into(), (&self.billows).into()];
        self.shadows.refresh(passes, &clouds, &[of(&sky.key_direction)], reshaped);

        let level = sight.budget.level as usize;
        let scale = (CLOUD_ROWS[level] / sight.size.y).min(1.0);
        let size = (sight.size * scale).ceil().as_uvec2();
        self.view.resize(passes, size.into(), CLOUD_VIEW_BINDING);
        self.dome.resize(passes, [DOME_TEXELS[level]; 2], CLOUD_DOME_BINDING);
        let (frame, flash) = (sight.frame_block(), weather.lightning.flash);
        let mood = [weather.gloom, flash, sky.dayness, sky.ambient.x, sky.ambient.y, sky.ambient.z];
        let seen = [of(&atmosphere), of(&mood)];
        self.dome.refresh(passes, &clouds, &seen, relit || reshaped);
        self.view.refresh(passes, &clouds, &[&seen.concat(), of(&frame)], relit || reshaped);
    }

    /// Fills what the opaque scene left uncovered.
    pub fn draw(&mut self, passes: &mut Passes, sight: &Sight, ground: &GroundGroups) {
        let mut pass = sight.targets.begin_over(passes);
        passes.cover(&mut pass, &SKY, &ground.all());
    }
}
