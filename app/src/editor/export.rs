//! Writes the raw export off the window's thread, once the world is finished.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use landloom_engine::export_raw;

use super::Workspace;
use crate::widgets::capitalised;

/// The export that is waiting or being written, if any.
#[derive(Default)]
pub struct Export {
    /// The folder to write to, and which document asked: a preview must never be exported.
    waiting: Option<(PathBuf, u64)>,
    writing: Option<Receiver<Result<String, String>>>,
}

impl Export {
    pub fn queue(&mut self, folder: PathBuf, workspace: &mut Workspace) {
        if workspace.session.is_building() {
            workspace.toasts.done("The export starts as soon as the world is finished.");
        }
        self.waiting = Some((folder, workspace.session.documents_opened()));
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
        let Some((folder, document)) = self.waiting.take_if(|_| !session.is_building()) else {
            return;
        };
        let world = session.finished_world().filter(|_| document == session.documents_opened());
        let Some(world) = world.cloned() else {
            return workspace.toasts.error("Nothing was exported: the world was not finished.");
        };
        let ((sender, receiver), ctx) = (mpsc::channel(), ctx.clone());
        std::thread::spawn(move || {
            let done =
                |files: Vec<_>| format!("Exported {} files to {}", files.len(), folder.display());
            sender.send(export_raw(&world, &folder).map(done).map_err(capitalised)).ok();
            ctx.request_repaint();
        });
        self.writing = Some(receiver);
    }
}

/// Closing the editor must not leave an export half written.
impl Drop for Export {
    fn drop(&mut self) {
        self.writing.as_ref().map(Receiver::recv);
    }
}
