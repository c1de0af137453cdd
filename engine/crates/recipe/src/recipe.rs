//! Everything that is authored.

use landloom_base::param::{Param, ParamError, Params, Value};

use crate::sections::*;
use crate::shader_values::{self, ShaderValues};

/// Raised when the same recipe starts to give another world.
pub const GENERATOR_VERSION: u32 = 1;

/// Everything that is authored about a world.
#[derive(Clone, Debug, PartialEq, Params)]
#[non_exhaustive]
pub struct Recipe {
    /// Picks one of the worlds that the other parameters describe.
    #[param(default = 1)]
    pub seed: u32,

    /// An elevation file as the world's base, in place of the fractal field.
    #[params]
    pub import: Import,

    /// The sun and the air.
    #[params]
    pub sky: Sky,

    /// How the picture is drawn.
    #[params]
    pub render: Render,

    /// The folder of custom shaders that this world depends on, relative to the recipe.
    #[param(file, advanced)]
    pub shader_folder: String,

    /// The values of the parameters that shaders declare.
    #[param(skip)]
    pub shader: ShaderValues,
}

/// These take the place of [`Params`]'s methods of the same names, and also reach `shader.NAME`.
impl Recipe {
    /// The value at a path, if there is one.
    pub fn get(&self, path: &str) -> Option<Value> {
        match shader_values::name_in(path) {
            Some(name) => self.shader.get(name).cloned(),
            None => Params::get(self, path),
        }
    }

    /// Sets the value at a path, as a user would. On an error, nothing changes.
    ///
    /// Giving imported ground a size or a resolution stops it from keeping the file's own.
    pub fn set(&mut self, path: &str, value: Value) -> Result<(), ParamError> {
        if let Some(name) = shader_values::name_in(path) {
            return self.shader.set(name, value);
        }
        Params::set(self, path, value)?;
        match path {
            "world.resolution" if self.import.is_used() => self.import.keep_resolution = false,
            "world.size_m" if self.import.is_used() => self.import.keep_size = false,
            _ => {}
        }
        Ok(())
    }

    /// Sets the value at a path from text, as `--set` does.
    pub fn set_text(&mut self, path: &str, text: &str) -> Result<(), ParamError> {
        let value = match shader_values::name_in(path) {
            Some(name) => shader_values::parse(name, text)?,
            None => Self::schema().param(path)?.parse(text)?,
        };
        self.set(path, value)
    }

    /// The value of a parameter that a shader declares: this recipe's, or else the default.
    ///
    /// The shader may have changed since the value was stored, so it is brought into range.
    pub fn shader_value(&self, declared: &Param) -> Value {
        self.shader.value_of(declared)
    }
}
