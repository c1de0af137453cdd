//! A buffer that is told its whole contents, and uploads only what differs.

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use crate::plumbing::upload;

/// Changes closer together than this go in one write, which is cheaper than two.
const BRIDGED_WORDS: usize = 64;

pub struct Mirror {
    pub buffer: wgpu::Buffer,
    held: Vec<[u8; 4]>,
}

impl Mirror {
    pub fn new(gpu: &Gpu, usage: BufferUsages) -> Self {
        Self { buffer: upload::buffer(gpu, "objects", 4096, usage), held: Vec::new() }
    }

    /// Gives the number of bytes that it uploaded.
    pub fn set(&mut self, gpu: &Gpu, bytes: &[u8]) -> usize {
        let (whole, rest) = bytes.as_chunks::<4>();
        let last = std::array::from_fn(|byte| rest.get(byte).copied().unwrap_or(0));
        let words = whole.iter().copied().chain((!rest.is_empty()).then_some(last));
        let size = bytes.len().next_multiple_of(4);
        if size as u64 > self.buffer.size() {
            // What has grown once will grow again.
            let most = gpu.device.limits().max_buffer_size as usize;
            let room = if self.held.is_empty() { size } else { (size + size / 2).min(most) };
            self.buffer = upload::buffer(gpu, "objects", room, self.buffer.usage());
            self.held.clear();
        }
        let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
        for (index, word) in words.enumerate() {
            match self.held.get_mut(index) {
                Some(held) if *held == word => continue,
                Some(held) => *held = word,
                None => self.held.push(word),
            }
            match runs.last_mut().filter(|run| index < run.end + BRIDGED_WORDS) {
                Some(run) => run.end = index + 1,
                None => runs.push(index..index + 1),
            }
        }
        for run in &runs {
            let changed = self.held[run.clone()].as_flattened();
            upload::write(gpu, &self.buffer, 4 * run.start as u64, changed);
        }
        runs.iter().map(|run| 4 * run.len()).sum()
    }
}
