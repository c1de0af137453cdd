//! Records compute work, and submits it in short slices while the GPU keeps running.

use std::collections::{HashMap, VecDeque};

use bytemuck::{NoUninit, Pod};

use super::buffer::create;
use super::error::{ComputeError, checked, wait_for};
use super::kernel::{Kernel, PARAMS_BYTES};
use super::profile::{KernelTime, Profile};
use super::slice::{Command, Dispatch, MOST_COMMANDS, Slice};
use super::transfer::Staging;
use crate::Gpu;

/// The work at which a slice is cut: about a millisecond of simple kernels on a large GPU, and
/// far inside the two seconds after which Windows resets a small one.
const SLICE_WORK: u64 = 1 << 25;
const SOFTWARE_SLICE_WORK: u64 = 1 << 20;

/// One slice runs, one waits behind it, and one covers a late wake-up of the recording thread.
const SLICES_IN_FLIGHT: usize = 3;

/// The invocations in a row of a linear dispatch; see `linear_index` in `base/dispatch.wgsl`.
const LINEAR_ROW: usize = 1 << 16;

/// Buffers under their WGSL names. A kernel takes those that it uses and ignores the rest.
pub type Bindings<'a> = [(&'a str, &'a wgpu::Buffer)];

/// Records compute work, and submits it in short slices while the GPU keeps running.
///
/// Recording blocks while a few slices are in flight, so a caller that checks for cancellation as
/// it records is never far ahead of the GPU. After an error nothing more is recorded, and the next
/// call that returns a `Result` reports it. Keep one recorder: its staging memory is slow to make.
#[derive(Debug)]
pub struct Recorder {
    gpu: Gpu,
    slice: Slice,
    /// Queue writes are ordered with submissions, so every slice can use the same buffer.
    params: wgpu::Buffer,
    bind_groups: HashMap<(wgpu::BindGroupLayout, Vec<wgpu::Buffer>), wgpu::BindGroup>,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    staging: Staging,
    profile: Option<Profile>,
    dispatches: u64,
    failure: Option<ComputeError>,
}

impl Recorder {
    /// A recorder with nothing recorded.
    pub fn new(gpu: &Gpu) -> Result<Self, ComputeError> {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Ok(Self {
            gpu: gpu.clone(),
            slice: Slice::default(),
            params: create(gpu, "parameters", (MOST_COMMANDS * PARAMS_BYTES) as u64, usage)?,
            bind_groups: HashMap::new(),
            in_flight: VecDeque::new(),
            staging: Staging::default(),
            profile: None,
            dispatches: 0,
            failure: None,
        })
    }

    /// The device that it records for.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Runs a kernel over a rectangle, rounded up to whole workgroups.
    pub fn dispatch_2d(
        &mut self,
        kernel: &Kernel,
        [width, height]: [usize; 2],
        params: &impl NoUninit,
        bindings: &Bindings,
    ) {
        let [across, down, _] = kernel.0.interface.workgroup;
        let workgroups =
            [width.div_ceil(across as usize) as u32, height.div_ceil(down as usize) as u32];
        match self.prepare(kernel, workgroups, bytemuck::bytes_of(params), bindings) {
            Ok(dispatch) => {
                self.dispatches += 1;
                self.push(Command::Dispatch(dispatch), width as u64 * height as u64);
            }
            Err(error) => self.fail(error),
        }
    }

    /// Runs at least `count` invocations, numbered by `linear_index` in `base/dispatch.wgsl`.
    /// The kernel's workgroup is one row, and its size is a power of two.
    pub fn dispatch(
        &mut self,
        kernel: &Kernel,
        count: usize,
        params: &impl NoUninit,
        bindings: &Bindings,
    ) {
        if !matches!(kernel.0.interface.workgroup, [size, 1, 1] if size.is_power_of_two()) {
            let cause = "the workgroup must be one row, and its size a power of two".to_owned();
            return self.fail(mismatch(kernel, cause));
        }
        let rectangle = [count.min(LINEAR_ROW), count.div_ceil(LINEAR_ROW)];
        self.dispatch_2d(kernel, rectangle, params, bindings);
    }

    /// Copies the first `count` values of `T` from one buffer to another.
    pub fn copy<T>(&mut self, from: &wgpu::Buffer, to: &wgpu::Buffer, count: usize) {
        let bytes = (count * size_of::<T>()) as u64;
        self.push(Command::Copy { from: from.clone(), to: to.clone(), bytes }, bytes / 4);
    }

    /// Zeroes a buffer.
    pub fn clear(&mut self, buffer: &wgpu::Buffer) {
        self.push(Command::Clear(buffer.clone()), buffer.size() / 4);
    }

    /// Writes `values` to the start of a buffer, after the work recorded so far.
    pub fn upload<T: NoUninit>(
        &mut self,
        buffer: &wgpu::Buffer,
        values: &[T],
    ) -> Result<(), ComputeError> {
        self.submit()?;
        self.staging.write(&self.gpu, buffer, bytemuck::cast_slice(values))
    }

    /// Waits for the work recorded so far, and returns a buffer's first `count` values.
    pub fn read<T: Pod>(
        &mut self,
        buffer: &wgpu::Buffer,
        count: usize,
    ) -> Result<Vec<T>, ComputeError> {
        let mut values = bytemuck::zeroed_vec(count);
        self.read_into(buffer, &mut values)?;
        Ok(values)
    }

    /// Waits for the work recorded so far, and fills `values` from the start of a buffer.
    pub fn read_into<T: Pod>(
        &mut self,
        buffer: &wgpu::Buffer,
        values: &mut [T],
    ) -> Result<(), ComputeError> {
        self.submit()?;
        self.staging.read(&self.gpu, buffer, bytemuck::cast_slice_mut(values))
    }

    /// Reports, and forgets, the first error since the last report.
    pub fn check(&mut self) -> Result<(), ComputeError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Hands what is recorded to the GPU now, without waiting for it to run.
    pub fn submit(&mut self) -> Result<(), ComputeError> {
        self.cut_slice();
        self.check()
    }

    /// Waits for all the work, and lets go of the buffers that it used.
    pub fn finish(&mut self) -> Result<(), ComputeError> {
        let submitted = self.submit();
        self.bind_groups.clear();
        self.in_flight.clear();
        submitted.and(wait_for(&self.gpu, self.gpu.queue.submit([])))
    }

    /// Drops the work that has not been submitted, its error and its buffers: for cancelling.
    pub fn discard(&mut self) {
        self.slice = Slice::default();
        self.bind_groups.clear();
        self.failure = None;
    }

    /// The dispatches recorded since the recorder was made.
    pub fn dispatches(&self) -> u64 {
        self.dispatches
    }

    /// Starts timing every dispatch, which slows the work. Returns whether the adapter can.
    pub fn start_profile(&mut self) -> Result<bool, ComputeError> {
        self.submit()?;
        self.profile = Profile::new(&self.gpu)?;
        Ok(self.profile.is_some())
    }

    /// Stops timing, and returns each kernel's time, the longest first.
    pub fn take_profile(&mut self) -> Result<Vec<KernelTime>, ComputeError> {
        self.submit()?;
        Ok(self.profile.take().map(Profile::into_times).unwrap_or_default())
    }

    fn prepare(
        &mut self,
        kernel: &Kernel,
        workgroups: [u32; 2],
        params: &[u8],
        bindings: &Bindings,
    ) -> Result<Dispatch, ComputeError> {
        let bind_group = self.bind_group(kernel, bindings)?;
        let params_offset = match kernel.0.interface.params {
            None => None,
            Some(slot) if slot.bytes == params.len() => Some(self.slice.push_params(params)),
            Some(slot) => {
                let cause = format!("its uniform has {} bytes, not {}", slot.bytes, params.len());
                return Err(mismatch(kernel, cause));
            }
        };
        Ok(Dispatch { kernel: kernel.clone(), bind_group, params_offset, workgroups })
    }

    fn bind_group(
        &mut self,
        kernel: &Kernel,
        bindings: &Bindings,
    ) -> Result<wgpu::BindGroup, ComputeError> {
        let interface = &kernel.0.interface;
        let buffers = interface.buffers.iter().map(|slot| {
            let found = bindings.iter().find(|(name, _)| *name == slot.name);
            let unknown = || mismatch(kernel, format!("there is no buffer `{}`", slot.name));
            found.map(|&(_, buffer)| buffer.clone()).ok_or_else(unknown)
        });
        let key = (kernel.0.layout.clone(), buffers.collect::<Result<Vec<_>, _>>()?);
        if let Some(cached) = self.bind_groups.get(&key) {
            return Ok(cached.clone());
        }

        let buffers = interface.buffers.iter().zip(&key.1).map(|(slot, buffer)| {
            wgpu::BindGroupEntry { binding: slot.binding, resource: buffer.as_entire_binding() }
        });
        let params = interface.params.map(|slot| wgpu::BindGroupEntry {
            binding: slot.binding,
            resource: self.params.slice(..PARAMS_BYTES as u64).try_into().expect("it is not empty"),
        });
        let entries = &buffers.chain(params).collect::<Vec<_>>();
        let descriptor =
            wgpu::BindGroupDescriptor { label: Some(kernel.name()), layout: &key.0, entries };
        let made = checked(&self.gpu, || self.gpu.device.create_bind_group(&descriptor))?;
        self.bind_groups.insert(key, made.clone());
        Ok(made)
    }

    fn push(&mut self, command: Command, work: u64) {
        self.slice.commands.push(command);
        self.slice.work += work;
        let most_work = if self.gpu.is_software() { SOFTWARE_SLICE_WORK } else { SLICE_WORK };
        if self.slice.commands.len() == MOST_COMMANDS || self.slice.work >= most_work {
            self.cut_slice();
        }
    }

    fn cut_slice(&mut self) {
        let slice = std::mem::take(&mut self.slice);
        if self.failure.is_none() && !slice.commands.is_empty() {
            self.failure = self.run(&slice).err();
        }
    }

    fn run(&mut self, slice: &Slice) -> Result<(), ComputeError> {
        let gpu = &self.gpu;
        if self.in_flight.len() == SLICES_IN_FLIGHT
            && let Some(oldest) = self.in_flight.pop_front()
        {
            wait_for(gpu, oldest)?;
        }
        self.in_flight.push_back(checked(gpu, || {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            slice.encode(&mut encoder, self.profile.as_ref().map(Profile::timestamps));
            gpu.queue.write_buffer(&self.params, 0, &slice.params);
            gpu.queue.submit([encoder.finish()])
        })?);
        match &mut self.profile {
            Some(profile) => profile.add(gpu, &mut self.staging, slice),
            None => Ok(()),
        }
    }

    fn fail(&mut self, error: ComputeError) {
        self.failure.get_or_insert(error);
    }
}

fn mismatch(kernel: &Kernel, cause: String) -> ComputeError {
    ComputeError::Mismatch { kernel: kernel.name().to_owned(), cause }
}
