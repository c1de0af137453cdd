//! The recipe's sections: one file for each.

mod import;
mod render;
mod sky;

pub use import::*;
pub use render::*;
pub use sky::*;
