//! Bind group 0, which every pass binds. `shaders/render/bindings.wgsl` declares its first run,
//! and each other run belongs to one part of the scene.

use landloom_gpu::Gpu;
use landloom_world::paint::noise;
use wgpu::{BindingType, TextureView};

use crate::land::Resident;
use crate::plumbing::groups::{EXACT, FILTERED, LINEAR, Layout, NEAREST, Resource, WHOLE, block};
use crate::plumbing::pipelines::ParamSlots;
use crate::plumbing::texture;
use crate::plumbing::upload::Uniform;
use crate::targets::Targets;
use crate::uniforms::{Frame, Land, State};
use crate::{look, objects, plants, shadows, sky, water, weather};

pub static SHARED: Layout = Layout {
    label: "shared",
    runs: &[
        (0, SLOTS),
        (20, sky::SLOTS),
        (30, shadows::SLOTS),
        (40, objects::SLOTS),
        (50, water::SLOTS),
        (60, weather::SLOTS),
        (70, plants::SLOTS),
        (look::FIRST_BINDING, look::SLOTS),
    ],
};

const SLOTS: &[BindingType] = &[
    block::<Frame>(),
    block::<Land>(),
    NEAREST,
    LINEAR,
    LINEAR,
    LINEAR,
    FILTERED,
    FILTERED,
    EXACT,
    WHOLE,
    block::<ParamSlots>(),
    FILTERED,
    block::<State>(),
    block::<State>(),
    FILTERED,
    FILTERED,
    FILTERED,
    EXACT,
];

/// The resources that outlive any one world.
pub struct Shared {
    pub frame: Uniform<Frame>,
    pub state: Uniform<State>,
    pub previous_state: Uniform<State>,
    pub params: Uniform<ParamSlots>,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    /// Clamped and tiling, without and then with anisotropy.
    mipped: [[wgpu::Sampler; 2]; 2],
    clouds: TextureView,
    cells: TextureView,
    crags: TextureView,
}

impl Shared {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::AddressMode::{ClampToEdge, Repeat};
        let sampler = |address, mipmap_filter, anisotropy_clamp| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                address_mode_w: address,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        let mipped = |taps| {
            [ClampToEdge, Repeat]
                .map(|address| sampler(address, wgpu::MipmapFilterMode::Linear, taps))
        };
        let state = |label| {
            let mut state = Uniform::new(gpu, label);
            state.write(gpu, &State::of(&Default::default()));
            state
        };
        Self {
            frame: Uniform::new(gpu, "frame"),
            state: state("state"),
            previous_state: state("previous state"),
            params: Uniform::new(gpu, "params"),
            nearest: gpu.device.create_sampler(&Default::default()),
            linear: sampler(ClampToEdge, wgpu::MipmapFilterMode::Nearest, 1),
            mipped: [false, true].map(|fine| mipped(anisotropy(gpu, fine))),
            clouds: texture::upload_mipped(gpu, "cloud noise", noise::clouds()),
            cells: texture::upload_mipped(gpu, "cell noise", noise::cells()),
            crags: texture::upload_mipped(gpu, "crag noise", noise::crags()),
        }
    }

    /// The first run of [`SHARED`].
    pub fn resources(&self, land: &Resident, targets: &Targets) -> Vec<Resource> {
        let [clamped, tiling] = &self.mipped[usize::from(targets.fine)];
        vec![
            (&self.frame).into(),
            (&land.block).into(),
            (&self.nearest).into(),
            (&self.linear).into(),
            clamped.into(),
            tiling.into(),
            (&self.clouds).into(),
            (&self.cells).into(),
            (&land.heights).into(),
            (&land.water).into(),
            (&self.params).into(),
            (&self.crags).into(),
            (&self.state).into(),
            (&self.previous_state).into(),
            (&land.relief).into(),
            (&land.light).into(),
            (&targets.copy).into(),
            (&targets.depth_map).into(),
        ]
    }
}

/// The most taps that a texture is read with. Lavapipe's anisotropic filter can take minutes over
/// a single frame.
pub fn anisotropy(gpu: &Gpu, fine: bool) -> u16 {
    if fine && !gpu.is_software() { 8 } else { 1 }
}
