//! GPU time by kernel, from timestamps around each dispatch.

use std::collections::BTreeMap;

use super::buffer::create;
use super::error::{ComputeError, checked};
use super::slice::{MOST_COMMANDS, Slice};
use super::transfer::Staging;
use crate::Gpu;

/// The GPU time that one kernel took while a profile ran.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct KernelTime {
    /// The shader and entry point.
    pub kernel: String,
    /// How many times it ran.
    pub dispatches: usize,
    /// The time of all those runs.
    pub seconds: f64,
}

#[derive(Debug)]
pub(super) struct Profile {
    timestamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    times: BTreeMap<String, KernelTime>,
}

impl Profile {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu) -> Result<Option<Self>, ComputeError> {
        if !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Ok(None);
        }
        let count = 2 * MOST_COMMANDS as u32;
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count };
        let timestamps = checked(gpu, || gpu.device.create_query_set(&descriptor))?;
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = create(gpu, "timestamps", u64::from(count * wgpu::QUERY_SIZE), usage)?;
        Ok(Some(Self { timestamps, resolved, times: BTreeMap::new() }))
    }

    pub fn timestamps(&self) -> &wgpu::QuerySet {
        &self.timestamps
    }

    /// Waits for the slice that was just submitted, and adds its times.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        staging: &mut Staging,
        slice: &Slice,
    ) -> Result<(), ComputeError> {
        let mut ticks = vec![[0u64; 2]; slice.dispatches().count()];
        checked(gpu, || {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.resolve_query_set(
                &self.timestamps,
                0..2 * ticks.len() as u32,
                &self.resolved,
                0,
            );
            gpu.queue.submit([encoder.finish()]);
        })?;
        staging.read(gpu, &self.resolved, bytemuck::cast_slice_mut(&mut ticks))?;
        let tick_seconds = f64::from(gpu.queue.get_timestamp_period()) * 1e-9;
        for (dispatch, [start, end]) in slice.dispatches().zip(ticks) {
            let time = self.times.entry(dispatch.kernel.name().to_owned()).or_default();
            time.dispatches += 1;
            time.seconds += end.saturating_sub(start) as f64 * tick_seconds;
        }
        Ok(())
    }

    pub fn into_times(self) -> Vec<KernelTime> {
        let mut times: Vec<_> =
            self.times.into_iter().map(|(kernel, time)| KernelTime { kernel, ..time }).collect();
        times.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        times
    }
}
