//! Passes of the game's own: a flag in the wind, its shadow, and a fire.

use landloom_engine::glam::DVec3;
use landloom_engine::recipe::Quality;
use landloom_engine::wgpu::{self, util::DeviceExt};
use landloom_engine::{CustomPasses, Gpu, PassKind, PassLayout, PassView, ShaderError, Shaders};

/// Each pass, its two entry points, and the vertices of its strip.
const DRAWS: [(PassKind, &str, Option<&str>, u32); 3] = [
    (PassKind::Shadow, "cast_flag", None, 66),
    (PassKind::Opaque, "place_flag", Some("shade_flag"), 66),
    (PassKind::Transparent, "place_fire", Some("shade_fire"), 4),
];

pub struct Flag {
    pipelines: [wgpu::RenderPipeline; 3],
    places: wgpu::Buffer,
}

impl Flag {
    pub fn new(
        gpu: &Gpu,
        shaders: &Shaders,
        quality: Quality,
        masthead: DVec3,
        hearth: DVec3,
    ) -> Result<Self, ShaderError> {
        let (device, ours) = (&gpu.device, PassLayout::new(gpu, quality));
        let source =
            wgpu::ShaderSource::Wgsl(ours.wgsl(shaders, include_str!("flag.wgsl"))?.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(ours.group_zero())],
            ..Default::default()
        });
        let place = wgpu::VertexBufferLayout {
            array_stride: 24,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
        };
        let pipelines = DRAWS.map(|(kind, vertex, fragment, _)| {
            let targets = &[ours.colour_target(kind)];
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[Some(place.clone())],
                },
                fragment: fragment.is_some().then_some(wgpu::FragmentState {
                    module,
                    entry_point: fragment,
                    compilation_options: Default::default(),
                    targets,
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: Some(ours.depth_stencil(kind)),
                multisample: ours.multisample(kind),
                multiview_mask: None,
                cache: None,
            })
        });
        // Whole metres and what is left, as `ll_offset` takes them.
        let contents: Vec<u8> = ([masthead, hearth].into_iter())
            .flat_map(|at| [at.floor(), at - at.floor()])
            .flat_map(|part| part.as_vec3().to_array())
            .flat_map(f32::to_le_bytes)
            .collect();
        let places = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: &contents,
            usage: wgpu::BufferUsages::VERTEX,
        });
        Ok(Self { pipelines, places })
    }
}

impl CustomPasses for Flag {
    fn draws(&self, kind: PassKind) -> bool {
        DRAWS.iter().any(|draw| draw.0 == kind)
    }

    fn record(&self, pass: &mut wgpu::RenderPass, view: &PassView) {
        for ((kind, .., vertices), pipeline) in DRAWS.into_iter().zip(&self.pipelines) {
            if kind == view.kind {
                let place = u32::from(kind == PassKind::Transparent);
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, self.places.slice(..));
                pass.draw(0..vertices, place..place + 1);
            }
        }
    }
}
