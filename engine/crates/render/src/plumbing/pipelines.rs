//! Every pipeline that a frame can need, all made before the first one, and the watchdog that
//! counts any that was not.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use landloom_base::Key;
use landloom_base::param::{Param, Value};
use landloom_gpu::{Gpu, ShaderError, ShaderSource, Shaders, slot_of};

use super::job::{Job, Pipeline};
use super::lavapipe;

/// How many `// @param`s each shader has room for.
const PARAMS_A_SHADER: usize = 64;
const MOST_SHADERS: usize = 48;

/// The values of one shader's parameters.
pub type ShaderSlots = [[f32; 4]; PARAMS_A_SHADER];
/// Each shader has slots of its own, so that a new parameter in one recompiles no other.
pub type ParamSlots = [ShaderSlots; MOST_SHADERS];

/// Told how many pipelines are made, and of how many.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// What one shader's pipelines were made from.
#[derive(Clone)]
struct Loaded {
    name: &'static str,
    key: Key,
    params: Vec<Param>,
    module: wgpu::ShaderModule,
}

/// A pipeline that a frame had to make for itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LatePipeline {
    /// Its shader and entry points.
    pub name: String,
    /// Where it was asked for, in a development build.
    pub backtrace: Option<String>,
}

/// A job's address, and whether the pipeline is its fine one.
type Id = (usize, bool);

fn id_of(job: &'static Job, variant: bool) -> Id {
    (std::ptr::from_ref(job).addr(), variant)
}

fn module_of(gpu: &Gpu, source: &ShaderSource) -> Result<wgpu::ShaderModule, ShaderError> {
    let descriptor = wgpu::ShaderModuleDescriptor {
        label: Some(source.name()),
        source: wgpu::ShaderSource::Wgsl(lavapipe::wgsl(gpu, source.text()).into()),
    };
    gpu.checked(|| gpu.device.create_shader_module(descriptor))
        .map_err(|error| source.explain(&error))
}

/// The pipelines, and what they were made from. A clone shares them until it reloads.
#[derive(Clone)]
pub struct Pipelines {
    gpu: Gpu,
    jobs: Vec<&'static Job>,
    shaders: Shaders,
    /// A shader's place here is that of its parameter slots.
    loaded: Vec<Loaded>,
    made: HashMap<Id, (&'static Job, Pipeline)>,
    fine: bool,
    /// What the watchdog has caught.
    pub late: Vec<LatePipeline>,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        jobs: Vec<&'static Job>,
        shaders: &Shaders,
        fine: bool,
        progress: Progress,
    ) -> Result<Self, ShaderError> {
        let mut pipelines = Self {
            gpu: gpu.clone(),
            jobs,
            shaders: Shaders::embedded(),
            loaded: Vec::new(),
            made: HashMap::new(),
            fine,
            late: Vec::new(),
        };
        pipelines.update(shaders, progress)?;
        Ok(pipelines)
    }

    /// Makes the pipelines that this quality lacks, and those of every shader that has changed,
    /// and counts them. If any fails, all of the old ones stay.
    pub fn update(&mut self, shaders: &Shaders, progress: Progress) -> Result<usize, ShaderError> {
        let (gpu, shaders) = (&self.gpu, shaders.snapshot());
        let (mut loaded, mut sources) = (Vec::<Loaded>::new(), Vec::new());
        for job in &self.jobs {
            if loaded.iter().all(|shader| shader.name != job.shader) {
                let source = shaders.load(job.shader)?;
                let (key, params) = (source.key(), source.params(PARAMS_A_SHADER)?);
                let module = match self.loaded.get(loaded.len()).filter(|old| old.key == key) {
                    Some(old) => old.module.clone(),
                    None => module_of(gpu, &source)?,
                };
                loaded.push(Loaded { name: job.shader, key, params, module });
                sources.push(source);
            }
        }
        assert!(loaded.len() <= MOST_SHADERS, "the parameter block is too small");
        let place_of = |job: &Job| loaded.iter().take_while(|s| s.name != job.shader).count();
        let mut made = self.made.clone();
        made.retain(|_, (job, _)| self.loaded[place_of(job)].key == loaded[place_of(job)].key);
        let wanted: Vec<_> = (self.jobs.iter())
            .filter_map(|&job| Some((job, job.variant(self.fine)?)))
            .filter(|&(job, variant)| !made.contains_key(&id_of(job, variant)))
            .collect();

        // The driver's compiler is most of the time, and it runs on the calling thread.
        let done = AtomicUsize::new(0);
        let create = |job: &'static Job, variant| {
            let place = place_of(job);
            let pipeline = job.create(gpu, &loaded[place].module, variant, place * PARAMS_A_SHADER);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, wanted.len());
            let pipeline = pipeline.map_err(|error| sources[place].explain(&error))?;
            Ok((id_of(job, variant), (job, pipeline)))
        };
        let new = std::thread::scope(|scope| {
            let threads: Vec<_> = (wanted.iter())
                .map(|&(job, variant)| scope.spawn(move || create(job, variant)))
                .collect();
            (threads.into_iter())
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect::<Result<Vec<_>, ShaderError>>()
        })?;
        made.extend(new);
        (self.made, self.loaded, self.shaders) = (made, loaded, shaders);
        Ok(wanted.len())
    }

    /// Draws at this quality from now on. Edited shaders that cannot serve it give way to the
    /// built-in ones, and the error says why.
    pub fn set_fine(&mut self, fine: bool) -> Result<(), ShaderError> {
        if std::mem::replace(&mut self.fine, fine) == fine { Ok(()) } else { self.complete() }
    }

    /// Whether every pipeline of a quality is made.
    pub fn serve(&self, fine: bool) -> bool {
        let mut wanted = self.jobs.iter().filter_map(|&job| Some(id_of(job, job.variant(fine)?)));
        wanted.all(|id| self.made.contains_key(&id))
    }

    /// Takes the pipelines that a clone has made, but for those whose shaders have changed since.
    pub fn take_in(&mut self, clone: Self) {
        let key_in = |loaded: &[Loaded], job: &Job| {
            loaded.iter().find(|shader| shader.name == job.shader).map(|shader| shader.key)
        };
        for (id, (job, pipeline)) in clone.made {
            if key_in(&clone.loaded, job) == key_in(&self.loaded, job) {
                self.made.entry(id).or_insert((job, pipeline));
            }
        }
    }

    fn complete(&mut self) -> Result<(), ShaderError> {
        let edited = self.update(&self.shaders.clone(), &|_, _| {});
        if edited.is_err() {
            self.update(&Shaders::embedded(), &|_, _| {})?;
        }
        edited.map(drop)
    }

    /// A job that no module listed is made here, and the watchdog counts it.
    pub fn get(&mut self, job: &'static Job) -> Pipeline {
        let variant = job.variant(self.fine).expect("a job is drawn only at its own qualities");
        if !self.made.contains_key(&id_of(job, variant)) {
            let backtrace = cfg!(debug_assertions)
                .then(|| std::backtrace::Backtrace::force_capture().to_string());
            let name = format!("{} {} {}", job.shader, job.vertex, job.fragment);
            self.late.push(LatePipeline { name, backtrace });
            self.jobs.push(job);
            // The built-in shader serves if an edited one cannot.
            drop(self.complete());
        }
        self.made[&id_of(job, variant)].1.clone()
    }

    pub fn write_params(&self, slots: &mut ParamSlots, value_of: impl Fn(&Param) -> Value) {
        for (slots, loaded) in slots.iter_mut().zip(&self.loaded) {
            for (slot, param) in slots.iter_mut().zip(&loaded.params) {
                *slot = slot_of(&value_of(param));
            }
        }
    }

    /// A hash of a job's shader and of its parameters' values: what it baked is stale once this
    /// changes.
    pub fn inputs(&self, job: &Job, slots: &ParamSlots) -> Option<Key> {
        let place = self.loaded.iter().position(|shader| shader.name == job.shader)?;
        let values = &slots[place][..self.loaded[place].params.len()];
        let key = Key::builder("inputs").key(self.loaded[place].key);
        Some(key.bytes(bytemuck::cast_slice(values)).finish())
    }
}
