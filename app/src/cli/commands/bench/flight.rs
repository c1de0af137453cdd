//! A low, fast flight in real time, drawn as the editor draws it: no frame waits for a tile.

use std::time::{Duration, Instant};

use glam::{DVec2, DVec3};
use landloom_engine::{Camera, Gpu, RenderError, Scene, Simulation, World};
use serde_json::json;

use super::Bench;
use super::drawing::world_of;
use crate::cli::error::CliError;
use crate::viewport::canvas;

const SPEED_M_PER_S: f64 = 200.0;
/// Low enough that the near ring is in use all the way.
const ALTITUDE_M: f64 = 20.0;
const FRAME: Duration = Duration::from_micros(16_667);
/// How many times the memory is read.
const READINGS: u32 = 10;

/// What each frame took, in milliseconds.
#[derive(Default)]
struct Timings {
    streaming: Vec<f64>,
    thread: Vec<f64>,
    frame: Vec<f64>,
}

impl Bench<'_> {
    pub(super) fn flight(&mut self, gpu: &Gpu, seconds: u32) -> Result<(), CliError> {
        let session = self.built_session();
        let (world, recipe, size) = (world_of(&session)?, session.recipe(), self.size);
        let mut renderer = self.renderer(gpu)?;
        // This checks the size, and leaves the world's upload out of the flight.
        let first = renderer.picture(&Scene::new(world, recipe, camera_at(world, 0.0)), size)?;
        let target = canvas(gpu, size);

        let (mut timings, mut memory_bytes) = (Timings::default(), Vec::new());
        let (mut stored, mut most_cached, mut shown, mut late) = (0, 0, 0, 0);
        let mut simulation = Simulation::new(recipe, world);
        let (start, length) = (Instant::now(), Duration::from_secs(seconds.into()));
        for reading in 1..=READINGS {
            while start.elapsed() < length * reading / READINGS {
                let camera = camera_at(world, start.elapsed().as_secs_f64() * SPEED_M_PER_S);
                let began = Instant::now();
                simulation.tick(start.elapsed().as_secs_f64() - simulation.state().clock_s);
                let scene = Scene::at(simulation.moment(), world, recipe, camera);
                let stats = renderer.draw(&scene, &target, size);
                timings.thread.push(milliseconds(began.elapsed()));
                let drawn = gpu.device.poll(wgpu::PollType::wait_indefinitely());
                drawn.map_err(|error| RenderError::Device(error.to_string()))?;
                timings.frame.push(milliseconds(began.elapsed()));
                timings.streaming.push(milliseconds(stats.streaming));
                self.log.follow(&mut renderer)?;
                let tiles = stats.tiles;
                (stored, most_cached) = (stored + tiles.stored, most_cached.max(tiles.cached));
                (shown, late) = (shown + tiles.in_view, late + tiles.waiting);
                std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
            }
            memory_bytes.extend(super::memory_bytes("VmRSS"));
        }

        let (frames, capacity) = (timings.frame.len(), first.stats.tiles.capacity);
        let text = format!("{frames:9} frames in {seconds} s at {SPEED_M_PER_S} m/s");
        self.add("flight_frames", json!(frames), "flight", text);
        self.add_median("flight_frame_ms", "  frame", timings.frame);
        self.add_median("flight_thread_ms", "  on the UI thread", timings.thread);
        timings.streaming.sort_by(f64::total_cmp);
        let slow_ms = timings.streaming.get(frames * 99 / 100).copied().unwrap_or_default();
        self.add_median("flight_streaming_ms", "  of which streaming", timings.streaming);
        let text = format!("{slow_ms:9.2} ms");
        self.add("flight_streaming_p99_ms", json!(slow_ms), "  in 99% of frames", text);
        self.add("flight_tiles_made", json!(stored), "  tiles made", format!("{stored:9}"));
        let text = format!("{most_cached:9} of {capacity}");
        self.add("flight_tiles_cached", json!(most_cached), "  most cached", text);
        let late_share = late as f64 / shown.max(1) as f64;
        let text = format!("{:9.2} % of those in view", 100.0 * late_share);
        self.add("flight_late_share", json!(late_share), "  tiles late", text);
        if !memory_bytes.is_empty() {
            let mib: Vec<_> = memory_bytes.iter().map(|bytes| (bytes >> 20).to_string()).collect();
            let text = format!("{} MiB", mib.join(" "));
            self.add("flight_memory_bytes", json!(memory_bytes), "  memory at each tenth", text);
        }
        Ok(())
    }
}

/// The camera some way round a circle about the world's centre.
fn camera_at(world: &World, along_m: f64) -> Camera {
    let radius_m = DVec2::from(world.ground.layout.size_m()).min_element() / 4.0;
    let turn = along_m / radius_m;
    let DVec2 { x, y: z } = DVec2::from_angle(turn) * radius_m;
    let position = DVec3::new(x, world.top_at(x, z) + ALTITUDE_M, z);
    Camera::new(position, turn.to_degrees() + 180.0, -8.0)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
