//! A game's own meshes, lamps and shaders in a world, drawn by day and by night.
//!
//!     cargo run -p landloom-engine --example camp -- FOLDER

mod flag;
mod props;

use std::error::Error;
use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use landloom_engine::glam::{DVec3, Quat, Vec3};
use landloom_engine::{Backend, Camera, Generator, Gpu, Lamp, Placement, Recipe, Renderer, Scene};
use landloom_engine::{SceneHandle, Shaders, View, write_png};

const SIZE: [u32; 2] = [960, 540];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(".".into()));
    let (gpu, shaders) = (Gpu::open(None)?, Shaders::embedded());
    let mut recipe = Recipe::default();
    recipe.set_text("world.resolution", "384")?;
    recipe.set_text("weather.cloudiness", "0.1")?;
    let world = Generator::new(Backend::Cpu, shaders.clone()).build(&recipe, Path::new("."))?.world;

    // Places are given ahead of a walker, and to the right.
    let walker = View::Ground.camera(&world, 16.0 / 9.0)?;
    let on_ground = |ahead_m: f32, right_m: f32| {
        let ahead = DVec3::Y.cross(walker.right());
        let at = walker.position + ahead * f64::from(ahead_m) + walker.right() * f64::from(right_m);
        at.with_y(world.height_at(at.x, at.z))
    };
    let hearth = on_ground(10.0, 0.0);
    let camera = Camera::looking_at(on_ground(0.0, 0.0) + DVec3::Y * 2.6, hearth + DVec3::Y * 1.2);

    let mut handle = SceneHandle::new(&gpu);
    let stone = props::stone(&mut handle)?;
    for index in 0..11 {
        let angle = index as f32 * TAU / 11.0;
        let place = Placement::at(on_ground(10.0 + 0.65 * angle.sin(), 0.65 * angle.cos()));
        handle.attach(stone, place.turned(Quat::from_rotation_y(7.0 * angle)).scaled(0.36))?;
    }
    for (ahead_m, right_m, size) in [(9.0, -3.6, 1.3), (15.0, 5.5, 2.4), (40.0, -14.0, 5.0)] {
        handle.attach(stone, Placement::at(on_ground(ahead_m, right_m)).scaled(size))?;
    }
    let facing = Quat::from_rotation_y(-walker.yaw_degrees.to_radians() as f32);
    let hurdle = props::hurdle(&mut handle)?;
    for right_m in [-6.0, -4.0, -2.0, 2.0] {
        handle.attach(hurdle, Placement::at(on_ground(14.0, right_m)).turned(facing))?;
    }
    let (pole, foot) = (props::pole(&mut handle)?, on_ground(11.5, 3.0));
    handle.attach(pole, Placement::at(foot))?;
    let flag =
        flag::Flag::new(&gpu, &shaders, recipe.render.quality, foot + DVec3::Y * 3.9, hearth)?;

    handle.add_lamp(Lamp::point(hearth + DVec3::Y * 0.7, Vec3::new(12.0, 4.2, 1.0), 18.0))?;
    let (hand, far_stone) = (on_ground(2.0, 1.0) + DVec3::Y * 1.4, on_ground(15.0, 5.5));
    let beam = (far_stone + DVec3::Y * 0.5 - hand).as_vec3();
    handle.add_lamp(Lamp::spot(hand, Vec3::splat(300.0), 40.0, beam, 5.0))?;

    let mut renderer = Renderer::new(&gpu, &shaders, recipe.render.quality)?;
    for (name, hour) in [("camp-day.png", 16.5), ("camp-night.png", 22.0)] {
        recipe.sky.hour = hour;
        let mut scene = Scene::new(&world, &recipe, camera);
        scene.handle = Some(&handle);
        scene.passes = Some(&flag);
        let picture = renderer.picture(&scene, SIZE)?;
        write_png(&folder.join(name), picture.width, picture.height, &picture.rgba)?;
        println!("{}", folder.join(name).display());
    }
    Ok(())
}
