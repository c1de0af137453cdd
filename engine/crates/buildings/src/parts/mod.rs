//! The parts that several kinds of structure are made from.

pub mod arch;
pub mod battlements;
pub mod block;
pub mod deck;
pub mod extras;
pub mod openings;
pub mod props;
pub mod roof;
pub mod spire;
pub mod walls;
