//! A shader with its includes resolved, and the way back from each line to its file.

use std::error::Error;
use std::sync::Arc;

use landloom_base::Key;
use landloom_base::param::{Param, Value};

use super::file::{include_argument, included_name, tokens};
use super::{File, ShaderError, Shaders};
use crate::Gpu;

/// A shader with this line takes its parameters' values while it runs, and not when it is loaded.
/// The line becomes `fn read_params()`, which sets each from the shader's own `param_slot(index)`.
const LIVE_PARAMS: &str = "#live_params";

/// A file's index and a line of it.
type Origin = (usize, usize);

/// A shader with its includes resolved.
#[derive(Clone, Debug, Default)]
pub struct ShaderSource {
    text: String,
    /// The shader that was asked for, then what it includes.
    files: Vec<Arc<File>>,
    /// Where each line of `text` came from.
    origins: Vec<Origin>,
    params: Vec<(Param, Origin)>,
    live_params: Option<Origin>,
}

impl ShaderSource {
    pub(super) fn assemble(shaders: &Shaders, name: &str) -> Result<Self, ShaderError> {
        let mut source = Self::default();
        let root = shaders.read(name).map_err(|cause| ShaderError::in_file(name, cause))?;
        source.append(shaders, &root, &mut Vec::new())?;
        source.declare_params(shaders)?;
        Ok(source)
    }

    fn append(
        &mut self,
        shaders: &Shaders,
        file: &Arc<File>,
        chain: &mut Vec<String>,
    ) -> Result<(), ShaderError> {
        if file.text.trim().is_empty() {
            return Err(ShaderError::at(file, 0, 0, "the file is empty"));
        }
        let index = self.files.len();
        self.files.push(Arc::clone(file));
        chain.push(file.name.clone());
        for (number, line) in file.text.lines().enumerate() {
            let Some(argument) = include_argument(line) else {
                match line == LIVE_PARAMS {
                    true => self.live_params = Some((index, number)),
                    false => self.push_line(line, (index, number)),
                }
                continue;
            };
            let byte = line.len() - argument.trim_start().len();
            let fault = |message: String| ShaderError::at(file, number, byte, message);
            let name = included_name(argument).ok_or_else(|| {
                fault(
                    "expected a name from the shader folder down, as in \"base/scramble.wgsl\""
                        .into(),
                )
            })?;
            if chain.iter().any(|outer| outer == name) {
                return Err(fault(format!("circular include: {} -> {name}", chain.join(" -> "))));
            }
            if self.files.iter().all(|seen| seen.name != name) {
                self.append(shaders, &shaders.read(name).map_err(fault)?, chain)?;
            }
        }
        chain.pop();
        Ok(())
    }

    /// The variables go first, so that a `// @param` may stand anywhere and a missing brace at the
    /// end of a file is not blamed on them.
    fn declare_params(&mut self, shaders: &Shaders) -> Result<(), ShaderError> {
        let (body, origins) = (std::mem::take(&mut self.text), std::mem::take(&mut self.origins));
        let mut assignments = String::new();
        for (index, file) in self.files.clone().iter().enumerate() {
            for declared in &file.declarations {
                let declared = (declared.as_ref()).map_err(|fault| {
                    ShaderError::at(file, fault.line, fault.byte, fault.message)
                })?;
                let param = &declared.param;
                let given =
                    shaders.values.get(&param.path).and_then(|value| param.check(value).ok());
                let value = match self.live_params {
                    Some(_) => Value::Unset,
                    None => given.unwrap_or_else(|| param.default.clone()),
                };
                self.push_line(&declared.variable(&value), (index, declared.line));
                assignments += &declared.assignment(self.params.len());
                self.params.push((param.clone(), (index, declared.line)));
            }
        }
        if let Some(origin) = self.live_params {
            self.push_line(&format!("fn read_params() {{ {assignments} }}"), origin);
        }
        self.text += &body;
        self.origins.extend(origins);
        Ok(())
    }

    fn push_line(&mut self, line: &str, origin: Origin) {
        self.text.extend([line, "\n"]);
        self.origins.push(origin);
    }

    /// The name that it was loaded by.
    pub fn name(&self) -> &str {
        &self.files[0].name
    }

    /// The whole WGSL text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A hash of the whole text.
    pub fn key(&self) -> Key {
        Key::builder("shader").bytes(self.text.as_bytes()).finish()
    }

    /// Whether it has a hook in use, or differs from the built-in one in more than comments and
    /// spacing.
    pub fn is_edited(&self) -> bool {
        let is_same = |built_in: Self| {
            built_in.text == self.text || tokens(&built_in.text) == tokens(&self.text)
        };
        self.files.iter().any(|file| file.is_active_hook())
            || !Shaders::embedded().load(self.name()).is_ok_and(is_same)
    }

    /// The parameters that it declares, in the order of their slots; an error past `most`.
    pub fn params(&self, most: usize) -> Result<Vec<Param>, ShaderError> {
        if let Some(&(_, (file, line))) = self.params.get(most) {
            let message = format!("{} has room for only {most} parameters", self.name());
            return Err(ShaderError::at(&self.files[file], line, 0, message));
        }
        Ok(self.params.iter().map(|(param, _)| param.clone()).collect())
    }

    /// Parses and type-checks it, with no device.
    pub fn validate(&self) -> Result<naga::Module, ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let mut message = error.message().to_owned();
            error.notes().for_each(|note| message.extend(["; ", note]));
            self.error_among(error.labels().map(|(span, _)| span), message)
        })?;
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&module)
            .map_err(|error| {
                // The spans run from the function in to the expression, and so do the causes.
                let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                let outermost: &dyn Error = error.as_inner();
                let causes = std::iter::successors(Some(outermost), |&cause| cause.source());
                let causes: Vec<_> = causes.map(ToString::to_string).collect();
                self.error_among(spans.into_iter().rev(), causes.join(": "))
            })?;
        Ok(module)
    }

    /// Validates it and hands it to the device.
    pub fn module(&self, gpu: &Gpu) -> Result<wgpu::ShaderModule, ShaderError> {
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(self.name()),
            source: wgpu::ShaderSource::Wgsl(self.text.as_str().into()),
        };
        gpu.checked(|| gpu.device.create_shader_module(descriptor))
            .map_err(|error| self.explain(&error))
    }

    /// Places an error that the device gave for this shader or for a pipeline made from it.
    pub fn explain(&self, error: &wgpu::Error) -> ShaderError {
        let module = match self.validate() {
            Ok(module) => module,
            Err(located) => return located,
        };
        // The device names a binding that does not fit only by its numbers.
        let report = error.to_string();
        let blamed = module.global_variables.iter().filter(|(_, global)| {
            global.binding.as_ref().is_some_and(|binding| report.contains(&format!("{binding:?}")))
        });
        let spans = blamed.map(|(handle, _)| module.global_variables.get_span(handle));
        let causes = report.lines().map(str::trim).filter(|line| {
            !matches!(*line, "" | "Validation Error" | "Caused by:")
                && !line.starts_with("In Device::")
        });
        self.error_among(spans, causes.collect::<Vec<_>>().join(": "))
    }

    /// An error at the first of `spans` that is in an edited file, or else at the first of all.
    fn error_among(&self, spans: impl Iterator<Item = naga::Span>, message: String) -> ShaderError {
        let places = spans.filter_map(naga::Span::to_range).map(|range| {
            let before =
                &self.text.as_bytes()[..range.start.min(self.text.len().saturating_sub(1))];
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            let byte = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
            let (file, line) = self.origins.get(line).copied().unwrap_or_default();
            (&self.files[file], line, byte)
        });
        let is_built_in = |file: &File| {
            super::built_in::files().get(&file.name).is_some_and(|ours| ours.text == file.text)
        };
        match places.min_by_key(|(file, ..)| is_built_in(file)) {
            Some((file, line, byte)) => ShaderError::at(file, line, byte, message),
            None => ShaderError::in_file(&self.files[0].path, message),
        }
    }
}
