//! Every pipeline that a frame can need, all made before the first one.

use std::collections::HashMap;

use landloom_base::Key;
use landloom_gpu::{Gpu, ShaderError, ShaderSource, Shaders};
use wgpu::{ColorWrites, RenderPipeline};

use crate::Renderer;
use crate::bindings::Bindings;
use crate::land::{BAKED_FORMAT, RELIEF_FORMAT};
use crate::patches::Patch;
use crate::targets::{DEPTH_FORMAT, LIGHT_FORMAT, samples};

/// A pipeline's job. Those that draw the scene come plain and fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    Shape,
    HalveShape,
    Relief,
    HalveRelief,
    Occlusion,
    Shadows,
    Terrain { fine: bool },
    Overlay { fine: bool },
    Sky { fine: bool },
    Finish,
}

const BAKE: &str = "render/bake.wgsl";

/// Each shader, and the pipelines made from it.
const SHADERS: [(&str, &[Job]); 5] = {
    use Job::*;
    [
        (BAKE, &[Shape, HalveShape, Relief, HalveRelief, Occlusion, Shadows]),
        ("render/terrain.wgsl", &[Terrain { fine: false }, Terrain { fine: true }]),
        ("render/overlay.wgsl", &[Overlay { fine: false }, Overlay { fine: true }]),
        ("render/sky.wgsl", &[Sky { fine: false }, Sky { fine: true }]),
        ("render/finish.wgsl", &[Finish]),
    ]
};

/// The pipelines, and the key of the source that each shader's were made from.
#[derive(Default)]
pub struct Pipelines {
    made: HashMap<Job, RenderPipeline>,
    keys: HashMap<&'static str, Key>,
    /// How many have ever been made.
    pub created: u32,
}

impl Pipelines {
    /// Makes the pipelines of every shader that has changed, and names those shaders. If any
    /// fails, all of the old ones stay.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        bindings: &Bindings,
        shaders: &Shaders,
    ) -> Result<Vec<&'static str>, ShaderError> {
        let (mut made, mut keys) = (Vec::new(), Vec::new());
        for (name, jobs) in SHADERS {
            let source = shaders.load(name)?;
            if self.keys.get(name) != Some(&source.key()) {
                let module = source.module(gpu)?;
                for &job in jobs {
                    made.push((job, create(gpu, bindings, &source, &module, job)?));
                }
                keys.push((name, source.key()));
            }
        }
        self.created += made.len() as u32;
        self.made.extend(made);
        self.keys.extend(keys.iter().copied());
        Ok(keys.into_iter().map(|(name, _)| name).collect())
    }

    pub fn get(&self, job: Job) -> &RenderPipeline {
        &self.made[&job]
    }
}

fn create(
    gpu: &Gpu,
    bindings: &Bindings,
    source: &ShaderSource,
    module: &wgpu::ShaderModule,
    job: Job,
) -> Result<RenderPipeline, ShaderError> {
    let (input, maps) = (Some(&bindings.input_layout), Some(&bindings.maps_layout));
    let (fragment, second_group, format, write_mask) = match job {
        Job::Shape => ("bake_shape", None, BAKED_FORMAT, ColorWrites::ALL),
        Job::HalveShape => ("halve", input, BAKED_FORMAT, ColorWrites::ALL),
        Job::Relief => ("bake_relief", None, RELIEF_FORMAT, ColorWrites::ALL),
        Job::HalveRelief => ("halve", input, RELIEF_FORMAT, ColorWrites::ALL),
        Job::Occlusion => ("bake_occlusion", input, BAKED_FORMAT, ColorWrites::ALL),
        Job::Shadows => ("bake_shadows", input, BAKED_FORMAT, ColorWrites::RED),
        Job::Terrain { .. } => ("shade_terrain", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Overlay { .. } => ("shade_overlay", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Sky { .. } => ("shade_sky", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Finish => ("finish", input, Renderer::FORMAT, ColorWrites::ALL),
    };
    let (patches, fine) = match job {
        Job::Terrain { fine } | Job::Overlay { fine } => (true, Some(fine)),
        Job::Sky { fine } => (false, Some(fine)),
        _ => (false, None),
    };
    let constants = [("FINE", f64::from(u8::from(fine == Some(true))))];
    let compilation_options =
        wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let made = gpu.checked(|| {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(fragment),
            bind_group_layouts: &[Some(&bindings.sources_layout), second_group],
            immediate_size: 0,
        });
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if patches { "place_patch" } else { "cover_screen" }),
                compilation_options: compilation_options.clone(),
                buffers: if patches { &[Some(Patch::LAYOUT)] } else { &[] },
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: patches.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: fine.map(|_| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(patches),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: samples(fine == Some(true)),
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState { format, blend: None, write_mask })],
            }),
            multiview_mask: None,
            cache: None,
        })
    });
    made.map_err(|error| source.explain(&error))
}
