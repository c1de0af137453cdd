//! Rings of light that stand on the ground: the zone's wall, checkpoints, and the wave of a blow.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};
use landloom_engine::recipe::Quality;
use landloom_engine::{
    CustomPasses, Gpu, PassKind, PassLayout, PassView, ShaderError, Shaders, World,
};

const FLOATS: usize = 13;
const MOST_CORNERS: usize = 8192;

/// One ring.
#[derive(Clone, Copy)]
pub struct Curtain {
    pub centre_m: DVec2,
    pub radius_m: f64,
    pub height_m: f64,
    /// Linear.
    pub colour: Vec3,
    /// From 0 to 1.
    pub strength: f32,
}

/// The pass that draws them.
pub struct Curtains {
    queue: wgpu::Queue,
    /// For low quality, and for the others, so that a change of quality makes nothing.
    pipelines: [wgpu::RenderPipeline; 2],
    corners: wgpu::Buffer,
    strips: Vec<Range<u32>>,
}

impl Curtains {
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Result<Self, ShaderError> {
        let corners = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("curtains"),
            size: (MOST_CORNERS * FLOATS * 4) as u64,
            usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let pipelines =
            [pipeline(gpu, shaders, Quality::Low)?, pipeline(gpu, shaders, Quality::High)?];
        Ok(Self { queue: gpu.queue.clone(), pipelines, corners, strips: Vec::new() })
    }

    /// Replaces the rings. The last are left out if there is no room for all.
    pub fn hang(&mut self, curtains: &[Curtain], world: &World) {
        let mut floats: Vec<f32> = Vec::new();
        self.strips.clear();
        for curtain in curtains {
            let (first, steps) = (floats.len() / FLOATS, curtain.steps());
            if first + 2 * (steps + 1) > MOST_CORNERS {
                break;
            }
            (0..=steps)
                .for_each(|step| curtain.post(step as f64 / steps as f64, world, &mut floats));
            self.strips.push(first as u32..(floats.len() / FLOATS) as u32);
        }
        let bytes: Vec<_> = floats.into_iter().map(f32::to_le_bytes).collect();
        self.queue.write_buffer(&self.corners, 0, bytes.as_flattened());
    }
}

impl Curtain {
    fn steps(&self) -> usize {
        (self.radius_m * 8.0).clamp(20.0, 256.0) as usize
    }

    /// Writes the foot and the top at a share of the way round.
    fn post(&self, share: f64, world: &World, floats: &mut Vec<f32>) {
        let at = self.centre_m + DVec2::from_angle(TAU * share) * self.radius_m;
        let ground = DVec3::new(at.x, world.top_at(at.x, at.y), at.y);
        let stripes = (TAU * self.radius_m / (0.4 * self.height_m)).round().max(1.0);
        // Its foot is buried, since the ground may dip between two posts.
        for up_m in [-0.2 - 0.02 * self.radius_m, self.height_m] {
            let corner = ground + DVec3::Y * up_m;
            let place = DVec3::new(stripes * share, up_m, self.height_m);
            for part in [corner.floor(), corner - corner.floor(), place] {
                floats.extend(part.as_vec3().to_array());
            }
            floats.extend(self.colour.extend(self.strength).to_array());
        }
    }
}

impl CustomPasses for Curtains {
    fn draws(&self, kind: PassKind) -> bool {
        kind == PassKind::Transparent && !self.strips.is_empty()
    }

    fn record(&self, pass: &mut wgpu::RenderPass, view: &PassView) {
        pass.set_pipeline(&self.pipelines[usize::from(view.quality != Quality::Low)]);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        self.strips.iter().for_each(|strip| pass.draw(strip.clone(), 0..1));
    }
}

fn pipeline(
    gpu: &Gpu,
    shaders: &Shaders,
    quality: Quality,
) -> Result<wgpu::RenderPipeline, ShaderError> {
    let (device, ours, kind) = (&gpu.device, PassLayout::new(gpu, quality), PassKind::Transparent);
    let (label, text) = (Some("curtains"), ours.wgsl(shaders, include_str!("curtains.wgsl"))?);
    let source = wgpu::ShaderSource::Wgsl(text.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(ours.group_zero())],
        ..Default::default()
    });
    let corner = wgpu::VertexBufferLayout {
        array_stride: 4 * FLOATS as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4],
    };
    Ok(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            buffers: &[Some(corner)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("shade"),
            compilation_options: Default::default(),
            targets: &[ours.colour_target(kind)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: Some(ours.depth_stencil(kind)),
        multisample: ours.multisample(kind),
        multiview_mask: None,
        cache: None,
    }))
}
