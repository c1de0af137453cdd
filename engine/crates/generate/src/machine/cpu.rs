//! Runs passes as threaded, vectorised Rust.

use landloom_base::{Grid, Key};
use landloom_hydro::{DrainageRules, Drained, FlowTree, HollowRouter};
use rayon::prelude::*;

use super::plane::Pool;
use super::{Climb, Computed, Machine, Pass, Uniform};
use crate::Device;

type Plane = super::Plane<Vec<i32>>;

/// The samples that one task takes: fewer cost more to hand out than to compute.
const TASK_SAMPLES: usize = 16 * 1024;

#[derive(Default)]
pub struct CpuMachine {
    pool: Pool<Vec<i32>>,
    router: HollowRouter,
    tree: FlowTree,
    /// The directions that `tree` was built from.
    tree_source: Option<Plane>,
}

impl CpuMachine {
    fn blank(&self, [width, height]: [usize; 2]) -> Vec<i32> {
        self.pool.take(width * height).unwrap_or_else(|| vec![0; width * height])
    }

    fn lend(&self, values: Vec<i32>) -> Plane {
        self.pool.lend(values.len(), values)
    }

    fn tree_of(&mut self, size: [usize; 2], direction: &Plane) -> &FlowTree {
        if !self.tree_source.as_ref().is_some_and(|source| source.is(direction)) {
            self.tree.rebuild(&codes(size, direction));
            self.tree_source = Some(direction.clone());
        }
        &self.tree
    }
}

fn codes([width, height]: [usize; 2], direction: &Plane) -> Grid<u8> {
    Grid::from_vec(width, height, direction.store().iter().map(|&code| code as u8).collect())
}

impl Machine for CpuMachine {
    type Store = Vec<i32>;
    const DEVICE: Device = Device::Cpu;

    fn code_key<P: Uniform>(&self) -> Key {
        self.flow_key()
    }

    fn flow_key(&self) -> Key {
        Key::builder("built-in kernels").finish()
    }

    fn run<P: Uniform, const I: usize, const O: usize>(
        &mut self,
        pass: &Pass<P, I, O>,
        uniform: &P,
        inputs: [&Plane; I],
    ) -> Computed<[Plane; O]> {
        let size @ [width, height] = uniform.size();
        let inputs = inputs.map(|plane| plane.store().as_slice());
        let mut outputs: [Vec<i32>; O] = std::array::from_fn(|_| self.blank(size));

        let mut rows = outputs.each_mut().map(|output| output.chunks_exact_mut(width));
        let rows: Vec<_> = (0..height)
            .map(|_| rows.each_mut().map(|rows| rows.next().expect("an output has every row")))
            .collect();
        (rows.into_par_iter().enumerate().with_min_len(TASK_SAMPLES.div_ceil(width)))
            .for_each(|(row, outputs)| (pass.row)(uniform, size, row, inputs, outputs));
        Ok(outputs.map(|values| self.lend(values)))
    }

    fn route(&mut self, size: [usize; 2], height: &Plane, direction: Plane) -> Computed<Plane> {
        let mut codes = codes(size, &direction);
        drop(direction);
        self.router.route(height.store(), &mut codes, None);
        let mut routed = self.blank(size);
        routed.iter_mut().zip(codes.cells()).for_each(|(wide, &code)| *wide = code.into());
        Ok(self.lend(routed))
    }

    fn accumulate(&mut self, size: [usize; 2], direction: &Plane) -> Computed<Plane> {
        let mut area = self.blank(size);
        self.tree_of(size, direction).accumulate(None, bytemuck::cast_slice_mut(&mut area));
        Ok(self.lend(area))
    }

    fn climb(
        &mut self,
        size: [usize; 2],
        direction: &Plane,
        Climb { rise, low, high }: Climb<Vec<i32>>,
    ) -> Computed<Plane> {
        let mut height = self.blank(size);
        self.tree_of(size, direction).climb(rise.store(), low.store(), high.store(), &mut height);
        Ok(self.lend(height))
    }

    fn drain(&mut self, height_m: &Grid<f32>, rules: &DrainageRules) -> Computed<Drained> {
        // Drainage allocates its own memory, so erosion's spares would only add to the peak.
        self.rest();
        Ok(landloom_hydro::drain(height_m, rules))
    }

    fn upload(&mut self, values: Vec<i32>) -> Computed<Plane> {
        Ok(self.lend(values))
    }

    fn download(&mut self, plane: &Plane) -> Computed<Vec<i32>> {
        Ok(plane.store().clone())
    }

    fn wait(&mut self) -> Computed<()> {
        Ok(())
    }

    fn rest(&mut self) {
        let pool = std::mem::take(&mut self.pool);
        *self = Self { pool, ..Self::default() };
        self.pool.trim();
    }
}
