//! A pipeline, declared as data beside the code that draws with it.

use landloom_gpu::Gpu;
use wgpu::{BlendState, ColorWrites, CompareFunction, TextureFormat, VertexBufferLayout};

use super::groups::Layout;
use crate::shared::SHARED;
use crate::targets::{DEPTH_FORMAT, LIGHT_FORMAT, samples};

/// What a pipeline writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    /// Textures of these formats, with one sample and no depth.
    Textures(&'static [TextureFormat]),
    /// The same, with a depth buffer of their own.
    TexturesAndDepth(&'static [TextureFormat]),
    /// The scene's light and depth, with as many samples as the quality has.
    Scene,
    /// The scene's depth alone.
    SceneDepth,
    /// A depth map with one sample.
    Depth,
    /// Whatever a compute shader binds. Its entry point is the job's `vertex`.
    Compute,
}

/// Which qualities need a pipeline. `Plain` is low, and `Fine` the others; a shader reads that as
/// `FINE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needed {
    /// One pipeline serves every quality.
    Once,
    Plain,
    Fine,
    /// One of each.
    Both,
}

/// A pipeline. Declare it as a `static`, and list it in its module's `JOBS`, so that it is made
/// before the first frame.
#[derive(Debug)]
pub struct Job {
    pub shader: &'static str,
    pub vertex: &'static str,
    /// Empty for none.
    pub fragment: &'static str,
    /// Groups 1 and up. Group 0 is always [`SHARED`].
    pub groups: &'static [&'static Layout],
    pub buffers: &'static [Option<VertexBufferLayout<'static>>],
    /// The values of the shader's `override`s, beside `FINE`.
    pub constants: &'static [(&'static str, f64)],
    pub needed: Needed,
    pub output: Output,
    pub blend: Option<BlendState>,
    pub write_mask: ColorWrites,
    pub cull: Option<wgpu::Face>,
    pub writes_depth: bool,
    /// Depth is reversed: nearer is greater.
    pub compare: CompareFunction,
    pub depth_bias: wgpu::DepthBiasState,
    /// Applies only where there are several samples.
    pub alpha_to_coverage: bool,
}

/// A job's pipeline.
#[derive(Clone, Debug)]
pub enum Pipeline {
    Render(wgpu::RenderPipeline),
    Compute(wgpu::ComputePipeline),
}

impl Job {
    /// A fragment shader that runs over all of some textures. The shader includes `screen.wgsl`.
    pub const fn fill(
        shader: &'static str,
        fragment: &'static str,
        formats: &'static [TextureFormat],
    ) -> Self {
        Self {
            needed: Needed::Once,
            output: Output::Textures(formats),
            ..Self::scene(shader, "cover_screen", fragment)
        }
    }

    /// Draws into the scene, tested against its depth but not writing it.
    pub const fn scene(shader: &'static str, vertex: &'static str, fragment: &'static str) -> Self {
        Self {
            shader,
            vertex,
            fragment,
            groups: &[],
            buffers: &[],
            constants: &[],
            needed: Needed::Both,
            output: Output::Scene,
            blend: None,
            write_mask: ColorWrites::ALL,
            cull: None,
            writes_depth: false,
            compare: CompareFunction::GreaterEqual,
            depth_bias: wgpu::DepthBiasState { constant: 0, slope_scale: 0.0, clamp: 0.0 },
            alpha_to_coverage: false,
        }
    }

    /// Which of its pipelines a quality draws with, if it needs one.
    pub(super) fn variant(&self, fine: bool) -> Option<bool> {
        match self.needed {
            Needed::Once => Some(true),
            Needed::Both => Some(fine),
            only => (fine == (only == Needed::Fine)).then_some(fine),
        }
    }

    /// `first_param` is where the shader's parameter slots start.
    pub fn create(
        &self,
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        fine: bool,
        first_param: usize,
    ) -> Result<Pipeline, wgpu::Error> {
        let fixed = [("FINE", f64::from(u8::from(fine))), ("FIRST_PARAM", first_param as f64)];
        let constants = [&fixed, self.constants].concat();
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let label = Some(if self.fragment.is_empty() { self.vertex } else { self.fragment });
        gpu.checked(|| {
            let groups = [&[&SHARED], self.groups].concat();
            let groups: Vec<_> = groups.iter().map(|group| group.create(gpu)).collect();
            let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
                immediate_size: 0,
            });
            let (formats, has_depth, count): (&[_], _, _) = match self.output {
                Output::Textures(formats) => (formats, false, 1),
                Output::TexturesAndDepth(formats) => (formats, true, 1),
                Output::Scene => (&[LIGHT_FORMAT], true, samples(fine)),
                Output::SceneDepth => (&[], true, samples(fine)),
                Output::Depth => (&[], true, 1),
                Output::Compute => {
                    let descriptor = wgpu::ComputePipelineDescriptor {
                        label,
                        layout: Some(&layout),
                        module,
                        entry_point: Some(self.vertex),
                        compilation_options,
                        cache: None,
                    };
                    return Pipeline::Compute(gpu.device.create_compute_pipeline(&descriptor));
                }
            };
            let Self { blend, write_mask, .. } = *self;
            let targets: Vec<_> = (formats.iter())
                .map(|&format| Some(wgpu::ColorTargetState { format, blend, write_mask }))
                .collect();
            Pipeline::Render(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(self.vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: self.buffers,
                },
                primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
                depth_stencil: has_depth.then(|| wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(self.writes_depth),
                    depth_compare: Some(self.compare),
                    stencil: Default::default(),
                    bias: self.depth_bias,
                }),
                multisample: wgpu::MultisampleState {
                    count,
                    alpha_to_coverage_enabled: self.alpha_to_coverage && count > 1,
                    ..Default::default()
                },
                fragment: (!self.fragment.is_empty()).then_some(wgpu::FragmentState {
                    module,
                    entry_point: Some(self.fragment),
                    compilation_options,
                    targets: &targets,
                }),
                multiview_mask: None,
                cache: None,
            }))
        })
    }
}
