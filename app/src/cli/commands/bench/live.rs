//! Frames drawn in real time, as the editor draws them: none waits for a tile.

use std::time::{Duration, Instant};

use landloom_engine::{Camera, FrameStats, Gpu, Recipe, RenderError, Renderer, Scene};
use landloom_engine::{Simulation, World};

use crate::cli::error::CliError;
use crate::viewport::canvas;

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Live<'a> {
    pub renderer: Renderer,
    gpu: &'a Gpu,
    world: &'a World,
    recipe: &'a Recipe,
    simulation: Simulation,
    target: wgpu::TextureView,
    size: [u32; 2],
    start: Instant,
}

/// What one frame took.
pub struct Timing {
    pub stats: FrameStats,
    /// On the thread that drew it.
    pub thread_ms: f64,
    /// Until the GPU had finished it.
    pub frame_ms: f64,
}

impl<'a> Live<'a> {
    /// Warms up at `camera`, and then starts the clock.
    pub fn start(
        gpu: &'a Gpu,
        mut renderer: Renderer,
        (world, recipe): (&'a World, &'a Recipe),
        camera: Camera,
        size: [u32; 2],
    ) -> Result<Self, CliError> {
        let scene = Scene::new(world, recipe, camera);
        // This checks the size.
        renderer.picture(&scene, size)?;
        // A software adapter would take minutes over a whole turn.
        if !gpu.is_software() {
            renderer.warm_up(&scene, size);
        }
        let (simulation, target) = (Simulation::new(recipe, world), canvas(gpu, size));
        Ok(Self { renderer, gpu, world, recipe, simulation, target, size, start: Instant::now() })
    }

    pub fn elapsed_s(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Draws a frame, and rests for what is left of a sixtieth of a second.
    pub fn draw(&mut self, camera: Camera) -> Result<Timing, CliError> {
        let began = Instant::now();
        self.simulation.tick(self.elapsed_s() - self.simulation.state().clock_s);
        let scene = Scene::at(self.simulation.moment(), self.world, self.recipe, camera);
        let stats = self.renderer.draw(&scene, &self.target, self.size);
        let thread_ms = began.elapsed().as_secs_f64() * 1e3;
        let drawn = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
        drawn.map_err(|error| RenderError::Device(error.to_string()))?;
        let frame_ms = began.elapsed().as_secs_f64() * 1e3;
        std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
        Ok(Timing { stats, thread_ms, frame_ms })
    }
}
