//! Collects the files that a recipe names, under names that say nothing of where they lay.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use landloom_base::param::{Params, Value};
use landloom_base::{Disk, Files};
use landloom_recipe::Recipe;

use crate::files::PackedFiles;
use crate::{PackError, names};

const SHADER_FOLDER: &str = "shader_folder";
/// A game never reads the elevation, so a larger file is not worth its memory.
const MOST_ELEVATION_BYTES: u64 = 256 << 20;
/// Also ends the walk of a folder that links to itself.
const MOST_DEPTH: usize = 8;

/// What the importer and the shader loader know, and this crate cannot.
#[derive(Default)]
pub struct Extras {
    /// The files that the import reads without the recipe naming them.
    pub beside_elevation: Vec<PathBuf>,
    /// Whether a shader of this name and text is the built-in one, and so need not be packed.
    pub is_built_in_shader: Option<fn(&str, &str) -> bool>,
}

/// Gives each file that a recipe names the name that `rename` makes of its parameter and its name.
pub fn rename_files(recipe: &mut Recipe, mut rename: impl FnMut(&str, &str) -> String) {
    for (param, value) in recipe.values_where(|param| param.file) {
        let mut renamed = |value: &Value| match value.as_str() {
            None | Some("") => value.clone(),
            Some(name) => Value::Text(rename(&param.path, name)),
        };
        let new = match &value {
            Value::List(items) => Value::List(items.iter().map(renamed).collect()),
            single => renamed(single),
        };
        if new != value {
            recipe.store(&param.path, &new);
        }
    }
}

/// Whether a parameter names a file that only generation reads.
pub fn is_elevation(parameter: &str) -> bool {
    parameter.starts_with("import.")
}

/// Files on their way into a pack.
pub struct Gatherer<'a> {
    pub files: &'a mut PackedFiles,
    pub notices: &'a mut Vec<String>,
    pub extras: &'a Extras,
}

impl Gatherer<'_> {
    /// Takes in the files of a recipe that lies in `folder`, and makes it name them as packed.
    pub fn take(&mut self, recipe: &mut Recipe, folder: &Path) -> Result<(), PackError> {
        let mut failure = None;
        rename_files(recipe, |parameter, name| {
            let path = folder.join(name);
            let taken = match parameter {
                SHADER_FOLDER => self.take_shaders(&path),
                _ if is_elevation(parameter) => self.take_elevation(&path),
                _ => read(&path).map(|bytes| self.take_file(&path, bytes)),
            };
            taken.unwrap_or_else(|(file, cause)| {
                failure.get_or_insert(PackError::File { parameter: parameter.into(), file, cause });
                String::new()
            })
        });
        failure.map_or(Ok(()), Err)
    }

    /// Takes in a file that no recipe names, and gives its name in the pack.
    pub fn take_extra(&mut self, path: &Path) -> Result<String, PackError> {
        let parameter = "an added file".to_owned();
        let bytes =
            read(path).map_err(|(file, cause)| PackError::File { parameter, file, cause })?;
        Ok(self.take_file(path, bytes))
    }

    fn take_file(&mut self, path: &Path, bytes: Arc<[u8]>) -> String {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let group = match extension.to_str() {
            Some("png" | "jpg" | "jpeg") => "textures",
            Some("glb" | "gltf" | "obj") => "models",
            _ => "files",
        };
        let name = file_name(path);
        format!("{}/{name}", self.place(group, vec![(name.clone(), bytes)]))
    }

    /// A file keeps its name and its neighbours, which say where it lies on the Earth.
    fn take_elevation(&mut self, path: &Path) -> Taken<String> {
        let neighbours = self.extras.beside_elevation.iter().map(PathBuf::as_path);
        let neighbours = neighbours.filter(|other| other.parent() == path.parent());
        let (mut set, mut seen) = (Vec::new(), BTreeSet::new());
        for path in std::iter::once(path).chain(neighbours) {
            if !seen.insert(names::folded(&file_name(path))) {
                continue;
            }
            if path.metadata().is_ok_and(|file| file.len() > MOST_ELEVATION_BYTES) {
                let (file, most) = (path.display(), MOST_ELEVATION_BYTES >> 20);
                let notice = format!(
                    "{file} is over {most} MiB, so it is left out: the pack is whole, but its \
                     recipe needs that file to generate again"
                );
                if !self.notices.contains(&notice) {
                    self.notices.push(notice);
                }
            } else {
                set.push((file_name(path), read(path)?));
            }
        }
        Ok(format!("{}/{}", self.place("elevation", set), file_name(path)))
    }

    /// A folder with no shader of its own is as good as none.
    fn take_shaders(&mut self, folder: &Path) -> Taken<String> {
        let (mut wanted, mut set) = (wgsl_names(folder, MOST_DEPTH)?, Vec::new());
        let mut seen = BTreeSet::new();
        while let Some(name) = wanted.pop() {
            if !seen.insert(name.clone()) {
                continue;
            }
            let path = folder.join(&name);
            if !names::is_safe(&name) {
                return Err((path, "not every system allows its name".into()));
            }
            let bytes = read(&path)?;
            let text = String::from_utf8_lossy(&bytes);
            let included = text.lines().filter_map(|line| {
                line.trim_start().strip_prefix("#include")?.split('"').nth(1).map(str::to_owned)
            });
            wanted.extend(included.filter(|it| names::is_safe(it) && folder.join(it).is_file()));
            if !self.extras.is_built_in_shader.is_some_and(|is_built_in| is_built_in(&name, &text))
            {
                set.push((name, Arc::clone(&bytes)));
            }
        }
        Ok(if set.is_empty() { String::new() } else { self.place("shaders", set) })
    }

    /// Puts files that belong together in `group`, or in `group-2` and so on if others there have
    /// their names. Returns that folder. A file that is there already is shared.
    fn place(&mut self, group: &str, set: Vec<(String, Arc<[u8]>)>) -> String {
        let is_free = |folder: &String| {
            set.iter().all(|(name, bytes)| {
                let name = format!("{folder}/{name}");
                let folded = names::folded(&name);
                let mut alike = self.files.iter().filter(|(held, _)| names::folded(held) == folded);
                alike.all(|held| held == (name.as_str(), &**bytes))
            })
        };
        let numbered = (2_u32..).map(|number| format!("{group}-{number}"));
        let folder = std::iter::once(group.to_owned()).chain(numbered).find(is_free);
        let folder = folder.expect("there are more numbers than files");
        for (name, bytes) in set {
            self.files.insert(format!("{folder}/{name}"), bytes);
        }
        folder
    }
}

/// On an error, the file and the cause.
type Taken<T> = Result<T, (PathBuf, String)>;

fn read(path: &Path) -> Taken<Arc<[u8]>> {
    let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
    let read = Disk::at(folder).read(&name.to_string_lossy());
    read.map_err(|cause| (path.to_owned(), cause.to_string()))
}

fn file_name(path: &Path) -> String {
    names::portable(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn wgsl_names(folder: &Path, depth: usize) -> Taken<Vec<String>> {
    let unreadable = |cause: std::io::Error| (folder.to_owned(), cause.to_string());
    let mut found = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() && depth > 0 {
            let inner = wgsl_names(&path, depth - 1)?;
            found.extend(inner.iter().map(|inner| format!("{name}/{inner}")));
        } else if name.ends_with(".wgsl") {
            found.push(name.into_owned());
        }
    }
    Ok(found)
}
