//! Drains every hollow through its pass: `basins.wgsl`, `spanning.wgsl` and `carve.wgsl`.

use landloom_gpu::compute::{Bindings, ComputeError, Kernel, Recorder};
use wgpu::Buffer;

use super::tiles::TreeParams;
use super::tree::{Ramps, Weights};
use super::{BASINS, CARVE, Compiler, GpuFlow, SPANNING};

/// The sizes of `Basin`, of a basin's four `Stretch`es, and of the counts that start `Tally`.
type Basin = [u32; 5];
const TOUR_WORDS_A_BASIN: usize = 8;
const TALLY_COUNTS: usize = 64;

/// The most invocations that share a list. More would only cost time when the list is empty.
const MOST_SHARERS: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Kernels {
    basins: [Kernel; 3],
    spanning: [Kernel; 4],
    carve: [Kernel; 3],
}

impl Kernels {
    pub fn new(compiler: Compiler) -> Result<Self, ComputeError> {
        Ok(Self {
            basins: compiler.kernels(BASINS, ["join_pits", "link", "jump"])?,
            spanning: compiler.kernels(SPANNING, ["find_passes", "join", "bid", "finish"])?,
            carve: compiler.kernels(CARVE, ["jump", "mark", "reverse"])?,
        })
    }

    fn span(&self, recorder: &mut Recorder, size: [usize; 2], bindings: &Bindings) {
        let [find_passes, join, bid, finish] = &self.spanning;
        let in_round = |round| TreeParams { round, ..TreeParams::new(size) };
        let (cells, wide_rounds) = (size[0] * size[1], wide_rounds(size));
        let sharers = cells.div_ceil(4).min(MOST_SHARERS);
        recorder.dispatch_2d(find_passes, size, &in_round(0), bindings);
        for round in 0..wide_rounds {
            recorder.dispatch(join, sharers, &in_round(round), bindings);
            recorder.dispatch(bid, sharers, &in_round(round + 1), bindings);
        }
        recorder.dispatch(finish, 1, &in_round(wide_rounds), bindings);
    }
}

/// How many of Boruvka's rounds take the whole GPU. On a small grid a dispatch costs as much as a
/// round in one workgroup; on a large one it costs nothing beside the rest, and even the worst
/// ground must leave that workgroup little to do.
fn wide_rounds([width, height]: [usize; 2]) -> u32 {
    (2 * (width * height).ilog2()).saturating_sub(30).max(1)
}

impl GpuFlow {
    /// Records [`HollowRouter::route`](crate::HollowRouter::route).
    pub fn route_hollows(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        heights: &Buffer,
        directions: &Buffer,
        filled: Option<&Buffer>,
    ) -> Result<(), ComputeError> {
        let params = TreeParams::new(size);
        let (cells, slots) = (size[0] * size[1], params.basin_slots as usize);
        let gates = self.gates(recorder, params)?;
        let (gpu, memory) = (recorder.gpu(), &mut self.memory);
        let joined = memory.joined.reserve::<u32>(gpu, "joined directions", cells)?;
        let labels = memory.labels.reserve::<u32>(gpu, "basin labels", cells)?;
        let parents = memory.parents.reserve::<u32>(gpu, "basin groups", slots)?;
        let basins = memory.basins.reserve::<Basin>(gpu, "basins", slots)?;
        let tally = memory.tally.reserve::<u32>(gpu, "basin bids", TALLY_COUNTS + slots)?;
        // Two lists of crossings, and later the tour. No buffer here takes over 8 bytes a cell, so
        // 4096 by 4096 fits the 128 MiB that every adapter can bind.
        let list_words = (2 * cells).max(TOUR_WORDS_A_BASIN * slots);
        let lists = memory.lists.reserve::<u32>(gpu, "passes", list_words)?;
        let with_directions = |read| {
            [
                ("directions", read),
                ("heights", heights),
                ("joined", &joined),
                ("labels", &labels),
                ("gates", &gates),
                ("parents", &parents),
                ("basins", &basins),
                ("tally", &tally),
                ("crossings", &lists),
                // These two reuse what the spanning tree no longer needs.
                ("tour", &lists),
                ("marks_above", &labels),
                ("routed", directions),
            ]
        };
        let bindings = &with_directions(&joined);

        let [join_pits, link, jump] = &self.hollows.basins;
        recorder.dispatch_2d(join_pits, size, &params, &with_directions(directions));
        recorder.dispatch_2d(link, size, &params, bindings);
        params.jump_gates(recorder, jump, bindings);

        self.hollows.span(recorder, size, bindings);

        let [jump, mark, reverse] = self.hollows.carve.clone();
        let rounds = params.rounds(2 * params.basin_slots);
        for (index, round) in rounds.iter().enumerate() {
            let kernel = if index + 1 < rounds.len() { &jump } else { &mark };
            recorder.dispatch(kernel, slots, round, bindings);
        }
        self.sum_down(recorder, size, &joined, Weights::Marks, &labels)?;
        recorder.dispatch_2d(&reverse, size, &params, bindings);

        match filled {
            // On the routed tree, water stands at the highest ground on its way out.
            Some(filled) => {
                self.build_up(recorder, size, directions, Ramps::LowOnly(heights), filled)
            }
            None => recorder.check(),
        }
    }
}
