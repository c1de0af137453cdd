//! Both paths against slow, obvious twins.

mod drainage;
mod grounds;
mod trees;
mod twins;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use bytemuck::Pod;
use landloom_gpu::compute::{Recorder, storage_buffer};
use landloom_gpu::{Gpu, Shaders};

use crate::GpuFlow;

/// One device for all tests, so that the kernels compile once, and scratch memory is left dirty.
struct Device {
    recorder: Recorder,
    flow: GpuFlow,
}

impl Device {
    fn lock() -> MutexGuard<'static, Self> {
        static DEVICE: LazyLock<Mutex<Device>> = LazyLock::new(|| {
            let gpu = Gpu::open(None).unwrap();
            let flow = GpuFlow::new(&gpu, &Shaders::embedded()).unwrap_or_else(|e| panic!("{e}"));
            Mutex::new(Device { recorder: Recorder::new(&gpu).unwrap(), flow })
        });
        DEVICE.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn buffer<T: Pod>(&mut self, values: &[T]) -> wgpu::Buffer {
        let buffer = storage_buffer::<T>(self.recorder.gpu(), "test", values.len()).unwrap();
        self.recorder.upload(&buffer, values).unwrap();
        buffer
    }
}

/// Runs `work` with each of a few thread counts, which cut a grid into different strips.
fn with_each_thread_count(work: impl Fn() + Sync) {
    for threads in [1, 3] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&work);
    }
}

/// Like `assert_eq`, but names the first cell that differs rather than printing them all.
#[track_caller]
fn assert_cells<T: PartialEq + std::fmt::Debug>(found: &[T], expected: &[T], what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    if let Some(cell) = found.iter().zip(expected).position(|(a, b)| a != b) {
        panic!("{what}: cell {cell} is {:?}, not {:?}", found[cell], expected[cell]);
    }
}
