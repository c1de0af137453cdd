//! Notices that files in a folder have changed.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// A file is often missing, empty or half written for a moment, so changes count once they have
/// stopped for this long.
const QUIET: Duration = Duration::from_millis(200);
/// A small file is written in one go, so once it has anything in it the wait can be short.
const BRIEF_QUIET: Duration = Duration::from_millis(25);
const SMALL_FILE_BYTES: u64 = 64 * 1024;

/// Watches a folder rather than a file, because editors save by renaming.
pub struct FolderWatch {
    _watcher: RecommendedWatcher,
    due: Arc<Mutex<Option<Instant>>>,
}

impl FolderWatch {
    /// Watches the files of `folder` for which `matters` holds, calling `wake` when one changes.
    pub fn new(
        folder: &Path,
        depth: RecursiveMode,
        matters: impl Fn(&Path) -> bool + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let due = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&due);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let path = event.paths.iter().rfind(|path| matters(path));
            if let Some(path) = path.filter(|_| !event.kind.is_access()) {
                let bytes = path.metadata().map_or(0, |metadata| metadata.len());
                let quiet =
                    if (1..SMALL_FILE_BYTES).contains(&bytes) { BRIEF_QUIET } else { QUIET };
                *shared.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(Instant::now() + quiet);
                wake();
            }
        })?;
        watcher.watch(folder, depth)?;
        Ok(Self { _watcher: watcher, due })
    }

    /// When a change that has been seen will have settled.
    pub fn due(&self) -> Option<Instant> {
        *self.due.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a burst of changes has ended since the last call.
    pub fn changed(&self) -> bool {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        due.take_if(|due| *due <= Instant::now()).is_some()
    }
}
