//! The real editor, driven by accessible names with no window.

mod biomes;
mod documents;
mod editing;
mod import;
mod layout;
mod look;
mod map;
mod presets;
mod recovery;
mod rig;
mod shaders;
mod time;
mod viewport;

pub(super) use rig::Rig;
