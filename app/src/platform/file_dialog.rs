//! The system's file dialogs, kept off the window's thread.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

/// A dialog that cannot open looks like one that was cancelled, but nobody cancels this fast.
const FASTEST_CANCEL: Duration = Duration::from_millis(500);

/// What kind of path is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    /// A file that exists.
    Existing,
    /// A file to write.
    New,
    /// A folder to write in.
    Folder,
}

/// What to ask the user for.
#[derive(Clone, Debug)]
pub struct PathRequest {
    /// The dialog's title.
    pub title: &'static str,
    /// The word on its button.
    pub verb: &'static str,
    /// What kind of path is wanted.
    pub kind: PathKind,
    /// The folder to start in.
    pub folder: PathBuf,
    /// The name to suggest; it may be empty.
    pub name: String,
    /// The name of the file type.
    pub file_type: &'static str,
    /// Its extensions. The first is added to a new file that has none.
    pub extensions: Vec<&'static str>,
}

/// How a dialog ended.
#[derive(Debug)]
pub enum DialogAnswer {
    /// With a path.
    Chosen(PathBuf),
    /// The user changed their mind.
    Cancelled,
    /// It never opened.
    Unavailable,
}

/// A system dialog that is open.
pub struct FileDialog(Receiver<DialogAnswer>);

impl FileDialog {
    /// Opens the dialog, and calls `wake` when it closes.
    pub fn open(request: PathRequest, wake: impl FnOnce() + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let opened = Instant::now();
            let answer = match ask(&request) {
                Some(path) => DialogAnswer::Chosen(path),
                None if opened.elapsed() < FASTEST_CANCEL => DialogAnswer::Unavailable,
                None => DialogAnswer::Cancelled,
            };
            // The user may have given up on this dialog and typed the path.
            sender.send(answer).ok();
            wake();
        });
        Self(receiver)
    }

    /// The answer, once there is one.
    pub fn answer(&self) -> Option<DialogAnswer> {
        match self.0.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(DialogAnswer::Unavailable),
        }
    }
}

fn ask(request: &PathRequest) -> Option<PathBuf> {
    let dialog = rfd::FileDialog::new().set_title(request.title).set_directory(&request.folder);
    if request.kind == PathKind::Folder {
        return dialog.pick_folder();
    }
    let dialog = dialog.add_filter(request.file_type, &request.extensions);
    match request.kind {
        PathKind::New => dialog.set_file_name(&request.name).save_file(),
        _ => dialog.add_filter("All files", &["*"]).pick_file(),
    }
}
