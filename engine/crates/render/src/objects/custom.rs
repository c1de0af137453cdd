//! A game's own passes.

use landloom_gpu::{Gpu, ShaderError, Shaders};
use landloom_recipe::Quality;

use super::include;
use crate::budget::Budget;
use crate::plumbing::lavapipe;
use crate::shared::SHARED;
use crate::targets::{DEPTH_FORMAT, LIGHT_FORMAT, samples};
use crate::{Camera, Frustum};

/// Where in a frame a game can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PassKind {
    /// Into each shadow cascade: depth alone.
    Shadow,
    /// After the ground and the attached meshes. It writes depth, and water refracts it.
    Opaque,
    /// After the water and before the rain. Depth is tested but not written.
    Transparent,
}

/// What a pass that a game records is for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassView {
    /// Which pass it is.
    pub kind: PassKind,
    /// Its pipelines must be made from a [`PassLayout`] of this quality.
    pub quality: Quality,
    /// The view's camera, in a shadow pass too.
    pub camera: Camera,
    /// What the view or the cascade takes in. With none, cull nothing.
    pub frustum: Option<Frustum>,
}

/// Draws with a game's own pipelines. Set it as [`Scene::passes`](crate::Scene::passes).
pub trait CustomPasses: Sync {
    /// Whether this frame has anything to draw in such a pass. One that has nothing costs nothing.
    fn draws(&self, kind: PassKind) -> bool;

    /// Records into a pass whose group 0 is bound already. Groups from 1 up are the game's.
    fn record(&self, pass: &mut wgpu::RenderPass, view: &PassView);
}

impl std::fmt::Debug for dyn CustomPasses + '_ {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("CustomPasses")
    }
}

/// All that a game needs to make pipelines for [`CustomPasses`] before the first frame.
#[derive(Clone, Debug)]
pub struct PassLayout {
    gpu: Gpu,
    group_zero: wgpu::BindGroupLayout,
    fine: bool,
}

impl PassLayout {
    /// For frames of this quality.
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        Self { gpu: gpu.clone(), group_zero: SHARED.create(gpu), fine: Budget::of(quality).fine }
    }

    /// The first layout of every pipeline.
    pub fn group_zero(&self) -> &wgpu::BindGroupLayout {
        &self.group_zero
    }

    /// Linear light in half floats; a shadow pass has none. A transparent pass blends
    /// premultiplied alpha, unless the game sets another blend.
    pub fn colour_target(&self, kind: PassKind) -> Option<wgpu::ColorTargetState> {
        let blend = (kind == PassKind::Transparent)
            .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { blend, ..LIGHT_FORMAT.into() };
        (kind != PassKind::Shadow).then_some(target)
    }

    /// Depth is reversed: nearer is greater.
    pub fn depth_stencil(&self, kind: PassKind) -> wgpu::DepthStencilState {
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(kind != PassKind::Transparent),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }

    /// The samples in a pixel.
    pub fn multisample(&self, kind: PassKind) -> wgpu::MultisampleState {
        let count = samples(self.fine && kind != PassKind::Shadow);
        wgpu::MultisampleState { count, ..Default::default() }
    }

    /// `source` and then `landloom.wgsl`, as one WGSL text in which `source` keeps its line numbers.
    ///
    /// It takes no names but those that start with `ll_`, `Ll` or `landloom_`.
    pub fn wgsl(&self, shaders: &Shaders, source: &str) -> Result<String, ShaderError> {
        let ours = include::expanded(shaders, self.fine)?;
        Ok(format!("{source}\n{}", lavapipe::wgsl(&self.gpu, &ours)))
    }
}
