//! `landloom doctor`.

use std::path::Path;

use landloom_engine::internal::adapters;
use landloom_engine::recipe::{FORMAT_VERSION, GENERATOR_VERSION};
use landloom_engine::{Backend, Generator, Gpu, GpuError, Shaders, device_descriptor};
use serde_json::{Value, json};

use crate::cli::arguments::{Flags, WorldName};
use crate::cli::error::CliError;
use crate::cli::machine;
use crate::cli::output::{Output, Report, table};
use crate::cli::source::Source;
use crate::platform::Folders;

/// Small enough for a software adapter, odd and not square, to catch errors at the edges.
const TRIAL_WORLD: [(&str, &str); 2] = [("world.resolution", "97"), ("world.aspect", "1.3")];

pub fn run(flags: &Flags, output: &Output) -> Result<Report, CliError> {
    let mut trial = flags.clone();
    trial.settings.splice(..0, TRIAL_WORLD.map(|(path, text)| (path.into(), text.into())));
    let source = Source::open(&WorldName::default(), &trial, output)?;
    let shaders = &source.shaders;
    let mut findings = Findings { json: json!({}), rows: Vec::new() };
    findings.software(shaders);
    findings.adapters();

    let gpu = match Gpu::open(flags.adapter.as_deref()) {
        Err(error @ GpuError::NoAdapter) if flags.adapter.is_none() => {
            output.note(&format!("worlds can be generated but not drawn, because {error}"));
            None
        }
        opened => Some(opened?),
    };
    let backend =
        gpu.as_ref().map_or(Backend::Cpu, |gpu| machine::backend_with(gpu, flags, shaders));
    let (backend_name, adapter) =
        (machine::describe(&backend).0, gpu.as_ref().map(Gpu::adapter_name));
    findings.add("adapter", json!(adapter), "draws on", adapter.unwrap_or("nothing"));
    findings.add("backend", json!(backend_name), "generates on", backend_name);

    let agreement = findings.agreement(gpu, &source);
    let report = Report { json: findings.json, text: table(findings.rows) };
    // A machine that fails is the one whose description is wanted most.
    if agreement.is_err() {
        output.report(&report)?;
    }
    agreement.map(|()| report)
}

struct Findings {
    json: Value,
    rows: Vec<[String; 2]>,
}

impl Findings {
    fn add(&mut self, field: &str, value: Value, label: &str, text: impl ToString) {
        self.json[field] = value;
        self.rows.push([label.to_owned(), text.to_string()]);
    }

    fn software(&mut self, shaders: &Shaders) {
        let version = env!("CARGO_PKG_VERSION");
        self.add("version", json!(version), "version", version);
        self.add("format_version", json!(FORMAT_VERSION), "recipe format", FORMAT_VERSION);
        self.add("generator_version", json!(GENERATOR_VERSION), "generator", GENERATOR_VERSION);
        self.add("threads", json!(machine::threads()), "CPU threads", machine::threads());

        let folders = Folders::find();
        let named = [
            ("data", Some(folders.root().to_owned())),
            ("presets", Some(folders.presets())),
            ("recovery", Some(folders.recovery())),
            ("shaders", shaders.folder().map(Path::to_owned)),
        ];
        for (name, folder) in named {
            let folder = folder.map(|folder| folder.display().to_string());
            self.json["folders"][name] = json!(folder);
            self.rows.push([format!("{name} folder"), folder.unwrap_or("none".to_owned())]);
        }
    }

    fn adapters(&mut self) {
        let mut list = Vec::new();
        for adapter in adapters() {
            let (info, limits) = (adapter.get_info(), device_descriptor(&adapter).required_limits);
            let kind = match info.device_type {
                wgpu::DeviceType::DiscreteGpu => "discrete",
                wgpu::DeviceType::IntegratedGpu => "integrated",
                wgpu::DeviceType::VirtualGpu => "virtual",
                wgpu::DeviceType::Cpu => "software",
                wgpu::DeviceType::Other => "other",
            };
            let (api, driver) =
                (info.backend.to_str(), format!("{} {}", info.driver, info.driver_info));
            let text = format!(
                "buffers of {} MiB, bindings of {} MiB, textures of {} px",
                limits.max_buffer_size >> 20,
                limits.max_storage_buffer_binding_size >> 20,
                limits.max_texture_dimension_2d,
            );
            self.rows.extend([
                ["adapter".to_owned(), format!("{} ({kind}, {api})", info.name)],
                ["  driver".to_owned(), driver.trim().to_owned()],
                ["  limits".to_owned(), text],
            ]);
            list.push(json!({
                "name": info.name,
                "kind": kind,
                "api": api,
                "driver": driver.trim(),
                "limits": {
                    "buffer_bytes": limits.max_buffer_size,
                    "storage_binding_bytes": limits.max_storage_buffer_binding_size,
                    "texture_px": limits.max_texture_dimension_2d,
                },
            }));
        }
        self.json["adapters"] = list.into();
    }

    /// Builds one small world on both paths, and fails if they differ.
    fn agreement(&mut self, gpu: Option<Gpu>, source: &Source) -> Result<(), CliError> {
        let digest = |backend: Backend| {
            // Edited shaders have no twin in Rust to agree with.
            let mut generator = Generator::new(backend.clone(), Shaders::embedded());
            let build = machine::build_strictly(&mut generator, &backend, source);
            build.map(|build| build.world.digest().to_string())
        };
        let on_cpu = digest(Backend::Cpu)?;
        let on_gpu = gpu.map(|gpu| digest(Backend::Gpu(gpu))).transpose()?;
        let agree = on_gpu.as_ref().map(|on_gpu| *on_gpu == on_cpu);
        self.add("cpu_digest", json!(on_cpu), "CPU digest", &on_cpu);
        self.add("gpu_digest", json!(on_gpu), "GPU digest", on_gpu.as_deref().unwrap_or("none"));
        let verdict = agree.map_or("not checked", |agree| if agree { "agree" } else { "DIFFER" });
        self.add("agree", json!(agree), "GPU and CPU", verdict);
        if agree == Some(false) {
            let advice = "the GPU and the CPU built different worlds; use `--backend cpu`";
            return Err(CliError::Refused(advice.to_owned()));
        }
        Ok(())
    }
}
