//! A pack in memory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use landloom_base::param::Params;
use landloom_base::{Files, Key};
use landloom_recipe::{Preset, Recipe, RecipeFile, write_atomically};
use landloom_world::World;
use rayon::prelude::*;

use crate::archive::{self, Archive, SIGNATURE, Sealed};
use crate::error::require;
use crate::files::{self, PackedFiles};
use crate::gather::{Extras, Gatherer, first_missing, is_elevation, rename_files};
use crate::{PackError, manifest, names, presets, world};

const RECIPE: &str = "recipe.ron";
const MOST_TEXT_BYTES: u64 = 16 << 20;
/// More than the largest world, with all the files that it may name.
const MOST_FILE_BYTES: u64 = 16 << 30;

/// Whether a path has a pack's extension, `.loom`.
pub fn is_pack_file(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("loom"))
}

/// A world, its recipe, its presets and the files that they name: all that a game needs.
///
/// ```no_run
/// # use landloom_pack::Pack;
/// let pack = Pack::open("highlands.loom")?;
/// println!("the middle is {:.0} m high", pack.world().height_at(0.0, 0.0));
/// # Ok::<(), landloom_pack::PackError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack {
    world: World,
    digest: Key,
    recipe: Recipe,
    /// In the order of their entries.
    presets: Vec<Preset>,
    files: Arc<PackedFiles>,
    notices: Vec<String>,
}

impl Pack {
    /// Reads a pack's file, and checks every entry.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, PackError> {
        let path = path.as_ref();
        let bytes = read(path).map_err(|cause| PackError::Read { path: path.into(), cause })?;
        Self::from_bytes(&bytes).map_err(|error| error.in_file(path))
    }

    /// The same, for a pack that was downloaded or built into the program.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackError> {
        let archive = Archive::open(bytes)?;
        let load_world = || world::read(&archive).map(|world| (world.digest(), world));
        let (world, rest) = rayon::join(load_world, || read_the_rest(&archive));
        let ((digest, world), (file, presets, files)) = (world?, rest?);
        let is_same = digest.to_string() == archive.manifest.digest;
        require(is_same, manifest::NAME, "gives a digest that is not the stored world's")?;
        let notices = Vec::from_iter(file.generator_notice());
        Ok(Self { world, digest, recipe: file.recipe, presets, files: Arc::new(files), notices })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world's [digest](World::digest).
    pub fn digest(&self) -> Key {
        self.digest
    }

    /// The recipe that made it. It names its files as [`Pack::files`] does.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The textures, models and shaders that the recipe and the presets name.
    pub fn files(&self) -> Arc<dyn Files> {
        Arc::clone(&self.files) as _
    }

    /// The names of those files, in alphabetical order.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| name)
    }

    /// The weathers, skies, waters and so on that a game may switch to, by kind and name.
    pub fn presets(&self) -> &[Preset] {
        &self.presets
    }

    /// The preset of this kind and name, in any letter case.
    pub fn preset(&self, kind: &str, name: &str) -> Option<&Preset> {
        self.presets.iter().find(|preset| preset.is(kind, name))
    }

    /// Adds a preset and the files that it names, in place of any of its kind and name.
    pub fn add_preset(&mut self, preset: &Preset) -> Result<(), PackError> {
        if !presets::is_for_games(preset) {
            return Err(PackError::Preset(format!("{}/{}", preset.kind, preset.name)));
        }
        let (mut recipe, mut files) = (preset.recipe(), PackedFiles::clone(&self.files));
        Gatherer { files: &mut files, notices: &mut self.notices, extras: &Extras::default() }
            .take(&mut recipe, Path::new(""))?;
        let preset = presets::with_recipe(preset, &recipe)?;
        let folded = |preset: &Preset| names::folded(&presets::entry_name(preset));
        self.presets.retain(|old| folded(old) != folded(&preset));
        self.presets.push(preset);
        self.presets.sort_by_cached_key(presets::entry_name);
        self.files = Arc::new(files);
        Ok(())
    }

    /// Whether a preset changes only how a world is shown or played, so that a pack can hold it.
    pub fn can_hold(preset: &Preset) -> bool {
        presets::is_for_games(preset)
    }

    /// Whether generation reads the same values from `recipe` as from the pack's own.
    pub fn is_world_of(&self, recipe: &Recipe) -> bool {
        presets::generate_alike(&self.recipe, recipe)
    }

    /// Why generating from the pack's recipe may not give its world, worded for the user.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The `.loom` file's bytes. The same world, recipe, presets and files give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackError> {
        let mut texts = vec![(RECIPE.to_owned(), self.recipe.to_text())];
        for preset in &self.presets {
            texts.push((presets::entry_name(preset), presets::write(preset)?));
        }
        let texts = texts.iter().map(|(name, text)| (name.as_str(), text.as_bytes()));
        let plain: Vec<_> = texts.chain(self.files.iter()).collect();
        let stored = world::write(&self.world)?;
        let sealed = (stored.par_iter().map(|(name, content)| Sealed::new(name, &content())))
            .chain(plain.par_iter().map(|(name, content)| Sealed::new(name, content)));
        let bytes = archive::zip(self.digest.to_string(), sealed.collect::<Result<_, _>>()?)?;
        // A fault must show now, and not on a player's machine.
        Self::from_bytes(&bytes)?;
        Ok(bytes)
    }

    /// Writes it to a file, atomically. Returns the file's size in bytes.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<u64, PackError> {
        let path = path.as_ref();
        let bytes = self.to_bytes().map_err(|error| error.in_file(path))?;
        write_atomically(path, &bytes)
            .map_err(|cause| PackError::Write { path: path.into(), cause })?;
        Ok(bytes.len() as u64)
    }

    /// Packs a world with its recipe, which lies in `folder`, and the built-in presets.
    #[doc(hidden)]
    pub fn gather(
        world: &World,
        recipe: &Recipe,
        folder: &Path,
        extras: &Extras,
    ) -> Result<Self, PackError> {
        recipe.validate()?;
        let (mut recipe, mut files, mut notices) = (recipe.clone(), <_>::default(), Vec::new());
        Gatherer { files: &mut files, notices: &mut notices, extras }.take(&mut recipe, folder)?;
        let mut presets = Preset::built_in().to_vec();
        presets.retain(presets::is_for_games);
        presets.sort_by_cached_key(presets::entry_name);
        let (world, digest) = (world.clone(), world.digest());
        Ok(Self { world, digest, recipe, presets, files: Arc::new(files), notices })
    }

    /// Whether [`Pack::unpack`] has anything to write.
    #[doc(hidden)]
    pub fn has_own_files(&self) -> bool {
        self.file_names().next().is_some() || self.own_presets().next().is_some()
    }

    /// Writes the files, and the presets that are not the built-in ones, into a folder.
    #[doc(hidden)]
    pub fn unpack(&self, folder: &Path) -> Result<(), PackError> {
        let write = |name: &str, bytes: &[u8]| {
            let path = folder.join(name);
            let written = fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, bytes));
            written.map_err(|cause| PackError::Write { path, cause })
        };
        self.files.iter().try_for_each(|(name, bytes)| write(name, bytes))?;
        self.own_presets().try_for_each(|preset| {
            write(&presets::entry_name(preset), presets::write(preset)?.as_bytes())
        })
    }

    fn own_presets(&self) -> impl Iterator<Item = &Preset> {
        let is_built_in = |preset: &Preset| {
            Preset::find(preset.kind, &preset.name)
                .is_some_and(|it| it.to_text() == preset.to_text())
        };
        self.presets.iter().filter(move |preset| !is_built_in(preset))
    }
}

/// What is no zip file is not read past its start.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(64).read_to_end(&mut bytes)?;
    if bytes.starts_with(SIGNATURE) {
        if metadata.len() > MOST_FILE_BYTES {
            return Err(io::Error::other("it is larger than any pack can be"));
        }
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Everything but the world.
fn read_the_rest(archive: &Archive) -> Result<(RecipeFile, Vec<Preset>, PackedFiles), PackError> {
    let text = |name: &str| {
        String::from_utf8(archive.read(name, MOST_TEXT_BYTES)?)
            .map_err(|_| PackError::entry(name, "is not UTF-8 text"))
    };
    let names = archive.manifest.entries.keys().map(String::as_str);
    let (preset_names, file_names): (Vec<_>, Vec<_>) = names
        .filter(|name| *name != RECIPE && !name.starts_with(world::FOLDER))
        .partition(|name| name.starts_with(presets::FOLDER));

    let (mut files, mut room) = (PackedFiles::default(), files::MOST_BYTES_IN_ALL);
    for name in file_names {
        let bytes = archive.read(name, room.min(files::MOST_BYTES))?;
        room -= bytes.len() as u64;
        files.insert(name.to_owned(), bytes.into());
    }
    let check_files = |entry: &str, mut recipe: Recipe| {
        if let Some((parameter, name)) = first_missing(&recipe, &files) {
            return Err(PackError::entry(&name, format!("is missing; `{parameter}` names it")));
        }
        // An elevation file may be left out, but generating must not read one from elsewhere.
        let mut stays_inside = true;
        rename_files(&mut recipe, |parameter, name| {
            stays_inside &= !is_elevation(parameter) || names::is_safe(name);
            name.to_owned()
        });
        require(stays_inside, entry, "names an elevation file outside the pack")
    };

    let file = RecipeFile::parse(&text(RECIPE)?)
        .map_err(|faults| PackError::entry(RECIPE, format!("has faults:\n{faults}")))?;
    check_files(RECIPE, file.recipe.clone())?;
    let read_preset = |name: &&str| {
        let preset = presets::read(name, &text(name)?)?;
        check_files(name, preset.recipe()).map(|()| preset)
    };
    let presets: Vec<_> = preset_names.par_iter().map(read_preset).collect();
    Ok((file, presets.into_iter().collect::<Result<_, _>>()?, files))
}
