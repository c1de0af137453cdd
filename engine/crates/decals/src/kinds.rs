//! The kinds that decals can have: the recipe's, and those that a game defines.

use landloom_base::param::{ParamError, Params};
use landloom_recipe::{DecalKind, Table};

#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub name: String,
    pub kind: DecalKind,
    /// A game's kind outlasts any recipe, and hides the recipe's of its name.
    is_defined: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds(pub Vec<Named>);

impl Kinds {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|named| named.name == name)
    }

    pub fn define(&mut self, name: &str, kind: DecalKind) -> Result<(), ParamError> {
        kind.validate()?;
        let named = Named { name: name.to_owned(), kind, is_defined: true };
        match self.index_of(name) {
            Some(index) => self.0[index] = named,
            None => self.0.push(named),
        }
        Ok(())
    }

    /// Takes a recipe's kinds, and gives the new place of each kind that there was.
    pub fn take(&mut self, table: &Table<DecalKind>) -> Vec<Option<usize>> {
        let rows = table.iter().map(|(name, kind)| Named {
            name: name.to_owned(),
            kind: in_range(kind),
            is_defined: false,
        });
        let before = std::mem::replace(&mut self.0, rows.collect());
        let place = |named: Named| match self.index_of(&named.name) {
            Some(index) if named.is_defined => {
                self.0[index] = named;
                Some(index)
            }
            None if named.is_defined => {
                self.0.push(named);
                Some(self.0.len() - 1)
            }
            index => index,
        };
        before.into_iter().map(place).collect()
    }
}

/// Rust code can assign a recipe's fields any value. One that is not allowed takes its default.
fn in_range(kind: &DecalKind) -> DecalKind {
    if kind.validate().is_ok() {
        return kind.clone();
    }
    let mut allowed = DecalKind::default();
    for param in DecalKind::schema().params() {
        kind.get(&param.path).and_then(|value| allowed.set(&param.path, value).ok());
    }
    allowed
}
