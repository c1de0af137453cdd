//! Parameters, each declared once.
//!
//! [`derive@Params`] turns a struct's fields into declarations. Widgets, tooltips, validation,
//! `--set` paths, the recipe format, the reference page and cache keys all read those.
//!
//! ```
//! use landloom_base::param::{Params, Value};
//!
//! /// How rivers wear down the raised land.
//! #[derive(Clone, Debug, PartialEq, Params)]
//! pub struct Erosion {
//!     /// The steepest slope that loose rock holds.
//!     #[param(default = 38.0, range = 5.0..=80.0, slider = 20.0..=55.0)]
//!     pub talus_degrees: f32,
//! }
//!
//! let mut erosion = Erosion::default();
//! erosion.set("talus_degrees", Value::Number(30.0))?;
//! assert_eq!(erosion.talus_degrees, 30.0);
//! assert!(erosion.set_text("talus_degrees", "90").is_err());
//! # Ok::<(), landloom_base::param::ParamError>(())
//! ```

mod declaration;
mod error;
mod leaf;
mod naming;
mod params;
mod rows;
mod section;
#[cfg(test)]
mod tests;
mod value;

pub use declaration::{Kind, Param, Variant};
pub use error::ParamError;
pub use landloom_derive::{Choice, Params};
pub use leaf::{Choice, Leaf};
pub use naming::{join_path, nearest};
pub use params::Params;
pub use rows::{LIKE, Rows, no_such_row};
pub use section::{Entry, Section};
pub use value::Value;
