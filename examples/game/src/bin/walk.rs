//! A pack on screen, with weather and collision. Hold any key to walk; the mouse steers.

use std::{error::Error, sync::Arc, time::Instant};

use landloom_engine::prelude::*;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};
use winit::{application::ApplicationHandler, event::WindowEvent};

struct Game {
    runtime: Runtime,
    walker: Walker,
    view: Option<(Arc<Window>, Screen)>,
    yaw_degrees: f64,
    forward: f64,
    last_frame: Instant,
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = Arc::new(events.create_window(Default::default()).expect("a window"));
        self.view = Some((window.clone(), Screen::open(window, &self.runtime).expect("a device")));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, screen)) = &mut self.view else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::CursorMoved { position, .. } => self.yaw_degrees = position.x / 2.0,
            WindowEvent::KeyboardInput { event, .. } => {
                self.forward = event.state.is_pressed().into()
            }
            WindowEvent::RedrawRequested => {
                let last_frame = std::mem::replace(&mut self.last_frame, Instant::now());
                let dt_s = last_frame.elapsed().as_secs_f64();
                let input = WalkerInput::relative(self.yaw_degrees, self.forward, 0.0);
                self.runtime.tick(dt_s);
                self.walker.step(dt_s, input, &self.runtime.colliders);
                let camera = Camera::new(self.walker.eye(), self.yaw_degrees, 0.0);
                let scene = Scene::of(&self.runtime, camera);
                screen.draw(&scene, window.inner_size().into()).expect("a frame");
                window.request_redraw();
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut runtime = Runtime::open(std::env::args_os().nth(1).ok_or("give a .loom pack")?)?;
    runtime.simulation.set_kind(WeatherKind::Rain);
    let walker = Walker::new(View::Ground.camera(runtime.world(), 1.5)?.position);
    let last_frame = Instant::now();
    let mut game = Game { runtime, walker, view: None, yaw_degrees: 0.0, forward: 0.0, last_frame };
    Ok(EventLoop::new()?.run_app(&mut game)?)
}
