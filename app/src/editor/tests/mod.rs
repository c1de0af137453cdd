//! The real editor, driven by accessible names with no window.

mod documents;
mod editing;
mod import;
mod layout;
mod map;
mod presets;
mod recovery;
mod rig;
mod shaders;
mod viewport;

pub(super) use rig::Rig;
