//! An editor in a test harness, with a folder of its own for documents and user data.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, Pos2, Role, Vec2, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use landloom_engine::{Backend, Gpu, Recipe, Shaders};
use tempfile::TempDir;

use crate::editor::settings::Settings;
use crate::editor::{Editor, Host, Launch};
use crate::platform::Folders;
use crate::session::Session;
use crate::session::tests::small_recipe;
use crate::viewport::Screen;

/// Only bounds a hang: no test depends on how long anything takes.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Rig {
    pub harness: Harness<'static, Editor>,
    pub folder: TempDir,
}

impl Rig {
    /// A 1280 by 720 editor on a small untitled world. Its viewport navigates but does not draw.
    pub fn new() -> Self {
        Self::start(tempfile::tempdir().unwrap(), 1.0, None)
    }

    /// The same, with the settlements and caves that the small world goes without.
    pub fn settled() -> Self {
        let mut rig = Self::new();
        for path in ["settlements.enabled", "underground.enabled"] {
            let on = landloom_engine::param::Value::Toggle(true);
            rig.editor().workspace.apply(crate::session::Command::set(path, on));
        }
        rig.build();
        rig
    }

    /// A 760 by 440 editor whose viewport draws, on a display of this many pixels a point.
    pub fn drawing(pixels_per_point: f32) -> Self {
        let gpu = Gpu::open(None).expect("these tests need an adapter");
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let egui = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        let egui = Arc::new(egui::mutex::RwLock::new(egui));
        let screen = Screen::new(gpu, small_recipe().render.quality, Default::default(), egui);
        Self::start(tempfile::tempdir().unwrap(), pixels_per_point, Some(screen))
    }

    /// An editor started with no world named, on the user data in `folder`.
    pub fn start(folder: TempDir, pixels_per_point: f32, screen: Option<Screen>) -> Self {
        let folders = Folders::at(folder.path().join("data"));
        let launch = Launch {
            recipe: small_recipe(),
            path: None,
            folder: folder.path().to_owned(),
            named: false,
            backend: Backend::Cpu,
            adapter: None,
            shaders: Shaders::embedded(),
        };
        let size = if screen.is_some() { [760.0, 440.0] } else { [1280.0, 720.0] };
        let builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0);
        let builder = builder.with_pixels_per_point(pixels_per_point).with_max_steps(60);
        let harness = builder.build_eframe(|context| {
            let settings = Settings::load(&folders.settings());
            let ctx = context.egui_ctx.clone();
            Editor::new(
                launch,
                settings,
                Host { ctx, folders, screen, system_dialogs: false, plays: false },
            )
        });
        let mut rig = Self { harness, folder };
        rig.editor().workspace.session.wait_until_built();
        rig.until("the warm-up's end", |rig| {
            rig.harness.state().workspace.viewport.warming().is_none()
        });
        rig
    }

    /// Ends the editor as the system does when its window closes, and starts another.
    pub fn restart(mut self) -> Self {
        eframe::App::on_exit(self.editor());
        self.crash()
    }

    /// Ends the editor with no warning, and starts another.
    pub fn crash(self) -> Self {
        drop(self.harness);
        Self::start(self.folder, 1.0, None)
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    pub fn session(&self) -> &Session {
        &self.harness.state().workspace.session
    }

    pub fn recipe(&self) -> &Recipe {
        self.session().recipe()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a small world's recipe, with `values` added.
    pub fn write_recipe(&self, name: &str, values: &str) -> PathBuf {
        let unsettled = "settlements: (enabled: false), underground: (enabled: false)";
        std::fs::write(
            self.path(name),
            format!("(world: (resolution: 64), {unsettled}, {values})"),
        )
        .unwrap();
        self.path(name)
    }

    /// Runs frames until the editor asks for no more.
    pub fn settle(&mut self) {
        self.harness.run();
    }

    /// Waits for the world, and shows it.
    pub fn build(&mut self) {
        self.editor().workspace.session.wait_until_built();
        self.settle();
    }

    /// Runs frames until another thread has made `done` true.
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "never saw {what}");
            std::thread::sleep(Duration::from_millis(20));
            self.harness.step();
        }
        self.settle();
    }

    /// The control with this name. Where there are several, the one on top.
    #[track_caller]
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let named = self.harness.get_all_by_label(name);
        let mut controls = named.filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("{name} is only a label"))
    }

    /// Whether anything on show has this text in it.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).click();
        self.settle();
    }

    /// Scrolls a control into view, and clicks it.
    #[track_caller]
    pub fn reach(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.settle();
        self.click(name);
    }

    /// Opens every fold on show, and those inside them.
    pub fn unfold_all(&mut self) {
        let closed = |node: &egui_kittest::kittest::AccessKitNode| {
            let is_fold = node.label().is_some_and(|name| name.contains(" › "));
            node.role() == Role::Button && is_fold && node.toggled() == Some(false.into())
        };
        while self.harness.query_all_by(closed).map(|fold| fold.click_accesskit()).count() > 0 {
            self.settle();
        }
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Presses a key with Ctrl.
    pub fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Types over whatever the field with the keyboard holds.
    pub fn type_over(&mut self, text: &str) {
        self.command(Key::A);
        self.harness.event(egui::Event::Text(text.into()));
        self.settle();
    }

    /// Clicks a field, types over its value and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.type_over(text);
        self.press(Key::Enter);
    }

    /// Answers the prompt for a path.
    #[track_caller]
    pub fn give_path(&mut self, path: &Path) {
        self.enter("Path", &path.display().to_string());
    }

    /// Opens a file from the keyboard.
    pub fn open(&mut self, path: &Path) {
        self.command(Key::O);
        self.give_path(path);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }

    /// Drags with the primary button, in several movements.
    pub fn drag(&mut self, from: Pos2, by: Vec2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        (1..=4).for_each(|step| self.harness.hover_at(from + by * step as f32 / 4.0));
        self.harness.drop_at(from + by);
        self.settle();
    }

    /// Clicks the window's close button. Returns whether the editor let it close.
    pub fn close_window(&mut self) -> bool {
        let window = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        window.events.push(ViewportEvent::Close);
        self.harness.step();
        let commands = &self.harness.output().viewport_output[&ViewportId::ROOT].commands;
        let closes = !commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        closes
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
