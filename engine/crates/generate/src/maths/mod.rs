//! Arithmetic that gives the same bits in Rust and in WGSL.
//!
//! Everything is `inline(always)`, so that it is compiled for the caller's vector instructions.

mod exact;
mod lanes;
mod noise;

pub use exact::*;
pub use lanes::*;
pub use noise::*;
