//! What most games need: `use landloom_engine::prelude::*;`
pub use landloom_decals::{DecalId, DecalKind, DecalOptions, Decals};
