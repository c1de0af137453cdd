//! Records each pass of a frame.

use landloom_gpu::Gpu;
use wgpu::{BindGroup, TextureView};

use crate::bindings::Bindings;
use crate::land::Resident;
use crate::look::Groups;
use crate::mesh::Mesh;
use crate::pipelines::{Job, Pipelines};
use crate::targets::Targets;
use crate::texture;
use crate::tiles::Tiles;
use crate::water::Surfaces;

/// One frame's commands.
pub struct Passes<'a> {
    pub gpu: &'a Gpu,
    pub bindings: &'a Bindings,
    pub pipelines: &'a Pipelines,
    pub land: &'a Resident,
    pub rivers: &'a Surfaces,
    pub encoder: wgpu::CommandEncoder,
    pub draw_calls: u32,
}

impl Passes<'_> {
    /// Slopes, curvature and occlusion: all that depends on the ground alone.
    pub fn bake_ground(&mut self) {
        let land = self.land;
        self.fill_levels(Job::Shape, Job::HalveShape, &land.shape);
        self.fill_levels(Job::Relief, Job::HalveRelief, &land.relief);
        self.fill(Job::Occlusion, Some(&self.bindings.input(self.gpu, &land.relief)), &land.light);
    }

    /// The height of the skyline toward the sun.
    pub fn bake_shadows(&mut self) {
        let land = self.land;
        self.fill(Job::Shadows, Some(&self.bindings.input(self.gpu, &land.relief)), &land.light);
    }

    /// The ground with the water over it, then the sky and the open sea wherever that left a gap.
    pub fn scene(
        &mut self,
        targets: &Targets,
        mesh: &Mesh,
        tiles: &Tiles,
        look: &Groups,
        overlay: bool,
    ) {
        let fine = targets.fine;
        let mut groups = [&self.land.sources, &self.land.maps, &look.plain, &tiles.group];
        let shaded = targets.shaded.as_ref().filter(|_| !overlay);
        if let Some((shaded, with_depth)) = shaded.zip(look.with_depth.as_ref()) {
            self.ground_depth(targets, mesh, groups);
            groups[2] = with_depth;
            self.ground_light(groups, shaded, look.any_close);
        }
        let mut pass = targets.begin(&mut self.encoder, shaded.is_some());
        bind(&mut pass, groups);
        if let Some(shaded) = shaded {
            pass.set_pipeline(self.pipelines.get(Job::SpreadGround));
            pass.set_bind_group(1, &self.bindings.input(self.gpu, shaded), &[]);
            pass.draw(0..3, 0..1);
            pass.set_bind_group(1, &self.land.maps, &[]);
        } else {
            let ground = if overlay { Job::Overlay { fine } } else { Job::Terrain };
            pass.set_pipeline(self.pipelines.get(ground));
            mesh.draw(&mut pass);
        }
        pass.set_pipeline(self.pipelines.get(Job::Sky { fine }));
        pass.draw(0..3, 0..1);
        self.draw_calls += 2;
        if !overlay {
            pass.set_pipeline(self.pipelines.get(Job::River { fine }));
            self.draw_calls += self.rivers.draw(&mut pass);
        }
    }

    fn ground_depth(&mut self, targets: &Targets, mesh: &Mesh, groups: [&BindGroup; 4]) {
        let mut pass = targets.begin_depth(&mut self.encoder);
        pass.set_pipeline(self.pipelines.get(Job::GroundDepth));
        bind(&mut pass, groups);
        mesh.draw(&mut pass);
        self.draw_calls += 1;
    }

    /// Shades each pixel once, from the ground's depth. See `seen.wgsl`.
    fn ground_light(&mut self, groups: [&BindGroup; 4], shaded: &TextureView, any_close: bool) {
        let close = self.pipelines.get(Job::GroundLight { close: true });
        self.draw_calls += u32::from(any_close);
        let mut pass = self.begin_fill(Job::GroundLight { close: false }, shaded);
        bind(&mut pass, groups);
        pass.draw(0..3, 0..1);
        if any_close {
            pass.set_pipeline(close);
            pass.draw(0..3, 0..1);
        }
    }

    /// The tone map and dithering.
    pub fn finish(&mut self, targets: &Targets, output: &TextureView) {
        self.fill(Job::Finish, Some(&targets.input), output);
    }

    fn fill_levels(&mut self, first: Job, halve: Job, map: &TextureView) {
        self.fill(first, None, &texture::level(map, 0));
        self.halve_levels(halve, map);
    }

    /// Fills every mip level from the first.
    pub fn halve_levels(&mut self, halve: Job, map: &TextureView) {
        for level in 1..map.texture().mip_level_count() {
            let finer = self.bindings.input(self.gpu, &texture::level(map, level - 1));
            self.fill(halve, Some(&finer), &texture::level(map, level));
        }
    }

    /// Turns one texture into another. The shader reads `case` as its instance.
    pub fn convert(
        &mut self,
        job: Job,
        case: u32,
        input: Option<&TextureView>,
        output: &TextureView,
    ) {
        let input = input.map(|input| self.bindings.input(self.gpu, input));
        self.fill_case(job, case, input.as_ref(), output);
    }

    /// Runs a fragment shader over all of `output`.
    fn fill(&mut self, job: Job, input: Option<&BindGroup>, output: &TextureView) {
        self.fill_case(job, 0, input, output);
    }

    fn fill_case(&mut self, job: Job, case: u32, input: Option<&BindGroup>, output: &TextureView) {
        let sources = &self.land.sources;
        let mut pass = self.begin_fill(job, output);
        pass.set_bind_group(0, sources, &[]);
        pass.set_bind_group(1, input, &[]);
        pass.draw(0..3, case..case + 1);
    }

    fn begin_fill(&mut self, job: Job, output: &TextureView) -> wgpu::RenderPass<'_> {
        // Shadows share their texture with the occlusion.
        let load = match job {
            Job::Shadows => wgpu::LoadOp::Load,
            _ => wgpu::LoadOp::Clear(wgpu::Color::BLACK),
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: output,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(self.pipelines.get(job));
        self.draw_calls += 1;
        pass
    }
}

fn bind(pass: &mut wgpu::RenderPass, groups: [&BindGroup; 4]) {
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
}
