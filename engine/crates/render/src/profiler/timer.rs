//! Timestamps round each pass, read back without waiting.

use std::sync::{Arc, OnceLock};

use landloom_gpu::Gpu;
use wgpu::BufferUsages;

use super::{FrameProfile, Phase};
use crate::plumbing::upload;

/// Only a frame that bakes textures has more passes. Those past this many go untimed.
const MOST_PASSES: usize = 512;
/// How many frames the GPU may be behind before one goes untimed.
const SLOTS: usize = 6;
const PASS_BYTES: usize = size_of::<[u64; 2]>();

struct Slot {
    buffer: wgpu::Buffer,
    /// The phase of each pass.
    phases: Vec<Phase>,
    /// While in use: set once the buffer is mapped, or has failed to be.
    mapped: Option<Arc<OnceLock<bool>>>,
}

pub struct Timer {
    gpu: Gpu,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    slots: [Slot; SLOTS],
    open: Option<usize>,
}

impl Timer {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let buffer = |usage| upload::buffer(gpu, "timestamps", MOST_PASSES * PASS_BYTES, usage);
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            gpu: gpu.clone(),
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("passes"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MOST_PASSES as u32,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            slots: std::array::from_fn(|_| Slot {
                buffer: buffer(BufferUsages::MAP_READ),
                phases: Vec::new(),
                mapped: None,
            }),
            open: None,
        })
    }

    pub fn poll(&self) {
        // A lost device is reported by its own handler.
        drop(self.gpu.device.poll(wgpu::PollType::Poll));
    }

    pub fn begin_frame(&mut self) {
        self.open = self.slots.iter().position(|slot| slot.mapped.is_none());
        if let Some(open) = self.open {
            self.slots[open].phases.clear();
        }
    }

    pub fn stamps(&mut self, phase: Phase) -> Option<(&wgpu::QuerySet, u32)> {
        let phases = &mut self.slots[self.open?].phases;
        (phases.len() < MOST_PASSES).then(|| {
            phases.push(phase);
            (&self.queries, 2 * (phases.len() as u32 - 1))
        })
    }

    /// The slot that the frame's times will arrive in.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) -> Option<usize> {
        let open = self.open.take()?;
        let slot = &mut self.slots[open];
        let passes = slot.phases.len();
        encoder.resolve_query_set(&self.queries, 0..2 * passes as u32, &self.resolved, 0);
        let bytes = (passes * PASS_BYTES) as u64;
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &slot.buffer, 0, bytes);
        let mapped = Arc::clone(slot.mapped.insert(Arc::default()));
        encoder.map_buffer_on_submit(&slot.buffer, wgpu::MapMode::Read, .., move |result| {
            mapped.get_or_init(|| result.is_ok());
        });
        Some(open)
    }

    /// Gives a frame its times and frees their slot, unless they have yet to arrive.
    pub fn read(&mut self, slot: usize, frame: &mut FrameProfile) -> bool {
        let slot = &mut self.slots[slot];
        let is_mapped = match &slot.mapped {
            // A frame that the device refused drops its callback uncalled.
            Some(mapped) if Arc::strong_count(mapped) > 1 => return false,
            Some(mapped) => mapped.get() == Some(&true),
            None => false,
        };
        slot.mapped = None;
        if is_mapped {
            if let Ok(bytes) = slot.buffer.get_mapped_range(..) {
                let tick_ms = self.gpu.queue.get_timestamp_period() * 1e-6;
                let times = frame.gpu_ms.insert(Default::default());
                for (&phase, pass) in slot.phases.iter().zip(bytes.chunks(PASS_BYTES)) {
                    let ticks = ticks_between(bytemuck::pod_read_unaligned(pass));
                    times[phase as usize] += ticks as f32 * tick_ms;
                }
            }
            slot.buffer.unmap();
        }
        true
    }
}

/// A stamp that a driver did not take, as for a pass with no draws, reads as all zeroes or all ones.
fn ticks_between([start, end]: [u64; 2]) -> u64 {
    if start == 0 || end == u64::MAX { 0 } else { end.saturating_sub(start) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_with_a_missing_stamp_takes_no_time() {
        let passes = [[70, 90], [0, 90], [70, 0], [70, u64::MAX], [u64::MAX, 90]];
        assert_eq!(passes.map(ticks_between), [20, 0, 0, 0, 0]);
    }
}
