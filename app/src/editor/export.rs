//! Writes the raw export or a pack off the window's thread, once the world is finished.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use landloom_engine::pack::PackError;
use landloom_engine::{World, export_raw};

use super::{ShaderOrigin, Workspace};
use crate::session::packs::{self, Packing};
use crate::widgets::capitalised;

/// What to write, and where.
pub enum Order {
    Raw(PathBuf),
    Pack(PathBuf),
}

/// The export that is waiting or being written, if any.
#[derive(Default)]
pub struct Export {
    /// What to write, and which document asked: a preview must never be exported.
    waiting: Option<(Order, u64)>,
    writing: Option<Receiver<Result<String, String>>>,
}

impl Export {
    pub fn queue(&mut self, order: Order, workspace: &mut Workspace) {
        if workspace.session.is_building() {
            workspace.toasts.done("The export starts as soon as the world is finished.");
        }
        self.waiting = Some((order, workspace.session.documents_opened()));
    }

    pub fn is_running(&self) -> bool {
        self.writing.is_some()
    }

    pub fn poll(&mut self, workspace: &mut Workspace, ctx: &egui::Context) {
        match self.writing.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(Ok(message))) => workspace.toasts.done(message),
            Some(Ok(Err(message))) => workspace.toasts.error(message),
            Some(Err(TryRecvError::Disconnected)) => workspace.toasts.error("The export crashed."),
            None => {}
        }
        self.writing = None;
        let session = &workspace.session;
        let Some((order, document)) = self.waiting.take_if(|_| !session.is_building()) else {
            return;
        };
        let world = session.finished_world().filter(|_| document == session.documents_opened());
        let Some(world) = world.cloned() else {
            return workspace.toasts.error("Nothing was exported: the world was not finished.");
        };
        let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
        let packing = packing(workspace);
        std::thread::spawn(move || {
            let outcome = match order {
                Order::Raw(folder) => export_raw(&world, &folder)
                    .map(|files| format!("Exported {} files to {}", files.len(), folder.display()))
                    .map_err(capitalised),
                Order::Pack(file) => write_pack(&packing, &world, &file).map_err(capitalised),
            };
            sender.send(outcome).ok();
            ctx.request_repaint();
        });
        self.writing = Some(receiver);
    }
}

fn packing(workspace: &Workspace) -> Packing {
    let document = workspace.session.document();
    let given = workspace.shaders.followed.clone();
    Packing {
        recipe: workspace.session.recipe().clone(),
        folder: document.folder.clone(),
        owns_folder: document.path.is_some() || packs::unpacked_from(&document.folder).is_some(),
        shaders: given.filter(|(_, origin)| *origin == ShaderOrigin::CommandLine).map(|it| it.0),
        more_presets: Vec::new(),
    }
}

/// Returns what to tell the user.
fn write_pack(packing: &Packing, world: &World, file: &Path) -> Result<String, PackError> {
    let (pack, notices) = packing.pack(world)?;
    let done = format!("Exported {}, {:.1} MB", file.display(), pack.save(file)? as f64 / 1e6);
    Ok(notices.iter().fold(done, |text, notice| format!("{text}\n{}.", capitalised(notice))))
}

/// Closing the editor must not leave an export half written.
impl Drop for Export {
    fn drop(&mut self) {
        self.writing.as_ref().map(Receiver::recv);
    }
}
