//! Values for the parameters that shaders declare with `// @param`.
//!
//! A recipe cannot know their declarations, which change while the program runs. It keeps any
//! toggle, number or colour under any name, so that a value outlives a broken or absent shader.

use std::collections::BTreeMap;

use landloom_base::param::{Param, ParamError, Value, join_path};

/// The first part of their paths, and their section's name in a file.
pub(crate) const SECTION: &str = "shader";

/// The values of shader-declared parameters, by name. Their paths are `shader.NAME`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShaderValues(BTreeMap<String, Value>);

impl ShaderValues {
    /// Every name with its value, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) -> Result<(), ParamError> {
        let path = join_path(SECTION, name);
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(ParamError::Unknown { path, nearest: None });
        }
        let like = match value {
            Value::Unset => {
                self.0.remove(name);
                return Ok(());
            }
            Value::Toggle(_) => Param::new(path, "", &false),
            Value::Whole(_) | Value::Number(_) => Param::new(path, "", &0f32),
            Value::List(_) => Param::new(path, "", &[0f32; 3]),
            other => return Err(refuse(name, &other.to_string())),
        };
        self.0.insert(name.to_owned(), like.check(&value)?);
        Ok(())
    }

    pub(crate) fn value_of(&self, declared: &Param) -> Value {
        let clamp = |value: &Value| match (value.as_f64(), &declared.range) {
            (Some(number), Some(range)) => {
                Value::Number(number.max(*range.start()).min(*range.end()))
            }
            _ => value.clone(),
        };
        let stored = self.get(declared.name()).map(|value| match value {
            Value::List(items) => Value::List(items.iter().map(clamp).collect()),
            single => clamp(single),
        });
        stored.and_then(|value| declared.check(&value).ok()).unwrap_or(declared.default.clone())
    }
}

/// The `NAME` of a path `shader.NAME`.
pub(crate) fn name_in(path: &str) -> Option<&str> {
    path.strip_prefix(SECTION)?.strip_prefix('.')
}

/// Reads a value whose kind only its spelling tells.
pub(crate) fn parse(name: &str, text: &str) -> Result<Value, ParamError> {
    let path = || join_path(SECTION, name);
    (Param::new(path(), "", &None::<f32>).parse(text))
        .or_else(|_| Param::new(path(), "", &false).parse(text))
        .or_else(|_| Param::new(path(), "", &[0f32; 3]).parse(text))
        .map_err(|_| refuse(name, text))
}

pub(crate) fn refuse(name: &str, found: &str) -> ParamError {
    ParamError::WrongKind {
        path: join_path(SECTION, name),
        expected: "a number, true or false, or a colour's 3 numbers".to_owned(),
        found: found.to_owned(),
    }
}
