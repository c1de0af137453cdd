//! The benchmarks that draw nothing.

use std::time::Instant;

use landloom_engine::{Build, Generator, World};
use serde_json::json;

use super::Bench;
use crate::cli::error::CliError;
use crate::cli::machine;

impl Bench<'_> {
    pub(super) fn build(&mut self) -> Result<(), CliError> {
        let (mut whole_ms, mut stages) = (Vec::new(), Vec::new());
        for run in 0..self.runs {
            let mut generator = self.warm_generator()?;
            let start = Instant::now();
            let build = machine::build_strictly(&mut generator, &self.backend, &self.source)?;
            whole_ms.push(start.elapsed().as_secs_f64() * 1e3);
            if run == 0 {
                self.describe(&build);
            }
            stages.push(build.stages);
        }
        self.add_median("build_ms", "whole build", whole_ms);
        for name in stages[0].iter().map(|stage| stage.name) {
            let runs = stages.iter().flatten().filter(|stage| stage.name == name);
            let samples_ms = runs.map(|stage| stage.seconds * 1e3).collect();
            self.add_median(&format!("{name}_ms"), &format!("  {name}"), samples_ms);
        }
        let peak = super::memory_bytes("VmHWM");
        let text = peak.map_or("unknown".to_owned(), |bytes| format!("{:9} MiB", bytes >> 20));
        self.add("peak_memory_bytes", json!(peak), "peak host memory", text);
        Ok(())
    }

    pub(super) fn erosion_step(&mut self) -> Result<(), CliError> {
        if self.source.recipe.import.is_used() {
            self.output.note("an erosion step is timed only on fractal ground");
            return Ok(());
        }
        let mut generator = self.warm_generator()?;
        let step_ms = |_| generator.time_erosion_step(&self.source.recipe).map(|s| s * 1e3);
        let samples_ms = (0..self.runs).map(step_ms).collect::<Result<_, _>>()?;
        self.add_median("erosion_step_ms", "one erosion step", samples_ms);
        Ok(())
    }

    /// The world that a benchmark works on: a pack's own, or else a new one.
    pub(super) fn world(&self) -> Result<World, CliError> {
        match self.source.stored_world() {
            Some(world) => Ok(world.clone()),
            None => {
                Ok(self.warm_generator()?.build(&self.source.recipe, &self.source.folder)?.world)
            }
        }
    }

    pub(super) fn warm_generator(&self) -> Result<Generator, CliError> {
        let mut generator = Generator::new(self.backend.clone(), self.source.shaders.clone());
        generator.warm_up()?;
        Ok(generator)
    }

    fn describe(&mut self, build: &Build) {
        build.notices.iter().for_each(|notice| self.output.note(notice));
        let layout = build.world.ground.layout;
        self.add(
            "width",
            json!(layout.width),
            "samples",
            format!("{} x {}", layout.width, layout.height),
        );
        self.json["height"] = json!(layout.height);
        let digest = build.world.digest().to_string();
        self.add("digest", json!(digest), "digest", digest);
    }
}
