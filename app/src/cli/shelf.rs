//! Finds presets by the names that users type.

use std::path::Path;

use landloom_engine::internal::nearest;
use landloom_engine::recipe::PresetFolder;
use landloom_engine::{Preset, RecipeError};

use super::error::CliError;
use crate::platform::Folders;

pub struct Shelf {
    /// The built-in presets, then the user's.
    pub presets: Vec<Preset>,
    /// Why each of the user's other files is no preset.
    pub errors: Vec<RecipeError>,
}

impl Shelf {
    pub fn read() -> Self {
        let (own, errors) = PresetFolder::new(Folders::find().presets()).list();
        Self { presets: [Preset::built_in(), &own].concat(), errors }
    }

    pub fn names(&self, kind: &str) -> Vec<&str> {
        let of_kind = self.presets.iter().filter(|preset| preset.kind.eq_ignore_ascii_case(kind));
        of_kind.map(|preset| preset.name.as_str()).collect()
    }

    /// The `KIND/NAME` of the preset that `word` names, with or without its kind.
    pub fn spelling_of(&self, word: &str) -> Option<String> {
        let is_it = |preset: &&Preset| {
            let (kind, name) = word.split_once('/').unwrap_or((preset.kind, word));
            preset.is(kind, name)
        };
        self.presets.iter().find(is_it).map(|preset| format!("{}/{}", preset.kind, preset.name))
    }

    /// A built-in preset wins over the user's, so that a name means the same on every machine.
    pub fn find(mut self, kind: &str, name: &str) -> Result<Preset, CliError> {
        if let Some(index) = self.presets.iter().position(|preset| preset.is(kind, name)) {
            return Ok(self.presets.swap_remove(index));
        }
        let is_this_one = |error: &RecipeError| match error {
            RecipeError::Faults { path, .. } | RecipeError::NotARecipe { path, .. } => {
                path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
            }
            _ => false,
        };
        if let Some(index) = self.errors.iter().position(is_this_one) {
            return Err(self.errors.swap_remove(index).into());
        }
        let names = self.names(kind);
        let advice = match nearest(name, names.iter().copied()) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None if names.is_empty() => "`landloom presets` lists those that exist".to_owned(),
            None => format!("choose from {}", names.join(", ")),
        };
        Err(CliError::Refused(format!("there is no {kind} preset `{name}`; {advice}")))
    }

    /// What `--apply` names: `KIND/NAME`, or a file.
    pub fn named(self, word: &str) -> Result<Preset, CliError> {
        if is_ron(Path::new(word)) {
            return Ok(Preset::open(Path::new(word))?);
        }
        if let Some((kind, name)) = word.split_once('/') {
            return self.find(kind, name);
        }
        let guess = nearest(word, self.presets.iter().map(|preset| preset.name.as_str()));
        let meant = guess.and_then(|name| self.spelling_of(name));
        let example = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Err(CliError::Refused(format!(
            "--apply takes KIND/NAME or FILE.ron, not `{word}`{example}"
        )))
    }
}

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
