use super::*;
use crate::{CustomPasses, PassKind, PassLayout, PassView};

/// A level sheet 8 m square, 2 m up. It declares names that the renderer's own shaders have too.
const SHEET: &str = "
    const frame = 4.0;
    fn lit(index: u32) -> vec3f {
        let corner = vec2f(vec2u(index % 2u, index / 2u)) * 2.0 - 1.0;
        return ll_offset(vec3f(0.0, 2.0, 0.0), vec3f(corner.x, 0.0, corner.y) * frame);
    }
    struct Material { @builtin(position) position: vec4f, @location(0) offset_m: vec3f }
    @vertex fn shadow(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return ll_shadow_clip(lit(index));
    }
    @vertex fn place(@builtin(vertex_index) index: u32) -> Material {
        return Material(ll_clip(lit(index)), lit(index));
    }
    @fragment fn opaque(point: Material) -> @location(0) vec4f {
        let surface = LlSurface(vec3f(0.6, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), 0.0, vec3f(0.0));
        return vec4f(ll_fogged(ll_lit(ll_weathered(surface, point.offset_m), point.offset_m), point.offset_m), 1.0);
    }
    @fragment fn transparent(point: Material) -> @location(0) vec4f {
        return vec4f(f32(ll_behind_m(point.position) > 2.0), 0.0, 0.0, 0.5);
    }";

struct Sheet(PassKind, wgpu::RenderPipeline);

impl Sheet {
    fn new(kind: PassKind, quality: Quality) -> Self {
        let (device, ours) = (&GPU.device, PassLayout::new(&GPU, quality));
        let source =
            wgpu::ShaderSource::Wgsl(ours.wgsl(&Shaders::embedded(), SHEET).unwrap().into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(ours.group_zero())],
            ..Default::default()
        });
        let (is_shadow, targets) = (kind == PassKind::Shadow, &[ours.colour_target(kind)]);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if is_shadow { "shadow" } else { "place" }),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: (!is_shadow).then_some(wgpu::FragmentState {
                module,
                entry_point: Some(if kind == PassKind::Opaque { "opaque" } else { "transparent" }),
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
        });
        Self(kind, pipeline)
    }
}

impl CustomPasses for Sheet {
    fn draws(&self, kind: PassKind) -> bool {
        kind == self.0
    }

    fn record(&self, pass: &mut wgpu::RenderPass, view: &PassView) {
        assert_eq!(view.kind, self.0);
        pass.set_pipeline(&self.1);
        pass.draw(0..4, 0..1);
    }
}

#[test]
fn a_games_passes_of_each_kind_show_where_the_ground_does_not_hide_them() {
    // The ground comes up through the sheet at x = 1.
    let (world, camera) = (world(None, |x, _| 1.5 + 0.5 * x), over(DVec3::ZERO, 22.0));
    let on_sheet = |x| DVec3::new(x, 2.0, 0.0);
    for quality in [Quality::Low, Quality::Medium] {
        let mut studio = studio(quality, 12.0);
        let bare = studio.shoot(&world, camera);
        let sun = studio.sun(&world);
        let mut change = |kind, points: [DVec3; 3]| {
            let sheet = Sheet::new(kind, quality);
            let scene =
                Scene { passes: Some(&sheet), ..Scene::new(&world, &studio.recipe, camera) };
            let picture = studio.renderer.picture(&scene, SIZE).unwrap();
            assert_eq!((GPU.take_errors().len(), studio.renderer.late_pipelines().len()), (0, 0));
            points.map(|point| {
                let [with, without] = [&picture, &bare].map(|shot| seen(shot, camera, point));
                [with[0] - without[0], with[1] - without[1]]
            })
        };
        let places = [-3.7, -1.0, 3.0].map(on_sheet);
        let [_, shown, buried] = change(PassKind::Opaque, places);
        assert!(shown[0] > 15 && shown[1] < -60 && buried == [0, 0], "{shown:?} {buried:?}");
        // It is red only where the ground lies over 2 m behind it.
        let [deep, shallow, buried] = change(PassKind::Transparent, places);
        assert!(deep[0] > 15 && shallow[0] < -15 && buried == [0, 0], "{deep:?} {shallow:?}");
        let thrown = |point: DVec3| point - sun * (0.5 - 0.5 * point.x) / (sun.y - 0.5 * sun.x);
        let [beside, under, buried] =
            change(PassKind::Shadow, [-6.0, -1.0, 3.0].map(on_sheet).map(thrown));
        assert!(
            under[0] < -30 && [beside, buried] == [[0, 0]; 2],
            "{beside:?} {under:?} {buried:?}"
        );
    }
}
