//! The textures, models, shaders and elevation files inside a pack.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{fmt, io};

use landloom_base::Files;
use landloom_base::param::{Params, Value};
use landloom_recipe::Recipe;

use crate::error::require;
use crate::gather::is_elevation;
use crate::{PackError, names};

pub const MOST_BYTES: u64 = 1 << 30;
pub const MOST_BYTES_IN_ALL: u64 = 4 << 30;

/// Each file by its entry's name, with a revision that is a hash of it. So a renderer that moves
/// on to another pack reads again only what differs.
#[derive(Clone, Default)]
pub struct PackedFiles(BTreeMap<String, (Arc<[u8]>, u64)>);

impl PackedFiles {
    pub fn insert(&mut self, name: String, bytes: Arc<[u8]>) {
        let hash = blake3::hash(&bytes);
        let revision = u64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]));
        self.0.insert(name, (bytes, revision));
    }

    pub fn shared(&self) -> impl Iterator<Item = (String, Arc<[u8]>)> {
        self.0.iter().map(|(name, (bytes, _))| (name.clone(), Arc::clone(bytes)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, (bytes, _))| (name.as_str(), &**bytes))
    }
}

impl Files for PackedFiles {
    fn read(&self, name: &str) -> io::Result<Arc<[u8]>> {
        let absent = || io::Error::new(io::ErrorKind::NotFound, "the pack has no such file");
        self.0.get(name).map(|(bytes, _)| Arc::clone(bytes)).ok_or_else(absent)
    }

    fn revision(&self, name: &str) -> u64 {
        self.0.get(name).map_or(0, |&(_, revision)| revision)
    }
}

impl fmt::Debug for PackedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Checks that the recipe or preset in `entry` names only what the pack holds.
pub fn check_files(entry: &str, recipe: &Recipe, files: &PackedFiles) -> Result<(), PackError> {
    for (param, value) in recipe.values_where(|param| param.file) {
        for name in value.items().iter().filter_map(Value::as_str).filter(|it| !it.is_empty()) {
            let outside = format!("names a file outside the pack, in `{}`", param.path);
            require(names::is_safe(name), entry, &outside)?;
            let within = format!("{name}/");
            let is_held = files.0.keys().any(|held| held == name || held.starts_with(&within));
            let missing = format!("is missing, and `{}` names it", param.path);
            // A large elevation file is left out.
            require(is_held || is_elevation(&param.path), name, &missing)?;
        }
    }
    Ok(())
}
