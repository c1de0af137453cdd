//! The parts that several kinds of structure are made from.

pub mod arch;
mod attic;
pub mod battlements;
pub mod block;
pub mod cube;
pub mod deck;
pub mod extras;
pub mod facing;
pub mod openings;
pub mod props;
pub mod roof;
pub mod spire;
pub mod tower;
pub mod walls;
