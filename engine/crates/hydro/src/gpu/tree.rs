//! Carries values along a flow tree: `accumulate.wgsl` and `climb.wgsl`.

use landloom_gpu::compute::{ComputeError, Kernel, Recorder};
use wgpu::Buffer;

use super::tiles::{Gate, TreeParams};
use super::{ACCUMULATE, CLIMB, Compiler, GpuFlow};

/// What [`GpuFlow::climb`] builds heights from: one `i32` a cell in each buffer.
#[derive(Clone, Copy, Debug)]
pub struct Climb<'a> {
    /// How far a cell stands above its receiver; never negative.
    pub rise: &'a Buffer,
    /// A cell's least height, and a root's only one.
    pub low: &'a Buffer,
    /// A cell's greatest height; never below its `low`.
    pub high: &'a Buffer,
}

/// The `SOURCE_` choices of `accumulate.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum Weights<'a> {
    Ones,
    Given(&'a Buffer),
    Marks,
}

/// The `SOURCE_` choices of `climb.wgsl`.
#[derive(Clone, Copy)]
pub(super) enum Ramps<'a> {
    Given(Climb<'a>),
    LowOnly(&'a Buffer),
}

#[derive(Debug)]
pub(super) struct Kernels {
    accumulate: [Kernel; 3],
    climb: [Kernel; 3],
}

impl Kernels {
    pub fn new(compiler: Compiler) -> Result<Self, ComputeError> {
        Ok(Self {
            accumulate: compiler.kernels(ACCUMULATE, ["link", "jump", "finish"])?,
            climb: compiler.kernels(CLIMB, ["link", "jump", "finish"])?,
        })
    }
}

impl GpuFlow {
    /// Records [`FlowTree::accumulate`](crate::FlowTree::accumulate).
    pub fn accumulate(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        directions: &Buffer,
        weights: Option<&Buffer>,
        sums: &Buffer,
    ) -> Result<(), ComputeError> {
        self.sum_down(
            recorder,
            size,
            directions,
            weights.map_or(Weights::Ones, Weights::Given),
            sums,
        )
    }

    /// Records [`FlowTree::climb`](crate::FlowTree::climb).
    pub fn climb(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        directions: &Buffer,
        climb: Climb,
        heights: &Buffer,
    ) -> Result<(), ComputeError> {
        self.build_up(recorder, size, directions, Ramps::Given(climb), heights)
    }

    pub(super) fn sum_down(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        directions: &Buffer,
        weights: Weights,
        sums: &Buffer,
    ) -> Result<(), ComputeError> {
        // A buffer that the kernel will not read must still be bound.
        let (source, weights) = match weights {
            Weights::Ones => (0, directions),
            Weights::Given(weights) => (1, weights),
            Weights::Marks => (2, directions),
        };
        let params = TreeParams { source, ..TreeParams::new(size) };
        let gates = self.gates(recorder, params)?;
        let bindings =
            [("directions", directions), ("weights", weights), ("gates", &gates), ("sums", sums)];
        let [link, jump, finish] = &self.tree.accumulate;
        recorder.dispatch_2d(link, size, &params, &bindings);
        let params = params.jump_gates(recorder, jump, &bindings);
        recorder.dispatch_2d(finish, size, &params, &bindings);
        recorder.check()
    }

    pub(super) fn build_up(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        directions: &Buffer,
        ramps: Ramps,
        heights: &Buffer,
    ) -> Result<(), ComputeError> {
        let (source, Climb { rise, low, high }) = match ramps {
            Ramps::Given(climb) => (0, climb),
            Ramps::LowOnly(low) => (1, Climb { rise: low, low, high: low }),
        };
        let params = TreeParams { source, ..TreeParams::new(size) };
        let gates = self.gates(recorder, params)?;
        let bindings = [
            ("directions", directions),
            ("rise", rise),
            ("low", low),
            ("high", high),
            ("gates", &gates),
            ("heights", heights),
        ];
        let [link, jump, finish] = &self.tree.climb;
        recorder.dispatch(link, params.gate_slots as usize, &params, &bindings);
        let params = params.jump_gates(recorder, jump, &bindings);
        recorder.dispatch_2d(finish, size, &params, &bindings);
        recorder.check()
    }

    pub(super) fn gates(
        &mut self,
        recorder: &Recorder,
        params: TreeParams,
    ) -> Result<Buffer, ComputeError> {
        self.memory.gates.reserve::<Gate>(recorder.gpu(), "flow gates", params.gate_slots as usize)
    }
}
