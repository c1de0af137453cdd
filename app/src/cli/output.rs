//! Results go to stdout, as text or as JSON. Everything else goes to stderr.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

use annotate_snippets::Renderer;
use serde_json::Value;

use super::error::CliError;

/// A command's result, in both of its forms.
pub struct Report {
    pub json: Value,
    pub text: String,
}

pub struct Output {
    json: bool,
    /// Whether stdout already holds its one JSON value.
    has_reported: Cell<bool>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, has_reported: Cell::new(false) }
    }

    /// Prints a result. Under `--json` only the first reaches stdout, and later ones are notes.
    pub fn report(&self, report: &Report) -> Result<(), CliError> {
        match (self.json, report.text.trim_end()) {
            (true, _) if !self.has_reported.replace(true) => print(&format!("{:#}", report.json)),
            (_, "") => Ok(()),
            (true, text) => {
                self.note(text);
                Ok(())
            }
            (false, text) => print(text),
        }
    }

    /// Tells the user of something that was guessed, repaired or left out.
    pub fn note(&self, note: &str) {
        print_to_stderr(&format!("note: {note}"));
    }

    /// Explains an error that the command outlives.
    pub fn setback(&self, error: &CliError) {
        let in_colour = io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        print_to_stderr(&error.explain(&if in_colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        }));
    }

    /// Explains the error that ends the command.
    pub fn failure(&self, error: &CliError) {
        self.setback(error);
        // If stdout is what failed, stderr has just said so.
        let _ = self.report(&Report { json: error.to_json(), text: String::new() });
    }
}

/// A reader that stops early, as `head` does, is no fault.
fn print(text: &str) -> Result<(), CliError> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(CliError::Stdout(cause)),
        _ => Ok(()),
    }
}

/// Not `eprintln!`, which panics if stderr is closed.
fn print_to_stderr(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Rows of cells, with each column as wide as its widest.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
