//! A shader with its includes resolved, and the way back from each line to its file.

use std::error::Error;

use landloom_base::Key;

use super::{File, ShaderError, Shaders};
use crate::Gpu;

/// A shader with its includes resolved.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    text: String,
    /// The shader that was asked for, then what it includes.
    files: Vec<File>,
    /// The file and line that each line of `text` came from.
    origins: Vec<(usize, usize)>,
}

impl ShaderSource {
    pub(super) fn assemble(shaders: &Shaders, name: &str) -> Result<Self, ShaderError> {
        let mut source = Self { text: String::new(), files: Vec::new(), origins: Vec::new() };
        let root = shaders.read(name).map_err(|cause| ShaderError::in_file(name, cause))?;
        source.append(shaders, root, &mut Vec::new())?;
        Ok(source)
    }

    fn append(
        &mut self,
        shaders: &Shaders,
        file: File,
        chain: &mut Vec<String>,
    ) -> Result<(), ShaderError> {
        if file.text.trim().is_empty() {
            return Err(ShaderError::at(&file, 0, 0, "the file is empty"));
        }
        let index = self.files.len();
        self.files.push(file.clone());
        chain.push(file.name.clone());
        for (number, line) in file.text.lines().enumerate() {
            let Some(argument) = line.trim_start().strip_prefix("#include") else {
                self.text.extend([line, "\n"]);
                self.origins.push((index, number));
                continue;
            };
            let byte = line.len() - argument.trim_start().len();
            let fault = |message: String| ShaderError::at(&file, number, byte, message);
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
                self.append(shaders, shaders.read(name).map_err(fault)?, chain)?;
            }
        }
        chain.pop();
        Ok(())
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

    /// Parses and type-checks it, with no device.
    pub fn validate(&self) -> Result<naga::Module, ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let mut message = error.message().to_owned();
            error.notes().for_each(|note| message.extend(["; ", note]));
            self.error_at(
                error.labels().map(|(span, _)| span).find(naga::Span::is_defined),
                message,
            )
        })?;
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default())
            .validate(&module)
            .map_err(|error| {
                // The spans run from the function in to the expression, and so do the causes.
                let span = error.spans().map(|(span, _)| *span).filter(naga::Span::is_defined);
                let outermost: &dyn Error = error.as_inner();
                let causes = std::iter::successors(Some(outermost), |&cause| cause.source());
                let causes: Vec<_> = causes.map(ToString::to_string).collect();
                self.error_at(span.last(), causes.join(": "))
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
        match self.validate() {
            Err(located) => located,
            Ok(_) => self.error_at(None, error.to_string()),
        }
    }

    fn error_at(&self, span: Option<naga::Span>, message: String) -> ShaderError {
        let Some(range) = span.and_then(naga::Span::to_range) else {
            return ShaderError::in_file(&self.files[0].path, message);
        };
        let before = &self.text.as_bytes()[..range.start.min(self.text.len().saturating_sub(1))];
        let line = before.iter().filter(|&&byte| byte == b'\n').count();
        let byte = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let (file, line) = self.origins.get(line).copied().unwrap_or_default();
        ShaderError::at(&self.files[file], line, byte, message)
    }
}

/// The quoted name after `#include`, if it stays inside the shader folder.
fn included_name(argument: &str) -> Option<&str> {
    let (name, rest) = argument.trim_start().strip_prefix('"')?.split_once('"')?;
    let plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']);
    let ends = rest.trim().is_empty() || rest.trim_start().starts_with("//");
    (ends && name.split('/').all(plain)).then_some(name)
}
