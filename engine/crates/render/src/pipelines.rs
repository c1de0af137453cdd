//! Every pipeline that a frame can need, all made before the first one.

use std::collections::HashMap;
use std::panic::resume_unwind;

use bytemuck::Zeroable;
use landloom_base::Key;
use landloom_base::param::{Param, Value};
use landloom_gpu::{Gpu, ShaderError, Shaders, slot_of};
use wgpu::{ColorWrites, RenderPipeline};

use crate::Renderer;
use crate::bindings::Bindings;
use crate::land::{BAKED_FORMAT, RELIEF_FORMAT};
use crate::look::{BLEND_FORMAT, GRAIN_FORMAT};
use crate::patches::Patch;
use crate::targets::{DEPTH_FORMAT, LIGHT_FORMAT, samples};
use crate::water;

/// A pipeline's job. Those that draw the scene come plain and fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    Shape,
    HalveShape,
    Relief,
    HalveRelief,
    Occlusion,
    Shadows,
    /// The ground at low quality. Finer ground takes the three that follow.
    Terrain,
    GroundDepth,
    GroundLight {
        close: bool,
    },
    SpreadGround,
    Overlay {
        fine: bool,
    },
    Sky {
        fine: bool,
    },
    River {
        fine: bool,
    },
    Finish,
    DrawPattern,
    PackValues,
    PackSlopes,
    HalveLayer,
    MergeGrounds,
}

/// The place in [`SHADERS`] of the one that bakes the maps.
const BAKE: usize = 0;
/// And of the one that bakes the grounds' textures.
const PATTERNS: usize = 1;

/// Each shader, and the pipelines made from it.
const SHADERS: [(&str, &[Job]); 8] = {
    use Job::*;
    [
        ("render/bake.wgsl", &[Shape, HalveShape, Relief, HalveRelief, Occlusion, Shadows]),
        ("render/patterns.wgsl", &[DrawPattern, PackValues, PackSlopes, HalveLayer, MergeGrounds]),
        (
            "render/terrain.wgsl",
            &[Terrain, GroundLight { close: false }, GroundLight { close: true }],
        ),
        ("render/spread.wgsl", &[GroundDepth, SpreadGround]),
        ("render/overlay.wgsl", &[Overlay { fine: false }, Overlay { fine: true }]),
        ("render/sky.wgsl", &[Sky { fine: false }, Sky { fine: true }]),
        ("render/river_mesh.wgsl", &[River { fine: false }, River { fine: true }]),
        ("render/finish.wgsl", &[Finish]),
    ]
};

/// How many `// @param`s each shader has room for.
const PARAMS_A_SHADER: usize = 64;

/// The values of every shader's parameters. Each shader has slots of its own, so that a new
/// parameter in one recompiles no other.
pub type ParamSlots = [[[f32; 4]; PARAMS_A_SHADER]; SHADERS.len()];

/// What one shader's pipelines were made from.
#[derive(Clone, Default)]
struct Loaded {
    key: Option<Key>,
    params: Vec<Param>,
}

/// The pipelines, and what they were made from.
#[derive(Default)]
pub struct Pipelines {
    made: HashMap<Job, RenderPipeline>,
    loaded: [Loaded; SHADERS.len()],
    /// How many have ever been made.
    pub created: u32,
}

/// What the baked maps depend on, apart from the world and the sun.
pub type BakeInputs = (Option<Key>, [[f32; 4]; PARAMS_A_SHADER]);

impl Pipelines {
    /// Makes the pipelines of every shader that has changed, and counts them. If any fails, all
    /// of the old ones stay.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        bindings: &Bindings,
        shaders: &Shaders,
    ) -> Result<usize, ShaderError> {
        let (shaders, mut loaded, mut stale) =
            (shaders.snapshot(), self.loaded.clone(), Vec::new());
        for (index, (name, jobs)) in SHADERS.into_iter().enumerate() {
            let source = shaders.load(name)?;
            loaded[index].params = source.params(PARAMS_A_SHADER)?;
            if loaded[index].key.replace(source.key()) != Some(source.key()) {
                stale.push((source.module(gpu)?, source, jobs, index * PARAMS_A_SHADER));
            }
        }
        // The driver's compiler is most of a reload's time, and it runs on the calling thread.
        let made = std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for (module, source, jobs, first_param) in &stale {
                threads.extend(jobs.iter().map(|&job| {
                    scope.spawn(move || match create(gpu, bindings, module, job, *first_param) {
                        Ok(pipeline) => Ok((job, pipeline)),
                        Err(error) => Err(source.explain(&error)),
                    })
                }));
            }
            (threads.into_iter())
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let count = made.len();
        self.made.extend(made);
        self.loaded = loaded;
        self.created += count as u32;
        Ok(count)
    }

    pub fn get(&self, job: Job) -> &RenderPipeline {
        &self.made[&job]
    }

    pub fn param_slots(&self, value_of: impl Fn(&Param) -> Value) -> ParamSlots {
        let mut slots = ParamSlots::zeroed();
        for (slots, loaded) in slots.iter_mut().zip(&self.loaded) {
            for (slot, param) in slots.iter_mut().zip(&loaded.params) {
                *slot = slot_of(&value_of(param));
            }
        }
        slots
    }

    pub fn pattern_inputs(&self) -> Option<Key> {
        self.loaded[PATTERNS].key
    }

    pub fn bake_inputs(&self, slots: &ParamSlots) -> BakeInputs {
        (self.loaded[BAKE].key, slots[BAKE])
    }
}

fn create(
    gpu: &Gpu,
    bindings: &Bindings,
    module: &wgpu::ShaderModule,
    job: Job,
    first_param: usize,
) -> Result<RenderPipeline, wgpu::Error> {
    let (input, maps) = (Some(&bindings.input_layout), Some(&bindings.maps_layout));
    let (fragment, second_group, format, write_mask) = match job {
        Job::Shape => ("bake_shape", None, BAKED_FORMAT, ColorWrites::ALL),
        Job::HalveShape => ("halve", input, BAKED_FORMAT, ColorWrites::ALL),
        Job::Relief => ("bake_relief", None, RELIEF_FORMAT, ColorWrites::ALL),
        Job::HalveRelief => ("halve", input, RELIEF_FORMAT, ColorWrites::ALL),
        Job::Occlusion => ("bake_occlusion", input, BAKED_FORMAT, ColorWrites::ALL),
        Job::Shadows => ("bake_shadows", input, BAKED_FORMAT, ColorWrites::RED),
        Job::Terrain => ("shade_terrain", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::GroundDepth => ("ground_depth", maps, LIGHT_FORMAT, ColorWrites::empty()),
        Job::GroundLight { .. } => ("shade_from_depth", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::SpreadGround => ("spread_ground", input, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Overlay { .. } => ("shade_overlay", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Sky { .. } => ("shade_sky", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::DrawPattern => ("draw_pattern", None, BAKED_FORMAT, ColorWrites::ALL),
        Job::PackValues => ("pack_values", input, GRAIN_FORMAT, ColorWrites::ALL),
        Job::PackSlopes => ("pack_slopes", input, GRAIN_FORMAT, ColorWrites::ALL),
        Job::HalveLayer => ("halve_layer", input, GRAIN_FORMAT, ColorWrites::ALL),
        Job::MergeGrounds => ("merge_grounds", input, BLEND_FORMAT, ColorWrites::ALL),
        Job::River { .. } => ("shade_river", maps, LIGHT_FORMAT, ColorWrites::ALL),
        Job::Finish => ("finish", input, Renderer::FORMAT, ColorWrites::ALL),
    };
    let (patches, fine) = match job {
        Job::Terrain => (true, Some(false)),
        Job::GroundDepth => (true, Some(true)),
        Job::GroundLight { .. } | Job::SpreadGround => (false, Some(true)),
        Job::Overlay { fine } => (true, Some(fine)),
        Job::Sky { fine } | Job::River { fine } => (false, Some(fine)),
        _ => (false, None),
    };
    let (vertex, buffers, blend): (_, &[_], _) = match job {
        Job::River { .. } => (
            "place_river",
            &[Some(water::Vertex::LAYOUT)],
            Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ),
        _ if patches => ("place_patch", &[Some(Patch::LAYOUT)], None),
        _ => ("cover_screen", &[], None),
    };
    let mut constants = vec![
        ("FINE", f64::from(u8::from(fine == Some(true)))),
        ("FIRST_PARAM", first_param as f64),
    ];
    if job == (Job::GroundLight { close: false }) {
        constants.push(("CLOSE", 0.0));
    }
    let compilation_options =
        wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let depth_only = job == Job::GroundDepth;
    // The samples of the scene's targets, if it draws into those.
    let scene_samples = fine.filter(|_| !matches!(job, Job::GroundLight { .. })).map(samples);
    let targets = [Some(wgpu::ColorTargetState { format, blend, write_mask })];
    let look = fine.map(|_| &bindings.look_layout);
    let tiles = fine.map(|_| &bindings.tiles_layout);
    gpu.checked(|| {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(fragment),
            bind_group_layouts: &[Some(&bindings.sources_layout), second_group, look, tiles],
            immediate_size: 0,
        });
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: patches.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: scene_samples.map(|_| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(patches),
                depth_compare: Some(match job {
                    Job::SpreadGround => wgpu::CompareFunction::Less,
                    _ => wgpu::CompareFunction::GreaterEqual,
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: scene_samples.unwrap_or(1),
                ..Default::default()
            },
            fragment: (!depth_only).then_some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    })
}
