//! Runs the stages on the CPU or on a GPU, and keeps their results.

use landloom_gpu::{Gpu, Shaders};
use landloom_world::World;

use crate::cache::Cache;
use crate::erosion::{self, Eroding, Level};
use crate::field::{self, FieldUniform};
use crate::machine::{CpuMachine, GpuMachine, Machine, Uniform};
use crate::worker::{Work, Worker};
use crate::{ComputeError, Observer, Order, StageReport, stages};

/// Holds a world of 4096 samples a side, or about thirty of 1024.
const CACHE_BUDGET_BYTES: usize = 512 << 20;

/// A finished world, and how each stage went.
pub struct Generated {
    /// The world.
    pub world: World,
    /// The stages, in order.
    pub stages: Vec<StageReport>,
}

/// The machines and the stage cache.
pub struct Pipeline {
    cpu: CpuMachine,
    gpu: Option<GpuMachine>,
    cache: Cache,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self { cpu: CpuMachine::default(), gpu: None, cache: Cache::new(CACHE_BUDGET_BYTES) }
    }
}

impl Pipeline {
    /// The shaders that generation runs.
    pub fn shader_names() -> impl Iterator<Item = &'static str> {
        [FieldUniform::SHADER, Level::SHADER].into_iter().chain(landloom_hydro::SHADERS)
    }

    /// Sets the bytes of finished stages to keep.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.cache.set_budget(bytes);
    }

    /// Compiles whichever kernels are missing or out of date, and runs on `gpu` from now on.
    pub fn use_gpu(&mut self, gpu: &Gpu, shaders: &Shaders) -> Result<(), ComputeError> {
        let (field, erosion) = (shaders.load(FieldUniform::SHADER)?, shaders.load(Level::SHADER)?);
        let machine = match &mut self.gpu {
            Some(machine) => machine,
            none => none.insert(GpuMachine::new(gpu, shaders)?),
        };
        machine.reload_flow(shaders)?;
        machine.load::<FieldUniform, _>(&field, field::ENTRIES)?;
        machine.load::<Level, _>(&erosion, erosion::ENTRIES)
    }

    /// Runs on the CPU from now on.
    pub fn use_cpu(&mut self) {
        self.gpu = None;
    }

    /// Builds a world, reusing every stage whose inputs are unchanged.
    pub fn build(&mut self, order: Order, observer: &mut dyn Observer) -> Work<Generated> {
        let (world, stages) = match &mut self.gpu {
            Some(gpu) => work(gpu, &mut self.cache, observer, order, stages::build),
            None => work(&mut self.cpu, &mut self.cache, observer, order, stages::build),
        }?;
        Ok(Generated { world, stages })
    }

    /// The seconds that one step of erosion takes on the finished grid.
    pub fn time_erosion_step(&mut self, order: Order) -> Work<f64> {
        let timed = match &mut self.gpu {
            Some(gpu) => work(gpu, &mut self.cache, &mut (), order, Eroding::time_step),
            None => work(&mut self.cpu, &mut self.cache, &mut (), order, Eroding::time_step),
        };
        Ok(timed?.0)
    }
}

fn work<M: Machine, T>(
    machine: &mut M,
    cache: &mut Cache,
    observer: &mut dyn Observer,
    order: Order,
    job: impl FnOnce(&mut Worker<M>, Order) -> Work<T>,
) -> Work<(T, Vec<StageReport>)> {
    let mut worker = Worker::new(machine, cache, observer, &order.stages());
    let outcome = job(&mut worker, order);
    let reports = worker.into_reports();
    machine.rest();
    Ok((outcome?, reports))
}
