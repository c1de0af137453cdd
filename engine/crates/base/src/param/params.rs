//! Reaching a struct's parameters by path.

use super::{Entry, Param, ParamError, Section, Value};
use crate::Key;

/// A struct of parameters. Derive it with [`derive@super::Params`].
pub trait Params: Default {
    /// The declarations, as a tree whose paths start at this struct.
    fn schema() -> &'static Section;

    /// The value at a path, if there is such a parameter.
    fn get(&self, path: &str) -> Option<Value>;

    /// The declarations of a section at `path` whose defaults are `self`.
    #[doc(hidden)]
    fn declare(&self, path: &str) -> Vec<Entry>;

    /// Stores a checked value, if there is such a parameter.
    #[doc(hidden)]
    fn store(&mut self, path: &str, value: &Value) -> Option<()>;

    /// Sets the value at a path. On an error, nothing changes.
    fn set(&mut self, path: &str, value: Value) -> Result<(), ParamError> {
        let param = Self::schema().param(path)?;
        let value = param.check(&value)?;
        self.store(path, &value).ok_or_else(|| param.refuse(&value.to_string()))
    }

    /// Sets the value at a path from text, as `--set` does.
    fn set_text(&mut self, path: &str, text: &str) -> Result<(), ParamError> {
        self.set(path, Self::schema().param(path)?.parse(text)?)
    }

    /// Every parameter with its value, in the order declared.
    fn values(&self) -> Vec<(&'static Param, Value)> {
        let params = Self::schema().params().into_iter();
        params.filter_map(|param| Some((param, self.get(&param.path)?))).collect()
    }

    /// Checks every value: Rust code can assign a field one that [`Params::set`] would refuse.
    fn validate(&self) -> Result<(), ParamError> {
        self.values().iter().try_for_each(|(param, value)| param.check(value).map(drop))
    }

    /// A hash of every path and value, for a stage's cache key.
    fn key(&self) -> Key {
        (self.values().iter())
            .fold(Key::builder("parameters"), |key, (param, value)| {
                value.add_to(key.bytes(param.path.as_bytes()))
            })
            .finish()
    }
}
