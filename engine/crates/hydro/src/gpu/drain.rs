//! The drainage stage: `drain.wgsl` and `regions.wgsl`.

use bytemuck::{Pod, Zeroable};
use landloom_base::Grid;
use landloom_gpu::compute::{ComputeError, Kernel, Recorder, Scratch};
use rayon::prelude::*;
use wgpu::Buffer;

use super::{Compiler, DRAIN, GpuFlow, REGIONS};
use crate::direction::OUTLET;
use crate::drainage::{DrainageRules, Drained, LEAST_DROP_M};
use crate::order::rank_from_height;

const WORD_BITS: usize = 32;

/// Above a packed direction: the cell is sea or lake.
const WET: u8 = 16;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct DrainParams {
    width: u32,
    height: u32,
    words_across: u32,
    least_cells: u32,
    slope_weights: [f32; 4],
    sea_rank: i32,
    lake_depth_m: f32,
    least_drop_m: f32,
    cells: u32,
}

impl DrainParams {
    fn new([width, height]: [usize; 2], rules: &DrainageRules) -> Self {
        let slope_weights = rules.slope_weights();
        Self {
            width: width as u32,
            height: height as u32,
            words_across: width.div_ceil(WORD_BITS) as u32,
            least_cells: rules.min_lake_samples,
            slope_weights: std::array::from_fn(|code| slope_weights[code]),
            sea_rank: rules.sea_level_m.map_or(i32::MIN, rank_from_height),
            lake_depth_m: rules.min_lake_depth_m,
            least_drop_m: LEAST_DROP_M,
            cells: (width * height) as u32,
        }
    }

    fn words(&self) -> usize {
        (self.words_across * self.height) as usize
    }
}

#[derive(Debug)]
pub(super) struct Kernels {
    grid: [Kernel; 5],
    regions: [Kernel; 4],
}

impl Kernels {
    pub fn new(compiler: Compiler) -> Result<Self, ComputeError> {
        let grid = ["find_low_ground", "start", "descend", "find_hollows", "pack"];
        Ok(Self {
            grid: compiler.kernels(DRAIN, grid)?,
            regions: compiler.kernels(REGIONS, ["start", "connect", "measure", "keep"])?,
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    ranks: Scratch,
    directions: Scratch,
    filled: Scratch,
    candidates: Scratch,
    sea: Scratch,
    lakes: Scratch,
    region_count: Scratch,
}

impl GpuFlow {
    /// Does what [`drain`](crate::drain) does, from a buffer of `f32` heights, and waits for it.
    pub fn drain(
        &mut self,
        recorder: &mut Recorder,
        size: [usize; 2],
        ground_m: &Buffer,
        rules: &DrainageRules,
    ) -> Result<Drained, ComputeError> {
        let params = DrainParams::new(size, rules);
        let (cells, words) = (size[0] * size[1], params.words());
        let (gpu, memory) = (recorder.gpu(), &mut self.memory.drain);
        let ranks = memory.ranks.reserve::<i32>(gpu, "height ranks", cells)?;
        let directions = memory.directions.reserve::<u32>(gpu, "directions", cells)?;
        let filled = memory.filled.reserve::<f32>(gpu, "filled heights", cells)?;
        let candidates = memory.candidates.reserve::<[u32; 2]>(gpu, "water candidates", words)?;
        let sea = memory.sea.reserve::<u32>(gpu, "sea", words)?;
        let lakes = memory.lakes.reserve::<u32>(gpu, "lakes", words)?;
        let region_count = memory.region_count.reserve::<u32>(gpu, "lake count", 1)?;
        // These reuse what is idle when they are needed.
        let runs = words * WORD_BITS / 2;
        let parents = self.memory.parents.reserve::<u32>(gpu, "water runs", runs)?;
        let totals = self.memory.labels.reserve::<u32>(gpu, "basin labels", runs.max(cells))?;
        let codes = self.memory.joined.reserve::<u32>(gpu, "joined directions", cells)?;
        let flow = &ranks;

        let bindings = |heights, kept| {
            [
                ("heights", heights),
                ("kept", kept),
                ("ranks", &ranks),
                ("directions", &directions),
                ("filled", &filled),
                ("candidates", &candidates),
                ("sea", &sea),
                ("lakes", &lakes),
                ("region_count", &region_count),
                ("parents", &parents),
                ("totals", &totals),
                ("codes", &codes),
            ]
        };
        let on_ground = &bindings(ground_m, &sea);
        let on_fill = &bindings(&filled, &lakes);
        let [find_low_ground, start, descend, find_hollows, pack] = &self.drain.grid.clone();
        let regions = self.drain.regions.clone();

        recorder.dispatch_2d(find_low_ground, size, &params, on_ground);
        for kernel in &regions {
            recorder.dispatch(kernel, words, &DrainParams { least_cells: 1, ..params }, on_ground);
        }
        recorder.dispatch_2d(start, size, &params, on_ground);
        recorder.dispatch_2d(descend, size, &params, on_ground);
        self.route_hollows(recorder, size, &ranks, &directions, Some(&filled))?;
        recorder.dispatch_2d(find_hollows, size, &params, on_ground);
        // Shores and sills follow the water's surface; only its flats keep the carved directions.
        recorder.dispatch_2d(descend, size, &params, on_fill);
        self.accumulate(recorder, size, &directions, None, flow)?;
        for kernel in &regions {
            recorder.dispatch(kernel, words, &params, on_fill);
        }
        recorder.dispatch(pack, cells.div_ceil(4), &params, on_fill);

        let mut drained = Drained {
            lakes: recorder.read::<u32>(&region_count, 1)?[0] as usize,
            filled_m: read_grid(recorder, size, &filled)?,
            direction: read_grid(recorder, size, &codes)?,
            flow: read_grid(recorder, size, flow)?,
            water_m: Grid::from_vec(size[0], size[1], bytemuck::zeroed_vec(cells)),
        };
        unpack_water(&mut drained, rules.sea_level_m.unwrap_or_default());
        Ok(drained)
    }
}

fn read_grid<T: Pod>(
    recorder: &mut Recorder,
    [width, height]: [usize; 2],
    buffer: &Buffer,
) -> Result<Grid<T>, ComputeError> {
    Ok(Grid::from_vec(width, height, recorder.read(buffer, width * height)?))
}

/// Moves the wet bits out of the directions and into the water's surface.
fn unpack_water(drained: &mut Drained, sea_level_m: f32) {
    let Drained { water_m, direction, filled_m, .. } = drained;
    (water_m.cells_mut(), direction.cells_mut(), filled_m.cells()).into_par_iter().for_each(
        |(water_m, code, &filled_m)| {
            // No lake is an outlet.
            let surface_m = if *code == WET | OUTLET { sea_level_m } else { filled_m };
            *water_m = if *code >= WET { surface_m } else { f32::NAN };
            *code &= !WET;
        },
    );
}

#[cfg(test)]
mod tests {
    use landloom_gpu::{Shaders, assert_layout};

    use super::*;

    #[test]
    fn parameters_match_the_shader() {
        assert_layout!(
            &Shaders::embedded().load(DRAIN).unwrap(),
            DrainParams {
                width,
                height,
                words_across,
                least_cells,
                slope_weights,
                sea_rank,
                lake_depth_m,
                least_drop_m,
                cells
            }
        );
    }
}
