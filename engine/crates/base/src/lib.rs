//! Grids, hashing and parameters: Landloom's lowest layer.

mod grid;
mod key;
mod layout;
mod scramble;

pub use grid::Grid;
pub use key::{Key, KeyBuilder};
pub use layout::{Layout, MAX_SAMPLES_A_SIDE};
pub use scramble::scramble;
