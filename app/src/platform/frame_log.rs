//! The frames that went over budget, and the file that they are dumped to.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use landloom_engine::{FrameProfile, Renderer};

/// One frame at 60 a second.
pub const BUDGET_MS: f32 = 16.7;
const MOST_KEPT: usize = 100;

/// Why slow frames could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write slow frames to {}: {cause}", path.display())]
pub struct FrameLogError {
    path: PathBuf,
    cause: io::Error,
}

/// Gathers a renderer's slow frames.
pub struct FrameLog {
    /// A frame that takes longer than this, on the CPU or on the GPU, is slow.
    pub budget_ms: f32,
    /// The last of them, oldest first.
    pub slow: VecDeque<FrameProfile>,
    file: Option<(PathBuf, File)>,
}

impl Default for FrameLog {
    fn default() -> Self {
        Self { budget_ms: BUDGET_MS, slow: VecDeque::new(), file: None }
    }
}

impl FrameLog {
    /// A log that also writes JSON Lines to `path`, if there is one, in place of what it holds.
    pub fn new(budget_ms: f32, path: Option<&Path>) -> Result<Self, FrameLogError> {
        let create = |path: &Path| match File::create(path) {
            Ok(file) => Ok((path.to_owned(), file)),
            Err(cause) => Err(FrameLogError { path: path.to_owned(), cause }),
        };
        Ok(Self { budget_ms, file: path.map(create).transpose()?, ..Self::default() })
    }

    /// Takes in the frames that have finished since the last call, which also sets the budget for
    /// those to come. After an error, nothing more is written.
    pub fn follow(&mut self, renderer: &mut Renderer) -> Result<(), FrameLogError> {
        let profiler = renderer.profiler_mut();
        profiler.budget_ms = self.budget_ms;
        profiler.collect();
        let new = profiler.take_over_budget();
        self.slow.extend(&new);
        self.slow.drain(..self.slow.len().saturating_sub(MOST_KEPT));
        if let Some((path, mut file)) = self.file.take() {
            match file.write_all(json_lines(&new).as_bytes()) {
                Ok(()) => self.file = Some((path, file)),
                Err(cause) => return Err(FrameLogError { path, cause }),
            }
        }
        Ok(())
    }
}

/// One line for each frame.
pub fn json_lines<'a>(frames: impl IntoIterator<Item = &'a FrameProfile>) -> String {
    frames.into_iter().map(|frame| frame.to_json() + "\n").collect()
}

/// The middle one of some times, if there are any.
pub fn median_ms(times_ms: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut times_ms = Vec::from_iter(times_ms);
    times_ms.sort_by(f32::total_cmp);
    let above = *times_ms.get(times_ms.len() / 2)?;
    Some(f32::midpoint(times_ms[(times_ms.len() - 1) / 2], above))
}
