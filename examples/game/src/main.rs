//! A windowed game on winit: a traveller with a torch wades along the shore on a rainy evening.
//!
//!     landloom build archipelago -o isles.loom
//!     cargo run --release -p landloom-example-game -- isles.loom
//!
//! She goes by herself until a key is pressed. W, A, S and D walk, Shift runs, Space jumps, a drag
//! turns the camera and Escape quits.

mod controls;
mod game;
mod shallows;
mod traveller;

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use landloom_engine::prelude::*;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::controls::Controls;
use crate::game::Game;
use crate::traveller::Traveller;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What exists only once there is a window.
struct Shown {
    window: Arc<Window>,
    screen: Screen,
    handle: SceneHandle,
    traveller: Traveller,
    last_frame: Instant,
}

struct App {
    game: Game,
    controls: Controls,
    shown: Option<Shown>,
    outcome: Outcome,
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> Outcome {
        let attributes = Window::default_attributes()
            .with_title("Traveller")
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(events.create_window(attributes)?);
        let screen = Screen::open(Arc::clone(&window), &self.game.runtime)?;
        let mut handle = SceneHandle::new(&screen.gpu);
        let traveller = Traveller::new(&mut handle)?;
        self.shown = Some(Shown { window, screen, handle, traveller, last_frame: Instant::now() });
        Ok(())
    }

    fn frame(&mut self) -> Outcome {
        let Some(shown) = &mut self.shown else { return Ok(()) };
        // After a stall, the game goes on from where it was.
        let last_frame = std::mem::replace(&mut shown.last_frame, Instant::now());
        let dt_s = last_frame.elapsed().as_secs_f64().min(0.1);
        self.game.tick(dt_s, &mut self.controls);
        shown.traveller.pose(&mut shown.handle, &self.game, dt_s);

        let mut scene = Scene::of(&self.game.runtime, self.game.camera());
        scene.handle = Some(&shown.handle);
        shown.screen.draw(&scene, shown.window.inner_size().into())?;
        shown.window.request_redraw();
        Ok(())
    }

    fn exit_on_error(&mut self, outcome: Outcome, events: &ActiveEventLoop) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.exit_on_error(outcome, events);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.controls.take(&event);
        if self.controls.quits {
            events.exit();
        } else if event == WindowEvent::RedrawRequested {
            let outcome = self.frame();
            self.exit_on_error(outcome, events);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shown = None;
    }
}

fn run() -> Outcome {
    let pack = std::env::args_os().nth(1).ok_or("give a pack, made by `landloom build -o`")?;
    let game = Game::new(Runtime::open(pack)?);
    let mut app = App { game, controls: Controls::default(), shown: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
