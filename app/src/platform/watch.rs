//! Notices that files in a folder have changed.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// A file is often empty or half written for a moment, so changes count once they have stopped.
const QUIET: Duration = Duration::from_millis(150);

/// Watches a folder rather than a file, because editors save by renaming.
pub struct FolderWatch {
    _watcher: RecommendedWatcher,
    last_change: Arc<Mutex<Option<Instant>>>,
}

impl FolderWatch {
    /// Watches the files of `folder` for which `matters` holds, calling `wake` when one changes.
    pub fn new(
        folder: &Path,
        depth: RecursiveMode,
        matters: impl Fn(&Path) -> bool + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let last_change = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&last_change);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            if !event.kind.is_access() && event.paths.iter().any(|path| matters(path)) {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
                wake();
            }
        })?;
        watcher.watch(folder, depth)?;
        Ok(Self { _watcher: watcher, last_change })
    }

    /// When a change that has been seen will have settled.
    pub fn due(&self) -> Option<Instant> {
        self.last_change.lock().unwrap_or_else(PoisonError::into_inner).map(|at| at + QUIET)
    }

    /// Whether a burst of changes has ended since the last call.
    pub fn changed(&self) -> bool {
        let mut last_change = self.last_change.lock().unwrap_or_else(PoisonError::into_inner);
        last_change.take_if(|at| at.elapsed() >= QUIET).is_some()
    }
}
