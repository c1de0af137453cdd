//! Depression filling, flow routing and accumulation, in Rust and WGSL.
//!
//! Everything exists twice, each time with the algorithm that suits the hardware, and gives the
//! same bits on any adapter and thread count. `docs/drainage.md` states the rules that both follow.

mod cpu;
pub mod direction;
mod drainage;
mod gpu;
mod order;
#[cfg(test)]
mod tests;

pub use cpu::{FlowTree, HollowRouter, drain};
pub use drainage::{DrainageRules, Drained};
pub use gpu::{Climb, GpuFlow, SHADERS, shader_key};
