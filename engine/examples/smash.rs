//! Smashes each of the built-in props, and saves a strip of pictures of each.
//!
//!     cargo run -p landloom-engine --example smash -- FOLDER [PATH=VALUE ...]

use std::error::Error;
use std::path::{Path, PathBuf};

use landloom_engine::glam::DVec3;
use landloom_engine::{Backend, Camera, Generator, Gpu, Recipe, Renderer, Runtime, Scene};
use landloom_engine::{Shaders, View, write_png};

const SIZE: [u32; 2] = [480, 400];
/// The time before each picture, and how many of the prop's heights away the camera is.
const SHOTS: [(f64, f64); 4] = [(0.0, 2.2), (0.05, 2.8), (0.17, 4.0), (1.2, 4.5)];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().unwrap_or(".".into()));
    let mut recipe = Recipe::default();
    let start = ["world.resolution=256", "weather.cloudiness=0.1", "sky.hour=15.5"];
    for setting in start.map(String::from).into_iter().chain(arguments) {
        let (path, value) = setting.split_once('=').ok_or("write a setting as PATH=VALUE")?;
        recipe.set_text(path, value)?;
    }
    let mut generator = Generator::new(Backend::Cpu, Shaders::embedded());
    let world = generator.build(&recipe, Path::new("."))?.world;
    let place = View::Ground.camera(&world, 1.0)?.position;

    let mut runtime = Runtime::new(world, recipe.clone());
    let shaders = Shaders::from_files(runtime.files().clone(), &recipe.shader_folder);
    let mut renderer = Renderer::new(&Gpu::open(None)?, &shaders, recipe.render.quality)?;
    for (name, kind) in recipe.shatter.props.iter() {
        let foot = runtime.breakables.footing(name, runtime.world(), [place.x, place.z], 1.0);
        let prop = runtime.breakables.place(name, foot, 25.0, 1.0).ok_or("it cannot be placed")?;
        let (height_m, mut strip) = (f64::from(kind.height_m), Vec::new());
        for (wait_s, heights) in SHOTS {
            if wait_s > 0.0 {
                runtime.smash(prop, DVec3::ZERO);
                (0..40).for_each(|_| runtime.tick(wait_s / 40.0));
            }
            let middle = foot + DVec3::Y * height_m / 2.0;
            let eye = middle + DVec3::new(0.0, 0.5, 0.87) * heights * height_m;
            let scene = Scene::of(&runtime, Camera::looking_at(eye, middle));
            strip.extend(renderer.picture(&scene, SIZE)?.rgba);
        }
        runtime.debris.clear();
        let path = folder.join(format!("{name}.png"));
        write_png(&path, SIZE[0], SIZE[1] * SHOTS.len() as u32, &strip)?;
        println!("{}", path.display());
    }
    Ok(())
}
