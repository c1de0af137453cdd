//! Makes the renderer's pipelines on another thread, so that the window can show how far it is.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::JoinHandle;

use landloom_engine::recipe::Quality;
use landloom_engine::{Gpu, Renderer, ShaderError, Shaders};

/// A renderer on its way.
pub struct Compiler {
    thread: Option<JoinHandle<Result<Renderer, ShaderError>>>,
    percent: Arc<AtomicUsize>,
}

impl Compiler {
    /// It starts from the built-in shaders, so that broken custom ones cannot keep the view dark.
    pub fn start(gpu: Gpu, quality: Quality) -> Self {
        let percent = Arc::new(AtomicUsize::new(0));
        let told = Arc::clone(&percent);
        let thread = std::thread::spawn(move || {
            let progress = |done: usize, all: usize| {
                told.fetch_max(100 * done / all.max(1), Ordering::Relaxed);
            };
            Renderer::with_progress(&gpu, &Shaders::embedded(), quality, &progress)
        });
        Self { thread: Some(thread), percent }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.percent.load(Ordering::Relaxed) as f32 / 100.0
    }

    /// The outcome, once, when there is one.
    pub fn take(&mut self) -> Option<Result<Renderer, ShaderError>> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        Some(finished.join().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        // Drivers crash if the process ends in the middle of their work.
        self.thread.take().map(JoinHandle::join);
    }
}
