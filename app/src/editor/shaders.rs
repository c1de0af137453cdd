//! Shader hot reload: which folder is followed, and what happens when a file in it is saved.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use landloom_engine::{Generator, Recipe, ShaderError, Shaders};
use notify::RecursiveMode;

use super::{Action, Editor};
use crate::panels::Panel;
use crate::platform::FolderWatch;
use crate::session::Command;

/// Why a folder is the one that is followed. The first that has a folder wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderOrigin {
    /// `--shaders` named it.
    CommandLine,
    /// The open recipe names it.
    Recipe,
    /// The program is running from its source tree.
    Checkout,
}

/// The shader folder that the editor follows, and how its last reading went.
#[derive(Default)]
pub struct LiveShaders {
    given: Option<PathBuf>,
    /// The source tree's shaders, which are followed when no others are named.
    pub(super) checkout: Option<PathBuf>,
    /// With none, the built-in shaders are in use.
    pub followed: Option<(PathBuf, ShaderOrigin)>,
    watch: Option<FolderWatch>,
    /// Why saves in the folder go unnoticed.
    pub unwatched: Option<String>,
    /// Why the files as they are now are not in use.
    pub fault: Option<ShaderError>,
    /// The shaders that the last good save changed, and how long they took to compile.
    pub reloaded: Option<(Vec<String>, Duration)>,
    /// Whether the shaders in use make another world than the built-in ones do.
    pub shape_the_world: bool,
    /// The document that the folder was read for.
    document: Option<u64>,
    /// Whether it was the editor, and not the user, that wrote the folder into the recipe.
    recorded: bool,
}

impl LiveShaders {
    /// `shaders` are those that the command line chose for `recipe`, which lies in `folder`.
    pub(super) fn new(shaders: &Shaders, recipe: &Recipe, folder: &Path) -> Self {
        let given = shaders.folder().filter(|given| *given != folder.join(&recipe.shader_folder));
        Self { given: given.map(real), ..Self::default() }
    }

    /// When a save that has been seen will have settled.
    pub(super) fn due(&self) -> Option<Instant> {
        self.watch.as_ref()?.due()
    }

    fn wanted(&self, own: Option<PathBuf>) -> Option<(PathBuf, ShaderOrigin)> {
        let candidates = [
            (self.given.clone(), ShaderOrigin::CommandLine),
            (own, ShaderOrigin::Recipe),
            (self.checkout.as_deref().map(real), ShaderOrigin::Checkout),
        ];
        candidates.into_iter().find_map(|(folder, origin)| Some((folder?, origin)))
    }

    fn folder(&self) -> Option<&Path> {
        self.followed.as_ref().map(|(folder, _)| folder.as_path())
    }
}

impl super::Workspace {
    /// The folder that the recipe names.
    fn own_shader_folder(&self) -> Option<PathBuf> {
        let name = &self.session.recipe().shader_folder;
        (!name.is_empty()).then(|| real(&self.session.document().folder.join(name)))
    }

    /// Whether the recipe names the folder that is followed, and so makes this world anywhere.
    pub fn records_shaders(&self) -> bool {
        self.own_shader_folder().as_deref() == self.shaders.folder()
    }

    /// Makes the recipe name a shader folder, or none, as one undo step.
    pub fn name_shader_folder(&mut self, label: &str, shaders: Option<&Path>) {
        let (mut recipe, folder) = (self.session.recipe().clone(), &self.session.document().folder);
        recipe.shader_folder = shaders.map(|path| path.display().to_string()).unwrap_or_default();
        recipe.rebase(folder, folder);
        self.apply(Command::replace(label, recipe));
    }

    /// Takes the shaders only if all of them are sound, and remakes only what they change.
    fn adopt_shaders(&mut self, shaders: Shaders, sound: &Shaders) -> Result<(), ShaderError> {
        let start = Instant::now();
        let changed = shaders.check_changes(sound)?;
        if let Some(screen) = &mut self.viewport.screen {
            screen.reload_shaders(&shaders)?;
        }
        self.shaders.shape_the_world = Generator::needs_gpu(&shaders);
        self.session.declare_shader_params(shaders.params());
        self.session.set_shaders(shaders);
        self.thumbnails.forget();
        if !changed.is_empty() {
            self.shaders.reloaded = Some((changed, start.elapsed()));
        }
        Ok(())
    }

    /// Keeps the recipe's record in step with whether the world depends on the followed folder.
    fn record_shader_dependence(&mut self) {
        let folder = self.shaders.folder().map(Path::to_owned);
        if self.shaders.shape_the_world && !self.records_shaders() {
            self.shaders.recorded = self.own_shader_folder().is_none();
            self.name_shader_folder("Depend on custom shaders", folder.as_deref());
        } else if !self.shaders.shape_the_world && std::mem::take(&mut self.shaders.recorded) {
            self.name_shader_folder("Stop depending on custom shaders", None);
        }
    }
}

impl Editor {
    /// Follows the folder that is now wanted, and reads it again if a file in it has been saved.
    pub(super) fn follow_shaders(&mut self) {
        let workspace = &mut self.workspace;
        let wanted = workspace.shaders.wanted(workspace.own_shader_folder());
        let (live, document) = (&mut workspace.shaders, workspace.session.documents_opened());
        let opened = live.document.replace(document) != Some(document);
        let moved = live.folder() != wanted.as_ref().map(|(folder, _)| folder.as_path());
        live.followed = wanted;
        if opened || moved {
            live.recorded = false;
            self.watch_shaders();
            self.read_shaders(true);
        } else if live.watch.as_ref().is_some_and(FolderWatch::changed) {
            self.read_shaders(false);
        }
    }

    /// Shows a fault that the renderer found only when it made its pipelines.
    pub(super) fn follow_renderer(&mut self, ctx: &egui::Context) {
        let screen = self.workspace.viewport.screen.as_mut();
        if let Some(fault) = screen.and_then(|screen| screen.poll(ctx)) {
            self.workspace.shaders.fault = Some(fault);
            self.workspace.request(Action::Show(Panel::Shaders));
        }
    }

    /// Watches and reads the folder afresh, as after it has been deleted and put back.
    pub(super) fn reread_shaders(&mut self) {
        self.watch_shaders();
        self.read_shaders(false);
    }

    /// Copies the built-in shaders to a folder of this world's own, which is then followed.
    pub(super) fn edit_shaders(&mut self) {
        self.settings.dock.reveal(Panel::Shaders);
        let workspace = &mut self.workspace;
        let document = workspace.session.document();
        let (folder, is_new) = match (&workspace.shaders.followed, &document.path) {
            (Some((folder, ShaderOrigin::CommandLine | ShaderOrigin::Recipe)), _) => {
                (folder.clone(), false)
            }
            (_, Some(_)) => (document.folder.join(format!("{}-shaders", document.name)), true),
            (_, None) => (unused_folder(&workspace.folders.root().join("shaders")), true),
        };
        if let Err(error) = Shaders::copy_built_in_to(&folder) {
            let message = format!("The shaders were not copied to {}: {error}", folder.display());
            return workspace.toasts.error(message);
        }
        if is_new {
            workspace.name_shader_folder("Edit shaders", Some(&folder));
            self.follow_shaders();
        } else {
            self.reread_shaders();
        }
    }

    fn watch_shaders(&mut self) {
        let (live, ctx) = (&mut self.workspace.shaders, self.ctx.clone());
        // A folder that is moved in or out takes its shaders with it.
        let matters = |path: &Path| path.extension().is_none_or(|end| end == "wgsl");
        let wake = move || ctx.request_repaint();
        let watch = live.folder().map(|folder| {
            FolderWatch::new(folder, RecursiveMode::Recursive, matters, wake).map_err(|error| {
                match folder.is_dir() {
                    true => format!("Saves will be noticed only when you press F5: {error}"),
                    false => "This folder is missing, so the built-in shaders stand in.".into(),
                }
            })
        });
        (live.watch, live.unwatched) = match watch.transpose() {
            Ok(watch) => (watch, None),
            Err(cause) => (None, Some(cause)),
        };
    }

    /// `afresh` says that the shaders in use belong to another folder or document, so that the
    /// built-in ones are the last good ones.
    fn read_shaders(&mut self, afresh: bool) {
        let workspace = &mut self.workspace;
        let shaders =
            workspace.shaders.folder().map_or_else(Shaders::embedded, Shaders::with_folder);
        let sound = if afresh { Shaders::embedded() } else { workspace.session.shaders().clone() };
        let shaped_the_world = workspace.shaders.shape_the_world && !afresh;
        let fault = workspace.adopt_shaders(shaders.snapshot(), &sound).err();
        if afresh {
            if fault.is_some() {
                workspace.adopt_shaders(Shaders::embedded(), &sound).ok();
            }
            workspace.shaders.reloaded = None;
        }
        if fault.is_none() {
            let newly = workspace.shaders.shape_the_world && !shaped_the_world;
            if newly && !(afresh && workspace.records_shaders()) {
                let news =
                    "This world now depends on custom shaders. The recipe names their folder.";
                workspace.toasts.warn(news);
            }
            workspace.record_shader_dependence();
        } else if fault != workspace.shaders.fault {
            workspace.request(Action::Show(Panel::Shaders));
        }
        workspace.shaders.fault = fault;
        self.ctx.request_repaint();
    }
}

/// One spelling for each folder, so that two can be compared.
fn real(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}

/// Each unsaved world gets a folder of its own, since worlds saved earlier may depend on the others.
fn unused_folder(within: &Path) -> PathBuf {
    let mut numbered = (1_u32..).map(|number| within.join(number.to_string()));
    numbered.find(|folder| !folder.exists()).unwrap_or_else(|| within.to_owned())
}
