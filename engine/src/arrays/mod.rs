//! A world as plain arrays, for a game with a renderer of its own. Nothing here needs a GPU.
//!
//! ```
//! use landloom_engine::arrays::{Tile, TileError};
//! use landloom_engine::{GroundMaterials, Recipe, World};
//!
//! fn load(world: &World, recipe: &Recipe) -> Result<(), TileError> {
//!     let materials = GroundMaterials::new(world, recipe);
//!     for tile in Tile::covering(world, 512.0, 64)? {
//!         let (land, water) = (tile.terrain(world), tile.water(world));
//!         let colors = tile.grounds(&materials).colors;
//!         assert_eq!(colors.len(), land.positions_m.len());
//!         println!("{} triangles at {}", (land.indices.len() + water.indices.len()) / 3, tile.origin());
//!     }
//!     Ok(())
//! }
//! ```
//!
//! Triangles are anticlockwise seen from outside, with x east, y up and z south.

mod buildings;
mod grounds;
mod rivers;
mod species;
mod terrain;
#[cfg(all(test, feature = "generate"))]
pub(crate) mod tests;
mod tile;
mod water;

pub use buildings::{Building, BuildingPiece};
pub use grounds::GroundTile;
pub use landloom_buildings::Stuff;
pub use landloom_flora::GrowError;
pub use species::{Level, Piece, Species, Texture};
pub use terrain::TerrainTile;
pub use tile::{Tile, TileError};
pub use water::WaterTile;
