//! A window with nothing in it but the match.

use std::cell::RefCell;
use std::rc::Rc;

use egui::{CentralPanel, Context, Ui, ViewportBuilder, ViewportCommand};
use landloom_engine::{Runtime, Shaders};

use super::{Game, Play};
use crate::editor::{EditorError, open_window};
use crate::platform::FrameLog;
use crate::viewport::Screen;
use crate::widgets::theme;

const SIZE: [f32; 2] = [1280.0, 720.0];
const LEAST_SIZE: [f32; 2] = [560.0, 360.0];

/// What the window opens with.
pub struct Window {
    pub title: String,
    /// Part of the name of the adapter to draw with.
    pub adapter: Option<String>,
    pub shaders: Shaders,
    pub log: FrameLog,
}

/// Has the user play the recipe's match against bots, until Escape or the window is closed.
pub fn run_window(runtime: Runtime, window: Window) -> Result<(), EditorError> {
    let Window { title, adapter, shaders, log } = window;
    let viewport = ViewportBuilder::default().with_title(title);
    let viewport = viewport.with_inner_size(SIZE).with_min_inner_size(LEAST_SIZE);
    let (quality, failure) = (runtime.recipe().render.quality, Rc::default());
    let told = Rc::clone(&failure);
    open_window(viewport, adapter, quality, log, |ctx, mut screen| {
        // With no renderer yet, they are only kept for it.
        screen.reload_shaders(&shaders).ok();
        Box::new(Arcade::new(ctx, runtime, Some(screen), told))
    })?;
    failure.take().map_or(Ok(()), |cause| Err(EditorError::Graphics(cause)))
}

pub(super) struct Arcade {
    pub play: Play,
    pub screen: Option<Screen>,
    /// Why the game had to end.
    failure: Rc<RefCell<Option<String>>>,
    /// How many of the watchdog's findings have been passed on.
    reported: usize,
}

impl Arcade {
    pub fn new(
        ctx: &Context,
        runtime: Runtime,
        screen: Option<Screen>,
        failure: Rc<RefCell<Option<String>>>,
    ) -> Self {
        theme::install(ctx);
        let mut play = Play::default();
        play.start(Game::contest(runtime, true));
        Self { play, screen, failure, reported: 0 }
    }

    /// Passes on what the renderer has to say, and gives a fault that there is no playing with.
    fn follow_renderer(&mut self, ctx: &Context) -> Option<String> {
        let screen = self.screen.as_mut()?;
        let fault = screen.poll(ctx).or(screen.failure.clone());
        let warnings = screen.take_errors().into_iter().chain(screen.take_warnings());
        warnings.for_each(|error| eprintln!("warning: {error}"));
        let late = screen.renderer().map_or(&[][..], |renderer| renderer.late_pipelines());
        for late in late.iter().skip(std::mem::replace(&mut self.reported, late.len())) {
            eprintln!("warning: a frame had to make the pipeline {}", late.name);
        }
        fault.map(|fault| fault.to_string()).or(self.play.failure().map(str::to_owned))
    }
}

impl eframe::App for Arcade {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        if let Some(failure) = self.follow_renderer(&ctx) {
            self.failure.replace(Some(failure));
            self.play.stop(&ctx);
        }
        CentralPanel::no_frame().show(ui, |ui| self.play.show(ui, self.screen.as_mut()));
        if !self.play.is_playing() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::CHROME.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
