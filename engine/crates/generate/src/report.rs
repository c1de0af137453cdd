//! What a build tells its caller.

use landloom_world::World;

/// The processor that a stage ran on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Threaded, vectorised Rust.
    Cpu,
    /// WGSL.
    Gpu,
}

/// How one stage of a build went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageReport {
    /// The stage, such as `field`, `erosion` or `drainage`.
    pub name: &'static str,
    /// The time that it took, without its previews.
    pub seconds: f64,
    /// Where it ran.
    pub device: Device,
    /// Whether all of it came from the cache.
    pub cached: bool,
}

/// Follows a build, on the thread that runs it.
pub trait Observer {
    /// Whether to spend time on previews.
    fn wants_previews(&self) -> bool {
        false
    }

    /// Takes a coarse or partial world. Each is finer than the last.
    fn preview(&mut self, _world: World) {}

    /// Learns how much of a stage is done, from 0 to 1.
    fn progress(&mut self, _stage: &'static str, _done: f32) {}

    /// Whether to stop. It is asked before every pass over the grid.
    fn cancelled(&self) -> bool {
        false
    }
}

/// Follows nothing.
impl Observer for () {}
