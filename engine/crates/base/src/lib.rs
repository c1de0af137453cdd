//! Grids, hashing and parameters: Landloom's lowest layer.

// The derives name this crate, and its own tests use them.
#[cfg(test)]
extern crate self as landloom_base;

mod files;
mod grid;
mod key;
mod layout;
pub mod maths;
pub mod param;
mod scramble;

pub use files::{Disk, Files};
pub use grid::Grid;
pub use key::{Key, KeyBuilder};
pub use layout::{Layout, MAX_SAMPLES_A_SIDE};
pub use param::{Choice, Params};
pub use scramble::scramble;
