//! Terraced land, as borders, anchors and watertight meshes. `docs/terraces.md` explains it.

mod anchors;
mod border;
mod caps;
mod chunk;
mod collider;
mod mesher;
mod patch;
mod plan;
mod probes;
#[cfg(test)]
mod tests;

pub use anchors::AnchorKind;
pub use border::{Border, BorderId, BorderKind, BorderPoint};
pub use chunk::{Opening, TerraceChunk, TerraceSlot};
#[doc(hidden)]
pub use collider::triangles_between;
pub use mesher::TerraceMesher;
