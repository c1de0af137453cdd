//! Where the user's own files live.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The user's data folder. Nothing in it is created until something is written there.
#[derive(Clone, Debug)]
pub struct Folders {
    root: PathBuf,
}

impl Folders {
    /// The folder that `LANDLOOM_DATA` names, or else the system's usual one.
    pub fn find() -> Self {
        let named = std::env::var_os("LANDLOOM_DATA").filter(|name| !name.is_empty());
        let usual = || ProjectDirs::from("", "", "Landloom").map(|dirs| dirs.data_dir().into());
        let homeless = || std::env::temp_dir().join("landloom");
        Self::at(named.map(PathBuf::from).or_else(usual).unwrap_or_else(homeless))
    }

    /// Everything under one folder.
    pub fn at(root: PathBuf) -> Self {
        Self { root }
    }

    /// The data folder itself.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The user's presets.
    pub fn presets(&self) -> PathBuf {
        self.root.join("presets")
    }

    /// Copies of the files in the packs that the editor has opened.
    pub fn unpacked(&self) -> PathBuf {
        self.root.join("unpacked")
    }

    /// Autosaved work.
    pub fn recovery(&self) -> PathBuf {
        self.root.join("recovery")
    }

    /// The file that holds the editor's layout and preferences.
    pub fn settings(&self) -> PathBuf {
        self.root.join("editor.json")
    }
}
