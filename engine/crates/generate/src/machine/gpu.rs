//! Runs passes as WGSL.

use std::collections::HashMap;

use landloom_base::{Grid, Key};
use landloom_gpu::compute::{Kernel, Recorder, storage_buffer};
use landloom_gpu::{Gpu, ShaderSource, Shaders};
use landloom_hydro::{DrainageRules, Drained, GpuFlow};
use wgpu::Buffer;

use super::plane::Pool;
use super::{Climb, Computed, Entry, Machine, Pass, Uniform};
use crate::Device;

type Plane = super::Plane<Buffer>;

/// The compiled passes of one shader.
struct Family {
    key: Key,
    kernels: HashMap<&'static str, Kernel>,
}

pub struct GpuMachine {
    recorder: Recorder,
    pool: Pool<Buffer>,
    flow: GpuFlow,
    flow_key: Key,
    families: HashMap<&'static str, Family>,
}

impl GpuMachine {
    /// A machine that can work on flow trees. [`Self::load`] gives it passes.
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Computed<Self> {
        Ok(Self {
            recorder: Recorder::new(gpu)?,
            pool: Pool::default(),
            flow_key: landloom_hydro::shader_key(shaders)?,
            flow: GpuFlow::new(gpu, shaders)?,
            families: HashMap::new(),
        })
    }

    /// Recompiles the flow trees' kernels if their shaders have changed.
    pub fn reload_flow(&mut self, shaders: &Shaders) -> Computed<()> {
        let key = landloom_hydro::shader_key(shaders)?;
        if key != self.flow_key {
            self.flow = GpuFlow::new(self.recorder.gpu(), shaders)?;
            self.flow_key = key;
        }
        Ok(())
    }

    /// Compiles the passes of `P` if their source has changed. On an error, the old ones stay.
    pub fn load<P: Uniform, const N: usize>(
        &mut self,
        source: &ShaderSource,
        entries: [Entry; N],
    ) -> Computed<()> {
        if self.families.get(P::SHADER).is_none_or(|family| family.key != source.key()) {
            let names = entries.map(|entry| entry.name);
            let kernels = Kernel::compile_all(self.recorder.gpu(), source, names)?;
            let kernels = names.into_iter().zip(kernels).collect();
            self.families.insert(P::SHADER, Family { key: source.key(), kernels });
        }
        Ok(())
    }

    fn blank(&self, [width, height]: [usize; 2]) -> Computed<Plane> {
        let samples = width * height;
        let buffer = match self.pool.take(samples) {
            Some(spare) => spare,
            None => storage_buffer::<i32>(self.recorder.gpu(), "a grid of the world", samples)?,
        };
        Ok(self.pool.lend(samples, buffer))
    }
}

impl Machine for GpuMachine {
    type Store = Buffer;
    const DEVICE: Device = Device::Gpu;

    fn code_key<P: Uniform>(&self) -> Key {
        Key::builder("kernels").key(self.families[P::SHADER].key).key(self.flow_key).finish()
    }

    fn flow_key(&self) -> Key {
        self.flow_key
    }

    fn run<P: Uniform, const I: usize, const O: usize>(
        &mut self,
        Pass { entry, .. }: &Pass<P, I, O>,
        uniform: &P,
        inputs: [&Plane; I],
    ) -> Computed<[Plane; O]> {
        let outputs = (0..O).map(|_| self.blank(uniform.size())).collect::<Computed<Vec<_>>>()?;
        let names = entry.inputs.iter().chain(entry.outputs).copied();
        let planes = inputs.into_iter().chain(&outputs);
        let bindings: Vec<_> = names.zip(planes.map(Plane::store)).collect();
        let kernel = &self.families[P::SHADER].kernels[entry.name];
        self.recorder.dispatch_2d(kernel, uniform.size(), uniform, &bindings);
        self.recorder.check()?;
        Ok(std::array::from_fn(|index| outputs[index].clone()))
    }

    fn route(&mut self, size: [usize; 2], height: &Plane, direction: Plane) -> Computed<Plane> {
        self.flow.route_hollows(
            &mut self.recorder,
            size,
            height.store(),
            direction.store(),
            None,
        )?;
        Ok(direction)
    }

    fn accumulate(&mut self, size: [usize; 2], direction: &Plane) -> Computed<Plane> {
        let area = self.blank(size)?;
        self.flow.accumulate(&mut self.recorder, size, direction.store(), None, area.store())?;
        Ok(area)
    }

    fn climb(
        &mut self,
        size: [usize; 2],
        direction: &Plane,
        Climb { rise, low, high }: Climb<Buffer>,
    ) -> Computed<Plane> {
        let height = self.blank(size)?;
        let climb =
            landloom_hydro::Climb { rise: rise.store(), low: low.store(), high: high.store() };
        self.flow.climb(&mut self.recorder, size, direction.store(), climb, height.store())?;
        Ok(height)
    }

    fn drain(&mut self, height_m: &Grid<f32>, rules: &DrainageRules) -> Computed<Drained> {
        let size = [height_m.width(), height_m.height()];
        let heights = self.blank(size)?;
        self.recorder.upload(heights.store(), height_m.cells())?;
        self.flow.drain(&mut self.recorder, size, heights.store(), rules)
    }

    fn upload(&mut self, values: Vec<i32>) -> Computed<Plane> {
        let plane = self.blank([values.len(), 1])?;
        self.recorder.upload(plane.store(), &values)?;
        Ok(plane)
    }

    fn download(&mut self, plane: &Plane) -> Computed<Vec<i32>> {
        self.recorder.read(plane.store(), plane.samples())
    }

    fn wait(&mut self) -> Computed<()> {
        self.recorder.finish()
    }

    fn rest(&mut self) {
        self.recorder.discard();
        if self.pool.trim() {
            self.flow.release_memory();
        }
    }
}
