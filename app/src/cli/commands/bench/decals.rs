//! Ten thousand decals through the ring and the renderer, and a frame of those that are left.

use std::time::Instant;

use landloom_engine::decals::Decals;
use landloom_engine::glam::DVec3;
use landloom_engine::maths::mulberry32;
use landloom_engine::{Camera, Gpu, Phase, Scene, View};
use serde_json::json;

use super::{Bench, memory_bytes};
use crate::cli::error::CliError;

const FRAMES: usize = 40;
const ADDED_A_FRAME: usize = 250;
/// Half the side of the square that they fall in.
const REACH_M: f64 = 12.0;

impl Bench<'_> {
    pub(super) fn decals(&mut self, gpu: &Gpu) -> Result<(), CliError> {
        let (world, recipe, files) =
            (self.world()?, self.source.recipe.clone(), self.source.files());
        let middle = View::Ground.camera(&world, 1.0)?.position;
        let camera = Camera::looking_at(middle + DVec3::new(0.0, 1.0, 1.5) * REACH_M, middle);
        let (mut renderer, mut decals) = (self.renderer(gpu)?, Decals::new(&recipe));
        let mut bare = Scene::new(&world, &recipe, camera);
        bare.files = &*files;
        // A software adapter would take minutes over so many frames at full size.
        let size =
            if gpu.is_software() { self.size.map(|side| side.div_ceil(10)) } else { self.size };
        renderer.warm_up(&with(bare, &decals), size);

        let (mut random, mut adds_ms, mut early_bytes) = (mulberry32(1), Vec::new(), None);
        for frame in 0..FRAMES {
            let place = |_| {
                let [x, z] = [middle.x, middle.z].map(|it| it + random.between(-REACH_M, REACH_M));
                DVec3::new(x, world.height_at(x, z), z)
            };
            let (places, start) = (Vec::from_iter((0..ADDED_A_FRAME).map(place)), Instant::now());
            for (place, (name, _)) in places.into_iter().zip(recipe.decals.kinds.iter().cycle()) {
                decals.add(name, place, DVec3::Y);
            }
            decals.update(1.0);
            adds_ms.push(start.elapsed().as_secs_f64() * 1e3);
            renderer.picture(&with(bare, &decals), size)?;
            if frame == FRAMES / 4 {
                early_bytes = memory_bytes("VmRSS");
            }
        }
        if let (Some(early), Some(late)) = (early_bytes, memory_bytes("VmRSS")) {
            let grown = late.saturating_sub(early);
            let text = format!("{:9} KiB  (over the last 7,250 of 10,000)", grown >> 10);
            self.add("decals_growth_bytes", json!(grown), "memory that decals add", text);
        }
        self.add_median("decals_add_250_ms", "add 250 decals", adds_ms);

        let (mut frames_ms, mut cpu_ms, mut gpu_ms) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..self.runs {
            frames_ms.push(renderer.picture(&with(bare, &decals), self.size)?.frame_ms);
            let profile = renderer.profiler().frames().next_back();
            cpu_ms.extend(profile.map(|it| f64::from(it.cpu_ms_of(Phase::Decals))));
            gpu_ms.extend(profile.and_then(|it| it.gpu_ms_of(Phase::Decals)).map(f64::from));
        }
        self.add_median(
            "decals_frame_ms",
            &format!("frame with {} decals", decals.len()),
            frames_ms,
        );
        self.add_median("decals_cpu_ms", "  decals, on the CPU", cpu_ms);
        if !gpu_ms.is_empty() {
            self.add_median("decals_gpu_ms", "  decals, on the GPU", gpu_ms);
        }
        let late = renderer.late_pipelines().len();
        self.add("decals_late_pipelines", json!(late), "  late pipelines", format!("{late:9}"));
        Ok(())
    }
}

fn with<'a>(mut scene: Scene<'a>, decals: &'a Decals) -> Scene<'a> {
    scene.decals = Some(decals);
    scene
}
