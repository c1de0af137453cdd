//! The two machines that generation runs on.
//!
//! A stage is written once, as a list of passes over planes. Each pass has a Rust kernel and a
//! WGSL kernel that give the same bits, and a [`Machine`] runs one or the other.

mod block;
mod cpu;
mod gpu;
mod pass;
mod plane;

use landloom_base::{Grid, Key};
use landloom_gpu::compute::ComputeError;
use landloom_hydro::{DrainageRules, Drained};

pub use block::{Block, gather};
pub use cpu::CpuMachine;
pub use gpu::GpuMachine;
pub(crate) use pass::pass;
pub use pass::{Entry, Pass, Uniform};
pub use plane::Plane;

use crate::Device;

pub type Computed<T> = Result<T, ComputeError>;

/// A plane in a machine's memory.
pub type PlaneOf<M> = Plane<<M as Machine>::Store>;

/// How the ground climbs up a flow tree: each cell stands `rise` above the one that it drains to,
/// held between `low` and `high`. An outlet stands at `low`.
pub struct Climb<'a, S> {
    pub rise: &'a Plane<S>,
    pub low: &'a Plane<S>,
    pub high: &'a Plane<S>,
}

pub trait Machine: Sized + 'static {
    type Store: Send + Sync + 'static;
    const DEVICE: Device;

    /// A hash of the code that runs the passes of `P`, and the flow trees.
    fn code_key<P: Uniform>(&self) -> Key;

    /// A hash of the code that runs the flow trees and drainage.
    fn flow_key(&self) -> Key;

    fn run<P: Uniform, const I: usize, const O: usize>(
        &mut self,
        pass: &Pass<P, I, O>,
        uniform: &P,
        inputs: [&PlaneOf<Self>; I],
    ) -> Computed<[PlaneOf<Self>; O]>;

    /// Reroutes the pits of `direction` out over their lowest passes.
    fn route(
        &mut self,
        size: [usize; 2],
        height: &PlaneOf<Self>,
        direction: PlaneOf<Self>,
    ) -> Computed<PlaneOf<Self>>;

    /// The cells that drain through each cell, itself included.
    fn accumulate(
        &mut self,
        size: [usize; 2],
        direction: &PlaneOf<Self>,
    ) -> Computed<PlaneOf<Self>>;

    fn climb(
        &mut self,
        size: [usize; 2],
        direction: &PlaneOf<Self>,
        climb: Climb<Self::Store>,
    ) -> Computed<PlaneOf<Self>>;

    fn drain(&mut self, height_m: &Grid<f32>, rules: &DrainageRules) -> Computed<Drained>;

    fn upload(&mut self, values: Vec<i32>) -> Computed<PlaneOf<Self>>;

    fn download(&mut self, plane: &PlaneOf<Self>) -> Computed<Vec<i32>>;

    /// Waits for all the work so far.
    fn wait(&mut self) -> Computed<()>;

    /// Drops any work that has not started, and frees large scratch memory.
    fn rest(&mut self);
}
