//! What the editor remembers from one run to the next.

use std::io;
use std::path::{Path, PathBuf};

use landloom_engine::internal::write_atomically;
use serde::{Deserialize, Deserializer, Serialize};

use super::dock::Dock;

const MOST_RECENT_FILES: usize = 10;

/// The window's first size, in points.
pub const DEFAULT_WINDOW: [f32; 2] = [1440.0, 900.0];
/// The least size at which everything still has a place.
pub const LEAST_WINDOW: [f32; 2] = [720.0, 440.0];

/// The user's layout and preferences.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub window: [f32; 2],
    pub maximized: bool,
    /// The size of the interface, on top of the display's own scaling.
    pub scale: f32,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Whether a start that names no world opens the newest recent file.
    pub reopen_last: bool,
    #[serde(deserialize_with = "usable_dock")]
    pub dock: Dock,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: DEFAULT_WINDOW,
            maximized: false,
            scale: 1.0,
            recent: Vec::new(),
            reopen_last: false,
            dock: Dock::default(),
        }
    }
}

impl Settings {
    /// Reads the settings. A missing or damaged file gives the defaults: it holds no work.
    pub fn load(path: &Path) -> Self {
        let read = std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut settings: Self = read.unwrap_or_default();
        settings.scale = settings.scale.clamp(0.5, 3.0);
        settings.window =
            [0, 1].map(|side| settings.window[side].clamp(LEAST_WINDOW[side], 8192.0));
        settings
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        write_atomically(path, &serde_json::to_vec_pretty(self)?)
    }

    pub fn note_recent(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        // JSON cannot hold any other kind of path.
        if path.to_str().is_some() {
            self.recent.insert(0, path);
            self.recent.truncate(MOST_RECENT_FILES);
        }
    }
}

/// A layout from another version may name a panel that is gone; that must not cost the rest.
fn usable_dock<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Dock, D::Error> {
    let dock = serde_json::from_value(serde_json::Value::deserialize(deserializer)?);
    Ok(dock.ok().filter(Dock::is_sound).unwrap_or_default())
}
