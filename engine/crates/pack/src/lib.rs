//! World packs: a world, its recipe, its presets and the files that it names, in one `.loom` file.
//!
//! A pack loads without the generator and without a GPU. `docs/packs.md` gives the format.

mod archive;
mod error;
mod files;
mod gather;
mod manifest;
mod names;
mod pack;
mod presets;
#[cfg(test)]
mod tests;
mod world;

pub use error::PackError;
#[doc(hidden)]
pub use gather::{Extras, rename_files};
pub use manifest::PACK_VERSION;
pub use pack::{Pack, is_pack_file};
