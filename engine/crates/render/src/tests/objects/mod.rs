//! Shadows, and what a game adds to the scene.

mod custom;
mod handle;
mod lamps;
mod shadows;

use glam::Vec3;
use landloom_mesh::{Cuboid, Mesh, Model};

use super::*;
use crate::plumbing::texture;
use crate::{FrameStats, Material, ModelId, Placement, SceneHandle};

/// Grey ground, with nothing that would blur one pixel into the next.
fn studio(quality: Quality, hour: f32) -> Studio {
    let mut studio = Studio::painted("vec3f(0.3)");
    (studio.recipe.render.quality, studio.recipe.sky.hour) = (quality, hour);
    for (path, value) in [("picture.smooth_edges", "false"), ("picture.bloom", "0")] {
        studio.recipe.set_text(path, value).unwrap();
    }
    studio
}

impl Studio {
    fn sun(&self, world: &World) -> DVec3 {
        Scene::new(world, &self.recipe, from_above()).moment.current.sky.key_direction.as_dvec3()
    }

    fn shoot_with(&mut self, world: &World, camera: Camera, handle: &SceneHandle) -> Picture {
        let scene = Scene { handle: Some(handle), ..Scene::new(world, &self.recipe, camera) };
        let picture = self.renderer.picture(&scene, SIZE).unwrap();
        assert_eq!(GPU.take_errors(), [""; 0]);
        assert_eq!(picture.stats.pipelines_created_after_warmup, 0);
        picture
    }

    /// A frame as a game draws it, which may build on those before.
    fn live_with(&mut self, world: &World, camera: Camera, handle: &SceneHandle) -> Picture {
        let scene = Scene { handle: Some(handle), ..Scene::new(world, &self.recipe, camera) };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target =
            texture::create(&GPU, &texture::descriptor("live", SIZE, Renderer::FORMAT, usage));
        let stats: FrameStats = self.renderer.draw(&scene, &target, SIZE);
        let rgba = self.renderer.read(target.texture()).unwrap();
        assert_eq!(GPU.take_errors(), [""; 0]);
        Picture { width: SIZE[0], height: SIZE[1], rgba, stats, frame_ms: 0.0 }
    }
}

fn plain() -> World {
    world(None, |_, _| 0.0)
}

fn over(place: DVec3, height_m: f64) -> Camera {
    Camera::new(place + DVec3::Y * height_m, 0.0, -90.0)
}

fn cuboid([width_m, height_m, depth_m]: [f32; 3]) -> Model {
    Mesh::build(|writer| _ = writer.add(Cuboid::new(width_m, height_m, depth_m))).unwrap().into()
}

fn add_grey(handle: &mut SceneHandle, size_m: [f32; 3]) -> ModelId {
    handle.add_model(&cuboid(size_m), &[Material::new(Vec3::splat(0.3))]).unwrap()
}

fn seen(picture: &Picture, camera: Camera, point: DVec3) -> [i32; 3] {
    colour_at(picture, camera.project(point, SIZE_PX).unwrap())
}

fn red(picture: &Picture, camera: Camera, point: DVec3) -> i32 {
    seen(picture, camera, point)[0]
}
