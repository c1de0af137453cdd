//! Packs on their way in and out: what the command line and the editor both do with them.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use landloom_engine::internal::write_atomically;
use landloom_engine::pack::{Pack, PackError, rename_files};
use landloom_engine::recipe::PresetFolder;
use landloom_engine::{Generator, Preset, Recipe, RecipeError, Shaders, World, make_pack};

/// The folder beside a recipe whose presets go into its pack.
const PRESETS: &str = "presets";
/// Marks a folder as a copy of a pack's files, and holds the name of the pack's own folder.
const MARK: &str = ".unpacked";

/// Each file's bytes, by its name from some folder down.
pub type Contents = BTreeMap<String, Arc<[u8]>>;

/// The pack's own shaders, over the built-in ones.
pub fn shaders_of(pack: &Pack) -> Shaders {
    Shaders::from_files(pack.files(), &pack.recipe().shader_folder)
}

/// The pack's world, if that is what this recipe and these shaders would generate.
pub fn stored_world(pack: &Pack, recipe: &Recipe, shaders: &Shaders) -> Option<World> {
    let (own, own_recipe) = (shaders_of(pack), pack.recipe());
    let is_plain = own.is_embedded() && shaders.is_embedded() && recipe.shader == own_recipe.shader;
    let same_shaders =
        || Generator::shader_key(shaders, recipe) == Generator::shader_key(&own, own_recipe);
    (pack.is_world_of(recipe) && (is_plain || same_shaders())).then(|| pack.world().clone())
}

/// What goes into a pack beside its world.
pub struct Packing {
    pub recipe: Recipe,
    /// What the recipe's paths are relative to.
    pub folder: PathBuf,
    /// Whether that folder is the recipe's own, so that the presets in it are too.
    pub owns_folder: bool,
    /// A folder that stands in for the recipe's shaders.
    pub shaders: Option<PathBuf>,
    pub more_presets: Vec<Preset>,
}

impl Packing {
    /// The pack, and what the user should know about it.
    pub fn pack(&self, world: &World) -> Result<(Pack, Vec<String>), PackError> {
        let mut recipe = self.recipe.clone();
        if let Some(folder) = &self.shaders {
            recipe.shader_folder = absolute(folder).display().to_string();
        }
        let mut pack = make_pack(world, &recipe, &self.folder)?;
        let beside = self.owns_folder.then(|| PresetFolder::new(self.folder.join(PRESETS)).list());
        let (beside, errors) = beside.unwrap_or_default();
        for preset in beside.iter().filter(|it| Pack::can_hold(it)).chain(&self.more_presets) {
            pack.add_preset(preset)?;
        }
        let left_out = errors.iter().map(|error| format!("a preset is left out: {error}"));
        let notices = pack.notices().iter().cloned().chain(left_out).collect();
        Ok((pack, notices))
    }
}

/// Copies a pack's files to `NAME` within a folder, where the editor can watch and change them.
///
/// An earlier copy is used again only if it is untouched: a preset or an autosave may need it.
pub fn unpack(files: &Contents, pack: &Path, within: &Path) -> Result<PathBuf, RecipeError> {
    let name = pack.file_stem().unwrap_or_default().to_string_lossy();
    let folder = keep(files, within, &name)?;
    let (mark, home) = (folder.join(MARK), pack.parent().unwrap_or(pack).display().to_string());
    write_atomically(&mark, home.as_bytes()).map_err(unwritten(&mark))?;
    Ok(folder)
}

/// The folder of the pack that this one was unpacked from, if it was.
pub fn unpacked_from(folder: &Path) -> Option<PathBuf> {
    fs::read_to_string(folder.join(MARK)).ok().map(PathBuf::from)
}

/// Copies an unpacked folder's files to `NAME-files` beside a recipe's file, and its presets to
/// `presets` there. Returns what makes a recipe in the old folder name the copies.
pub fn extract(unpacked: &Path, file: &Path) -> Result<impl Fn(&mut Recipe) + use<>, RecipeError> {
    let (from, file) = (absolute(unpacked), absolute(file));
    let (home, name) = (file.parent().unwrap_or(&file), file.file_stem().unwrap_or_default());
    let name = name.to_string_lossy();
    let unread = |cause| RecipeError::Read { path: from.clone(), cause };
    let mut files = contents(&from).map_err(unread)?;
    files.retain(|name, _| !name.starts_with(&format!("{PRESETS}/")));
    let to = match files.is_empty() {
        true => home.to_owned(),
        false => keep(&files, home, &format!("{name}-files"))?,
    };
    let (presets, _) = PresetFolder::new(from.join(PRESETS)).list();
    let real = from.canonicalize().unwrap_or_else(|_| from.clone());
    let redirect = move |recipe: &mut Recipe| {
        rename_files(recipe, |_, name| {
            let path = from.join(name);
            let inner = path.strip_prefix(&from).or_else(|_| path.strip_prefix(&real)).ok();
            let stays = |inner: &&Path| inner.components().all(|it| it != Component::ParentDir);
            inner.filter(stays).map_or(name.into(), |inner| to.join(inner).display().to_string())
        });
    };
    let (present, _) = PresetFolder::new(home.join(PRESETS)).list();
    for preset in presets {
        let mut recipe = preset.recipe();
        redirect(&mut recipe);
        let folder = home.join(PRESETS).join(preset.kind);
        let file = |name: &str| folder.join(format!("{name}.ron"));
        // A preset of the user's is never replaced.
        for name in numbered(&preset.name) {
            match present.iter().find(|old| old.is(preset.kind, &name)) {
                Some(old) if old.recipe() == recipe => break,
                None if !file(&name).exists() => {
                    let mut copy = Preset::capture(preset.kind, &name, &recipe)?;
                    copy.description.clone_from(&preset.description);
                    fs::create_dir_all(&folder).map_err(unwritten(&folder))?;
                    copy.export(&file(&name))?;
                    break;
                }
                _ => {}
            }
        }
    }
    Ok(redirect)
}

/// Writes files to the first [`numbered`] folder that is free, or holds just them.
fn keep(files: &Contents, within: &Path, name: &str) -> Result<PathBuf, RecipeError> {
    let mut folders = numbered(name).map(|name| within.join(name));
    let is_usable = |folder: &PathBuf| {
        folder.symlink_metadata().is_err() || contents(folder).is_ok_and(|there| there == *files)
    };
    let folder = folders.find(is_usable).unwrap_or_default();
    for (name, bytes) in files {
        let path = folder.join(name);
        if !path.exists() {
            let made = fs::create_dir_all(path.parent().unwrap_or(&folder));
            made.and_then(|()| fs::write(&path, bytes)).map_err(unwritten(&path))?;
        }
    }
    Ok(folder)
}

/// `NAME`, `NAME-2`, `NAME-3` and so on.
fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2_u32..).map(move |number| format!("{name}-{number}")))
}

/// Every file under a folder, but for the mark.
fn contents(folder: &Path) -> io::Result<Contents> {
    let mut found = Contents::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            let inner = contents(&entry.path())?.into_iter();
            found.extend(inner.map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else if name != MARK && entry.path().is_file() {
            found.insert(name, fs::read(entry.path())?.into());
        }
    }
    Ok(found)
}

fn unwritten(path: &Path) -> impl Fn(io::Error) -> RecipeError {
    move |cause| RecipeError::Write { path: path.to_owned(), cause }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

#[cfg(test)]
mod tests {
    use landloom_engine::param::{Kind, Params, Value};
    use landloom_engine::{Grid, Ground, Key, Layout};

    use super::*;

    /// The session lists the sections that regenerate nothing, and a pack those that do.
    #[test]
    fn a_pack_and_the_session_agree_on_which_parameters_make_another_world() {
        let (layout, heights) = (Layout::new(2, 2, [1.0; 2]), Grid::from_fn(2, 2, |_, _| 0.0));
        let ground = Ground::new(Key::builder("flat").finish(), layout, heights);
        let recipe = Recipe::default();
        let pack = make_pack(&World::new(Arc::new(ground)), &recipe, Path::new(".")).unwrap();
        let mut tried = std::collections::BTreeSet::new();
        for (param, value) in
            recipe.values_where(|it| matches!(it.kind, Kind::Number | Kind::Whole))
        {
            let range = param.range.clone().unwrap_or(0.0..=9.0);
            let other =
                if value.as_f64() == Some(*range.end()) { range.start() } else { range.end() };
            let parts: Vec<_> = param.path.split('.').collect();
            // One parameter of each section, and one of each table.
            if tried.insert(parts[..if parts.len() > 2 { 2 } else { 1 }].join(".")) {
                let mut changed = recipe.clone();
                changed.set(&param.path, Value::Number(*other)).unwrap();
                let is_same = crate::session::same_world(&changed, &recipe);
                assert_eq!(pack.is_world_of(&changed), is_same, "{}", param.path);
            }
        }
        assert!(tried.contains("seed") && tried.contains("vegetation.habitats"), "{tried:?}");
    }
}
