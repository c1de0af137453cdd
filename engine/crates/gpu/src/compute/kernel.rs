//! A compiled compute entry point, and what it binds.

use std::sync::Arc;

use rayon::prelude::*;

use super::error::{ComputeError, checked};
use crate::{Gpu, ShaderSource};

/// The largest parameter block, and the distance between two in a slice's uniform buffer.
pub(super) const PARAMS_BYTES: usize = 1024;

/// A compiled compute entry point. Clones share it.
///
/// Its workgroup memory starts undefined: clearing it would cost more than many kernels do.
#[derive(Clone, Debug)]
pub struct Kernel(pub(super) Arc<Compiled>);

#[derive(Debug)]
pub(super) struct Compiled {
    pub name: String,
    pub pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
    pub interface: Interface,
}

/// What an entry point uses, of all that its module declares.
#[derive(Debug, Default)]
pub(super) struct Interface {
    pub workgroup: [u32; 3],
    pub buffers: Vec<BufferSlot>,
    pub params: Option<ParamsSlot>,
}

#[derive(Debug)]
pub(super) struct BufferSlot {
    pub name: String,
    pub binding: u32,
    read_only: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ParamsSlot {
    pub binding: u32,
    pub bytes: usize,
}

impl Kernel {
    /// Compiles one entry point of a shader.
    pub fn compile(gpu: &Gpu, source: &ShaderSource, entry: &str) -> Result<Self, ComputeError> {
        Self::compile_all(gpu, source, [entry]).map(|[kernel]| kernel)
    }

    /// Compiles several entry points of a shader, in parallel.
    pub fn compile_all<const N: usize>(
        gpu: &Gpu,
        source: &ShaderSource,
        entries: [&str; N],
    ) -> Result<[Self; N], ComputeError> {
        let parsed = source.validate()?;
        let usage =
            naga::valid::Validator::new(naga::valid::ValidationFlags::empty(), Default::default())
                .validate(&parsed)
                .map_err(|error| ComputeError::Refused(error.to_string()))?;
        let module = source.module(gpu)?;
        let compile = |entry: &&str| {
            let name = format!("{}:{entry}", source.name());
            match Interface::reflect(&parsed, &usage, entry) {
                Ok(interface) => Self::link(gpu, &module, entry, name, interface),
                Err(cause) => Err(ComputeError::Mismatch { kernel: name, cause }),
            }
        };
        let kernels: Vec<Self> = entries.par_iter().map(compile).collect::<Result<_, _>>()?;
        Ok(std::array::from_fn(|index| kernels[index].clone()))
    }

    /// The shader and entry point, as in `hydro/climb.wgsl:finish`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    fn link(
        gpu: &Gpu,
        module: &wgpu::ShaderModule,
        entry: &str,
        name: String,
        interface: Interface,
    ) -> Result<Self, ComputeError> {
        let (device, label) = (&gpu.device, Some(name.as_str()));
        let linked = checked(gpu, || {
            let entries = &interface.layout_entries();
            let layout = device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
            let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &[Some(&layout)],
                immediate_size: 0,
            });
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&pipeline_layout),
                module,
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            });
            (layout, pipeline)
        });
        match linked {
            Ok((layout, pipeline)) => {
                Ok(Self(Arc::new(Compiled { name, pipeline, layout, interface })))
            }
            Err(ComputeError::Refused(cause)) => {
                Err(ComputeError::Mismatch { kernel: name, cause })
            }
            Err(other) => Err(other),
        }
    }
}

impl Interface {
    fn reflect(
        module: &naga::Module,
        usage: &naga::valid::ModuleInfo,
        entry: &str,
    ) -> Result<Self, String> {
        let index = (module.entry_points.iter())
            .position(|point| point.name == entry && point.stage == naga::ShaderStage::Compute)
            .ok_or("there is no such compute entry point")?;
        let workgroup = module.entry_points[index].workgroup_size;
        let mut interface = Self { workgroup, ..Self::default() };
        for (handle, global) in module.global_variables.iter() {
            let used = !usage.get_entry_point(index)[handle].is_empty();
            let Some(naga::ResourceBinding { group, binding }) = global.binding.filter(|_| used)
            else {
                continue;
            };
            let name = global.name.clone().unwrap_or_default();
            let bytes = module.types[global.ty].inner.size(module.to_ctx()) as usize;
            match global.space {
                _ if group != 0 => return Err(format!("`{name}` must be in group 0")),
                naga::AddressSpace::Storage { access } => {
                    let read_only = !access.contains(naga::StorageAccess::STORE);
                    interface.buffers.push(BufferSlot { name, binding, read_only });
                }
                naga::AddressSpace::Uniform
                    if interface.params.is_none() && bytes <= PARAMS_BYTES =>
                {
                    interface.params = Some(ParamsSlot { binding, bytes });
                }
                _ => {
                    return Err(format!(
                        "`{name}` cannot be bound: a kernel has storage buffers, \
                         and one uniform of at most {PARAMS_BYTES} bytes"
                    ));
                }
            }
        }
        Ok(interface)
    }

    fn layout_entries(&self) -> Vec<wgpu::BindGroupLayoutEntry> {
        let entry = |binding, ty, has_dynamic_offset| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
            count: None,
        };
        let buffers = self.buffers.iter().map(|&BufferSlot { binding, read_only, .. }| {
            entry(binding, wgpu::BufferBindingType::Storage { read_only }, false)
        });
        let params =
            self.params.map(|slot| entry(slot.binding, wgpu::BufferBindingType::Uniform, true));
        buffers.chain(params).collect()
    }
}
