//! Times drainage and the flow trees of an erosion step, and checks that the GPU agrees every time.
//!
//!     cargo run --release -p landloom-hydro --example profile -- FILE.r32...
//!
//! Each file is a square of little-endian `f32` heights in metres. A software adapter is left out.

use std::error::Error;
use std::time::Instant;

use bytemuck::{Pod, cast_slice};
use landloom_base::Grid;
use landloom_gpu::compute::{ComputeError, Recorder, storage_buffer};
use landloom_gpu::{Gpu, Shaders};
use landloom_hydro::direction::{OUTLET, PIT, STEPS};
use landloom_hydro::{Climb, DrainageRules, Drained, FlowTree, GpuFlow, HollowRouter, drain};

const RUNS: usize = 5;
const UNITS_A_METRE: f32 = 1024.0;
const RULES: DrainageRules = DrainageRules {
    spacing_m: [16.0, 16.0],
    sea_level_m: Some(0.0),
    min_lake_depth_m: 2.0,
    min_lake_samples: 16,
};

/// What an erosion step starts from. It relaxes the ground toward a gentle, even slope.
struct Step {
    heights: Vec<i32>,
    directions: Grid<u8>,
    ramps: [Vec<i32>; 3],
}

struct Answers {
    flow: Vec<u32>,
    climbed: Vec<i32>,
    drained: Drained,
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::open(None).ok().filter(|gpu| !gpu.is_software());
    let mut device = None;
    if let Some(gpu) = &gpu {
        let start = Instant::now();
        device = Some((Recorder::new(gpu)?, GpuFlow::new(gpu, &Shaders::embedded())?));
        println!("{}: compiled in {:.0?}", gpu.adapter_name(), start.elapsed());
    }
    for path in std::env::args().skip(1) {
        let ground_m = read_square(&path).map_err(|cause| format!("{path}: {cause}"))?;
        let step = Step::new(&ground_m);
        let pits = step.directions.cells().iter().filter(|&&code| code == PIT).count();
        println!("{path}: {} a side, {pits} pits", ground_m.width());
        let answers = on_cpu(&ground_m, &step);
        if let Some((recorder, flow)) = &mut device {
            on_gpu(recorder, flow, &ground_m, &step, &answers)?;
        }
    }
    Ok(())
}

fn read_square(path: &str) -> Result<Grid<f32>, Box<dyn Error>> {
    let bytes = std::fs::read(path)?;
    let heights_m: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let side = heights_m.len().isqrt();
    let is_height = |height_m: &f32| height_m.abs() < 1e5;
    if side < 2 || 4 * side * side != bytes.len() || !heights_m.iter().all(is_height) {
        return Err("it is not a square of 32-bit heights in metres".into());
    }
    Ok(Grid::from_vec(side, side, heights_m))
}

impl Step {
    fn new(ground_m: &Grid<f32>) -> Self {
        let side = ground_m.width();
        let heights = Grid::from_fn(side, side, |x, y| (ground_m[(x, y)] * UNITS_A_METRE) as i32);
        let directions = Grid::from_fn(side, side, |x, y| {
            if x.min(y) == 0 || x.max(y) == side - 1 || heights[(x, y)] < 0 {
                return OUTLET;
            }
            let slopes = STEPS.iter().zip(0..).map(|(&[right, down], code)| {
                let other = heights.clamped(x as isize + right, y as isize + down);
                (i64::from(heights[(x, y)] - other) * if code % 2 == 0 { 7 } else { 5 }, code)
            });
            slopes.fold((0, PIT), Ord::max).1
        });
        let heights = heights.into_vec();
        let shifted = |by: i32| heights.iter().map(|height| height + by).collect();
        Self {
            ramps: [vec![16; side * side], shifted(-1 << 24), shifted(1 << 24)],
            heights,
            directions,
        }
    }
}

/// Prints the best time of a few runs. What the last one made is returned.
fn time<T>(name: &str, mut work: impl FnMut() -> T) -> T {
    let (mut best_ms, mut made) = (f64::INFINITY, None);
    for _ in 0..RUNS {
        drop(made.take());
        let start = Instant::now();
        made = Some(work());
        best_ms = best_ms.min(start.elapsed().as_secs_f64() * 1e3);
    }
    println!("  {name:<38}{best_ms:>9.3} ms");
    made.expect("there is at least one run")
}

fn on_cpu(ground_m: &Grid<f32>, step: &Step) -> Answers {
    let (mut router, mut tree) = (HollowRouter::default(), FlowTree::default());
    let (mut flow, mut climbed) = (vec![0; step.heights.len()], vec![0; step.heights.len()]);
    let [rise, low, high] = &step.ramps;
    let routed = time("CPU route", || {
        let mut directions = step.directions.clone();
        router.route(&step.heights, &mut directions, None);
        directions
    });
    time("CPU order", || tree.rebuild(&routed));
    time("CPU accumulate", || tree.accumulate(None, &mut flow));
    time("CPU climb", || tree.climb(rise, low, high, &mut climbed));
    Answers { flow, climbed, drained: time("CPU drain", || drain(ground_m, &RULES)) }
}

fn on_gpu(
    recorder: &mut Recorder,
    flow: &mut GpuFlow,
    ground_m: &Grid<f32>,
    step: &Step,
    expected: &Answers,
) -> Result<(), ComputeError> {
    let (size, cells) = ([ground_m.width(); 2], step.heights.len());
    let codes: Vec<u32> = step.directions.cells().iter().map(|&code| code.into()).collect();
    let (given, heights) = (upload(recorder, &codes)?, upload(recorder, &step.heights)?);
    let [routed, sums, climbed] = [(); 3].map(|()| upload(recorder, &codes));
    let [rise, low, high] = step.ramps.each_ref().map(|values| upload(recorder, values));
    let (routed, sums, climbed) = (routed?, sums?, climbed?);
    let climb = Climb { rise: &rise?, low: &low?, high: &high? };
    let mut run_step = |recorder: &mut Recorder| {
        recorder.copy::<u32>(&given, &routed, cells);
        flow.route_hollows(recorder, size, &heights, &routed, None)?;
        flow.accumulate(recorder, size, &routed, None, &sums)?;
        flow.climb(recorder, size, &routed, climb, &climbed)
    };
    time("GPU route, accumulate, climb, x10", || {
        (0..10).try_for_each(|_| run_step(recorder)).and_then(|()| recorder.finish())
    })?;
    profile(recorder, &mut run_step)?;
    for _ in 0..4 * RUNS {
        run_step(recorder)?;
        assert!(recorder.read::<u32>(&sums, cells)? == expected.flow, "the flow differs");
        assert!(recorder.read::<i32>(&climbed, cells)? == expected.climbed, "the climb differs");
    }

    let mut run_drain = |recorder: &mut Recorder| {
        recorder.upload(&heights, ground_m.cells())?;
        flow.drain(recorder, size, &heights, &RULES)
    };
    time("GPU drain, with upload and read-back", || run_drain(recorder))?;
    profile(recorder, &mut run_drain)?;
    for _ in 0..2 * RUNS {
        assert!(bits(&run_drain(recorder)?) == bits(&expected.drained), "the drainage differs");
    }
    recorder.finish()
}

fn upload<T: Pod>(recorder: &mut Recorder, values: &[T]) -> Result<wgpu::Buffer, ComputeError> {
    let buffer = storage_buffer::<T>(recorder.gpu(), "a grid", values.len())?;
    recorder.upload(&buffer, values)?;
    Ok(buffer)
}

fn profile<T>(
    recorder: &mut Recorder,
    work: impl FnOnce(&mut Recorder) -> Result<T, ComputeError>,
) -> Result<(), ComputeError> {
    recorder.start_profile()?;
    work(recorder)?;
    for time in recorder.take_profile()? {
        println!("    {:<33}{:>3}{:>9.3} ms", time.kernel, time.dispatches, time.seconds * 1e3);
    }
    Ok(())
}

fn bits(drained: &Drained) -> (usize, [&[u8]; 4]) {
    let Drained { filled_m, direction, flow, water_m, lakes } = drained;
    let [filled, water] = [filled_m, water_m].map(|grid| cast_slice(grid.cells()));
    (*lakes, [filled, direction.cells(), cast_slice(flow.cells()), water])
}
