//! Opening a device, with the same limits for the editor, the command line and the tests.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Why no device could be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no Vulkan, Metal or Direct3D 12 adapter.
    #[error(
        "no graphics adapter was found; install your GPU's driver, or a software one \
         (Debian and Ubuntu: mesa-vulkan-drivers and libvulkan1)"
    )]
    NoAdapter,
    /// No adapter has the name that was asked for.
    #[error("no graphics adapter is named \"{wanted}\"; this machine has: {}", found.join(", "))]
    UnknownAdapter {
        /// The name asked for.
        wanted: String,
        /// The adapters that there are.
        found: Vec<String>,
    },
    /// The driver refused to open the adapter.
    #[error("{adapter} could not be opened: {cause}")]
    Refused {
        /// The adapter's name.
        adapter: String,
        /// What the driver said.
        cause: String,
    },
    /// A window cannot be drawn into.
    #[error("the window cannot be drawn into: {0}")]
    Window(String),
}

/// An open device and its queue. Clones share them.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    adapter: wgpu::Adapter,
    info: Arc<wgpu::AdapterInfo>,
    faults: Arc<Mutex<Faults>>,
}

/// What the device has complained of.
#[derive(Debug, Default)]
struct Faults {
    seen: HashSet<String>,
    unreported: Vec<String>,
    lost: bool,
}

impl Faults {
    fn note(&mut self, message: String) {
        // A fault in a frame repeats every frame; past this many, new ones are only its echoes.
        const MOST: usize = 64;
        if self.seen.len() < MOST && self.seen.insert(message.clone()) {
            self.unreported.push(message);
        }
    }
}

fn lock(faults: &Mutex<Faults>) -> MutexGuard<'_, Faults> {
    faults.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gpu {
    /// Opens the best adapter, or the best whose name contains `adapter` in any letter case.
    pub fn open(adapter: Option<&str>) -> Result<Self, GpuError> {
        Self::open_on(choose_adapter(&adapters(), adapter)?)
    }

    /// Opens the best adapter that can draw into a window, and the window's surface.
    #[doc(hidden)]
    pub fn open_for(
        window: wgpu::SurfaceTarget<'static>,
    ) -> Result<(Self, wgpu::Surface<'static>), GpuError> {
        let (instance, mut adapters) = instance_and_adapters();
        if adapters.is_empty() {
            return Err(GpuError::NoAdapter);
        }
        let surface =
            instance.create_surface(window).map_err(|cause| GpuError::Window(cause.to_string()))?;
        adapters.retain(|adapter| adapter.is_surface_supported(&surface));
        let adapter = (adapters.into_iter().next())
            .ok_or_else(|| GpuError::Window("no graphics adapter can present to it".to_owned()))?;
        Ok((Self::open_on(adapter)?, surface))
    }

    fn open_on(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let (device, queue) = pollster::block_on(
            adapter.request_device(&device_descriptor(&adapter)),
        )
        .map_err(|cause| GpuError::Refused {
            adapter: adapter.get_info().name,
            cause: cause.to_string(),
        })?;
        let gpu = Self::from_host(adapter, device, queue);
        gpu.catch_errors();
        Ok(gpu)
    }

    /// Borrows a device that the host opened with [`device_descriptor`]. The host keeps its own
    /// error handlers unless it calls [`Gpu::catch_errors`].
    pub fn from_host(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let info = Arc::new(adapter.get_info());
        Self { device, queue, adapter, info, faults: Arc::default() }
    }

    /// Sends uncaptured errors and the loss of the device to [`Gpu::take_errors`], where wgpu
    /// would panic. [`Gpu::open`] has done so already.
    pub fn catch_errors(&self) {
        let faults = Arc::clone(&self.faults);
        self.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            lock(&faults).note(error.to_string());
        }));
        let faults = Arc::clone(&self.faults);
        self.device.set_device_lost_callback(move |reason, message| {
            if reason != wgpu::DeviceLostReason::Destroyed {
                let mut faults = lock(&faults);
                faults.lost = true;
                faults.note(format!("the graphics device was lost: {message}"));
            }
        });
    }

    /// The device's errors since the last call. Each distinct one is given once.
    pub fn take_errors(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.faults).unreported)
    }

    /// Whether the driver has taken the device away.
    pub fn is_lost(&self) -> bool {
        lock(&self.faults).lost
    }

    /// Runs `work` and returns the first error that it causes on this thread, so that nothing
    /// invalid is kept.
    pub fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let [validation, internal, memory] =
            [Validation, Internal, OutOfMemory].map(|kind| self.device.push_error_scope(kind));
        let made = work();
        let errors = [memory, internal, validation].map(|scope| pollster::block_on(scope.pop()));
        errors.into_iter().flatten().next().map_or(Ok(made), Err)
    }

    /// The adapter that the device was opened on.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The adapter's name.
    pub fn adapter_name(&self) -> &str {
        &self.info.name
    }

    /// Whether the adapter runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }
}

/// Every adapter on the machine, best first.
pub fn adapters() -> Vec<wgpu::Adapter> {
    instance_and_adapters().1
}

fn instance_and_adapters() -> (wgpu::Instance, Vec<wgpu::Adapter>) {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let backends = descriptor.backends;
    let instance = wgpu::Instance::new(descriptor);
    let mut found = pollster::block_on(instance.enumerate_adapters(backends));
    found.sort_by_key(rank);
    (instance, found)
}

/// The best of `adapters`, or the best whose name contains `wanted` in any letter case.
pub fn choose_adapter(
    adapters: &[wgpu::Adapter],
    wanted: Option<&str>,
) -> Result<wgpu::Adapter, GpuError> {
    if adapters.is_empty() {
        return Err(GpuError::NoAdapter);
    }
    let wanted = wanted.unwrap_or_default();
    (adapters.iter())
        .filter(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted.to_lowercase()))
        .min_by_key(|adapter| rank(adapter))
        .cloned()
        .ok_or_else(|| GpuError::UnknownAdapter {
            wanted: wanted.to_owned(),
            found: adapters.iter().map(|adapter| adapter.get_info().name).collect(),
        })
}

fn rank(adapter: &wgpu::Adapter) -> u8 {
    match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::VirtualGpu => 2,
        wgpu::DeviceType::Other => 3,
        wgpu::DeviceType::Cpu => 4,
    }
}

/// The limits and features that Landloom wants: WebGPU's baseline, with more bindings, the adapter's
/// full buffer and texture sizes, and timestamps if it has them.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let offered = adapter.limits();
    let required_limits = wgpu::Limits {
        max_buffer_size: offered.max_buffer_size,
        max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size,
        max_storage_buffers_per_shader_stage: 28,
        max_sampled_textures_per_shader_stage: 48,
        max_uniform_buffers_per_shader_stage: 15,
        ..wgpu::Limits::defaults().using_resolution(offered.clone())
    }
    .or_worse_values_from(&offered);
    wgpu::DeviceDescriptor {
        label: Some("landloom"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits,
        ..Default::default()
    }
}
