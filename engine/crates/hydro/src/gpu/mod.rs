//! The WGSL path. Each file drives the shaders in `shaders/hydro` that it names.

mod drain;
mod hollows;
mod tiles;
mod tree;

use landloom_base::Key;
use landloom_gpu::compute::{ComputeError, Kernel, Scratch};
use landloom_gpu::{Gpu, ShaderError, Shaders};

pub use tree::Climb;

const ACCUMULATE: &str = "hydro/accumulate.wgsl";
const CLIMB: &str = "hydro/climb.wgsl";
const BASINS: &str = "hydro/basins.wgsl";
const SPANNING: &str = "hydro/spanning.wgsl";
const CARVE: &str = "hydro/carve.wgsl";
const REGIONS: &str = "hydro/regions.wgsl";
const DRAIN: &str = "hydro/drain.wgsl";

/// The shaders that [`GpuFlow`] runs.
pub const SHADERS: [&str; 7] = [ACCUMULATE, CLIMB, BASINS, SPANNING, CARVE, REGIONS, DRAIN];

/// A hash of every shader that [`GpuFlow`] runs, for the keys of the stages that use it.
pub fn shader_key(shaders: &Shaders) -> Result<Key, ShaderError> {
    let mut text = String::new();
    for name in SHADERS {
        text += shaders.load(name)?.text();
    }
    Ok(Key::builder("hydro").bytes(text.as_bytes()).finish())
}

/// The kernels for flow trees and drainage, and their scratch memory.
///
/// A grid is given as `[width, height]` and as buffers of one 32-bit value a cell, which may be
/// longer than that. No buffer that a call writes may be another of its arguments.
#[derive(Debug)]
pub struct GpuFlow {
    tree: tree::Kernels,
    hollows: hollows::Kernels,
    drain: drain::Kernels,
    memory: Memory,
}

/// Scratch buffers, which grow to the largest grid seen: 31 bytes a cell to route hollows, and 13
/// more for the drainage stage.
#[derive(Debug, Default)]
struct Memory {
    gates: Scratch,
    joined: Scratch,
    labels: Scratch,
    parents: Scratch,
    basins: Scratch,
    tally: Scratch,
    lists: Scratch,
    drain: drain::Memory,
}

impl GpuFlow {
    /// Compiles the kernels.
    pub fn new(gpu: &Gpu, shaders: &Shaders) -> Result<Self, ComputeError> {
        let compiler = Compiler { gpu, shaders };
        let (hollows, (tree, drain)) = rayon::join(
            || hollows::Kernels::new(compiler),
            || rayon::join(|| tree::Kernels::new(compiler), || drain::Kernels::new(compiler)),
        );
        Ok(Self { tree: tree?, hollows: hollows?, drain: drain?, memory: Memory::default() })
    }

    /// Lets go of the scratch memory. Work that is already recorded is not affected.
    pub fn release_memory(&mut self) {
        self.memory = Memory::default();
    }
}

#[derive(Clone, Copy)]
struct Compiler<'a> {
    gpu: &'a Gpu,
    shaders: &'a Shaders,
}

impl Compiler<'_> {
    fn kernels<const N: usize>(
        self,
        shader: &str,
        entries: [&str; N],
    ) -> Result<[Kernel; N], ComputeError> {
        Kernel::compile_all(self.gpu, &self.shaders.load(shader)?, entries)
    }
}
