//! A fault in a shader, at the place where its author wrote it.

use std::fmt;
use std::path::PathBuf;

use super::File;

/// A fault in a shader, at the place where its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ShaderError {
    /// The file on disk, or a built-in shader's name.
    pub file: PathBuf,
    /// The line, from 1; 0 if the fault has no one place.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of that line.
    pub source_line: String,
    /// What is wrong.
    pub message: String,
}

impl ShaderError {
    pub(super) fn in_file(file: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Self { file, line: 0, column: 0, source_line: String::new(), message }
    }

    /// A fault at a line and a byte of that line, both counted from 0.
    pub(super) fn at(file: &File, line: usize, byte: usize, message: impl Into<String>) -> Self {
        let source_line = file.text.lines().nth(line).unwrap_or_default().to_owned();
        let column = source_line.char_indices().take_while(|(at, _)| *at < byte).count() + 1;
        Self { line: line + 1, column, source_line, ..Self::in_file(&file.path, message) }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, source_line, message } = self;
        if *line == 0 {
            return write!(f, "{}: {message}", file.display());
        }
        writeln!(f, "{}:{line}:{column}: {message}", file.display())?;
        write!(f, "  {}\n  {:>column$}", source_line.replace('\t', " "), "^")
    }
}
