//! Opens the window.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, ViewportBuilder};
use egui_wgpu::{SurfaceConfig, WgpuConfiguration, WgpuSetupCreateNew};
use landloom_engine::internal::{adapters, choose_adapter};
use landloom_engine::recipe::Quality;
use landloom_engine::{Backend, Gpu, GpuError, Recipe, Shaders, device_descriptor};

use super::settings::{LEAST_WINDOW, Settings};
use super::{Editor, Host};
use crate::platform::{Folders, FrameLog};
use crate::viewport::Screen;

/// What the editor opens with.
pub struct Launch {
    /// The recipe, with any changes from the command line.
    pub recipe: Recipe,
    /// The file that it was read from, if it was a recipe file or a pack.
    pub path: Option<PathBuf>,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    /// Whether the user asked for this world, rather than for none in particular.
    pub named: bool,
    /// What builds worlds. The window opens a device of its own, so the two never race.
    pub backend: Backend,
    /// Part of the name of the adapter to draw with.
    pub adapter: Option<String>,
    /// Where shaders come from.
    pub shaders: Shaders,
}

/// Why the editor, or a game's window, could not open.
#[derive(Debug, thiserror::Error)]
pub enum EditorError {
    /// There is nothing to draw with.
    #[error(
        "cannot draw: {0}. `landloom build`, `export`, `query` and `play --headless` work without an adapter"
    )]
    Adapter(#[from] GpuError),
    /// There is nothing to draw on.
    #[error(
        "cannot open a window: {0}. Run it on a desktop, or use `landloom render -o world.png` or \
         `landloom play --headless`, which need no display. A bare X11 system needs these Debian \
         packages: libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1, and xvfb for a \
         virtual display"
    )]
    Display(String),
    /// The window opened, but drawing could not start.
    #[error("cannot start drawing: {0}. `landloom doctor` lists this machine's adapters")]
    Graphics(String),
}

/// Fails if there is no adapter for the editor to draw with. Call it before [`run`].
pub fn check_adapter(wanted: Option<&str>) -> Result<(), EditorError> {
    Ok(choose_adapter(&adapters(), wanted).map(drop)?)
}

/// Runs the editor until its window is closed.
pub fn run(launch: Launch, log: FrameLog) -> Result<(), EditorError> {
    let folders = Folders::find();
    let settings = Settings::load(&folders.settings());
    let viewport = ViewportBuilder::default()
        .with_inner_size(settings.window)
        .with_min_inner_size(LEAST_WINDOW)
        .with_maximized(settings.maximized)
        .with_drag_and_drop(true);
    let (adapter, quality) = (launch.adapter.clone(), launch.recipe.render.quality);
    open_window(viewport, adapter, quality, log, |ctx, screen| {
        let (plays, screen) = (!screen.gpu.is_software(), Some(screen));
        let host = Host { ctx: ctx.clone(), folders, screen, system_dialogs: true, plays };
        let mut editor = Editor::new(launch, settings, host);
        editor.workspace.shaders.checkout = Shaders::checkout();
        Box::new(editor)
    })
}

/// Runs a window until it is closed. `create` is given its screen, whose pipelines are on their way.
pub fn open_window(
    viewport: ViewportBuilder,
    adapter: Option<String>,
    quality: Quality,
    log: FrameLog,
    create: impl FnOnce(&Context, Screen) -> Box<dyn eframe::App>,
) -> Result<(), EditorError> {
    let options = eframe::NativeOptions {
        viewport: viewport
            .with_app_id("landloom")
            .with_icon(super::window_icon::window_icon())
            .with_clamp_size_to_monitor_size(true),
        wgpu_options: wgpu_options(adapter),
        persist_window: false,
        persistence_path: Some(Folders::find().root().join("window.ron")),
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext| {
        let state = context.wgpu_render_state.clone().ok_or("the window has no device")?;
        let gpu = Gpu::from_host(state.adapter, state.device, state.queue);
        gpu.catch_errors();
        Ok(create(&context.egui_ctx, Screen::new(gpu, quality, log, state.renderer)))
    };
    eframe::run_native("Landloom", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Winit(cause) => EditorError::Display(without_source_place(&cause)),
        eframe::Error::WinitEventLoop(cause) => EditorError::Display(without_source_place(&cause)),
        eframe::Error::AppCreation(cause) => EditorError::Graphics(cause.to_string()),
        other => EditorError::Graphics(other.to_string()),
    })
}

fn wgpu_options(wanted: Option<String>) -> WgpuConfiguration {
    let choose = move |adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>| {
        let mut usable = adapters.to_vec();
        usable
            .retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        choose_adapter(&usable, wanted.as_deref()).map_err(|error| error.to_string())
    };
    let setup = WgpuSetupCreateNew {
        native_adapter_selector: Some(Arc::new(choose)),
        device_descriptor: Arc::new(device_descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    WgpuConfiguration {
        wgpu_setup: setup.into(),
        surface: SurfaceConfig::LOW_LATENCY,
        ..Default::default()
    }
}

/// winit starts its messages with the line of its own source that raised them.
fn without_source_place(error: &dyn std::error::Error) -> String {
    let message = error.to_string();
    let after_place = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_place.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').to_owned()
}
