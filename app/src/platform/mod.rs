//! What the editor needs from the operating system.

mod file_dialog;
mod folders;
mod watch;
mod worker;

pub use file_dialog::{DialogAnswer, FileDialog, PathKind, PathRequest};
pub use folders::Folders;
pub use watch::FolderWatch;
pub use worker::Worker;
